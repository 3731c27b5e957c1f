"""The generated files, and that none of the teacher's edits is undone."""

import os
import zipfile
from pathlib import Path

import openpyxl
import pytest

from reference.problem import RULES
from tests.helpers.commands import (
    MODEL,
    replace_checked,
    run_expecting_error,
    run_lloyd,
    write_file,
    write_test_cases,
)
from tests.helpers.downloads import SHEETS, create_zip, make_moodle_upload, write_files
from tests.helpers.marks import (
    WRONG,
    create_marks,
    read_files,
    read_table,
    update_expecting_error,
    update_marks,
)

EMPTY_SHEET = replace_checked(SHEETS["moodle"], "7.00", "")


def write_upload(id, source):
    return write_files(f"from {id}", make_moodle_upload(f"Student {id}", id, {"a.py": source}))


def edit_file(path, old, new):
    return write_file(path, replace_checked(Path(path).read_text(), old, new))


def read_grades():
    return [row["Grade"] for row in read_table("marks/gradebook.csv")]


def test_one_command_writes_every_file():
    files = make_moodle_upload("Student One", "101", {"a.py": MODEL})
    files |= make_moodle_upload("=1+1", "00123", {"a.py": WRONG})
    files |= make_moodle_upload("Student Two", "102", {"essay.pdf": ""})
    sheet = write_file("book.csv", SHEETS["moodle"])
    process = create_marks(write_file("class.zip", create_zip(files)), "--gradebook", sheet)
    assert process.returncode == 1 and "=1+1 (00123)" in process.stderr

    rows = read_table()
    assert list(rows[0])[7:-3] == ["A", "TIE", "id", "score", "message", *RULES]
    assert [(r["student"], r["verdict"], r["passed"], r["score"]) for r in rows] == [
        ("'=1+1", "WA", "1", "50.0"),
        ("Student One", "AC", "2", "100"),
        ("Student Two", "NG", "", ""),
    ]
    cells = list(openpyxl.load_workbook("marks/marks.xlsx").active.rows)[1]
    typed_values = [(cells[index].value, cells[index].data_type) for index in (0, 9, 10)]
    assert typed_values == [("=1+1", "s"), ("00123", "s"), (50, "n")]
    expected_sheet = replace_checked(sheet.read_text(), ",,20", ",20.00,20")
    assert Path("marks/gradebook.csv").read_text() == expected_sheet
    assert "Student Two" in Path("marks/report.html").read_text()
    page = Path("marks/feedback/Student One_101.html").read_bytes()
    with zipfile.ZipFile("marks/feedback.zip") as archive:
        assert archive.read("Student One_101_assignsubmission_file/feedback.html") == page
        assert len(archive.namelist()) == len(os.listdir("marks/feedback")) == 3


@pytest.mark.parametrize("new_mark", ["20.00", "17"])  # the first is another student's
def test_edited_gradebook_is_kept(new_mark):
    sheet = write_file("book.csv", EMPTY_SHEET)
    create_marks(write_upload(101, MODEL), write_upload(102, WRONG), "--gradebook", sheet)
    edit_file("marks/gradebook.csv", ",10.00,", f",{new_mark},")
    for options in ["--gradebook", sheet], []:
        message = update_expecting_error(write_upload(103, MODEL), *options)
        assert "overrides.csv" in message and "give it as --gradebook" in message
    stderr = update_marks("from 103", "--gradebook", "marks/gradebook.csv").stderr
    assert f"(102) has {new_mark}, not 10.00" in stderr
    update_marks("--gradebook", sheet)  # the first export does not have the edit
    update_marks(write_upload(101, WRONG), "--force")
    assert read_grades() == ["10.00", new_mark]
    update_marks("--gradebook", "marks/gradebook.csv", "--force")
    assert read_grades() == ["10.00", "10.00"]


@pytest.mark.parametrize("new_path", ["marks/gradebook.csv", "renamed.csv"])
def test_mark_that_is_edited_back_to_its_earlier_value_is_kept(new_path):
    create_marks(write_upload(101, WRONG), "--gradebook", write_file("book.csv", EMPTY_SHEET))
    update_marks(write_upload(101, MODEL))
    edit_file("marks/gradebook.csv", ",20.00,20", ",10.00,20").rename(new_path)
    update_marks("--gradebook", new_path)
    update_marks()
    assert read_grades() == ["10.00", ""]


def test_second_export_with_our_marks_is_updated():
    create_marks(write_upload(101, WRONG), "--gradebook", write_file("book.csv", EMPTY_SHEET))
    export = Path("marks/gradebook.csv").read_text().replace("10.00", "10")
    update_marks(write_upload(101, MODEL), "--gradebook", write_file("export.csv", export))
    assert read_grades() == ["20.00", ""]


@pytest.mark.parametrize("name", ["marks.csv", "marks.xlsx", "feedback/Student 101_101.html"])
def test_edited_file_is_refused_and_backed_up_if_forced(name):
    create_marks(write_upload(101, MODEL))
    edited = Path("marks", name).read_bytes().replace(b"language", b"mine,language") + b"\n"
    write_file(f"marks/{name}", edited)
    assert f"marks/{name}: was edited" in update_expecting_error(write_upload(102, MODEL))
    update_marks("from 102", "--force")
    assert list(read_files("marks/backup").values()) == [edited]


@pytest.mark.parametrize("option", ["--csv", "--html"])
def test_single_report_keeps_a_numbered_backup(option):
    arguments = "grade", "--tests", write_test_cases("A"), option, write_file("m.txt", "my notes")
    assert "m.1.txt" in run_lloyd(*arguments, write_file("one.py", MODEL)).stderr
    assert "m.2.txt" in run_lloyd(*arguments, write_file("two.py", MODEL)).stderr
    assert "--python: " in run_expecting_error(*arguments, "one.py", "--python", "/nowhere/python")
    assert Path("m.1.txt").read_text() == "my notes" and "one.py" in Path("m.2.txt").read_text()
    assert "two.py" in Path("m.txt").read_text() and not Path("m.3.txt").exists()


def test_conflicting_paths_are_refused():
    source, sheet = write_file("a.py", MODEL), write_file("book.csv", SHEETS["canvas"])
    assert "is not a directory" in run_expecting_error("grade", source, "--out", sheet)
    assert "needs --out" in run_expecting_error("grade", source, "--gradebook", sheet)
    assert "name a SUBMISSION" in run_expecting_error("grade", "--out", "marks")
    create_marks(source)
    assert "belongs to --out" in update_expecting_error(source, "--csv", "marks/overrides.csv")
    assert "a.py: not a gradebook" in update_expecting_error(source, "--gradebook", source)
