"""Results as a table, in a CSV and in a workbook."""

import csv
import io
from collections.abc import Iterator, Sequence

from checker.check.comparison import Verdict
from checker.check.testcases import TestCase
from checker.grade.result import Result
from checker.text import escape_unprintable
from reference.problem import RULES

FIRST_COLUMNS = ("student", "submission", "language", "verdict", "passed", "total", "diagnosis")
LAST_COLUMNS = ("id", "score", "message", *RULES, "computed_score", "comment", "feedback")
FORMULA_PREFIXES = tuple("=+-@＝＋－＠")


def iter_table(results: Sequence[Result], cases: Sequence[TestCase]) -> Iterator[list[str | float]]:
    """Yield the header and one row per result. `score` is empty for NG and JE."""
    yield [*FIRST_COLUMNS, *(case.name for case in cases), *LAST_COLUMNS]
    for result in results:
        passed = result.passed if result.tests or result.verdict is Verdict.CE else ""
        values: list[str | float | None] = [
            *(result.student, result.submission, result.language, result.verdict.name),
            *(passed, result.total, " ".join(result.diagnosis)),
            *([test.verdict.name for test in result.tests] or [""] * len(cases)),
            *(result.id, result.score, result.message),
            *(result.rules.get(rule) if result.is_mark else "" for rule in RULES),
            *(result.computed_score, result.comment, result.feedback),
        ]
        yield ["" if value is None else value for value in values]


def render_csv(results: Sequence[Result], cases: Sequence[TestCase]) -> bytes:
    text = io.StringIO()
    # All text is quoted, so that no choice of separator can split a formula out of a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    header, *rows = iter_table(results, cases)
    text.write(",".join(FIRST_COLUMNS) + ",")  # unquoted: some readers fail on a quote after a BOM
    for row in header[len(FIRST_COLUMNS) :], *rows:
        writer.writerow(escape_formula(value) if isinstance(value, str) else value for value in row)
    return text.getvalue().encode("utf-8-sig")  # without the BOM, Excel does not read UTF-8


def escape_formula(text: str) -> str:
    """Keep a spreadsheet from evaluating a cell.

    >>> escape_formula("=1+1"), escape_formula("one")
    ("'=1+1", 'one')
    """
    prefix = "'" if text.lstrip().startswith(FORMULA_PREFIXES) else ""
    return prefix + escape_unprintable(text)


def render_workbook(results: Sequence[Result], cases: Sequence[TestCase]) -> bytes:
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet("marks")
        text_format = workbook.add_format({"num_format": "@"})  # so that an edit leaves it text
        for row, values in enumerate(iter_table(results, cases)):
            for column, value in enumerate(values):
                if not isinstance(value, str):
                    sheet.write_number(row, column, value)
                elif value:
                    text = escape_unprintable(value)
                    text += " " if text.endswith("</r>") else ""  # XlsxWriter's rich-text markup
                    sheet.write_string(row, column, text, text_format)
        sheet.set_column(0, 1, 28)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(results), len(FIRST_COLUMNS + LAST_COLUMNS) + len(cases) - 1)
    return content.getvalue()
