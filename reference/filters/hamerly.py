"""A filter in pure Python, which skips the points whose label cannot have changed.

A point's gap is the distance to its second-nearest centre minus the distance to its nearest. In a
round, the gap shrinks by at most the shift of the nearest centre plus the largest shift of another
(Hamerly's bound). A centre's drift is the cumulative sum of those two shifts. A point is measured
again only when its centre's drift has grown by as much as the point's gap.
"""

from collections.abc import Sequence
from itertools import chain, repeat
from math import dist, inf

from reference.filters.base import AmbiguousPoint, Assignment, ClusterTotal, ExactRule, PointFilter
from reference.problem import Centre, FloatPoint, Point

# With coordinates up to M and u = 2**-53, a distance or a shift is off by less than 16u·M. The
# drift grows by less than 6M in each of at most 10**4 rounds, so adding to it errs by less than
# 2**16·u·M. RELATIVE_SLACK·M is allowed for the gap, and again for each round's drift.
RELATIVE_SLACK = 2.0**-35


class HamerlyFilter(PointFilter):
    def __init__(self, points: Sequence[Point], margin: float = 0) -> None:
        """A point whose gap is at most `margin` also counts as ambiguous."""
        super().__init__(points)
        self.margin = margin
        self.max_coordinate = float(max(map(abs, chain.from_iterable(self.points)), default=0))
        self.float_points = [(float(x), float(y)) for x, y in self.points]
        self.float_centres: list[FloatPoint] = []
        self.labels = bytearray(len(points))
        self.drifts: list[float] = []  # by centre
        self.drift_limits = [-inf] * len(points)  # by point: the drift at which its label expires
        self.ambiguous_points: list[AmbiguousPoint] = []  # of the latest round
        self.totals: list[ClusterTotal] = []

    def assign(self, centres: Sequence[Centre], exact_rule: ExactRule) -> Assignment:
        self.update_drifts([(float(x), float(y)) for x, y in centres])
        old_labels, drifts = bytes(self.labels), self.drifts
        limits = enumerate(zip(old_labels, self.drift_limits))
        expired_indices = [index for index, (label, limit) in limits if limit <= drifts[label]]
        self.ambiguous_points = self.measure_points(expired_indices)
        for index, label in self.resolve_exactly(self.ambiguous_points, centres, exact_rule):
            self.labels[index] = label

        if not self.totals:
            self.totals = self.compute_totals(old_labels, len(centres))
        for index in expired_indices:
            if self.labels[index] != old_labels[index]:
                self.add_to_total(self.points[index], old_labels[index], -1)
                self.add_to_total(self.points[index], self.labels[index], +1)
        return bytes(self.labels), self.totals.copy()

    def update_drifts(self, centres: list[FloatPoint]) -> None:
        """Add the shifts from the previous round's centres to `centres` to the drifts."""
        self.max_coordinate = max(self.max_coordinate, *map(abs, chain.from_iterable(centres)))
        slack = RELATIVE_SLACK * self.max_coordinate
        shifts = list(map(dist, self.float_centres or centres, centres))
        second_largest, largest = sorted([0.0, *shifts])[-2:]
        self.drifts = [
            drift + shift + (second_largest if shift == largest else largest) + slack
            for drift, shift in zip(self.drifts or repeat(0.0), shifts)
        ]
        self.float_centres = centres

    def measure_points(self, indices: list[int]) -> list[AmbiguousPoint]:
        """Set the label and the drift limit of these points, and return the ambiguous ones."""
        points = [self.float_points[index] for index in indices]
        columns = [map(dist, points, repeat(centre)) for centre in self.float_centres]
        slack = self.margin + RELATIVE_SLACK * self.max_coordinate
        ambiguous_points: list[AmbiguousPoint] = []
        for index, distances in zip(indices, zip(*columns, repeat(inf))):
            ascending = sorted(distances)
            minimum = ascending[0]
            label = self.labels[index] = distances.index(minimum)
            gap = ascending[1] - minimum - slack
            if gap > 0:
                self.drift_limits[index] = self.drifts[label] + gap
            else:  # the exact rule may choose another label, so measure it in every round
                self.drift_limits[index] = -inf
                candidates = tuple(j for j, d in enumerate(distances) if d - minimum <= slack)
                ambiguous_points.append((index, self.points[index], candidates))
        return ambiguous_points

    def add_to_total(self, point: Point, label: int, weight: int) -> None:
        (x, y), (sum_x, sum_y, count) = point, self.totals[label]
        self.totals[label] = sum_x + weight * x, sum_y + weight * y, count + weight
