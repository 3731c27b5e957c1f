"""`lloyd audit`, mainly with `--solutions DIR`."""

import re
import sys
from pathlib import Path

import pytest

from checker.audit import add_test
from checker.check.testcases import TestCase, load_test_cases
from reference import parse
from tests.helpers.cases import CASES
from tests.helpers.commands import (
    MODEL,
    grade,
    replace_checked,
    run_command,
    run_expecting_error,
    run_lloyd,
    write_file,
    write_test_cases,
)

HIGHER_TIE = replace_checked(MODEL, "distance < least", "distance <= least")
CRASH_IF_EMPTY = replace_checked(MODEL, "if count[j] > 0", "if True")
NO_CAP = replace_checked(MODEL, "iterations < t", "True")


def write_solutions(**solutions):
    """Write wrong_answer__a="..." to jury/wrong_answer/a.py, and return the audit's option."""
    for name, source in solutions.items():
        write_file(f"jury/{name.replace('__', '/')}.py", source)
    return "--solutions", "jury"


def parse_rows(process):
    matches = re.findall(r"^(\w+/\S+) +(.*)", process.stdout, re.MULTILINE)
    return {name: " ".join(cells.split()) for name, cells in matches}


def read_files(directory):
    return {path: path.read_bytes() for path in Path(directory).rglob("*.*")}


def test_audit_prints_each_verdict_of_each_solution():
    solutions = write_solutions(
        accepted__a=MODEL, wrong_answer__a=HIGHER_TIE, rejected__a=CRASH_IF_EMPTY
    )
    process = run_lloyd("audit", write_test_cases("A", "EMPTY", "TIE"), *solutions)
    assert parse_rows(process) == {
        "accepted/a.py": ". . .",
        "wrong_answer/a.py": ". . WA",
        "rejected/a.py": ". RE .",
    }
    assert (process.returncode, process.stderr) == (
        0,
        "",
    ) and "3 of 3 solutions get" in process.stdout


def test_solution_with_an_unexpected_verdict_fails_the_audit():
    write_file("jury/accepted/Main.kt", "fun main() {}")
    write_file("jury/accepted/README.md", "A note.")
    solutions = write_solutions(
        accepted__a=HIGHER_TIE, wrong_answer__a=CRASH_IF_EMPTY, run_time_error__a="(", other__a=""
    )
    process = run_lloyd("audit", write_test_cases("EMPTY", "TIE"), *solutions)
    rows = parse_rows(process)
    assert rows["accepted/a.py"].startswith(". WA gets WA on TIE: ")
    assert rows["wrong_answer/a.py"].startswith("RE . gets RE on EMPTY: ")
    assert rows["run_time_error/a.py"].startswith("- - does not compile")
    assert rows["accepted/Main.kt"].startswith("- - cannot be run")
    assert process.returncode == 1 and "0 of 4 solutions" in process.stdout
    assert "jury/other is skipped" in process.stderr


@pytest.mark.slow
def test_solution_caught_only_by_a_trap_is_hacked_without_writing():
    tests = write_test_cases("A", "HYPOT")  # HYPOT's tie would catch it, but is a trap
    before = read_files(tests)
    process = run_lloyd(
        "audit", tests, *write_solutions(wrong_answer__a=HIGHER_TIE), "--budget", "60"
    )
    _, hack = parse_rows(process)["wrong_answer/a.py"].split("gets through; it gets WA on ")
    assert process.returncode == 1 and read_files(tests) == before
    write_file("hack/1.in", hack.replace("/", "\n"))
    assert run_lloyd("audit", "hack", "--solutions", "jury").returncode == 0


def test_correct_solution_in_wrong_answer_adds_no_test():
    process = run_lloyd(
        "audit",
        write_test_cases("A"),
        *write_solutions(wrong_answer__a=MODEL),
        "--add",
        "--budget",
        "0.3",
    )
    assert process.returncode == 1 and "it also passed all" in process.stdout
    assert len(read_files("cases")) == 1


def test_add_option_writes_tests_that_catch_every_wrong_solution():
    write_file("data/sample/1.in", CASES["A"].input)
    write_file("data/secret/hack-1.in", CASES["FIXED"].input)
    write_file("jury/wrong_answer/project/main.py", NO_CAP)
    solutions = write_solutions(
        accepted__a=MODEL,
        wrong_answer__a=HIGHER_TIE,
        wrong_answer__same=HIGHER_TIE + "# once more\n",
        run_time_error__a=CRASH_IF_EMPTY,
    )
    before = read_files("data")
    process = run_lloyd("audit", "data", *solutions, "--add", "--budget", "60")
    assert (
        process.returncode == 0
        and "secret/hack-2 is added, for wrong_answer/a.py" in process.stdout
    )
    assert "for wrong_answer/same.py" not in process.stdout
    after = read_files("data")
    added = set(after) - set(before)
    assert before.items() < after.items() and {path.with_suffix(".ans") for path in added} < added
    assert run_lloyd("validate", *Path("data").rglob("*.in")).returncode == 0

    results = grade("jury", "--tests", "data").values()
    assert {result["student"]: result["verdict"] for result in results} == {
        "accepted/a.py": "AC",
        "wrong_answer/a.py": "WA",
        "wrong_answer/same.py": "WA",
        "wrong_answer/project": "WA",
        "run_time_error/a.py": "RE",
    }


@pytest.mark.parametrize(
    "directory, existing_files, name",
    [
        ("t", "t/1.in t/HACK-1.ans", "hack-2"),
        ("t", "t/large/1.in", "secret/hack-1"),
        ("p", "p/problem.yaml p/data/sample/1.in", "secret/hack-1"),
        ("data/secret", "data/secret/group/1.in", "hack-1"),
    ],
)
def test_add_test_uses_a_free_name_outside_the_samples(directory, existing_files, name):
    for file in existing_files.split():
        write_file(file, CASES["A"].input)
    (old_case,) = load_test_cases(directory)
    assert add_test(directory, TestCase("hack", parse(CASES["TIE"].input))).name == name
    assert {case.name for case in load_test_cases(directory)} == {old_case.name, name}


@pytest.mark.parametrize(
    "arguments, expected_text",
    [
        ("cases --add", "--add needs --solutions"),
        ("cases/A.in --solutions cases", "one directory of tests"),
        ("cases --solutions cases", "no solution under accepted/"),
        ("cases --solutions none", "none: No such file"),
    ],
)
def test_bad_usage_is_reported(arguments, expected_text):
    write_test_cases("A")
    assert expected_text in run_expecting_error("audit", *arguments.split())


def test_tolerance_below_six_decimals_makes_tests_unfair():
    process = run_lloyd("audit", write_test_cases("B", "SAMPLE"), "--abs-tol", "1e-9")
    assert process.returncode == 1 and "0 of 2 tests are fair" in process.stdout


def test_audit_without_solutions_does_not_import_the_sandbox():
    arguments = "-X", "importtime", "-m", "checker", "audit", write_test_cases("A")
    imports = run_command(sys.executable, *arguments).stderr
    assert "checker.hack" in imports
    assert "checker.run.sandbox" not in imports and "checker.submissions" not in imports
