"""Comparing the exact decimals of an output with the exact rationals of the answer."""

import os
import re
from enum import Enum
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from checker.files import decode_text, read_bytes
from reference.formats import InputError, format_decimal, get_line_number, quote_token
from reference.problem import DECIMALS, MB, OUTPUT_MB, TOLERANCE, Answer, Tolerance

MAX_TOKEN_LENGTH = 10_000
MAX_EXPONENT = 10_000

TOKEN_PATTERN = re.compile(r"\S+", re.ASCII)
COUNT_PATTERN = re.compile(r"[+-]?[0-9]+")
NUMBER_PATTERN = re.compile(
    r"""(?P<sign>[+-]?)
        (?=\.?[0-9])                          # a digit, before the point or after it
        (?P<whole>[0-9]*) (?:\.(?P<part>[0-9]*))?
        (?:[eE] (?P<exponent_sign>[+-]?) (?P<exponent>[0-9]+))?""",
    re.VERBOSE,
)
# The first pattern that matches an invalid token gives the reason.
NUMBER_SYNTAX_ERRORS = {
    r"[+-]?(nan.*|inf(inity)?)": "is not a finite number",
    r"[+-]?0x.*": "is hexadecimal",
    r"[+-]?[0-9]+,[0-9]+(e[+-]?[0-9]+)?": "has a decimal comma instead of a point",
    r"[+-]?[0-9]+/[0-9]+": "is a fraction instead of a decimal",
    r"[+-]?[0-9.]+_[0-9._]+": "has an underscore between its digits",
    r"[+-]?[0-9.]+e[+-]?": "has an exponent without digits",
    r".*[^!-~].*": "has a character that is not printable ASCII",
    r"[+-]?\.?[0-9].*": "has other characters after its digits",
    r".*": "is not a number",
}
# Matches every WA or PE message of `compare_output`. Compiled only on use, to start faster.
VALUE_NAME_PATTERN = r"(the iteration count|[xy] of centre \d+|the inertia)"
REJECTION_PATTERN = (
    rf"{VALUE_NAME_PATTERN} is wrong: expected [-.\d]+, got \S+, "
    r"off by (more than |less than )?[-+.e\d]+( \(allowed: [^()\n]+\))?"
    rf"|{VALUE_NAME_PATTERN} (is|has) [\w ]+: got ['\"].+['\"] on line \d+"
    r"|the output (is empty|has too few values): expected \d+ values, got \d+"
    r"|the output has too many values: ['\"].+['\"] on line \d+ follows them all"
    r"|the output cannot be read: line \d+: not UTF-8 \(byte 0x\w\w\)"
    r"|the output cannot be read: larger than the limit of \S+ MB"
)


class Verdict(Enum):
    AC = "accepted"
    WA = "wrong answer"
    PE = "presentation error"
    TLE = "time limit exceeded"
    MLE = "memory limit exceeded"
    OLE = "output limit exceeded"
    RE = "run-time error"
    CE = "compile error"
    NG = "not graded"  # needs manual review; has no score
    JE = "judge error"  # an internal error or bad jury data, never the contestant's fault


class Judgement(NamedTuple):
    verdict: Verdict
    summary: str = ""  # safe to show to a contestant: it reveals no test data
    detail: str = ""

    @property
    def message(self) -> str:
        return f"{self.summary}: {self.detail}" if self.detail else self.summary


class ExpectedValue(NamedTuple):
    exact: Fraction | int
    allowed_error: Fraction

    def accepts(self, actual: Fraction) -> bool:
        return abs(actual - self.exact) <= self.allowed_error


def compare_output(
    output: bytes, answer: Answer, tolerance: Tolerance = TOLERANCE, max_mb: float = OUTPUT_MB
) -> Judgement:
    """Return AC, WA or PE for `output`. A format error anywhere takes precedence over WA."""
    try:
        text = decode_text(output, max_mb)
    except InputError as error:
        return Judgement(Verdict.PE, "the output cannot be read", str(error))
    names = list_value_names(len(answer.centres))
    tokens = list(islice(TOKEN_PATTERN.finditer(text), len(names) + 1))

    values = []
    for name, token in zip(names, tokens):
        try:
            values.append(parse_decimal(token[0]))
            if name == names[0] and not COUNT_PATTERN.fullmatch(token[0]):
                raise InputError("is not written as an integer")
        except InputError as error:
            return Judgement(Verdict.PE, f"{name} {error}", f"got {describe_token(token)}")
    if len(tokens) < len(names):
        summary = "the output has too few values" if tokens else "the output is empty"
        return Judgement(Verdict.PE, summary, f"expected {len(names)} values, got {len(tokens)}")
    if len(tokens) > len(names):
        detail = f"{describe_token(tokens[-1])} follows them all"
        return Judgement(Verdict.PE, "the output has too many values", detail)

    expected_values = list_expected_values(answer, tolerance)
    for name, token, actual, expected in zip(names, tokens, values, expected_values):
        if not expected.accepts(actual):
            detail = describe_mismatch(expected, token[0], actual)
            return Judgement(Verdict.WA, f"{name} is wrong", detail)
    return Judgement(Verdict.AC)


def verify_answer_file(path: str | os.PathLike[str], answer: Answer) -> None:
    """Raise InputError unless the file at `path` matches `answer` at the default tolerance."""
    judgement = compare_output(read_bytes(path, OUTPUT_MB * MB), answer)
    if judgement.verdict is not Verdict.AC:
        raise InputError(f"{path}: the jury's answer fails: {judgement.message}")


def list_expected_values(answer: Answer, tolerance: Tolerance) -> list[ExpectedValue]:
    reals = (ExpectedValue(value, tolerance.get_allowed_error(value)) for value in answer.reals)
    return [ExpectedValue(answer.iterations, Fraction(0)), *reals]


def list_value_names(centre_count: int) -> list[str]:
    centres = (f"{axis} of centre {index + 1}" for index in range(centre_count) for axis in "xy")
    return ["the iteration count", *centres, "the inertia"]


def parse_decimal(token: str) -> Fraction:
    """Return the exact value of `token`, or raise an InputError with the reason.

    >>> parse_decimal("-.5e-1")
    Fraction(-1, 20)
    """
    if len(token) > MAX_TOKEN_LENGTH:
        raise InputError(f"is longer than {MAX_TOKEN_LENGTH} characters")
    match = NUMBER_PATTERN.fullmatch(token)
    if not match:
        flags = re.IGNORECASE | re.DOTALL | re.ASCII
        pattern = next(key for key in NUMBER_SYNTAX_ERRORS if re.fullmatch(key, token, flags))
        raise InputError(NUMBER_SYNTAX_ERRORS[pattern])
    sign, whole, fractional, exponent_sign, exponent_digits = match.groups("")
    exponent = parse_long_integer(exponent_sign, exponent_digits)
    if abs(exponent) > MAX_EXPONENT:
        raise InputError(f"has an exponent beyond {MAX_EXPONENT}")
    significand = parse_long_integer(sign, whole + fractional)
    return significand * Fraction(10) ** (exponent - len(fractional))


def parse_long_integer(sign: str, digits: str) -> int:
    value = 0
    for start in range(0, len(digits), 600):  # int() can be limited to as few as 640 digits
        chunk = digits[start : start + 600]
        value = value * 10 ** len(chunk) + int(chunk)
    return -value if sign == "-" else value


def describe_token(token: re.Match[str]) -> str:
    return f"{quote_token(token[0])} on line {get_line_number(token.string, token.start())}"


def describe_mismatch(expected: ExpectedValue, token: str, actual: Fraction) -> str:
    error = abs(actual - expected.exact)
    detail = f"got {quote_token(token)[1:-1]}, off by {format_approximate(error)}"
    if isinstance(expected.exact, int):
        return f"expected {expected.exact}, {detail}"
    exact = format_decimal(expected.exact, DECIMALS if error * 10**DECIMALS > 10 else 2 * DECIMALS)
    return f"expected {exact}, {detail} (allowed: {format_approximate(expected.allowed_error)})"


def format_approximate(magnitude: Fraction) -> str:
    if magnitude > 1e300:
        return "more than 1e300"
    return "less than 1e-300" if 0 < magnitude < 1e-300 else f"{float(magnitude):.7g}"
