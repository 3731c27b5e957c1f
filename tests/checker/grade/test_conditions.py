"""All marks of one directory are given under one set of tests and options."""

import re
import shutil
from pathlib import Path

import pytest

from checker.grade import conditions
from checker.grade.store import ResultStore
from tests.helpers.commands import (
    MODEL,
    TESTDATA,
    grade,
    replace_checked,
    write_file,
    write_test_cases,
)
from tests.helpers.downloads import write_files
from tests.helpers.marks import (
    WRONG,
    create_marks,
    read_files,
    read_scores,
    read_table,
    update_expecting_error,
    update_marks,
)

INEXACT = replace_checked(MODEL, "{inertia:.6f}", "{inertia * 1.001:.6f}")


def read_seed(directory="marks"):
    return re.search(
        r"seed of the tests: <code>(.*?)<", Path(directory, "report.html").read_text()
    )[1]


def test_new_directory_gets_a_secret_seed_and_keeps_it():
    outputs = []
    for directory, name in ("marks", "one.py"), ("marks", "two.py"), ("other", "one.py"):
        (result,) = grade(
            write_file(name, f"print(input(), input())#{name}"), "--out", directory
        ).values()
        outputs.append([test["output"].split() for test in result["tests"]])
    public = [path.read_text().split()[:5] for path in sorted(TESTDATA.glob("*.in"))]
    assert outputs[0] == outputs[1] != outputs[2] and outputs[0] != public
    seed = read_seed()
    assert re.fullmatch("[0-9a-f]{32}", seed) and seed != read_seed("other")
    assert all(seed.encode() not in page for page in read_files("marks/feedback").values())


def test_stored_tests_outlast_a_change_of_the_generator(monkeypatch):
    update_marks(write_file("one.py", MODEL), "--seed", "spring term")
    assert read_seed() == "spring term"
    monkeypatch.setattr(conditions, "select_test_cases", lambda *_: pytest.fail("generated"))
    store = ResultStore("marks")
    store.close()
    for seed in None, "spring term":
        resolved = conditions.resolve_conditions(
            store, None, seed, store.state["conditions"]["options"]
        )
        assert resolved.suite.digest == store.latest.suite and not resolved.changes


def test_late_student_needs_no_option_repeated():
    create_marks(write_file("one.py", INEXACT), "--rel-tol", "0.01", "--stdlib-only")
    shutil.rmtree("cases")
    update_marks(
        write_file("two.py", INEXACT + "#"), write_file("three.py", f"import numpy\n{MODEL}")
    )
    assert read_scores() == {"one": 100, "two": 100, "three": 0}


@pytest.mark.parametrize(
    "option",
    [
        "--seed=5",
        "--rel-tol=0",
        "--abs-tol=1",
        "--time-limit=c=3",
        "--memory-limit=99",
        "--output-limit=1",
        "--build-limit=9",
        "--stdlib-only",
        "--python=python3",
    ],
)
def test_differing_option_is_refused_for_part_of_the_class(option):
    create_marks(write_file("one.py", MODEL))
    message = update_expecting_error(write_file("two.py", MODEL), option, "--force")
    assert "one.py" in message and option.split("=")[0].replace("--seed", "the tests") in message


def test_regrade_of_everyone_changes_the_conditions():
    create_marks(write_files("class", {"one.py": MODEL, "two.py": INEXACT}), "--time-limit=c=3")
    update_marks("class/one.py", "--time-limit=c=3", "--rel-tol=1e-12")  # the same values
    stderr = update_marks("class", "--rel-tol=0.01", "--tests", write_test_cases("B")).stderr
    assert "two: 0 -> 100" in stderr
    update_marks(write_file("three.py", INEXACT + "#"))
    assert [(row["score"], row["total"]) for row in read_table()] == [("100", "3")] * 3


def test_incomplete_regrade_changes_nothing():
    create_marks(write_files("class", {"one.py": MODEL, "two.py": WRONG}))
    files = read_files("marks")
    write_file("class/two.py", "import pandas")
    assert "no mark is changed" in update_marks("class", "--abs-tol=1").stderr
    assert read_files("marks") == files
