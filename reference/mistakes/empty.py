"""Mistakes with a centre that has no points."""

from math import inf, nan
from random import uniform

from reference.mistakes.base import MistakeTable, Program
from reference.problem import FloatPoint


def reset_to_origin(program: Program, label: int) -> FloatPoint:
    return 0, 0


def drop_empty_centres(program: Program) -> list[FloatPoint]:
    return [program.compute_mean(cluster) for cluster in program.group_points() if cluster]


def move_to_infinity(program: Program, label: int) -> FloatPoint:
    return inf, inf


def format_finite_centres(program: Program) -> str:
    program.centres = [centre for centre in program.centres if centre != (inf, inf)]
    return Program.format_output(program)


def compute_empty_mean(program: Program, label: int) -> FloatPoint:
    return program.compute_mean([])


def set_to_nan(program: Program, label: int) -> FloatPoint:
    return nan, nan


def get_from_nonempty_clusters(program: Program, label: int) -> FloatPoint:
    return {j: program.centres[j] for j in program.labels}[label]


def move_to_farthest_point(program: Program, label: int) -> FloatPoint:
    squares = Program.list_inertia_terms(program)
    return program.points[squares.index(max(squares))]


def move_to_first_point(program: Program, label: int) -> FloatPoint:
    return program.points[0]


def move_to_point_at_label(program: Program, label: int) -> FloatPoint:
    return program.points[label % len(program.points)]


def move_randomly(program: Program, label: int) -> FloatPoint:
    return uniform(-10000, 10000), uniform(-10000, 10000)


def reset_to_start(program: Program, label: int) -> FloatPoint:
    return program.starts[label]


def assign_to_nonempty_centres(program: Program) -> list[int]:
    centres = program.centres
    nonempty = set(program.labels or range(len(centres)))
    program.centres = [centre if j in nonempty else (inf, inf) for j, centre in enumerate(centres)]
    labels = Program.assign_labels(program)
    program.centres = centres
    return labels


MISTAKES: MistakeTable = {
    "empty-reset-to-origin": (
        "an empty centre is reset to (0, 0); it must stay where it is",
        [{"handle_empty": reset_to_origin}],
    ),
    "empty-deleted": (
        "an empty centre is deleted; it must stay where it is, and be printed",
        [
            {"compute_centres": drop_empty_centres},
            {"handle_empty": move_to_infinity, "format_output": format_finite_centres},
        ],
    ),
    "empty-divides-by-zero": (
        "an empty centre is divided by zero, which gives NaN or a crash; it must stay where it is",
        [{"handle_empty": compute_empty_mean}],
    ),
    "empty-nan-loops": (
        "an empty centre becomes NaN, which wins argmin and equals nothing, so the run never "
        "settles; it must stay where it is",
        [{"handle_empty": set_to_nan}],
    ),
    "empty-key-error": (
        "an empty cluster has no entry in a dictionary; give every centre one, and leave an "
        "empty centre where it is",
        [{"handle_empty": get_from_nonempty_clusters}],
    ),
    "empty-moved-to-point": (
        "an empty centre is moved onto a point; it must stay where it is",
        [
            {"handle_empty": move}
            for move in (move_to_farthest_point, move_to_first_point, move_to_point_at_label)
        ],
    ),
    "empty-reseeded-at-random": (
        "an empty centre is put somewhere at random; it must stay where it is",
        [{"handle_empty": move_randomly}],
    ),
    "empty-back-to-start": (
        "an empty centre is sent back to its start; it must stay where it is now",
        [{"handle_empty": reset_to_start}],
    ),
    "empty-retired": (
        "a centre that was once empty never gets points again; it must compete in every round",
        [{"assign_labels": assign_to_nonempty_centres}],
    ),
}
