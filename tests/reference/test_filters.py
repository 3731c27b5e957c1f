"""The filters at the limits of their error bounds and integer widths."""

import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reference import NO_LIMITS, Instance, solve
from reference.filters.grid import BLOCK_SIZE, GridFilter
from reference.filters.hamerly import HamerlyFilter
from reference.filters.vectorized import VectorizedFilter
from reference.solver import find_nearest
from tests.helpers import oracle

MAX_COORDINATE = NO_LIMITS.coordinate
for_each_filter = pytest.mark.parametrize(
    "filter_class", [HamerlyFilter, VectorizedFilter, GridFilter]
)


def compute_means(totals):
    return [(Fraction(x, count), Fraction(y, count)) for x, y, count in totals]


def assert_labels_match_oracle(filter_class, points, centres):
    rows = (oracle.compute_squared_distances(point, centres) for point in points)
    labels, _ = filter_class(points).assign(centres, find_nearest)
    assert labels == bytes(row.index(min(row)) for row in rows)


@st.composite
def mirrored_centres(draw):
    """Points along a line through the origin, and centres in pairs that nearly mirror across it."""
    rng = random.Random(draw(st.integers(0, 10**6)))
    a, b = rng.sample([rng.randint(-3, 3), rng.choice([1, -2, 10**4, -(10**8)])], 2)
    steps = max(1, rng.choice([10, MAX_COORDINATE]) // max(abs(a), abs(b)))
    positions = [rng.randint(-steps, steps) for _ in range(rng.choice([1, 12, 36]))]
    points = [(a * step, b * step) for step in (-steps, steps, *positions)]
    centres, norm = [], a * a + b * b
    for _ in range(rng.randint(1, 3)):
        count, limit = rng.choice([1, 3, 999_983]), rng.choice([9, 10**4, MAX_COORDINATE])
        x, y = (rng.randint(-limit * count, limit * count) for _ in "xy")
        double_dot, perturbation = 2 * (a * x + b * y), rng.randint(-1, 1)
        reflection = (
            double_dot * a - norm * x + perturbation,
            double_dot * b - norm * y,
            count * norm,
        )
        centres += (x, y, count), reflection
    rng.shuffle(centres)
    return points, compute_means(centres)


@for_each_filter
@settings(max_examples=200)
@given(mirrored_centres())
def test_filter_resolves_ties_below_double_precision(filter_class, example):
    assert_labels_match_oracle(filter_class, *example)


@pytest.mark.parametrize("x, y", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_solve_does_not_overflow_in_any_direction(x, y):
    points = ((0, 0), *[((MAX_COORDINATE - 1) * x, (MAX_COORDINATE - 1) * y)] * 50)
    instance = Instance(points, ((0, 0),) * 10, 1)
    assert solve(instance) == oracle.solve(instance)


@for_each_filter
def test_filter_resolves_gap_below_64_bit_precision(filter_class):
    above, below = MAX_COORDINATE * 999_983 + 1, MAX_COORDINATE * 999_979 - 1
    centres = compute_means([(below, below, 999_979), (above, above, 999_983)])
    assert_labels_match_oracle(
        filter_class, [(0, 0), *[(MAX_COORDINATE, MAX_COORDINATE)] * 20], centres
    )


def test_grid_filter_labels_multiple_blocks_in_order():
    points = [(i % 2, i % 5) for i in range(3 * BLOCK_SIZE)]
    assert_labels_match_oracle(
        GridFilter, points, compute_means([(-1, 2, 1), (1, 2, 1), (3, 2, 1)])
    )


@for_each_filter
def test_exact_rule_is_called_once_per_ambiguous_point(filter_class):
    calls = []

    def record_call(point, centres, candidates):
        calls.append((point, list(candidates)))
        return find_nearest(point, centres, candidates)

    centres = compute_means([(-1, 0, 1), (-1, 0, 1), (1, 0, 1), (7, 0, 2)])
    labels, _ = filter_class([(0, 0), (-5, 0), (0, 0), (5, 0)]).assign(centres, record_call)
    assert (list(labels), calls) == ([0, 0, 0, 3], [((0, 0), [0, 2])])


def test_points_within_margin_are_ambiguous():
    points, centres = [(0, 0), (1, 0), (5, 0)], compute_means([(-1, 0, 1), (1, 0, 1), (7, 0, 2)])
    for margin, indices in (0, [0]), (2.2, [0, 1]):
        point_filter = HamerlyFilter(points, margin)
        point_filter.assign(centres, find_nearest)
        assert point_filter.ambiguous_points == [(i, points[i], (0, 1)) for i in indices]
