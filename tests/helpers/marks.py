"""Grading into the directory marks/, and reading what is there."""

import csv
from pathlib import Path

from tests.corpus.catalogue import WRONG_PYTHON
from tests.helpers.commands import run_expecting_error, run_lloyd, write_test_cases

WRONG = WRONG_PYTHON["tie-to-higher-centre"]  # passes A and fails TIE


def create_marks(*arguments):
    """The first run, on two tests, by which WRONG scores 50."""
    tests = write_test_cases("A", "TIE")
    return update_marks(*arguments, "--tests", tests, "--score", "tests")


def update_marks(*arguments, **options):
    process = run_lloyd("grade", *arguments, "--out", "marks", **options)
    assert process.returncode in (0, 1), process.stderr
    return process


def update_expecting_error(*arguments):
    """Return the error line, having checked that no file has changed."""
    files = read_files("marks")
    message = run_expecting_error("grade", *arguments, "--out", "marks")
    assert read_files("marks") == files
    return message


def read_files(directory):
    return {path: path.read_bytes() for path in Path(directory).rglob("*") if path.is_file()}


def read_table(path="marks/marks.csv"):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def read_scores(path="marks/marks.csv"):
    return {row["student"]: row["score"] and float(row["score"]) for row in read_table(path)}
