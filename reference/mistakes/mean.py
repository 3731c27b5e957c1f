"""Mistakes in moving a centre to the mean of its points."""

from math import floor
from typing import Any

from reference.mistakes.base import MistakeTable, Program, list_forms
from reference.problem import FloatPoint


def compute_floored_mean(program: Program, cluster: list[FloatPoint]) -> FloatPoint:
    x, y = Program.compute_mean(program, cluster)
    return floor(x), floor(y)


def compute_truncated_mean(program: Program, cluster: list[FloatPoint]) -> FloatPoint:
    x, y = Program.compute_mean(program, cluster)
    return int(x), int(y)


def compute_padded_mean(program: Program, padding: float, cluster: list[FloatPoint]) -> FloatPoint:
    divisor = len(cluster) + padding
    return sum(x for x, _ in cluster) / divisor, sum(y for _, y in cluster) / divisor


def divide_sum_by_n(program: Program, cluster: list[FloatPoint]) -> FloatPoint:
    n = len(program.points)
    return sum(x for x, _ in cluster) / n, sum(y for _, y in cluster) / n


def compute_mean_of_both_axes(program: Program, cluster: list[FloatPoint]) -> FloatPoint:
    x, y = Program.compute_mean(program, cluster)
    return (x + y) / 2, (x + y) / 2


def append_to_old_clusters(program: Any) -> list[list[FloatPoint]]:
    old_clusters = program.accumulated if program.iterations else [[] for _ in program.centres]
    new_clusters = Program.group_points(program)
    program.accumulated = [old + new for old, new in zip(old_clusters, new_clusters)]
    return list(program.accumulated)


def assign_online(program: Program) -> list[int]:
    """Move each centre to the running mean of its points as soon as it gains one."""
    centres, labels = list(program.centres), []
    sums = [(0.0, 0.0, 0) for _ in centres]
    for index, (x, y) in enumerate(program.points):
        label = program.choose_label(index, [program.measure_distance((x, y), c) for c in centres])
        labels.append(label)
        sum_x, sum_y, count = sums[label]
        sums[label] = sum_x + x, sum_y + y, count + 1
        centres[label] = (sum_x + x) / (count + 1), (sum_y + y) / (count + 1)
    return labels


def assign_by_averaging(program: Program) -> list[int]:
    """Like `assign_online`, but points that are not yet reassigned count with their old labels."""
    centres, labels = list(program.centres), list(program.labels) or [-1] * len(program.points)
    for index, point in enumerate(program.points):
        distances = [program.measure_distance(point, centre) for centre in centres]
        label = labels[index] = program.choose_label(index, distances)
        cluster = [p for p, other in zip(program.points, labels) if other == label]
        centres[label] = program.compute_mean(cluster)
    return labels


def init_with_distinct_points(
    program: Program, points: list[FloatPoint], starts: list[FloatPoint], cap: int
) -> None:
    Program.__init__(program, list(dict.fromkeys(points)), starts, cap)


def group_distinct_points(program: Program) -> list[list[FloatPoint]]:
    return [list(dict.fromkeys(cluster)) for cluster in Program.group_points(program)]


MISTAKES: MistakeTable = {
    "centres-in-integer-array": (
        "the centres lose their fractions, as in a NumPy array of integers; make it with "
        "dtype=float, and use no int()",
        [{"compute_mean": compute_truncated_mean}],
    ),
    "integer-division": (
        "a mean is found by integer division; divide as doubles",
        [{"compute_mean": compute_floored_mean}, {"compute_mean": compute_truncated_mean}],
    ),
    "divisor-padded": (
        "something is added to the count before dividing; divide by the count itself, and skip a "
        "centre whose count is 0",
        list_forms("compute_mean", compute_padded_mean, 0.1, 1, 1e-3, 1e-6),
    ),
    "divided-by-n": (
        "a cluster's sum is divided by n; divide by the number of its own points",
        [{"compute_mean": divide_sum_by_n}],
    ),
    "mean-over-both-axes": (
        "x and y are averaged together; in NumPy, write mean(axis=0)",
        [{"compute_mean": compute_mean_of_both_axes}],
    ),
    "clusters-not-cleared": (
        "the points of earlier rounds stay in the clusters; start each round with empty ones",
        [{"group_points": append_to_old_clusters}],
    ),
    "centres-moved-after-each-point": (
        "a centre moves as soon as it gets a point; label all the points first, then update",
        [{"assign_labels": assign_online}, {"assign_labels": assign_by_averaging}],
    ),
    "repeated-points-dropped": (
        "repeated points count only once; keep the points in a list, not in a set or a map",
        [{"__init__": init_with_distinct_points}, {"group_points": group_distinct_points}],
    ),
}
