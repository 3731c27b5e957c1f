"""Writing the reports into a marks directory. A file that we did not generate is never lost."""

import io
import os
import shutil
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from glob import glob
from itertools import count
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from checker.csv_editor import Sheet, read_sheet
from checker.files import check_writable, write_file
from checker.grade.conditions import Conditions, is_graded_on
from checker.grade.overrides import OVERRIDES_FILE
from checker.grade.result import Result, sort_results
from checker.grade.store import Record, ResultStore
from checker.grade.update import sanitize_file_name
from checker.reports.gradebook import Gradebook
from checker.reports.html import render_feedback, render_report
from checker.reports.spreadsheet import render_csv, render_workbook
from checker.submissions.platforms import is_moodle_upload
from checker.text import format_list
from reference.formats import InputError
from reference.problem import Tolerance

GRADEBOOK_FILE = "gradebook.csv"
REPORT_FILES = ("marks.csv", "marks.xlsx", "report.html", "feedback.zip", GRADEBOOK_FILE)


class OutputDirectory:
    def __init__(self, store: ResultStore, force: bool) -> None:
        self.store, self.force = store, force
        self.notices: list[str] = []
        self.backed_up_names: list[str] = []
        self.gradebook: Gradebook | None = None
        self.gradebook_state: dict[str, Any] = {}
        self.is_gradebook_adopted = self.should_overwrite_cells = False

    def load_gradebook(self, path: str | None, column: str | None, out_of: float | None) -> None:
        """Read the sheet at `path`, or else the stored one. The stored options are the defaults."""
        stored = self.store.state.get("gradebook", {})
        if not (path or stored):
            return
        sheet = read_sheet(path) if path else Sheet(stored["content"].encode("latin-1"))
        if not column and any(stored.get("title") in row.texts for row in sheet.rows):
            column, out_of = stored["title"], out_of or stored["out_of"]
        try:
            self.gradebook = gradebook = Gradebook(sheet, column, out_of)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        stored = stored if gradebook.title == stored.get("title") else {"written": {}, "edits": {}}
        gradebook.written, edits = dict(stored["written"]), stored["edits"]
        self.should_overwrite_cells = self.force and bool(path)
        # The teacher may give our own copy, edited and perhaps renamed.
        own_copy = self.read_file(GRADEBOOK_FILE)
        self.is_gradebook_adopted = bool(path) and own_copy in (None, sheet.to_bytes())
        if self.is_gradebook_adopted and stored["written"]:
            gradebook.written = {id: values[-1:] for id, values in gradebook.written.items()}
            edits = gradebook.find_foreign_cells()
        foreign_cells = gradebook.find_foreign_cells()
        for id, row in gradebook.students:  # those edits outlast an export that lacks them
            if id in edits and id not in foreign_cells:
                sheet.set_text(row, gradebook.column, edits[id])
        edits = {} if self.should_overwrite_cells else edits
        self.gradebook_state = {"title": gradebook.title, "out_of": out_of, "edits": edits}

    def check_files(self, single_reports: Iterable[str]) -> None:
        """Raise InputError now if a file cannot be written, or if that would undo an edit."""
        get_path = self.store.get_path
        if os.path.lexists(get_path("feedback")) and not os.path.isdir(get_path("feedback")):
            raise InputError(f"{get_path('feedback')}: is not a directory")
        own_paths = {os.path.realpath(get_path(name)) for name in (*REPORT_FILES, OVERRIDES_FILE)}
        for path in single_reports:
            if os.path.realpath(path) in own_paths:
                raise InputError(f"{path}: belongs to --out; each report needs a file of its own")
        for name in REPORT_FILES:
            check_writable(get_path(name))
        for name in filter(self.is_edited, () if self.force else self.store.file_hashes):
            if name != GRADEBOOK_FILE or not self.is_gradebook_adopted:
                advice = "give it as --gradebook" if name == GRADEBOOK_FILE else "move it away"
                raise InputError(
                    f"{get_path(name)}: was edited, and would be overwritten; {advice} to keep the "
                    f"edits. Lasting changes belong in {get_path(OVERRIDES_FILE)}"
                )

    def read_file(self, name: str) -> bytes | None:
        path = Path(self.store.get_path(name))
        return path.read_bytes() if path.is_file() else None

    def is_edited(self, name: str) -> bool:
        content = self.read_file(name)
        return content is not None and not self.store.is_generated(name, content)

    def write_reports(self, conditions: Conditions) -> None:
        records = self.store.get_rows()
        by_row = {row: hide_other_tests(record, conditions) for row, record in records.items()}
        results = sort_results(by_row.values())
        with ExitStack() as stack:  # each is written, the last first, even if another fails
            stack.callback(self.write_feedback, by_row, conditions.tolerance)
            stack.callback(self.write_gradebook, results)
            for name in "report.html", "marks.xlsx", "marks.csv":
                stack.callback(lambda n: self.write(n, render_file(n, results, conditions)), name)
        if self.backed_up_names:
            names, backup = format_list(self.backed_up_names), self.store.get_path("backup")
            self.notices.append(f"the earlier {names} may have been edited, and went to {backup}")

    def write_gradebook(self, results: Sequence[Result]) -> None:
        path, state = self.store.get_path(GRADEBOOK_FILE), self.gradebook_state
        if self.gradebook:
            summary = self.gradebook.fill(results, self.should_overwrite_cells)
            content = self.gradebook.sheet.to_bytes()
            state |= {"written": self.gradebook.written, "content": content.decode("latin-1")}
            self.store.update_state(gradebook=state)
            self.write(GRADEBOOK_FILE, content)
            self.notices += [f"{path}: {line}" for line in summary]
        elif os.path.exists(path):
            self.notices.append(f"{path} is from an earlier run; --gradebook brings it up to date")

    def write_feedback(self, results: Mapping[str, Result], tolerance: Tolerance) -> None:
        """Write a page per row of `results`, and Moodle's zip, and remove every other page."""
        os.makedirs(self.store.get_path("feedback"), exist_ok=True)
        pages = set(glob("feedback/*.html", root_dir=self.store.directory))
        for name in pages - {result.feedback for result in results.values()}:
            self.back_up_if_edited(name)
            Path(self.store.get_path(name)).unlink(missing_ok=True)
        content = io.BytesIO()
        with ZipFile(content, "w", ZIP_DEFLATED) as archive:
            for row, result in results.items():
                page = render_feedback(result, tolerance).encode()
                self.write(result.feedback, page)
                if directory := get_moodle_directory(self.store.history[row]):
                    archive.writestr(f"{directory}/feedback.html", page)
        if archive.namelist():
            self.write("feedback.zip", content.getvalue())

    def write(self, name: str, content: bytes) -> None:
        if self.read_file(name) != content:
            self.back_up_if_edited(name)
            self.store.register_file(name, content, is_written=False)
            write_file(self.store.get_path(name), content)
        self.store.register_file(name, content, is_written=True)

    def back_up_if_edited(self, name: str) -> None:
        """That happens with --force, with an edit during the run, and with a file of 0.2.0."""
        if self.is_edited(name) and not (name == GRADEBOOK_FILE and self.is_gradebook_adopted):
            copy_to_backup(self.store.get_path(name), self.store.get_path(f"backup/{name}"))
            self.backed_up_names.append(name)


def hide_other_tests(record: Record, conditions: Conditions) -> Result:
    """Return the result, without verdicts and outputs that would stand beside the wrong tests."""
    result = record.result
    if not result.tests or is_graded_on(record, conditions.suite):
        return result
    message = f"passed {result.passed} of {result.total} other tests; {result.message}"
    return result._replace(tests=(), message=message.removesuffix("; "))


def get_moodle_directory(history: Sequence[Record]) -> str:
    """Moodle finds the student by what follows the first `_`. Before 4.1 the name ended in one."""
    for result in (record.result for record in reversed(history)):
        if result.id and is_moodle_upload(result.submission):
            name = sanitize_file_name(result.student).replace("_", " ")
            suffix = "_" if result.submission.rstrip("/").endswith("_") else ""
            return f"{name}_{result.id}_assignsubmission_file{suffix}"
    return ""


def render_file(name: str, results: Sequence[Result], conditions: Conditions) -> bytes:
    """Return the report on a class that a marks directory has under `name`."""
    cases = conditions.suite.cases
    if name == "report.html":
        return render_report(results, cases, conditions.tolerance, conditions.seed or "").encode()
    return {"marks.csv": render_csv, "marks.xlsx": render_workbook}[name](results, cases)


def write_single_report(path: str, content: bytes, notices: list[str]) -> None:
    """Write a file that no store tracks, after a backup of a different one."""
    if os.path.isfile(path) and Path(path).read_bytes() not in (content, b""):
        notices.append(f"the earlier {path} is kept as {copy_to_backup(path, path)}")
    write_file(path, content)


def copy_to_backup(path: str, target: str) -> str:
    """Copy `path` to `target` with the first free number, as in marks.1.csv, and return that."""
    stem, suffix = os.path.splitext(target)
    backup = next(b for n in count(1) if not os.path.lexists(b := f"{stem}.{n}{suffix}"))
    os.makedirs(os.path.dirname(backup) or ".", exist_ok=True)
    return shutil.copy2(path, backup)
