"""A trace: the solver's steps on one instance, with their ties, label changes and distances."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from reference.coverage import Ties, assign_labels, iter_steps_with_ties
from reference.filters.hamerly import HamerlyFilter
from reference.problem import Centre, Instance, Point
from reference.solver import Step, compute_answer, compute_squared_distance

MAX_LISTED_POINTS = 30  # with more, only changed and tied points are listed by default
MAX_UNNAMED_DISTANCES = 3  # with more centres, a page names the centre of each distance


class Round(NamedTuple):
    step: Step
    old_labels: dict[int, int]  # by point index, for the points whose label changed
    ties: Ties

    @property
    def changed_or_tied(self) -> list[int]:
        return sorted({*self.old_labels, *self.ties})

    def describe_point(self, index: int) -> str:
        notes = []
        if index in self.old_labels:
            notes.append(f"was c{self.old_labels[index] + 1}")
        if index in self.ties:
            notes.append("tie of " + " ".join(f"c{label + 1}" for label in self.ties[index]))
        return ", ".join(notes)

    def describe_centre(self, label: int) -> str:
        _, _, count = self.step.totals[label]
        if count == 0:
            return "empty, so it stays"
        return f"{pluralize(count, 'point')}, {'moved' if self.has_moved(label) else 'not moved'}"

    def has_moved(self, label: int) -> bool:
        return self.step.centres[label] != self.step.updated[label]


class Trace:
    """The run on `instance`. `is_1d` omits y; `list_all` overrides MAX_LISTED_POINTS."""

    def __init__(self, instance: Instance, is_1d: bool = False, list_all: bool = False) -> None:
        self.instance, self.is_1d = instance, is_1d
        self.has_few_points = len(instance.points) <= MAX_LISTED_POINTS
        self.is_small = self.has_few_points and len(instance.starts) <= MAX_UNNAMED_DISTANCES
        self.lists_all_points = list_all or self.has_few_points
        self.rounds: list[Round] = []
        labels = b""
        for step, ties in iter_steps_with_ties(instance):
            self.rounds.append(Round(step, find_old_labels(labels, step.labels), ties))
            labels = step.labels
        self.stopped = step.stopped  # False if the cap ended the run
        self.answer = compute_answer(step, HamerlyFilter(instance.points))
        self.final_labels = assign_labels(instance.points, self.answer.centres)
        self.stale_labels = find_old_labels(labels, self.final_labels)

    @cached_property
    def inertia_terms(self) -> list[tuple[int, int, Fraction]]:
        """(index, final label, squared distance) per point; of many points, only stale ones."""
        points, centres = self.instance.points, self.answer.centres
        return [
            (index, label, compute_squared_distance(points[index], centres[label]))
            for index, label in enumerate(self.final_labels)
            if self.has_few_points or index in self.stale_labels
        ]

    def describe_termination(self) -> str:
        iterations = pluralize(self.answer.iterations, "iteration")
        if self.stopped:
            last = len(self.rounds)
            return f"Round {last} changed no label, so the run stops, after {iterations}."
        return f"Cut short by the cap, after {iterations}. More rounds might change the centres."

    def describe_inertia(self) -> str:
        text = "The inertia sums each point's squared distance to its nearest final centre."
        if count := len(self.stale_labels):
            text += f" For {pluralize(count, 'point')}, that differs from the last label."
        return text

    def get_listed_indices(self, round: Round) -> Sequence[int]:
        return range(len(self.instance.points)) if self.lists_all_points else round.changed_or_tied

    def compute_distances(self, round: Round, index: int) -> list[Fraction]:
        """Return the squared distance from point `index` to each centre of `round`."""
        point = self.instance.points[index]
        return [compute_squared_distance(point, centre) for centre in round.step.centres]

    def compute_candidate_distances(self, round: Round, index: int) -> dict[int, Fraction]:
        """Return the squared distances to the point's new, old and tied centres, by label."""
        point, label = self.instance.points[index], round.step.labels[index]
        labels = sorted({label, round.old_labels.get(index, label), *round.ties.get(index, ())})
        return {c: compute_squared_distance(point, round.step.centres[c]) for c in labels}

    def format_distances(self, round: Round, index: int) -> str:
        if self.lists_all_points:
            return f"({','.join(map(str, self.compute_distances(round, index)))})"
        distances = self.compute_candidate_distances(round, index)
        return ", ".join(f"c{label + 1}: {distance}" for label, distance in distances.items())

    def format_point_name(self, index: int) -> str:
        return f"{index + 1} at {self.format_point(self.instance.points[index])}"

    def format_point(self, point: Point | Centre) -> str:
        return str(point[0]) if self.is_1d else f"({point[0]}, {point[1]})"

    def format_points(self, points: Iterable[Point | Centre]) -> str:
        return ", ".join(map(self.format_point, points))


def find_old_labels(before: bytes, after: bytes) -> dict[int, int]:
    """Return the labels of `before` that differ in `after`, by point index."""
    return {index: old for index, (old, new) in enumerate(zip(before, after)) if old != new}


def pluralize(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def describe_divergence(traces: Sequence[Trace]) -> str | None:
    """Return a sentence on the first label in which `traces` differ, or None for one trace."""
    if len(traces) == 1:
        return None
    for number, rounds in enumerate(zip(*(trace.rounds for trace in traces)), 1):
        columns = enumerate(zip(*(round.step.labels for round in rounds)))
        if differences := [(index, labels) for index, labels in columns if len(set(labels)) > 1]:
            index, labels = differences[0]
            position = traces[0].format_point(traces[0].instance.points[index])
            text = " and ".join(f"c{c + 1} from start {i}" for i, c in enumerate(labels, 1))
            text += f". In all, {len(differences)} points differ." if len(differences) > 1 else "."
            return f"They part in round {number}: point {index + 1}, at {position}, takes {text}"
    return "They never part: each round gives the same labels from every start."
