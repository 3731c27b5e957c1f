"""Simulation of a program with any set of mistakes that override different methods."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from math import isfinite
from typing import Any, NamedTuple, cast

from reference.filters.hamerly import HamerlyFilter
from reference.mistakes.base import Mistake, Program
from reference.problem import LIMITS, FloatPoint, Instance
from reference.solver import find_nearest

MIN_FILTERED_DISTANCES = 20_000  # n·k·t, from which a point filter saves time
FILTER_MARGIN = 0.25  # its square exceeds every epsilon in the catalogue
CRASH_ERRORS = ArithmeticError, LookupError, ValueError  # what a mistake can make a Program raise

# From the centres of a round to the exact labels and the indices of the ambiguous points.
LabelCache = dict[tuple[FloatPoint, ...], tuple[bytes, list[int]]]


class Variant:
    """A mistake in one of its forms."""

    def __init__(self, mistake: Mistake, form_index: int = 0) -> None:
        self.mistake, self.methods = mistake, mistake.forms[form_index]

    def is_compatible(self, other: "Variant") -> bool:
        return self.mistake is not other.mistake and self.methods.keys().isdisjoint(other.methods)


MistakeSet = frozenset[Variant]  # a program that is correct except for these mistakes


class PredictedError(StrEnum):
    """Why a simulated program prints no answer. For a crash, the value names the exception."""

    NON_TERMINATION = "non-termination"
    DIVISION_BY_ZERO = "ZeroDivisionError"
    OVERFLOW = "OverflowError"
    MISSING_KEY = "KeyError"
    INVALID_INDEX = "IndexError"
    REJECTED_INPUT = "ValueError"


class Prediction(NamedTuple):
    output: str = ""
    error: PredictedError | None = None


class IterationLimitError(Exception):
    """The simulated run has more iterations than any correct one."""


def list_variants(mistakes: Iterable[Mistake]) -> list[Variant]:
    return [Variant(mistake, i) for mistake in mistakes for i in range(len(mistake.forms))]


@lru_cache(maxsize=20_000)
def predict_output(mistake_set: MistakeSet, instance: Instance) -> Prediction:
    """Return the output or the error of a program with `mistake_set` on `instance`."""
    try:
        return Prediction(create_program(mistake_set, instance).run())
    except IterationLimitError:
        return Prediction(error=PredictedError.NON_TERMINATION)
    except CRASH_ERRORS as error:
        return Prediction(error=PredictedError(type(error).__name__))


def create_program(mistake_set: MistakeSet, instance: Instance) -> Program:
    """Return a program with `mistake_set` that has read `instance` and has not run yet."""
    points, starts, cap = instance
    program: Any = create_program_class(mistake_set)(list(points), list(starts), cap)
    if len(points) * len(starts) * cap >= MIN_FILTERED_DISTANCES:
        # Bind these once, because a partialmethod is slow to look up.
        program.measure_distance = program.measure_distance
        program.choose_label = program.choose_label
        if not any(v.methods.keys() & {"assign_labels", "measure_distance"} for v in mistake_set):
            program.assign_labels = make_filtered_assign(program)
    return cast(Program, program)


@lru_cache(maxsize=2000)
def create_program_class(mistake_set: MistakeSet) -> type[Program]:
    """Return a subclass with `mistake_set`, which raises IterationLimitError instead of hanging."""
    methods = {name: method for variant in mistake_set for name, method in variant.methods.items()}
    faulty_class: Any = type("FaultyProgram", (Program,), methods)

    def can_continue(program: Program) -> bool:
        if program.iterations > LIMITS.t + len(program.points):
            raise IterationLimitError
        return bool(faulty_class.can_continue(program))

    return type("BoundedProgram", (faulty_class,), {"can_continue": can_continue})


def make_filtered_assign(program: Program) -> Callable[[], list[int]]:
    """Return a faster `assign_labels`, which calls `choose_label` for ambiguous points only.

    Even a faulty `choose_label` takes a centre that is clearly the nearest, if no centre is empty.
    """
    point_filter = HamerlyFilter([(int(x), int(y)) for x, y in program.points], FILTER_MARGIN)
    cache = get_label_cache(tuple(program.points))
    overrides_choice = type(program).choose_label is not Program.choose_label

    def assign_labels() -> list[int]:
        centres = tuple(program.centres)
        is_valid = len(centres) == len(program.starts) and all(isfinite(x + y) for x, y in centres)
        if not is_valid or (overrides_choice and len(set(program.labels)) < len(centres)):
            return Program.assign_labels(program)
        if centres not in cache:
            exact_centres = [(Fraction(x), Fraction(y)) for x, y in centres]
            exact_labels, _ = point_filter.assign(exact_centres, find_nearest)
            cache[centres] = exact_labels, [index for index, _, _ in point_filter.ambiguous_points]
        exact_labels, ambiguous_indices = cache[centres]
        labels = list(exact_labels)
        for index in ambiguous_indices:
            distances = [program.measure_distance(program.points[index], c) for c in centres]
            labels[index] = program.choose_label(index, distances)
        return labels

    return assign_labels


@lru_cache(maxsize=8)
def get_label_cache(points: tuple[FloatPoint, ...]) -> LabelCache:
    """Return the cache that all simulations on `points` share: most repeat the correct rounds."""
    return {}
