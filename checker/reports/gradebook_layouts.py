"""Where each platform's gradebook has the ids, the marks and their maximum."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from checker.csv_editor import Sheet, SheetRow
from reference.formats import InputError

MAX_TITLE_ROWS = 10
NUMBER = re.compile(r"(\d{1,9}|\d{1,3}(?:[., \xa0]\d{3}){1,2}(?=[.,]))(?:[.,](\d\d?|\d{4,9}))?")
PARTICIPANT = re.compile(r"[^\d]{1,40}(\d+)")  # a translated word and a number


class Layout(NamedTuple):
    header: list[str]
    students: list[tuple[str, SheetRow]]  # with their ids
    maxima: dict[int, str]  # by index, for the columns that are evidently for marks
    is_moodle: bool = False


def detect_layout(sheet: Sheet) -> Layout:
    """Return the layout of `sheet`, whose header may have a title above it."""
    for match_layout in match_canvas, match_blackboard, match_moodle:
        for start in reversed(range(min(MAX_TITLE_ROWS, len(sheet.rows)))):
            if layout := match_layout(sheet.rows[start].texts, sheet.rows[start + 1 :]):
                return layout._replace(students=[(id, row) for id, row in layout.students if id])
    raise InputError(
        "not a gradebook of Moodle (Identifier), Canvas (Student, ID) or Blackboard (Username)"
    )


def match_canvas(header: list[str], rows: Sequence[SheetRow]) -> Layout | None:
    titles = [title.lower() for title in header]
    if "id" not in titles or not {"student", "section", "sis login id"} & set(titles):
        return None
    ids = [re.sub(r"[.,]0+$", "", row.get_text(titles.index("id"))) for row in rows]  # also 101.0
    maxima_rows = (row for row in rows[:5] if "points possible" in map(str.lower, row.texts))
    maxima_row = next(maxima_rows, SheetRow([], "", 0))
    columns = [index for index, title in enumerate(header) if re.search(r"\(\d+\)$", title)]
    return Layout(header, list(zip(ids, rows)), {c: maxima_row.get_text(c) for c in columns})


def match_blackboard(header: list[str], rows: Sequence[SheetRow]) -> Layout | None:
    titles = [title.lower() for title in header]
    if "username" not in titles:
        return None
    # A column that Blackboard computes has "up to" before its maximum.
    matches = (re.search(r"\[total pts: (\d[\d.,]*)[^\]]{0,40}\] ?\|\d+$", t) for t in titles)
    maxima = {column: match[1] for column, match in enumerate(matches) if match}
    return Layout(header, [(row.get_text(titles.index("username")), row) for row in rows], maxima)


def match_moodle(header: list[str], rows: Sequence[SheetRow]) -> Layout | None:
    """Its titles follow the user's language, but the maximum always comes right after the mark."""
    titles = [title.lower() for title in header]
    id_column = titles.index("identifier") if "identifier" in titles else 0
    participants = [(PARTICIPANT.fullmatch(row.get_text(id_column)), row) for row in rows]
    students = [(match[1], row) for match, row in participants if match]
    is_header = sum(map(bool, header)) > 1 and not PARTICIPANT.fullmatch(header[id_column])
    if not is_header or 2 * len(students) <= sum(any(row.texts) for row in rows):
        return None

    def get_maximum(column: int) -> str:
        texts = {row.get_text(column) for _, row in students}
        return texts.pop() if len(texts) == 1 and parse_number(min(texts)) else ""

    def can_hold_marks(column: int) -> bool:
        texts = filter(None, (row.get_text(column) for _, row in students))
        return all(parse_number(text) is not None for text in texts)

    if "grade" in titles:
        column = titles.index("maximum grade") if "maximum grade" in titles else -1
        maxima = {titles.index("grade"): get_maximum(column)}
    else:
        columns = filter(can_hold_marks, range(len(header) - 1))
        maxima = {column: maximum for column in columns if (maximum := get_maximum(column + 1))}
    return Layout(header, students, maxima, is_moodle=True)


def parse_number(text: str) -> Fraction | None:
    """Accept either decimal sign. 1,000 is ambiguous, and gives None like any other text.

    >>> [parse_number(text) for text in ("12,50", "1,000.00", "1,000")]
    [Fraction(25, 2), Fraction(1000, 1), None]
    """
    if not (match := NUMBER.fullmatch(text)):
        return None
    return Fraction(re.sub(r"\D", "", match[1]) + f".{match[2] or 0}")
