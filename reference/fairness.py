"""Detection of float traps: inputs on which a correct program in doubles can get a wrong answer.

The analysis follows the exact run, and bounds the rounding error of every usual formula for a
mean, a distance and a comparison.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from math import dist, sqrt
from typing import NamedTuple

from reference.filters.hamerly import HamerlyFilter
from reference.problem import DECIMALS, TOLERANCE, Centre, Instance, Point, Tolerance
from reference.solver import (
    Step,
    compute_inertia,
    compute_squared_distance,
    find_nearest,
    iter_steps,
)

UNIT_ROUNDOFF = Fraction(1, 2**53)  # u, the relative error of one rounding
EPSILON = Fraction(1, 10**9)  # the absolute or relative epsilon that a comparison may use
HALF_LAST_DECIMAL = Fraction(1, 2 * 10**DECIMALS)  # the largest error of printing a value


class RoundedCentre(NamedTuple):
    exact: Centre
    error: Fraction  # a bound on the error of each coordinate, when it is computed in doubles


def find_float_trap(instance: Instance, tolerance: Tolerance = TOLERANCE) -> str | None:
    """Return a description of the first float trap in the run, or None if the input is fair.

    >>> find_float_trap(Instance(points=((0, 0),), starts=((1, 2), (-2, 1)), cap=1)) is None
    True
    """
    analysis = RoundingAnalysis(instance)
    for step in iter_steps(instance, analysis.point_filter):
        if trap := analysis.find_label_trap(step):
            return trap
        analysis.update_sizes(step)
    return analysis.find_output_trap(step.updated, tolerance)


class RoundingAnalysis:
    """The error bounds of one run, which must use `point_filter`."""

    def __init__(self, instance: Instance) -> None:
        self.max_coordinate = max(map(abs, chain(*instance.points, *instance.starts)))
        self.sizes = [1] * len(instance.starts)  # the number of points that each centre averages
        self.max_margin = compute_max_margin(len(instance.points), self.max_coordinate)
        # Distances whose squares differ by g differ by at most the root of g.
        self.point_filter = HamerlyFilter(instance.points, sqrt(self.max_margin))

    def update_sizes(self, step: Step) -> None:
        self.sizes = [count or size for size, (_, _, count) in zip(self.sizes, step.totals)]

    def get_centre(self, centres: Sequence[Centre], label: int) -> RoundedCentre:
        return RoundedCentre(
            centres[label], compute_mean_error(self.sizes[label], self.max_coordinate)
        )

    def iter_ambiguous_points(self) -> Iterator[tuple[int, Point, list[int]]]:
        """Yield the latest round's points that have several centres within `max_margin`."""
        centres = self.point_filter.float_centres
        for index, point, candidates in self.point_filter.ambiguous_points:
            squares = {label: dist(point, centres[label]) ** 2 for label in candidates}
            bound = min(squares.values()) + self.max_margin
            close_labels = [label for label, square in squares.items() if square <= bound]
            if len(close_labels) > 1:
                yield index, point, close_labels

    def find_label_trap(self, step: Step) -> str | None:
        """Describe the first point of `step` to which doubles may give a wrong label, if any."""
        checked_points = set()
        for index, point, candidates in self.iter_ambiguous_points():
            if point in checked_points:
                continue
            checked_points.add(point)
            nearest = step.labels[index]
            for other in (label for label in candidates if label != nearest):
                pair = self.get_centre(step.centres, nearest), self.get_centre(step.centres, other)
                if cause := find_comparison_risk(point, *pair):
                    centres = " and ".join(
                        "centre {} at ({}, {})".format(label + 1, *step.centres[label])
                        for label in sorted([nearest, other])
                    )
                    location = f"in round {step.number}, point {index + 1} {point}"
                    return f"{location} lies between {centres}: {cause}"
        return None

    def find_output_trap(self, centres: Sequence[Centre], tolerance: Tolerance) -> str | None:
        """Describe the first value that may be printed outside `tolerance` despite exact labels."""
        _, totals = self.point_filter.assign(centres, find_nearest)
        inertia = compute_inertia(centres, totals, self.point_filter)
        inertia_error = (len(self.point_filter.points) + 4) * UNIT_ROUNDOFF * inertia
        for label, (sum_x, sum_y, count) in enumerate(totals):
            (x, y), error = self.get_centre(centres, label)
            for coordinate in x, y:
                if cause := find_printing_risk(coordinate, error, tolerance):
                    return f"{cause} the centre at ({x}, {y}) by more than the tolerance"
            # The offsets of a centre's points sum to zero, unless the cap ended the run.
            if error:
                residual = abs(sum_x - count * x) + abs(sum_y - count * y)
                inertia_error += 2 * error * (residual + count * error)
        for _, point, candidates in self.iter_ambiguous_points():
            for label in candidates:
                inertia_error += compute_square_error(point, self.get_centre(centres, label))
        if cause := find_printing_risk(inertia, inertia_error, tolerance):
            return f"{cause} the inertia by more than the tolerance"
        return None


# With coordinates up to M, each coordinate of a mean of m points is off by at most:
#   sum / m, sum * (1 / m)    2u·M: the sum is exact
#   dividing before summing   (m + 1)u·M: u·M for all the quotients, and u·M for each addition
#   c += (p - c) / i          (m/2 + 5)u·M: step i adds (1 + 4/i)u·M, of which i/m is left
# The factor 3/2 covers the u² terms. Halves are exact in every formula.
@lru_cache(maxsize=1024)
def compute_mean_error(size: int, max_coordinate: int) -> Fraction:
    if size <= 2:
        return Fraction(0)
    return Fraction(3, 2) * (size + 4) * UNIT_ROUNDOFF * max_coordinate


@lru_cache(maxsize=1024)
def compute_max_margin(point_count: int, limit: int) -> float:
    """No point and centre need more margin than opposite corners of the largest cluster do."""
    error = compute_mean_error(point_count, limit)
    corner = RoundedCentre((Fraction(-limit), Fraction(-limit)), error)
    return 1.001 * float(compute_margin((limit, limit), corner, corner))


def find_printing_risk(exact: Fraction, error: Fraction, tolerance: Tolerance) -> str | None:
    """Return why a value within `error` of `exact` may be rejected once printed, or None."""
    if error + HALF_LAST_DECIMAL <= tolerance.absolute:
        return None
    allowed = tolerance.get_allowed_error(exact)
    if abs(round(exact, DECIMALS) - exact) > allowed:
        return "six decimals miss"
    if any(abs(round(exact + offset, DECIMALS) - exact) > allowed for offset in (-error, error)):
        return "doubles may miss"
    return None


def find_comparison_risk(point: Point, nearest: RoundedCentre, other: RoundedCentre) -> str | None:
    """Return why doubles may assign `point` to `other` instead of `nearest`, or None."""
    if nearest == other and not nearest.error:  # equal doubles give equal distances
        return None
    min_square = compute_squared_distance(point, nearest.exact)
    if gap := compute_squared_distance(point, other.exact) - min_square:
        is_safe = gap > compute_margin(point, nearest, other)
        return None if is_safe else f"the squared distances differ by only {float(gap):.2g}"
    if nearest.error or other.error:
        return "a tie against a mean of more than two points, which doubles may round"
    if sorted(get_offsets(point, nearest)) != sorted(get_offsets(point, other)):
        return "a tie between offsets that do not mirror each other, which hypot may break"
    return None


# The expanded product |p|² - 2p·c + |c|² errs the most, by 5u·(|p| + |c|)². A sqrt or a hypot
# that is off by 2 ulp counts for 8u of the square, and its two subtractions for 2u.
# An epsilon on the distances d and e themselves amounts to epsilon·(d + e) on their squares,
# and a relative one to at most 2·epsilon·max(d, e)².
def compute_margin(point: Point, first: RoundedCentre, second: RoundedCentre) -> Fraction:
    """Return a gap between the two squared distances above which every formula orders them."""
    max_square = max(compute_squared_distance(point, centre.exact) for centre in (first, second))
    offset_sum = sum(get_offsets(point, first) + get_offsets(point, second))
    margin = EPSILON * max(1, offset_sum, 2 * max_square)
    for centre in first, second:
        magnitude = sum(map(abs, point)) + sum(get_offsets((0, 0), centre))
        margin += compute_square_error(point, centre) + 16 * UNIT_ROUNDOFF * magnitude**2
    return margin


def compute_square_error(point: Point, centre: RoundedCentre) -> Fraction:
    """Return a bound on the error that `centre.error` causes in the squared distance."""
    return centre.error and 2 * centre.error * (sum(get_offsets(point, centre)) + centre.error)


def get_offsets(point: Point, centre: RoundedCentre) -> tuple[Fraction, Fraction]:
    """Return |dx| and |dy|."""
    (x, y), (centre_x, centre_y) = point, centre.exact
    return abs(centre_x - x), abs(centre_y - y)
