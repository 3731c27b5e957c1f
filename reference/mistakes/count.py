"""Mistakes in counting the iterations."""

from reference.mistakes.base import MistakeTable, Program, list_forms


def count_rounds(program: Program) -> int:
    return program.iterations + 1 if program.stopped else program.iterations


def count_rounds_until_no_shift(program: Program) -> int:
    return program.iterations if program.centres == program.old_centres else count_rounds(program)


def count_effective_updates(program: Program) -> int:
    return program.iterations - 1 if program.centres == program.old_centres else program.iterations


def count_from(program: Program, first: int) -> int:
    return first + program.iterations


MISTAKES: MistakeTable = {
    "confirming-round-counted": (
        "the round that finds the labels unchanged is counted; only updates count",
        [{"count_iterations": count_rounds}, {"count_iterations": count_rounds_until_no_shift}],
    ),
    "still-update-uncounted": (
        "a first update that moves no centre is not counted; the first round always counts",
        [{"count_iterations": count_effective_updates}],
    ),
    "count-off-by-one": (
        "the count is always off by one; start it at 0, and add 1 after each update",
        list_forms("count_iterations", count_from, 1, -1),
    ),
}
