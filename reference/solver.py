"""Lloyd's algorithm by the rules. Centres and distances are Fractions, so every tie is exact."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from reference.filters.base import ClusterTotal, PointFilter
from reference.filters.hamerly import HamerlyFilter
from reference.formats import check_sizes, to_integer_points
from reference.problem import Answer, Centre, Instance, Point


class Step(NamedTuple):
    """One round of the algorithm."""

    number: int  # counted from 1
    centres: Sequence[Centre]  # before the update
    labels: bytes  # for each point, the index of its nearest centre
    totals: Sequence[ClusterTotal]
    updated: Sequence[Centre]  # the centres after the update
    stopped: bool  # no label changed, so the round made no update

    @property
    def empty(self) -> list[int]:
        """The labels of the centres that have no points."""
        return [label for label, (_, _, count) in enumerate(self.totals) if count == 0]


def solve(instance: Instance, point_filter: PointFilter | None = None) -> Answer:
    """Return the exact answer, which is the same with any filter. The default needs no NumPy."""
    point_filter = point_filter or HamerlyFilter(instance.points)
    (last_step,) = deque(iter_steps(instance, point_filter), maxlen=1)
    return compute_answer(last_step, point_filter)


def iter_steps(instance: Instance, point_filter: PointFilter | None = None) -> Iterator[Step]:
    """Yield the rounds of the statement: assign, stop, update, at most t times."""
    check_sizes(instance)
    point_filter = point_filter or HamerlyFilter(instance.points)
    centres = [(Fraction(x), Fraction(y)) for x, y in to_integer_points(instance.starts)]
    previous_labels = None
    previous_totals: Sequence[ClusterTotal] = [()] * len(centres)
    for number in range(1, instance.cap + 1):
        # The filter labels the unambiguous points, and calls `find_nearest` for the others.
        labels, totals = point_filter.assign(centres, find_nearest)
        if labels == previous_labels:
            yield Step(number, centres, labels, totals, centres, stopped=True)
            return
        updated = update_centres(centres, totals, previous_totals)
        yield Step(number, centres, labels, totals, updated, stopped=False)
        centres, previous_labels, previous_totals = updated, labels, totals


def compute_squared_distance(point: Point | Centre, centre: Centre) -> Fraction:
    (x, y), (centre_x, centre_y) = point, centre
    return (centre_x - x) ** 2 + (centre_y - y) ** 2


def find_nearest(point: Point, centres: Sequence[Centre], candidates: Sequence[int]) -> int:
    """Return the label in `candidates` of the nearest centre. A tie goes to the lowest label."""
    _, label = min((compute_squared_distance(point, centres[label]), label) for label in candidates)
    return label


def update_centres(
    centres: Sequence[Centre], totals: Sequence[ClusterTotal], old_totals: Sequence[ClusterTotal]
) -> list[Centre]:
    """Return the mean of each centre's points. A centre without points stays where it is."""
    updated = list(centres)
    for label, total in enumerate(totals):
        sum_x, sum_y, count = total
        if count > 0 and total != old_totals[label]:  # the same total gives the same mean
            updated[label] = Fraction(sum_x, count), Fraction(sum_y, count)
    return updated


def compute_answer(last_step: Step, point_filter: PointFilter) -> Answer:
    centres = last_step.updated
    if last_step.stopped:
        iterations = last_step.number - 1  # a round that stops is not counted
        totals = last_step.totals
    else:
        iterations = last_step.number
        _, totals = point_filter.assign(centres, find_nearest)  # the cap may leave stale labels
    return Answer(iterations, tuple(centres), compute_inertia(centres, totals, point_filter))


def compute_inertia(
    centres: Sequence[Centre], totals: Sequence[ClusterTotal], point_filter: PointFilter
) -> Fraction:
    """Return the sum of the squared distances, without visiting each point again.

    On each axis, over the m points p of a centre c: Σ(p - c)² = Σp² + c·(c·m - 2·Σp).
    """
    inertia = Fraction(point_filter.sum_squared_norms())
    for centre, (*sums, count) in zip(centres, totals):
        for coordinate, total in zip(centre, sums):
            a, b = coordinate.as_integer_ratio()  # c = a / b, so that each term is one Fraction
            inertia += Fraction(a * (a * count - 2 * total * b), b**2)
    return inertia
