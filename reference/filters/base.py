"""The filter interface, and the exact resolution of ambiguous points that all filters share."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from reference.formats import to_integer_points
from reference.problem import Centre, Point

ClusterTotal = Sequence[int]  # the sum of x, the sum of y, and the number of points
Assignment = tuple[bytes, Sequence[ClusterTotal]]  # a label per point, and a total per centre
ExactRule = Callable[[Point, Sequence[Centre], Sequence[int]], int]  # solver.find_nearest
AmbiguousPoint = tuple[int, Point, Sequence[int]]  # index, coordinates, and candidate labels


class PointFilter:
    """The base class filters nothing: it passes every point to the exact rule."""

    def __init__(self, points: Sequence[Point]) -> None:
        self.points = to_integer_points(points)

    def assign(self, centres: Sequence[Centre], exact_rule: ExactRule) -> Assignment:
        """Return the label of each point's nearest centre, and the total of each cluster."""
        labels = bytes(exact_rule(point, centres, range(len(centres))) for point in self.points)
        return labels, self.compute_totals(labels, len(centres))

    def sum_squared_norms(self) -> int:
        return sum(x * x + y * y for x, y in self.points)

    def compute_totals(self, labels: Iterable[int], k: int) -> list[ClusterTotal]:
        sums_x, sums_y, counts = [0] * k, [0] * k, [0] * k
        for label, (x, y) in zip(labels, self.points):
            sums_x[label] += x
            sums_y[label] += y
            counts[label] += 1
        return list(zip(sums_x, sums_y, counts))

    @staticmethod
    def resolve_exactly(
        points: Iterable[AmbiguousPoint], centres: Sequence[Centre], exact_rule: ExactRule
    ) -> Iterator[tuple[int, int]]:
        """Yield each index and label. Repeated points and equal centres are compared once."""
        labels: dict[Point, int] = {}
        distinct_candidates: dict[Sequence[int], list[int]] = {}
        for index, point, candidates in points:
            if candidates not in distinct_candidates:
                positions = [centres[label] for label in candidates]
                distinct_candidates[candidates] = [
                    label for i, label in enumerate(candidates) if positions[i] not in positions[:i]
                ]
            if len(distinct_candidates[candidates]) == 1:
                labels[point] = candidates[0]
            elif point not in labels:
                labels[point] = exact_rule(point, centres, distinct_candidates[candidates])
            yield index, labels[point]
