"""Mistakes with the cap t."""

from functools import partialmethod

from reference.mistakes.base import MistakeTable, Program, list_forms


def ignore_cap(program: Program) -> bool:
    return True


def is_below_constant(program: Program, constant: int) -> bool:
    return program.iterations < constant


def is_below_cap_plus(program: Program, offset: int) -> bool:
    return program.iterations < program.cap + offset


def clamp_count(program: Program) -> int:
    return min(program.iterations, program.cap)


MISTAKES: MistakeTable = {
    "cap-ignored": (
        "the cap t is ignored; make at most t updates",
        [{"can_continue": ignore_cap}],
    ),
    "cap-fixed": (
        "the cap is a constant in the code; use the t of the input",
        list_forms("can_continue", is_below_constant, 100, 10, 20, 50),
    ),
    "one-update-too-many": (
        "up to t + 1 updates are made; make at most t",
        [
            {"can_continue": partialmethod(is_below_cap_plus, 1)},
            {"can_continue": partialmethod(is_below_cap_plus, 1), "count_iterations": clamp_count},
        ],
    ),
    "one-update-too-few": (
        "at most t - 1 updates are made, as with range(1, t); make up to t",
        list_forms("can_continue", is_below_cap_plus, -1),
    ),
}
