import random
import sys
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reference import NO_LIMITS, InputError, Instance, parse, solve, solver
from reference.filters import MAX_VECTORIZED_POINTS, select_filter
from reference.filters.base import PointFilter
from reference.filters.grid import GridFilter
from reference.filters.hamerly import HamerlyFilter
from reference.filters.vectorized import VectorizedFilter
from reference.solver import compute_squared_distance
from tests.helpers import oracle
from tests.helpers.cases import CASES
from tests.helpers.commands import run_command
from tests.helpers.strategies import instances

# The first is the base class, which filters nothing.
FILTER_CLASSES = [PointFilter, HamerlyFilter, VectorizedFilter, GridFilter]


def solve_with(filter_class, instance):
    return solver.solve(instance, filter_class(instance.points))


@pytest.mark.parametrize("name", CASES)
def test_solve_returns_known_answers(name):
    answer = solve(parse(CASES[name].input))
    expected = list(map(Fraction, CASES[name].answer.split()))
    assert [answer.iterations, *(round(value, 6) for value in answer.reals)] == expected
    assert {type(value) for value in answer.reals} == {Fraction}


@pytest.mark.parametrize("filter_class", FILTER_CLASSES)
@pytest.mark.parametrize("limit", [10**4, NO_LIMITS.coordinate])
@given(st.data())
def test_solve_matches_oracle(filter_class, limit, data):
    instance = data.draw(instances(limit=limit))
    assert solve_with(filter_class, instance) == oracle.solve(instance)


@pytest.mark.parametrize("limit", [10**4, NO_LIMITS.coordinate])
@settings(max_examples=12)
@given(st.data())
def test_solve_matches_oracle_on_hundreds_of_points(limit, data):
    instance = data.draw(instances(sizes=(200, 300), limit=limit))
    instance = instance._replace(cap=min(instance.cap, 6))
    expected = oracle.solve(instance)
    assert [solve_with(filter_class, instance) for filter_class in FILTER_CLASSES] == [
        expected
    ] * len(FILTER_CLASSES)


@settings(max_examples=5)
@given(
    instances(
        sizes=(MAX_VECTORIZED_POINTS + 1, MAX_VECTORIZED_POINTS + 9), limit=NO_LIMITS.coordinate
    )
)
def test_solve_matches_oracle_with_grid_filter(instance):
    instance = Instance(instance.points, instance.starts[:3], 2)
    assert isinstance(select_filter(instance), GridFilter)
    assert solve(instance) == oracle.solve(instance)


@pytest.mark.parametrize("n", [3, 201, MAX_VECTORIZED_POINTS + 1])
@pytest.mark.parametrize(
    "invalid_point", [(10**15, 0), (0.5, 0), (1, 2, 3), (1,), ("1", "2"), None]
)
def test_solve_rejects_non_int32_points(n, invalid_point):
    points = (*[(i, 0) for i in range(n - 1)], invalid_point)
    for instance in Instance(points, ((0, 0),), 1), Instance(points[:-1], (invalid_point,), 1):
        with pytest.raises(InputError, match="two integers that fit in 32 bits"):
            solve(instance)


@pytest.mark.parametrize(
    "n, k, t, name",
    [(0, 1, 1, "n"), (1, 0, 1, "k"), (99, 101, 1, "k"), (1, 1, 0, "t"), (1, 1, 1.5, "t")],
)
def test_solve_rejects_invalid_sizes(n, k, t, name):
    with pytest.raises(InputError, match=f"{name} must be an integer from 1"):
        solve(Instance(((0, 0),) * n, ((0, 0),) * k, t))


@pytest.mark.parametrize("filter_class", FILTER_CLASSES)
def test_numpy_int32_input_does_not_overflow(filter_class):
    points = [(2**31 - 1 - i * i, -(2**31) + i) for i in range(201)]
    int32_points = np.array(points, np.int32)
    assert solve_with(filter_class, Instance(int32_points, int32_points[:3], 3)) == oracle.solve(
        (points, points[:3], 3)
    )


def test_small_input_does_not_import_numpy():
    code = "import sys, reference as r; r.solve(r.parse('1 1 1 0 0 0 0')); print(*sys.modules)"
    assert "reference.solver" in (modules := run_command(sys.executable, "-c", code).stdout.split())
    assert "numpy" not in modules


@pytest.mark.parametrize("filter_class", FILTER_CLASSES)
@pytest.mark.parametrize("copies", [1, 20])
def test_gap_below_double_precision_decides_the_label(filter_class, copies):
    far = 10**9
    points = ((0, 0),) * copies + ((-far, -far),)
    instance = Instance(points, ((far, 1), (far, 0), (-far, 1 - far)), 1)
    assert solve_with(filter_class, instance).centres[:2] == ((far, 1), (0, 0))


@pytest.mark.parametrize("filter_class", FILTER_CLASSES)
def test_ambiguous_point_is_measured_again_in_next_round(filter_class):
    points = tuple((x, 0) for x in (12, 1, 11, 0, 10, 3, 9, 7, 9, 8, 99))
    instance = Instance(points, ((2, 0), (17, 0), (80, 0)), 100)
    assert solve_with(filter_class, instance) == oracle.solve(instance)


@pytest.mark.slow
def test_filters_match_oracle_on_dense_collinear_inputs():
    """Here ties against thirds and fifths are common, and the runs go on after them."""
    rng = random.Random(5)
    for _ in range(20_000):
        points = [(rng.randint(0, 12), 0) for _ in range(rng.randint(8, 20))]
        starts = [(rng.randint(0, 4), 0), (rng.randint(5, 20), 0)]
        instance = Instance((*points, (99, 0)), (*starts, (80, 0)), 100)
        expected = oracle.solve(instance)
        assert [solve_with(filter_class, instance) for filter_class in FILTER_CLASSES[1:]] == [
            expected
        ] * 3, instance


def test_solve_supports_100_centres():
    points = tuple((i * i % 101, i % 7) for i in range(300))
    instance = Instance(points, points[:100], 2)
    assert solve(instance) == oracle.solve(instance)


def test_solve_handles_sums_beyond_float32():
    instance = Instance(((9999, 9999),) * 2001, ((0, 0),), 1)
    assert solve(instance) == (1, ((9999, 9999),), 0)


@given(instances())
def test_steps_match_oracle_rounds(instance):
    steps = list(solver.iter_steps(instance))
    history, _, iterations = oracle.run_rounds(*instance)
    assert [(s.centres, list(s.labels)) for s in steps] == history
    assert [step.stopped for step in steps] == [i == iterations for i in range(len(history))]
    for step in steps:
        assert {type(value) for centre in step.centres for value in centre} == {Fraction}
        assert set(step.empty) == set(range(len(instance.starts))) - set(step.labels)
        point = instance.points[0]
        exact = oracle.compute_squared_distances(point, history[step.number - 1][0])
        assert [compute_squared_distance(point, centre) for centre in step.centres] == exact


@given(instances(), st.integers(-99, 99), st.integers(-99, 99))
def test_answer_follows_translation_and_axis_swap(instance, dx, dy):
    def transform(points):
        return tuple((y + dy, x + dx) for x, y in points)

    answer = solve(instance)
    transformed = Instance(transform(instance.points), transform(instance.starts), instance.cap)
    assert solve(transformed) == answer._replace(centres=transform(answer.centres))


@given(instances(sizes=(1, 60)), st.randoms(use_true_random=False))
def test_answer_is_independent_of_point_order(instance, rng):
    shuffled = tuple(rng.sample(instance.points, len(instance.points)))
    assert solve(instance._replace(points=shuffled)) == solve(instance)


@given(instances(sizes=(1, 60)))
def test_inertia_never_increases_with_cap(instance):
    inertias = [solve(instance._replace(cap=cap)).inertia for cap in range(1, 7)]
    assert inertias == sorted(inertias, reverse=True)
