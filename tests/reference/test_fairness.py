import random
from fractions import Fraction

import pytest

from reference import Instance, parse
from reference.fairness import find_float_trap
from reference.generator import generate_tests
from reference.problem import TOLERANCE
from tests.helpers import float_programs, oracle
from tests.helpers.cases import CASES, FLOAT_TRAP_NAMES
from tests.helpers.commands import TESTDATA, run_lloyd, write_file, write_test_cases


@pytest.mark.parametrize("name", sorted(CASES.keys() - {"SCIPY"}))
def test_known_case_is_a_trap_exactly_if_a_float_program_fails(name):
    instance = parse(CASES[name].input)
    exact = oracle.solve(instance)
    all_pass = all(
        float_programs.is_accepted(instance, exact, s) for s in float_programs.FORMULA_COMBINATIONS
    )
    assert (find_float_trap(instance) is None) == all_pass == (name not in FLOAT_TRAP_NAMES)


@pytest.mark.parametrize("offset", [0, pytest.param(9994, marks=pytest.mark.slow)])
def test_float_programs_pass_random_fair_inputs(offset):
    rng, fair_count = random.Random(offset), 0
    for _ in range(400):
        points, starts, cap = float_programs.generate_small_grid(rng)
        shifted = (tuple((x + offset, y - offset) for x, y in p) for p in (points, starts))
        instance = Instance(*shifted, cap)
        if find_float_trap(instance) is None:
            fair_count += 1
            exact = oracle.solve(instance)
            assert all(
                float_programs.is_accepted(instance, exact, s)
                for s in float_programs.FORMULA_COMBINATIONS
            ), instance
    assert fair_count > 320


@pytest.mark.slow
@pytest.mark.parametrize("name", generate_tests())
def test_float_programs_pass_builtin_tests(name):
    instance = parse((TESTDATA / f"{name}.in").read_text())
    iterations, *reals = (TESTDATA / f"{name}.ans").read_text().split()
    for formulas in float_programs.FORMULA_COMBINATIONS[:: 4 if name.startswith("08") else 1]:
        count, centres, inertia = float_programs.solve(instance, formulas)
        assert count == int(iterations)
        assert [*sum(centres, ()), inertia] == pytest.approx(list(map(float, reals)), 1e-12, 1e-6)


def test_gap_within_rounding_error_is_a_trap():
    """In the far corner, the tiny shift's gap of 1e-6 is within the expanded product's error."""
    points, starts, cap = generate_tests()["07-tiny-shift"]
    shifted = (tuple((x + 6500, y + 6500) for x, y in group) for group in (points, starts))
    assert "the squared distances differ by only 1" in find_float_trap(Instance(*shifted, cap))


def test_gap_within_relative_epsilon_is_a_trap():
    instance = parse("1 2 1  10000 10000  -10000 -9711  -9888 -9824")
    assert not float_programs.is_accepted(
        instance, oracle.solve(instance), ("sqrt", "sum / m", "isclose")
    )
    assert "differ by only 1" in find_float_trap(instance)


def test_large_inertia_is_a_trap_without_relative_tolerance():
    instance = generate_tests()["02-stale-labels"]
    absolute_only = TOLERANCE._replace(relative=Fraction(0))
    assert "the inertia" in find_float_trap(instance, absolute_only)
    assert find_float_trap(parse(CASES["B"].input), absolute_only) is None


@pytest.mark.parametrize("name, is_fair", [("B", False), ("SAMPLE", False), ("TIE", True)])
def test_tolerance_below_six_decimals_is_a_trap(name, is_fair):
    trap = find_float_trap(
        parse(CASES[name].input), TOLERANCE._replace(absolute=Fraction(1, 10**9))
    )
    assert trap is None if is_fair else trap.startswith("six decimals miss the centre")


@pytest.mark.parametrize(
    "name, expected_text",
    [
        ("TRAP", "round 2, point 1 (3, 0) lies between centre 1 at (13/5, 11/5) and centre 2 at"),
        ("TRAP2", "a mean of more than two points"),
        ("HYPOT", "round 1, point 1 (0, 0) lies between centre 1 at (2, 9) and centre 2 at (6, 7)"),
        ("HYPOT", "do not mirror"),
    ],
)
def test_audit_describes_the_trap(name, expected_text):
    process = run_lloyd(
        "audit", write_file("a.in", CASES[name].input), write_file("b.in", CASES["TIE"].input)
    )
    assert (
        process.returncode == 1
        and expected_text in process.stdout
        and "b.in:  fair" in process.stdout
    )


def test_audit_accepts_builtin_tests():
    process = run_lloyd("audit", TESTDATA)
    assert process.returncode == 0
    assert "8 of 8 tests are fair" in process.stdout and "none gets through" in process.stdout


def test_audit_lists_mistakes_that_weak_tests_miss():
    process = run_lloyd("audit", write_test_cases("A", "TIE", "TRAP"))
    summary = process.stdout.splitlines()[-1]
    assert process.returncode == 1 and "2 of 3 tests are fair" in summary
    assert "empty-reset-to-origin" in summary and "tie-to-higher-centre" not in summary
