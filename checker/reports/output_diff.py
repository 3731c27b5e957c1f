"""Marks up the values of a program's output that the strict comparison rejects."""

from collections.abc import Sequence
from contextlib import suppress
from math import isfinite, nan
from typing import NamedTuple

from checker.check import comparison
from checker.check.comparison import COUNT_PATTERN, NUMBER_PATTERN, TOKEN_PATTERN
from checker.run.model import truncate_output
from reference.formats import InputError
from reference.problem import Answer, FloatPoint, Tolerance


class OutputDiff(NamedTuple):
    segments: Sequence[tuple[str, bool]]  # (text, is_wrong); the texts add up to the output
    wrong_centres: dict[int, FloatPoint]  # as printed, by centre index


def compute_diff(output: str, answer: Answer, tolerance: Tolerance) -> OutputDiff:
    """Return `output` in segments. Nothing is marked unless each token maps to one value."""
    extended = output + "...."  # a dropped BOM can leave a truncated output 3 bytes short
    if truncate_output(extended.encode()) != extended:
        return OutputDiff([(output + "\n… (only the beginning is kept)", False)], {})
    tokens = TOKEN_PATTERN.findall(output)
    expected = comparison.list_expected_values(answer, tolerance)
    values = [value for value in map(parse_float, tokens) if value is not None]
    if not (len(tokens) == len(values) == len(expected) and COUNT_PATTERN.fullmatch(tokens[0])):
        return OutputDiff([(output, False)], {})

    is_wrong = list(map(is_rejected, tokens, expected))
    separators = TOKEN_PATTERN.split(output)
    segments = [(separators[0], False)]
    for index, token in enumerate(tokens):
        segments += (token, is_wrong[index]), (separators[index + 1], False)
    centres = enumerate(zip(values[1::2], values[2::2]))
    wrong_centres = {i: centre for i, centre in centres if any(is_wrong[2 * i + 1 : 2 * i + 3])}
    return OutputDiff(segments, wrong_centres)


def is_rejected(token: str, expected: comparison.ExpectedValue) -> bool:
    try:
        return not expected.accepts(comparison.parse_decimal(token))
    except InputError:
        return True


def parse_float(token: str) -> float | None:
    """Return a strict decimal's value, NaN for a NaN or an infinity, and None for other text."""
    if NUMBER_PATTERN.fullmatch(token):
        return float(token)
    with suppress(ValueError):
        if not isfinite(float(token.partition("(")[0])):  # C may print a payload: -nan(ind)
            return nan
    return None
