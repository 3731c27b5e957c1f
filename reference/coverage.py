"""The ties in a run, and the branches of the rules that a run covers."""

from collections.abc import Iterator, Sequence
from math import dist

from reference.filters.hamerly import HamerlyFilter
from reference.problem import Centre, Instance, Point
from reference.solver import Step, compute_squared_distance, find_nearest, iter_steps

Ties = dict[int, list[int]]  # from the index of a tied point to the labels of its nearest centres


def iter_steps_with_ties(instance: Instance) -> Iterator[tuple[Step, Ties]]:
    point_filter = HamerlyFilter(instance.points)
    for step in iter_steps(instance, point_filter):
        ties = {}
        for index, point, candidates in point_filter.ambiguous_points:
            nearest = step.centres[step.labels[index]]
            tied_labels = [j for j in candidates if is_equidistant(point, step.centres[j], nearest)]
            if len(tied_labels) > 1:
                ties[index] = tied_labels
        yield step, ties


def is_equidistant(point: Point, a: Centre, b: Centre) -> bool:
    return a == b or compute_squared_distance(point, a) == compute_squared_distance(point, b)


def assign_labels(points: Sequence[Point], centres: Sequence[Centre]) -> bytes:
    """Return the label of each point's nearest centre."""
    labels, _ = HamerlyFilter(points).assign(centres, find_nearest)
    return labels


def list_covered_branches(instance: Instance) -> Iterator[str]:
    """Yield the name of each branch of the rules that the run takes, possibly more than once."""
    points, starts, cap = instance
    old_labels = b""
    branches = {
        "more centres than points": len(starts) > len(points),
        "repeated points": len(set(points)) < len(points),
        "equal starts": len(set(starts)) < len(starts),
    }
    yield from (name for name, is_covered in branches.items() if is_covered)
    for step, ties in iter_steps_with_ties(instance):
        old, new, is_first = step.centres, step.updated, step.number == 1
        for index, tied in ties.items():
            if is_first:
                yield "a tie in the first round" if len(tied) == 2 else "a tie of three"
            elif old_labels[index] in tied:
                yield "a tied point stays" if old_labels[index] == tied[0] else "a tied point moves"
        change_count = sum(a != b for a, b in zip(old_labels, step.labels))
        branches = {
            "an empty centre": bool(step.empty),
            "a centre moves and then goes empty": any(dist(old[j], starts[j]) for j in step.empty),
            "an empty centre gains points": bool(old_labels and set(step.labels) - set(old_labels)),
            "the first centre gets all points in round 1": is_first and not any(step.labels),
            "the first update moves nothing": is_first and old == new,
            "only some centres move": old != new and any(a == b for a, b in zip(old, new)),
            "a single label changes": change_count == 1,
            "points swap labels": change_count > 0 and sorted(old_labels) == sorted(step.labels),
            "a third iteration": step.number == 3 and not step.stopped,
            "a negative fraction": any(v < 0 and v.denominator > 2 for c in new for v in c),
            "the last round allowed stops": step.number == cap and step.stopped,
        }
        yield from (name for name, is_covered in branches.items() if is_covered)
        old_labels = step.labels
    if not step.stopped:
        is_stale = assign_labels(points, step.updated) != step.labels
        yield "the cap leaves stale labels" if is_stale else "the cap is reached exactly"
