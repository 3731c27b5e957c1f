"""Mistakes in finding a point's nearest centre."""

from functools import partialmethod

from reference.mistakes.base import Form, MistakeTable, Program
from reference.mistakes.inertia import list_terms
from reference.problem import FloatPoint


def measure_manhattan(program: Program, a: FloatPoint, b: FloatPoint) -> float:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def measure_squared_manhattan(program: Program, a: FloatPoint, b: FloatPoint) -> float:
    return measure_manhattan(program, a, b) ** 2


def use_new_labels(program: Program) -> list[float]:
    return list_terms(program, program.centres, program.assign_labels())


def measure_negated_square(program: Program, a: FloatPoint, b: FloatPoint) -> float:
    return -Program.compute_square(program, a, b)


def measure_truncated_square(program: Program, a: FloatPoint, b: FloatPoint) -> float:
    return int(Program.compute_square(program, a, b))


def measure_clamped_square(program: Program, limit: float, a: FloatPoint, b: FloatPoint) -> float:
    return min(Program.compute_square(program, a, b), limit)


def init_from_first_points(
    program: Program, points: list[FloatPoint], starts: list[FloatPoint], cap: int
) -> None:
    Program.__init__(program, points, points[: len(starts)], cap)


def list_distance_forms(*distances: object) -> list[Form]:
    """Return two forms for each distance: it affects the labels only, or the inertia too."""
    scopes = ["measure_distance"], ["measure_distance", "compute_square"]
    return [dict.fromkeys(methods, distance) for distance in distances for methods in scopes]


FALSE_INFINITIES = [10**power - d for power in range(8, 0, -1) for d in (0, 1)] + [2**15 - 1]
MISTAKES: MistakeTable = {
    "manhattan-distance": (
        "points are assigned by |dx| + |dy|; use dx² + dy²",
        [
            *list_distance_forms(measure_manhattan, measure_squared_manhattan),
            {"measure_distance": measure_manhattan, "list_inertia_terms": use_new_labels},
        ],
    ),
    "farthest-centre": (
        "each point takes its farthest centre; keep the smallest distance",
        [
            {"measure_distance": measure_negated_square},
            {"measure_distance": measure_negated_square, "list_inertia_terms": use_new_labels},
        ],
    ),
    "best-distance-in-int": (
        "the best distance so far is kept in an integer, which drops its fraction; use a double",
        list_distance_forms(measure_truncated_square),
    ),
    "infinity-too-small": (
        "the search for the nearest centre starts from too small a distance; squares reach 8e8",
        list_distance_forms(*(partialmethod(measure_clamped_square, d) for d in FALSE_INFINITIES)),
    ),
    "starts-ignored": (
        "the first k points serve as the centres; the starting centres follow the points",
        [{"__init__": init_from_first_points}],
    ),
}
