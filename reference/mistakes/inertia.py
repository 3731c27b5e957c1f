"""Mistakes in the inertia."""

from math import sqrt

from reference.mistakes.base import MistakeTable, Program
from reference.problem import FloatPoint


def list_terms(program: Program, centres: list[FloatPoint], labels: list[int]) -> list[float]:
    return [program.compute_square(p, centres[label]) for p, label in zip(program.points, labels)]


def use_old_labels(program: Program) -> list[float]:
    return list_terms(program, program.centres, program.labels)


def use_last_round(program: Program) -> list[float]:
    centres = program.centres if program.stopped else program.old_centres
    return list_terms(program, centres, program.labels)


def sum_distances(program: Program) -> float:
    return sum(sqrt(square) for square in program.list_inertia_terms())


def compute_mean_square(program: Program) -> float:
    return Program.compute_inertia(program) / len(program.points)


def sum_truncated_terms(program: Program) -> float:
    return sum(int(square) for square in program.list_inertia_terms())


def truncate_sum(program: Program) -> float:
    return int(Program.compute_inertia(program))


def wrap_sum_to_int32(program: Program) -> float:
    return (Program.compute_inertia(program) + 2**31) % 2**32 - 2**31


def sum_terms_in_int32(program: Program) -> float:
    return (sum_truncated_terms(program) + 2**31) % 2**32 - 2**31


MISTAKES: MistakeTable = {
    "inertia-from-old-labels": (
        "the inertia uses the last round's labels; find each point's nearest final centre afresh",
        [{"list_inertia_terms": use_old_labels}, {"list_inertia_terms": use_last_round}],
    ),
    "inertia-unsquared": (
        "the inertia sums the distances; it must sum their squares",
        [{"compute_inertia": sum_distances}],
    ),
    "inertia-averaged": (
        "the inertia is divided by n; print the sum",
        [{"compute_inertia": compute_mean_square}],
    ),
    "inertia-in-integer": (
        "the inertia is kept in an integer, which drops its fraction; use a double",
        [{"compute_inertia": sum_truncated_terms}, {"compute_inertia": truncate_sum}],
    ),
    "inertia-overflows": (
        "the inertia overflows 32 bits; sum it in a double",
        [{"compute_inertia": wrap_sum_to_int32}, {"compute_inertia": sum_terms_in_int32}],
    ),
}
