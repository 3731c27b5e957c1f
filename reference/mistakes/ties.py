"""Mistakes with a point that has several nearest centres."""

from reference.mistakes.base import MistakeTable, Program


def choose_highest_label(program: Program, index: int, distances: list[float]) -> int:
    return len(distances) - 1 - distances[::-1].index(min(distances))


def keep_old_label_on_tie(program: Program, index: int, distances: list[float]) -> int:
    if program.labels and distances[program.labels[index]] == min(distances):
        return program.labels[index]
    return Program.choose_label(program, index, distances)


MISTAKES: MistakeTable = {
    "tie-to-higher-centre": (
        "a tie goes to the higher-numbered centre; the lowest-numbered must win, so compare with <",
        [{"choose_label": choose_highest_label}],
    ),
    "tie-stays-put": (
        "a tied point stays with its old centre; it must go to the lowest-numbered one",
        [{"choose_label": keep_old_label_on_tie}],
    ),
}
