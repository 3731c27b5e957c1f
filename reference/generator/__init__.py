"""Test generation from a seed: the eight built-in tests, then any number of random ones."""

from __future__ import annotations

from itertools import islice

from reference.generator.builtin_tests import BUILTIN_TESTS
from reference.generator.rng import StableRandom
from reference.problem import Instance

DEFAULT_SEED = "1"
DEFAULT_COUNT = len(BUILTIN_TESTS)


def generate_tests(
    seed: int | str = DEFAULT_SEED, count: int = DEFAULT_COUNT
) -> dict[str, Instance]:
    """Return `count` tests by name, from `01-sample` on. A larger count only appends tests.

    A seed is text: 7 and "7" give the same tests.
    """
    tests = [(name, generate_builtin_test(name, str(seed))) for name in list(BUILTIN_TESTS)[:count]]
    if count > DEFAULT_COUNT:
        from reference.generator.random_instances import generate_random_tests

        tests += islice(generate_random_tests(seed), count - DEFAULT_COUNT)
    return {f"{number:02}-{name}": test for number, (name, test) in enumerate(tests, 1)}


def generate_builtin_test(name: str, seed: str) -> Instance:
    """Return the first numerically safe instance of the test `name` for `seed`."""
    rng = StableRandom(f"{seed} {name}")
    instance = BUILTIN_TESTS[name](rng)
    # The test suite verifies the default seed's first instances, so grading skips this check.
    if seed != DEFAULT_SEED:
        from reference.generator.random_instances import is_numerically_safe

        while not is_numerically_safe(instance):
            instance = BUILTIN_TESTS[name](rng)
    return instance
