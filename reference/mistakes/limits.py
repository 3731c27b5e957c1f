"""Mistakes that reject a valid input."""

from reference.mistakes.base import MistakeTable, Program


def reject_k_above_n(program: Program) -> str:
    if len(program.starts) > len(program.points):
        raise ValueError("k > n")
    return Program.run(program)


def reject_k_at_least_n(program: Program) -> str:
    if len(program.starts) >= len(program.points):
        raise ValueError("k >= n")
    return Program.run(program)


def reject_single_centre(program: Program) -> list[int]:
    if len(program.starts) == 1:
        raise ValueError("k = 1")
    return Program.assign_labels(program)


MISTAKES: MistakeTable = {
    "more-centres-than-points-refused": (
        "an input with k > n or k = n is refused; it is valid, and the spare centres stay put",
        [{"run": reject_k_above_n}, {"run": reject_k_at_least_n}],
    ),
    "one-centre-refused": (
        "an input with k = 1 is refused; it is valid",
        [{"assign_labels": reject_single_centre}],
    ),
}
