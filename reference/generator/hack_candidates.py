"""The inputs that `lloyd hack` tries on a program, the most likely to fail first."""

from collections.abc import Iterator

from reference.generator import generate_tests
from reference.generator.builtin_tests import MAX_COORDINATE
from reference.generator.fixed_instances import (
    HACK_INSTANCES,
    MAX_TINY_POINTS,
    TEMPLATES,
    generate_rule_checks,
)
from reference.generator.random_instances import SHAPES, generate_instance, generate_random_tests
from reference.generator.rng import StableRandom
from reference.problem import LIMITS, Instance, Point
from reference.solver import solve

MUTATED_TEMPLATES = "slow-convergence", "empty-centres", "late-ties"


def generate_hack_candidates(seed: int | str) -> Iterator[Instance]:
    """Yield candidates endlessly. Tiny ones come first: they are fast to run and to shrink."""
    rng = StableRandom(f"hack {seed}")
    rule_checks = list(generate_rule_checks(str(seed)).values())
    yield from rule_checks
    yield from (generate_tiny_instance(rng) for _ in range(10))
    yield from HACK_INSTANCES.values()
    yield from generate_tests(seed).values()

    templates = [TEMPLATES[name]._replace(cap=LIMITS.t) for name in MUTATED_TEMPLATES]
    for _, random_test in generate_random_tests(seed):
        for original in rule_checks + templates * 2:
            yield mutate_instance(rng, original)
            yield generate_tiny_instance(rng)
        yield random_test


def generate_tiny_instance(rng: StableRandom) -> Instance:
    n = max(rng.randint(1, MAX_TINY_POINTS), rng.randint(1, MAX_TINY_POINTS))
    k = rng.choice([1, 2, 2, 2, 3, 3, 3, 4, rng.randint(5, 9), LIMITS.k])
    shape = rng.choice(["line", rng.choice(list(SHAPES))])
    max_coordinate = rng.choice([2, 4, 4, 10, 10, 100, MAX_COORDINATE])
    return generate_instance(rng, shape, n, k, max_coordinate)


def mutate_instance(rng: StableRandom, instance: Instance) -> Instance:
    """Return `instance` randomly translated, mirrored, reordered, padded with centres and capped.

    A low cap exposes a mistake in the middle of a run, which often leaves the final answer intact.
    """
    points, starts, _ = instance
    origin_x, origin_y = rng.choice([(0, 0), rng.choice(points + starts), rng.draw_point(0, 3000)])
    sign_x, sign_y = rng.choice([-1, 1]), rng.choice([-1, 1])
    swaps_axes = rng.choice([False, True])

    def map_point(point: Point) -> Point:
        x, y = sign_x * (point[0] - origin_x), sign_y * (point[1] - origin_y)
        return (y, x) if swaps_axes else (x, y)

    padding = [(MAX_COORDINATE, MAX_COORDINATE)] * rng.choice([0, 0, LIMITS.k - len(starts)])
    cap = rng.choice([LIMITS.t, rng.randint(1, solve(instance).iterations + 1)])
    new_starts = [*map(map_point, starts), *padding]
    return Instance(rng.shuffle(map(map_point, points)), rng.shuffle(new_starts), cap)
