"""Mistakes in deciding when to stop."""

from collections.abc import Callable
from functools import partialmethod
from math import dist, inf, isclose

from reference.mistakes.base import Form, MistakeTable, Program

StopCondition = Callable[..., bool]


def ignore_convergence(program: Program) -> bool:
    return False


def is_shift_below(program: Program, threshold: float) -> bool:
    return max(map(dist, program.old_centres, program.centres)) < threshold


def is_any_centre_unchanged(program: Program) -> bool:
    return any(old == new for old, new in zip(program.old_centres, program.centres))


def discard_update_if_close(program: Program, relative: float, absolute: float) -> bool:
    pairs = zip(sum(program.old_centres, ()), sum(program.centres, ()))
    if any(abs(new - old) > absolute + relative * abs(old) for old, new in pairs):
        return False
    program.centres = program.old_centres
    return True


def has_no_increase(program: Program) -> bool:
    pairs = zip(sum(program.old_centres, ()), sum(program.centres, ()))
    return all(new - old < 1e-4 for old, new in pairs)


def is_signed_percentage_small(program: Program) -> bool:
    """Where a coordinate is 0, NumPy's division gives an infinity or NaN."""
    return not any(
        sum((b - a) / a * 100 if a else (b - a) * inf for a, b in zip(old, new)) > 1e-3
        for old, new in zip(program.old_centres, program.centres)
    )


def is_coordinate_sum_unchanged(program: Program) -> bool:
    return isclose(sum(map(sum, program.old_centres)), sum(map(sum, program.centres)), abs_tol=1e-9)


def has_few_label_changes(program: Program, max_count: int, max_fraction: float) -> bool:
    change_count = sum(old != new for old, new in zip(program.old_labels, program.labels))
    threshold = max_count + max_fraction * len(program.points)
    return bool(program.old_labels) and change_count <= threshold


def are_sizes_unchanged(program: Program) -> bool:
    return sorted(program.labels) == sorted(program.old_labels)


def are_labels_unchanged_except_last(program: Program) -> bool:
    return bool(program.old_labels) and program.labels[:-1] == program.old_labels[:-1]


def has_old_labels(program: Program) -> bool:
    return bool(program.old_labels)  # true from round 2 on, so the run makes one update


def are_labels_unchanged_from_zeros(program: Program) -> bool:
    return program.labels == (program.old_labels or [0] * len(program.points))


def stop_without_counting(program: Program, condition: StopCondition, *arguments: float) -> bool:
    """Exit the loop before the iteration count is incremented."""
    should_stop = condition(program, *arguments)
    if should_stop:
        program.iterations -= 1
    return should_stop


def list_stop_forms(condition: StopCondition, *argument_rows: tuple[float, ...]) -> list[Form]:
    """Return two forms per row of arguments, which stop after an update and count it or not."""
    return [
        {"should_stop_after_update": partialmethod(*call)}
        for row in argument_rows or [()]
        for call in ((condition, *row), (stop_without_counting, condition, *row))
    ]


ALLCLOSE_TOLERANCES = [(1e-5, 1e-8), (0, 1e-4), (0, 1e-3), (0, 1e-2)]  # relative, absolute
CHANGE_LIMITS = [(1, 0), (0, 0.01), (0, 0.05), (2, 0)]  # a count, or a fraction of n
MISTAKES: MistakeTable = {
    "never-stops": (
        "all t rounds are always run; stop when the labels equal those of the round before",
        [{"should_stop_before_update": ignore_convergence}],
    ),
    "stops-on-small-shift": (
        "the run stops once the centres move little; stop only when no label changes",
        list_stop_forms(is_shift_below, (1e-4,), (1e-3,), (1e-2,), (0.1,), (1,)),
    ),
    "stops-before-storing-update": (
        "the run stops if the new centres are close to the old, as by np.allclose, and drops the "
        "new ones; stop only when no label changes",
        list_stop_forms(discard_update_if_close, *ALLCLOSE_TOLERANCES),
    ),
    "stops-on-signed-change": (
        "a move in the negative direction counts as none, as in a difference or a percentage "
        "without abs; stop only when no label changes",
        list_stop_forms(has_no_increase) + list_stop_forms(is_signed_percentage_small),
    ),
    "stops-on-coordinate-sum": (
        "the run stops when the centres' moves add up to zero; stop only when no label changes",
        list_stop_forms(is_coordinate_sum_unchanged),
    ),
    "stops-on-one-still-centre": (
        "the run stops once any one centre stands still; stop only when no label changes",
        list_stop_forms(is_any_centre_unchanged),
    ),
    "stops-on-few-moves": (
        "the run stops once few points change centre; stop only when none does",
        [
            {method: partialmethod(has_few_label_changes, *limits)}
            for method in ("should_stop_before_update", "should_stop_after_update")
            for limits in CHANGE_LIMITS
        ],
    ),
    "stops-on-equal-sizes": (
        "the run stops when the clusters keep their sizes; points can trade places, so compare "
        "the labels",
        [{"should_stop_before_update": are_sizes_unchanged}],
    ),
    "change-check-misses-last-point": (
        "the last point is left out when the labels are compared; compare all n",
        [{"should_stop_before_update": are_labels_unchanged_except_last}],
    ),
    "stops-after-one-update": (
        "the run ends after one update, as when the old and the new labels are one list; copy it",
        [{"should_stop_before_update": has_old_labels}],
    ),
    "labels-start-as-zeros": (
        "the old labels start as zeros, so the first round can stop; it never may",
        [{"should_stop_before_update": are_labels_unchanged_from_zeros}],
    ),
}
