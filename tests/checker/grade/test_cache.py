import json
import shutil
import sys
import venv
from pathlib import Path

import pytest

import checker
import reference
from tests.corpus.catalogue import WRONG_PYTHON
from tests.helpers.commands import (
    MODEL,
    grade,
    run_command,
    write_file,
    write_test_cases,
)
from tests.helpers.downloads import write_files

WRONG = WRONG_PYTHON["tie-to-higher-centre"]
TESTS = "--tests", "cases"


@pytest.fixture(autouse=True)
def two_students(temporary_working_directory):
    write_test_cases("A", "TIE")
    write_files("class", {"one.py": MODEL, "two.py": WRONG})


def test_identical_programs_are_graded_once():
    for path in "first.py", "second.py":
        write_file(f"twins/{path}", "import os\nprint(2, 1, 0, 9, 0, int(os.urandom(9).hex(), 16))")
    for path in "third/a.py", "fourth/a.py":
        write_file(f"twins/{path}", "import os\nraise SystemError(os.urandom(9).hex())")
    write_file("cases/TIE.in", Path("cases/A.in").read_text())
    assert len({result["message"] for result in grade("twins", *TESTS).values()}) == 2


@pytest.mark.slow
def test_copied_result_never_names_a_classmate():
    for name in "a", "first", "second":
        write_file(f"twins/{name}.py", "print(__file__)\nraise SystemError('data.py')")
    for result in grade("twins", *TESTS).values():
        assert f"{result['student']}.py, line 2: SystemError: data.py" in result["message"]
        assert result["student"] == "first" or "first" not in json.dumps(result)


@pytest.mark.slow
def test_installed_package_invalidates_the_cache():
    venv.create("env", symlinks=True)
    arguments = write_file("a.py", f"import mine\n{MODEL}"), *TESTS, "--results", "log"
    assert grade(*arguments, "--python", "env/bin/python")["a.py"]["verdict"] == "NG"
    write_file(next(Path("env").glob("lib/*/site-packages")) / "mine.py", "")
    assert grade(*arguments, "--python", "env/bin/python")["a.py"]["verdict"] == "AC"
    assert grade(*arguments)["a.py"]["verdict"] == "NG"


@pytest.mark.slow
@pytest.mark.parametrize("path", ["check/comparison.py", "run/languages/c_support.c"])
def test_change_of_any_judging_file_invalidates_the_cache(path):
    for package in checker, reference:
        shutil.copytree(package.__path__[0], package.__name__)
    arguments = sys.executable, "-m", "checker", "grade", "class", *TESTS, "--results", "log"
    run_command(*arguments)
    assert "2 of 2 are in log" in run_command(*arguments).stderr
    with open(f"checker/{path}", "a") as file:
        file.write("\n")
    assert "are in log" not in run_command(*arguments).stderr
