"""Parsing, validation and formatting of instances and answers."""

import re
import struct
from collections.abc import Sequence
from fractions import Fraction
from itertools import islice, zip_longest

from reference.problem import DECIMALS, LIMITS, NO_LIMITS, Answer, Instance, Limits, Point

INPUT_INTEGER = re.compile(r"[+-]?[0-9]{1,30}")


class InputError(ValueError):
    """Invalid user input. The message is one line, addressed to the user."""


class LimitExceededError(InputError):
    """A value that exceeds the given limits but is within NO_LIMITS."""


def quote_token(token: str, max_length: int = 40) -> str:
    """Return `token` truncated and quoted in ASCII, which exposes a Unicode minus or space."""
    return ascii(token if len(token) <= max_length else token[:max_length] + "...")


def get_line_number(text: str, offset: int) -> int:
    return len((text[:offset] + ".").splitlines())


def parse(text: str, limits: Limits = LIMITS) -> Instance:
    """Return the instance in `text`, with any whitespace. An InputError names line and cause."""
    text = text.removeprefix("\ufeff")
    max_tokens = 3 + 2 * (limits.n + limits.k)
    tokens = text.split(None, max_tokens + 1)

    def make_error(index: int, cause: str, error_type: type[InputError] = InputError) -> InputError:
        match = next(islice(re.finditer(r"\S+", text), index, None), None)
        offset = match.start() if match else len(text.rstrip())
        return error_type(f"line {get_line_number(text, offset)}: {cause}")

    def get_name(index: int) -> str:
        if index < 3:
            return "nkt"[index]
        row, axis = divmod(index - 3, 2)
        row_name = f"point {row + 1} of {n}" if row < n else f"centre {row - n + 1} of {k}"
        return f"{'xy'[axis]} of {row_name}"

    def read_integer(index: int, low: int, high: int, hard_limit: int) -> int:
        if index >= len(tokens):
            raise make_error(index, f"the input ends before {get_name(index)}")
        if not INPUT_INTEGER.fullmatch(tokens[index]):
            cause = f"must be an integer from {low} to {high}, not {quote_token(tokens[index])}"
            raise make_error(index, f"{get_name(index)} {cause}")
        value = int(tokens[index])
        if not low <= value <= high:
            is_within_hard_limit = high < abs(value) <= hard_limit and (value > 0 or low < 0)
            cause = f"{get_name(index)} must be from {low} to {high}, not {value}"
            error_type = LimitExceededError if is_within_hard_limit else InputError
            raise make_error(index, cause, error_type)
        return value

    n, k, t = (read_integer(index, 1, limits[index], NO_LIMITS[index]) for index in range(3))
    end, limit = 3 + 2 * (n + k), limits.coordinate
    values = [read_integer(index, -limit, limit, NO_LIMITS.coordinate) for index in range(3, end)]
    if len(tokens) > end:
        extra_token = quote_token(tokens[end])
        raise make_error(end, f"{extra_token} follows the last centre (n = {n}, k = {k})")
    pairs = tuple(zip(values[::2], values[1::2]))
    return Instance(pairs[:n], pairs[n:], t)


def check_layout(text: str, instance: Instance) -> None:
    """Raise InputError unless `text` equals `format_instance(instance)`."""
    expected_lines = format_instance(instance).splitlines(True)
    line_pairs = zip_longest(text.splitlines(True), expected_lines, fillvalue="")
    for number, (line, expected_line) in enumerate(line_pairs, 1):
        if line != expected_line:
            expected = quote_token(expected_line) if expected_line else "the end of the file"
            raise InputError(f"line {number}: the layout needs {expected}, not {quote_token(line)}")


def check_sizes(instance: Instance) -> None:
    """Raise InputError unless n, k and t are integers within NO_LIMITS."""
    sizes = len(instance.points), len(instance.starts), instance.cap
    for name, size, maximum in zip("nkt", sizes, NO_LIMITS):
        if not isinstance(size, int) or not 1 <= size <= maximum:
            raise InputError(f"{name} must be an integer from 1 to {maximum}, not {size!r}")


def pack_points(points: Sequence[Point]) -> bytes:
    """Return the coordinates as native 32-bit integers, or raise InputError."""
    values: list[int] = []
    try:
        for x, y in points:
            values.append(x)
            values.append(y)
        return struct.pack(f"{len(values)}i", *values)
    except (struct.error, TypeError, ValueError) as error:
        raise InputError(f"a point must be two integers that fit in 32 bits: {error}") from None


def to_integer_points(points: Sequence[Point]) -> list[Point]:
    """Return `points` as pairs of Python ints, which cannot overflow, or raise InputError."""
    return list(struct.iter_unpack("2i", pack_points(points)))


def format_instance(instance: Instance) -> str:
    points, starts, cap = instance
    rows = "".join(f"{x} {y}\n" for x, y in points + starts)
    return f"{len(points)} {len(starts)} {cap}\n{rows}"


def format_decimal(value: Fraction, decimals: int = DECIMALS) -> str:
    """Return `value` rounded once, half to even, and never to a negative zero.

    >>> format_decimal(Fraction(-20, 3)), format_decimal(Fraction(-1, 10**7))
    ('-6.666667', '0.000000')
    """
    scaled = round(value * 10**decimals)
    integer_part, fractional_part = divmod(abs(scaled), 10**decimals)
    return f"{'-' if scaled < 0 else ''}{integer_part}.{fractional_part:0{decimals}}"


def format_answer(answer: Answer, exact: bool = False) -> str:
    """Return the expected output: with six decimals, or with fractions if `exact`."""
    *coordinates, inertia = (str(v) if exact else format_decimal(v) for v in answer.reals)
    centres = (f"{x} {y}" for x, y in zip(coordinates[::2], coordinates[1::2]))
    return "\n".join([str(answer.iterations), *centres, inertia, ""])
