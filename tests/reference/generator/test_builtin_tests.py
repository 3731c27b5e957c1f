"""For any seed, each built-in test is fair and has the properties that the manual states."""

from fractions import Fraction
from math import dist

import pytest

from checker.check.comparison import Verdict, compare_output
from reference import parse, solve
from reference.coverage import list_covered_branches
from reference.formats import format_instance
from reference.generator import DEFAULT_SEED, generate_tests
from reference.generator.random_instances import is_numerically_safe
from reference.mistakes import CATALOGUE, list_variants, predict_output
from reference.solver import compute_squared_distance, iter_steps
from tests.helpers import oracle

SLOW_SEEDS = [pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 20)]


@pytest.fixture(scope="module", params=[DEFAULT_SEED, 271828, *SLOW_SEEDS])
def tests(request):
    return generate_tests(request.param)


def list_shifts(step):
    """Return (dx, dy) for each centre that `step` moves."""
    pairs = zip(step.centres, step.updated)
    return [(new[0] - old[0], new[1] - old[1]) for old, new in pairs if old != new]


def list_relabelled_points(before, after):
    return [i for i, (old, new) in enumerate(zip(before.labels, after.labels)) if old != new]


def test_builtin_tests_are_valid_and_numerically_safe(tests):
    for instance in tests.values():
        assert parse(format_instance(instance)) == instance and is_numerically_safe(instance)


def test_stale_labels_has_ties_and_ends_at_the_cap(tests):
    instance = tests["02-stale-labels"]
    expected = {"the cap leaves stale labels", "a tie in the first round", "a tie of three"}
    assert instance.cap == 1 and expected <= set(list_covered_branches(instance))
    assert (
        max(
            min(oracle.compute_squared_distances(point, instance.starts))
            for point in instance.points
        )
        > 7.99e8
    )


def test_empty_centres_has_centres_that_lose_and_gain_points(tests):
    points, starts, cap = instance = tests["03-empty-centres"]
    assert min(dist(starts[0], point) for point in points) >= 1000
    assert solve(instance).centres[0] == starts[0] and (0, 0) in solve(instance).centres
    assert len(set(next(iter_steps(instance)).labels)) == 1
    assert set(list_covered_branches(instance)) >= {
        "a centre moves and then goes empty",
        "an empty centre gains points",
        "the cap is reached exactly",
    }
    assert solve(instance._replace(cap=100)).iterations == cap > len(points) == len(starts)


def test_ties_has_late_ties_and_a_near_tie(tests):
    instance = tests["04-ties"]
    assert set(list_covered_branches(instance)) >= {
        "a tie in the first round",
        "a tied point moves",
        "a tied point stays",
        "equal starts",
        "points swap labels",
        "the last round allowed stops",
    }
    assert any(-1 < x < 0 and -1 < y < 0 for x, y in solve(instance).centres)

    rounds = {step.number: step for step in iter_steps(instance)}
    lower, higher = (
        compute_squared_distance((-1, -1), centre) for centre in rounds[2].centres[-2:]
    )
    assert 0 < lower - higher < Fraction(1, 10**8)
    assert [sum(axis) for axis in zip(*list_shifts(rounds[4]))] == [0, 0]
    assert all(dx == 0 and dy < 0 for dx, dy in list_shifts(rounds[10]))
    assert all(dx > 0 and dy == 0 for dx, dy in list_shifts(rounds[11]))
    assert [len(list_relabelled_points(rounds[r - 1], rounds[r])) for r in range(5, 13)] == [1] * 8


def test_degenerate_has_one_point_and_no_movement(tests):
    instance = tests["05-degenerate"]
    assert (len(instance.points), len(instance.starts)) == (1, 10)
    assert {"equal starts", "the first update moves nothing"} <= set(
        list_covered_branches(instance)
    )


def test_extreme_coordinates_has_all_corners_and_large_inertia(tests):
    instance = tests["06-extreme-coordinates"]
    assert {(x, y) for x in (-10000, 10000) for y in (-10000, 10000)} <= set(instance.points)
    assert len(instance.starts) == 1 and "repeated points" in list_covered_branches(instance)
    assert solve(instance).inertia > 10**11 and 0.2 < solve(instance).inertia % 1 < 0.8
    assert solve(instance).centres[0][0] == Fraction(-1, 997)


def test_tiny_shift_changes_a_label(tests):
    instance = tests["07-tiny-shift"]
    first, second, third, fourth = iter_steps(instance)
    assert len(instance.starts) == 2
    assert 0 < max(map(dist, second.centres, second.updated)) < 0.00005
    assert (list_relabelled_points(first, second), list_relabelled_points(second, third)) == (
        [len(instance.points) - 1],
        [0],
    )
    assert len(list_relabelled_points(third, fourth)) > 400


def test_hundred_iterations_reaches_all_limits(tests):
    instance = tests["08-hundred-iterations"]
    assert (len(instance.points), len(instance.starts), instance.cap) == (1000, 10, 100)
    assert solve(instance._replace(cap=101)).iterations == 101


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_every_mistake_variant_fails_a_test(seed):
    answers = {instance: solve(instance) for instance in generate_tests(seed).values()}
    for variant in list_variants(CATALOGUE):
        verdicts = (
            compare_output(
                predict_output(frozenset([variant]), instance).output.encode(), answer
            ).verdict
            for instance, answer in answers.items()
        )
        assert any(verdict is not Verdict.AC for verdict in verdicts), variant
