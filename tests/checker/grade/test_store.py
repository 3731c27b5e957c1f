"""A marks directory keeps its rows, and those of earlier versions open whole."""

import json
import os
import shutil
from pathlib import Path

import pytest

from tests.helpers.commands import MODEL, write_file, write_test_cases
from tests.helpers.downloads import SHEETS, make_moodle_upload, write_files
from tests.helpers.marks import (
    WRONG,
    create_marks,
    read_files,
    read_scores,
    read_table,
    update_expecting_error,
    update_marks,
)

STORED = Path(__file__).parent


def test_late_student_adds_a_row_and_scores_follow_the_last_choice():
    create_marks(write_files("class", {"one.py": MODEL, "two.py": WRONG}))
    process = update_marks(write_file("late/three.py", WRONG))
    assert read_scores() == {"one": 100, "two": 50, "three": 50}
    assert process.stderr == "lloyd: changed: three: no mark -> 50\n"
    assert sorted(os.listdir("marks/feedback")) == ["one.html", "three.html", "two.html"]
    assert not os.path.exists("marks/feedback.zip")
    stderr = update_marks("class/one.py", "--score", "verdict").stderr
    assert "1 of 1 are in" in stderr and "two: 50 -> 0" in stderr and "changed: one" not in stderr
    assert read_scores() == {"one": 100, "two": 0, "three": 0}


@pytest.mark.slow
def test_mark_is_kept_if_a_rerun_cannot_give_one():
    create_marks(write_files("class", {"one.py": MODEL, "two.py": WRONG}))
    write_file("class/one.py", f"import pandas\n{MODEL}")
    assert "one keeps the earlier mark" in update_marks("class").stderr
    assert read_scores() == {"one": 100, "two": 50}
    assert "one: 100 -> no mark" in update_marks("class/one.py", "--force").stderr


def test_change_that_a_killed_run_stored_is_printed_by_the_next():
    create_marks(write_file("one.py", MODEL))
    files = read_files("marks")
    update_marks(write_file("one.py", WRONG))
    for path, content in files.items():  # as if it was killed after storing the result
        if path.name != "results.jsonl":
            write_file(path, content)
    assert "changed: one: 100 -> 50" in update_marks("one.py").stderr


def test_deleted_results_file_is_noticed():
    create_marks(write_file("one.py", MODEL))
    write_file("marks/results.jsonl", "")
    assert "has 0 of the 1 students" in update_expecting_error(write_file("two.py", MODEL))


def test_result_of_format_1_keeps_its_row():
    write_file("marks/results.jsonl", (STORED / "results-format-1.jsonl").read_bytes())
    for _ in range(2):
        update_marks(write_file("one.py", MODEL), "--tests", write_test_cases("A"))
        old, new = read_table()
        assert (old["student"], old["A"], old["score"], new["student"]) == ("a", "WA", "0.0", "one")
        assert old["diagnosis"] == "confirming-round-counted stops-on-small-shift"


def test_directory_of_version_0_2_opens_whole_and_takes_a_late_student():
    shutil.copytree(STORED / "marks-0.2.0", "marks")
    old_rows, old_files = read_table(), read_files("marks")
    old_records = [json.loads(line) for line in old_files[Path("marks/results.jsonl")].splitlines()]
    late = write_files("late", make_moodle_upload("Student Four", 104, {"main.py": MODEL}))

    process = update_marks(late, "--gradebook", write_file("book.csv", SHEETS["moodle"]))
    assert process.stderr.count("changed:") == 1 and "marks/backup" in process.stderr
    new_row, *rows = read_table()
    assert (new_row["student"], new_row["score"]) == ("Student Four", "100")
    assert [{column: row[column] for column in old_rows[0]} for row in rows] == old_rows
    lines = Path("marks/results.jsonl").read_text().splitlines()
    records = {record["row"]: record for record in map(json.loads, lines)}
    assert all(records[old["row"]].items() >= old.items() for old in old_records)

    backups = read_files("marks/backup")
    for path, content in old_files.items():
        assert content in (path.read_bytes(), *backups.values()) or path.name == "results.jsonl"
    update_marks(write_files("again", make_moodle_upload("Student Two", 102, {"main.py": MODEL})))
    assert read_scores()["Student Two"] == 100 and len(read_table()) == 4
    assert read_files("marks/backup") == backups


def test_directory_of_version_0_2_asks_once_for_other_tests():
    create_marks(write_file("one.py", MODEL))
    write_file("marks/state.jsonl", "")
    assert "repeat its --seed or --tests" in update_expecting_error("one.py")
    update_marks(write_file("two.py", WRONG), "--tests", "cases")
    update_marks(write_file("three.py", WRONG))
    assert read_scores() == {"one": 100, "two": 50, "three": 50}
