"""A correct solution in doubles, split into methods that a mistake can override."""

from collections.abc import Callable, Sequence
from functools import partialmethod
from typing import Any, NamedTuple

from reference.problem import FloatPoint, Rule


class Program:
    """A correct solution in doubles."""

    def __init__(self, points: list[FloatPoint], starts: list[FloatPoint], cap: int) -> None:
        self.points, self.starts, self.cap = points, starts, cap
        self.centres = self.old_centres = starts
        self.labels: list[int] = []
        self.iterations, self.stopped = 0, False

    def run(self) -> str:
        while self.can_continue():
            self.old_labels, self.labels = self.labels, self.assign_labels()
            if self.should_stop_before_update():
                self.stopped = True
                break
            self.old_centres, self.centres = self.centres, self.compute_centres()
            self.iterations += 1
            if self.should_stop_after_update():
                break
        return self.format_output()

    def can_continue(self) -> bool:
        return self.iterations < self.cap

    def assign_labels(self) -> list[int]:
        rows = ([self.measure_distance(p, c) for c in self.centres] for p in self.points)
        return [self.choose_label(index, distances) for index, distances in enumerate(rows)]

    def compute_square(self, a: FloatPoint, b: FloatPoint) -> float:
        dx, dy = a[0] - b[0], a[1] - b[1]
        return dx * dx + dy * dy

    measure_distance = compute_square  # for the labels only, whereas the inertia uses the square

    def choose_label(self, index: int, distances: list[float]) -> int:
        return distances.index(min(distances))

    def should_stop_before_update(self) -> bool:
        return self.labels == self.old_labels

    def compute_centres(self) -> list[FloatPoint]:
        return [
            self.compute_mean(cluster) if cluster else self.handle_empty(label)
            for label, cluster in enumerate(self.group_points())
        ]

    def group_points(self) -> list[list[FloatPoint]]:
        clusters: list[list[FloatPoint]] = [[] for _ in self.centres]
        for point, label in zip(self.points, self.labels):
            clusters[label].append(point)
        return clusters

    def compute_mean(self, cluster: list[FloatPoint]) -> FloatPoint:
        return sum(x for x, _ in cluster) / len(cluster), sum(y for _, y in cluster) / len(cluster)

    def handle_empty(self, label: int) -> FloatPoint:
        return self.centres[label]

    def should_stop_after_update(self) -> bool:
        return False

    def count_iterations(self) -> int:
        return self.iterations

    def list_inertia_terms(self) -> list[float]:
        return [min(self.compute_square(p, c) for c in self.centres) for p in self.points]

    def compute_inertia(self) -> float:
        return sum(self.list_inertia_terms())

    def format_value(self, value: float) -> str:
        return f"{value:.6f}"

    def format_output(self) -> str:
        centres = [f"{self.format_value(x)} {self.format_value(y)}" for x, y in self.centres]
        inertia = self.format_value(self.compute_inertia())
        return "\n".join([str(self.count_iterations()), *centres, inertia])


Form = dict[str, Any]  # one way to make a mistake: the overriding methods of `Program`, by name
MistakeTable = dict[str, tuple[str, Sequence[Form]]]  # from a name to the advice and the forms


class Mistake(NamedTuple):
    name: str
    rule: Rule
    advice: str  # completes the sentence "the program behaves as if"
    forms: Sequence[Form]  # the diagnosis tries all; the audit and the exports use the first
    language: str = ""  # the only language in which it occurs, or "" for any


def list_forms(method_name: str, function: Callable[..., Any], *arguments: object) -> list[Form]:
    """Return a form for each of `arguments`, which `function` receives after the program."""
    return [{method_name: partialmethod(function, argument)} for argument in arguments]
