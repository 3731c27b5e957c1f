"""The lenient parser, which finds an answer among prompts, labels and debug lines."""

import re
from collections.abc import Iterator, Sequence
from math import isclose, isfinite
from typing import NamedTuple

from reference.problem import FloatPoint

NUMBER = re.compile(
    r"(?<![\w.])[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|nan|inf(?:inity)?)(?!\w)",
    re.IGNORECASE | re.ASCII,
)
DECIMAL_COMMA = re.compile(r"(?<![\d.,])(\d+),(\d{3,})(?![\d.,])", re.ASCII)
NUMBERED_LABEL = re.compile(r"(?<![\w.,-])\d+ ?[:=]", re.ASCII)  # as in "Centre 1: "
CLOSE_DISTANCE = 0.06  # a value that is rounded to one decimal stays within this


class OutputValues(NamedTuple):
    iterations: float | None  # None for a value that the program does not print
    centres: Sequence[FloatPoint]
    inertia: float | None

    @classmethod
    def from_numbers(cls, numbers: Sequence[float]) -> "OutputValues":
        count, *coordinates, inertia = numbers
        return cls(count, to_points(coordinates), inertia)

    @property
    def has_finite_centres(self) -> bool:
        return all(isfinite(x + y) for x, y in self.centres)


def parse_output_leniently(output: str, expected: OutputValues) -> OutputValues | None:
    """Return the interpretation nearest to `expected`, or None if there are too few numbers."""

    def count_close_values(actual: OutputValues) -> int:
        rows = ([v.iterations, v.inertia, *sum(v.centres, ())] for v in (expected, actual))
        pairs = [(a, b) for a, b in zip(*rows) if a is not None and b is not None]
        return sum(isclose(a, b, abs_tol=CLOSE_DISTANCE) for a, b in pairs)

    interpretations = iter_interpretations(output, len(expected.centres))
    return max(interpretations, key=count_close_values, default=None)


def iter_interpretations(output: str, k: int) -> Iterator[OutputValues]:
    """Yield the ways to read `output` as an answer with k centres, the most likely first."""
    if reordered := parse_reordered_output(output, k):
        yield reordered
        return
    numbers, expected_count = find_numbers(output), 2 * k + 2
    if len(numbers) >= expected_count:
        yield OutputValues.from_numbers(numbers[-expected_count:])
        if has_final_answer(output, k):
            return
        yield OutputValues.from_numbers(numbers[:expected_count])
    rows = list(map(find_numbers, list_numeric_lines(output)))
    for end in range(len(rows), max(k + 1, len(rows) - 3), -1):  # a few lines may follow the answer
        first, *middle, last = rows[end - k - 2 : end]
        if all(len(row) >= 2 for row in middle) and len(last) == 1:
            yield OutputValues(first[-1], [(row[-2], row[-1]) for row in middle], last[-1])
    if len(numbers) == expected_count - 1:
        yield OutputValues(None, to_points(numbers[:-1]), numbers[-1])
        yield OutputValues(numbers[0], to_points(numbers[1:]), None)
    elif 4 <= len(numbers) < expected_count and len(numbers) % 2 == 0:  # some centres are missing
        yield OutputValues.from_numbers(numbers)


def parse_reordered_output(output: str, k: int) -> OutputValues | None:
    """Return the values if `output` is k pairs and two scalars in a wrong order, else None."""
    lines = list_numeric_lines(output)
    scalar_lines = [line for line in lines if len(find_numbers(line)) == 1]
    centres = [(row[0], row[1]) for row in map(find_numbers, lines) if len(row) == 2]
    if (len(lines), len(scalar_lines), len(centres)) != (k + 2, 2, k):
        return None
    count_line, inertia_line = sorted(scalar_lines, key=lambda line: "." in line)
    if (count_line, inertia_line) == (lines[0], lines[-1]):
        return None
    return OutputValues(find_numbers(count_line)[0], centres, find_numbers(inertia_line)[0])


def has_final_answer(output: str, k: int) -> bool:
    """Return whether the last lines with numbers hold a count, k pairs and an inertia."""
    last_lines = list_numeric_lines(output)[-k - 2 :]
    return [len(find_numbers(line)) for line in last_lines] == [1, *[2] * k, 1]


def list_numeric_lines(output: str) -> list[str]:
    return [line for line in output.splitlines() if find_numbers(line)]


def find_numbers(text: str) -> list[float]:
    text = NUMBERED_LABEL.sub(":", DECIMAL_COMMA.sub(r"\1.\2", text))
    return [float(number) for number in NUMBER.findall(text)]


def to_points(numbers: Sequence[float]) -> list[FloatPoint]:
    return list(zip(numbers[::2], numbers[1::2]))
