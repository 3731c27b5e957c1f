"""overrides.csv, the teacher's own file: scores by hand, adjustments and comments."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping

from checker.csv_editor import read_sheet
from checker.files import write_file
from checker.grade.result import Result
from checker.grade.score import Override
from checker.text import format_list
from reference.formats import InputError

OVERRIDES_FILE = "overrides.csv"
COLUMNS = ("student", "id", "score", "adjustment", "comment")


def load_overrides(path: str, results: Mapping[str, Result]) -> dict[str, Override]:
    """Return the overrides under the keys of `results`. A missing file is created."""
    if not os.path.lexists(path):
        write_file(path, "\ufeff" + ",".join(COLUMNS) + "\r\n")  # Excel needs the BOM for UTF-8
    rows_by_key = defaultdict[tuple[str, str], list[str]](list)
    for row, result in results.items():
        rows_by_key["id", normalize_name(result.id)].append(row)
        rows_by_key["unpadded id", normalize_name(result.id).lstrip("0")].append(row)
        for name in {result.student, result.feedback}:
            rows_by_key["name", normalize_name(name)].append(row)

    def find_row(student: str, id: str) -> str:
        rows = named_rows = rows_by_key["name", normalize_name(student)]
        if id := re.sub(r"[.,]0+$", "", id):  # a spreadsheet makes 123 or 123.0 of 00123
            rows = rows_by_key["id", normalize_name(id)] or rows_by_key["unpadded id", id]
        description = f"id {id!r}" if id else f"student {student!r}"
        if len(rows) != 1:
            paths = format_list([results[row].feedback for row in rows])
            advice = f"; name one by its id, or by its page: {paths}" if rows else ""
            raise InputError(f"{description} matches {len(rows)} students{advice}")
        if named_rows and rows[0] not in named_rows:
            raise InputError(f"{description} belongs to {results[rows[0]].student}, not {student}")
        return rows[0]

    overrides = {}
    for line_number, cells in iter_lines(path):
        try:
            student, id, score, adjustment, comment = (cells.get(name, "") for name in COLUMNS)
            if re.search(r"[\ud800-\udfff]", student + comment):
                raise InputError("not UTF-8; save the file as CSV UTF-8")
            if cells.get("beyond the header"):
                raise InputError("more cells than the header; quote a value that has a comma")
            if (row := find_row(student, id)) in overrides:
                raise InputError(f"{results[row].label} already has a line")
            points = parse_points("score", score, 0), parse_points("adjustment", adjustment, -100)
            overrides[row] = Override(points[0], points[1] or 0, comment)
        except InputError as error:
            raise InputError(f"{path}: line {line_number}: {error}") from None
    return overrides


def iter_lines(path: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield the line number and the cells by column, for each non-empty row below the header."""
    rows = [row for row in read_sheet(path).rows if any(row.texts)]
    header: list[str] = []
    for row in rows:
        if set(COLUMNS) <= set(header):
            surplus = {"beyond the header": "".join(row.texts[len(header) :])}
            yield row.line_number, dict(zip(header, row.texts)) | surplus
        else:  # the header may have a title above it
            header = [text.lower() for text in row.texts]
    if rows and not set(COLUMNS) <= set(header):
        raise InputError(f"{path}: line 1: the header must have the columns {','.join(COLUMNS)}")


def parse_points(column: str, text: str, minimum: int) -> float | None:
    if not text:
        return None
    number = text.replace(",", ".").replace("\N{MINUS SIGN}", "-").removeprefix("'")
    if not re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)", number) or not minimum <= float(number) <= 100:
        raise InputError(f"{column} must be a number from {minimum} to 100, not {text!r}")
    return int(value) if (value := float(number)).is_integer() else value


def normalize_name(text: str) -> str:
    """A name that is pasted from marks.csv may have the `'` that escapes a formula."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().removeprefix("'").split())
