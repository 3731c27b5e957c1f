"""Small inputs with independently computed answers, and sample outputs. / denotes a newline."""

from typing import NamedTuple


class KnownCase(NamedTuple):
    input: str
    answer: str


def expand_lines(text):
    return "".join(f"{line}\n" for line in text.split(" / "))


CASE_TABLE = {
    "SAMPLE": (
        "12 3 100 / 1 1 / 2 2 / 2 1 / 3 2 / 8 8 / 9 10 / 9 7 / 8 9 / 1 8 / 2 9 / 2 10 / 3 8"
        " / 1 1 / 2 2 / 2 1",
        "2 / 1.000000 1.000000 / 5.250000 8.625000 / 2.333333 1.666667 / 96.708333",
    ),
    "A": ("4 2 100 / 0 0 / 2 0 / 8 0 / 10 0 / 0 0 / 10 0", "1 / 1 0 / 9 0 / 4"),
    "B": ("4 2 1 / 0 0 / 2 0 / 8 0 / 10 0 / 0 0 / 2 0", "1 / 0 0 / 6.666667 0 / 16.888889"),
    "TIE": ("3 2 100 / 0 0 / 1 0 / 2 0 / 0 0 / 2 0", "1 / 0.5 0 / 2 0 / 0.5"),
    "LATE": ("3 2 100 / 0 0 / 2 0 / 6 0 / 0 0 / 3 0", "2 / 1 0 / 6 0 / 2"),
    "TRAP": ("5 2 100 / 3 0 / 1 3 / 2 0 / 4 3 / 3 5 / 3 1 / 5 1", "1 / 2.6 2.2 / 5 1 / 24"),
    "TRAP2": ("5 2 100 / 5 2 / 2 3 / 4 4 / 5 4 / 5 4 / 3 3 / 0 4", "1 / 4.2 3.4 / 0 4 / 10"),
    "HYPOT": ("1 2 1 / 0 0 / 2 9 / 6 7", "1 / 0 0 / 6 7 / 0"),
    "EMPTY": ("2 2 100 / 1 0 / 2 0 / 8 0 / 0 8", "1 / 1.5 0 / 0 8 / 0.5"),
    "FIXED": ("2 1 100 / 0 0 / 2 0 / 1 0", "1 / 1 0 / 2"),
    "MORE": ("1 3 5 / 3 4 / 0 0 / 0 0 / 9 9", "1 / 3 4 / 0 0 / 9 9 / 0"),
    "FAR": (
        "1 2 1 / 10000 10000 / -10000 -10000 / -9999 -9999",
        "1 / -10000 -10000 / 10000 10000 / 0",
    ),
    "BIG": (
        "3 1 1 / -10000 -10000 / 10000 10000 / 10000 9999 / 0 0",
        "1 / 3333.333333 3333 / 533320000.666667",
    ),
    "F32": ("3 1 1 / 9999 0 / 10000 0 / 10000 0 / 0 0", "1 / 9999.666667 0 / 0.666667"),
    # The centres are those published in SciPy's tests.
    "SCIPY": (
        "11 3 2 / 3 3 / 4 3 / 4 2 / 9 2 / 5 1 / 6 2 / 9 4 / 5 2 / 5 4 / 7 4 / 6 5"
        " / 3 3 / 4 3 / 4 2",
        "2 / 3.666667 2.666667 / 6.75 4.25 / 6.25 1.75 / 22.333333",
    ),
    # The mean is 1/128 and the inertia 127/128: both lie half-way at six decimals.
    "HALF": ("128 1 1 / 1 0" + " / 0 0" * 128, "1 / 0.007812 0 / 0.992188"),
}
CASES = {name: KnownCase(*map(expand_lines, row)) for name, row in CASE_TABLE.items()}
FLOAT_TRAP_NAMES = {"TRAP", "TRAP2", "HYPOT"}

SAMPLE = CASES["SAMPLE"]
# The sample input with a non-canonical layout, as editors save it.
NONCANONICAL_INPUTS = {
    "CRLF": SAMPLE.input.replace("\n", "\r\n"),
    "CR": SAMPLE.input.replace("\n", "\r"),
    "BOM": "\ufeff" + SAMPLE.input,
    "tabs": SAMPLE.input.replace(" ", "\t"),
    "blank lines": SAMPLE.input.replace("\n", "\n\n"),
    "a blank line at the end": SAMPLE.input + "\n",
    "trailing blanks": SAMPLE.input.replace("\n", " \n"),
    "one line": SAMPLE.input.replace("\n", " "),
    "no last newline": SAMPLE.input.strip(),
    "a plus": "+" + SAMPLE.input,
    "a leading zero": "0" + SAMPLE.input,
}

# name: (case name, output, expected verdict, expected substring of the message)
OUTPUTS = {
    "on the boundary": ("TIE", "1 0.500001 0 2 0 0.5", "AC", ""),
    "on the lower boundary": ("TIE", "1 0.499999 0 2 0 0.5", "AC", ""),
    "past the boundary": (
        "TIE",
        "1 0.5000011 0 2 0 0.5",
        "WA",
        "x of centre 1 is wrong: expected 0.500000000000, got 0.5000011, off by 1.1e-06"
        " (allowed: 1e-06)",
    ),
    "past the boundary by 1e-5007": (
        "TIE",
        f"1 0.500001{'0' * 5000}1 0 2 0 0.5",
        "WA",
        "x of centre 1",
    ),
    "half-way, down": ("HALF", "1 0.007812 0 0.992187", "AC", ""),
    "half-way, up": ("HALF", "1 0.007813 0 0.992188", "AC", ""),
    "near the rounded answer only": ("B", "1 0 0 6.666668 0 16.888889", "WA", "x of centre 2"),
    "float32": ("F32", "1 9999.666992 0 0.666667", "WA", "expected 9999.666667, got 9999.666992"),
    "two decimals": ("F32", "1 9999.67 0 0.666667", "WA", "off by 0.003333333"),
    "within the relative term": ("BIG", "1 3333.333333 3333 533320000.66719", "AC", ""),
    "past the relative term": ("BIG", "1 3333.333333 3333 533320000.6672", "WA", "the inertia"),
    "an exponent": ("BIG", "1 3333.333333 3333 5.33320000666667E8", "AC", ""),
    "a wrong count": ("A", "2 1 0 9 0 4", "WA", "count is wrong: expected 1, got 2, off by 1\n"),
    "a negative count": ("A", "-1 1 0 9 0 4", "WA", "got -1, off by 2"),
    "a wrong y": ("A", "1 1 0 9 -3 4", "WA", "y of centre 2 is wrong: expected 0.000000, got -3"),
    "a huge value": ("A", "1 1 0 9 0 1e10000", "WA", "off by more than 1e300"),
    "a huge count": ("A", f"{'9' * 5000} 1 0 9 0 4", "WA", "the iteration count"),
    "a tiny value": ("A", "1 1 1e-10000 9 0 4", "AC", ""),
    "negative zero": ("A", "1 1 -0.000000 9 0 4", "AC", ""),
    "every number syntax": ("A", "+1 1. .0 +.9e+1 0E-0 400e-2", "AC", ""),
    "5,000 zeros": ("A", f"1 1 0 9 0 4.{'0' * 5000}", "AC", ""),
    "10,000 characters": ("A", f"1 1 0 9 0 4.{'0' * 9998}", "AC", ""),
    "10,001 characters": ("A", f"1 1 0 9 0 4.{'0' * 9999}", "PE", "longer than 10000 characters"),
    "a huge exponent": ("A", "1 1 0 9 0 1e999999999", "PE", "has an exponent beyond 10000"),
    "a huge negative exponent": ("A", "1 1 0 9 0 1e-10001", "PE", "exponent"),
    "a BOM": ("A", "\ufeff1\n1 0\n9 0\n4\n", "AC", ""),
    "CRLF, tabs, blank lines": ("A", "\r\n1\r\n1\t0\r\n\r\n 9  0 \r\n4\r\n\r\n", "AC", ""),
    "nan": ("EMPTY", "1 1.5 0 nan -nan 0.5", "PE", "x of centre 2 is not a finite number"),
    "Java's NaN": ("EMPTY", "1 1.5 0 0 NaN 0.5", "PE", "y of centre 2 is not a finite number"),
    "inf": ("A", "1 1 0 9 0 inf", "PE", "the inertia is not a finite number"),
    "hex": ("A", "1 1 0 9 0 0x4", "PE", "is hexadecimal"),
    "a suffix": ("A", "1\n1 0\n9 0\n4.0abc\n", "PE", "after its digits: got '4.0abc' on line 4"),
    "a decimal comma": ("A", "1 1,000000 0 9 0 4", "PE", "has a decimal comma"),
    "an underscore": ("A", "1 1_000 0 9 0 4", "PE", "has an underscore"),
    "a fraction": ("TIE", "1 1/2 0 2 0 0.5", "PE", "is a fraction"),
    "a bare e": ("A", "1 1e 0 9 0 4", "PE", "has an exponent without digits"),
    "a bare point": ("A", "1 1 . 9 0 4", "PE", "y of centre 1 is not a number"),
    "other digits": ("A", "1 1 0 9 0 ٤", "PE", "not printable ASCII: got '\\u0664'"),
    "another space": ("A", "1 1\xa00 9 0 4", "PE", "not printable ASCII"),
    "a NUL": ("A", "1 1 0 9 0 4\0", "PE", "got '4\\x00'"),
    "an escape": ("A", "1 1 0 9 0 \x1b[2J", "PE", "got '\\x1b[2J'"),
    "a 0xff": ("A", b"1 1 0 9 0\n4\xff", "PE", "cannot be read: line 2: not UTF-8 (byte 0xff)"),
    "a real count": ("A", "1.0 1 0 9 0 4", "PE", "count is not written as an integer"),
    "a nearly right count": ("A", "1.0000005 1 0 9 0 4", "PE", "not written as an integer"),
    "one too few": ("A", "1 1 0 9 0", "PE", "too few values: expected 6 values, got 5"),
    "one too many": ("A", "1 1 0 9 0 4\n7\n8\n", "PE", "too many values: '7' on line 2"),
    "empty": ("A", "", "PE", "the output is empty"),
    "wrong and malformed": ("A", "5 1 0 9 0 x", "PE", "the inertia is not a number"),
    "too large": ("A", "1 1 0 9 0 4" + " " * 2**23, "PE", "larger than the limit of 8 MB"),
}
