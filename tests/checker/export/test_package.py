import ast
import json
import runpy
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from checker.check.comparison import compare_output
from reference import parse, solve
from reference.mistakes import CATALOGUE
from tests.helpers.cases import CASES
from tests.helpers.commands import (
    TESTDATA,
    require_tool,
    run_command,
    run_expecting_error,
    run_lloyd,
    write_file,
    write_test_cases,
)

PROMISE = "Double-precision arithmetic is enough"


def load_metadata(directory):
    lines = Path(directory, "problem.yaml").read_text().splitlines()
    return {key: json.loads(value) for key, value in (line.split(": ", 1) for line in lines)}


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    directory = tmp_path_factory.mktemp("export") / "lloyd"
    assert run_lloyd("export", "icpc", directory).returncode == 0
    return directory


def test_default_package_has_the_builtin_tests_and_no_credits(package):
    data = {path.name: path.read_bytes() for path in package.glob("data/*/*")}
    assert data == {path.name: path.read_bytes() for path in TESTDATA.iterdir()}
    assert [path.name for path in package.glob("data/sample/*.in")] == ["01-sample.in"]
    assert set(load_metadata(package)) == {"problem_format_version", "name", "uuid", "limits"}
    assert load_metadata(package)["limits"] == {"time_limit": 6, "memory": 256, "output": 8}


def test_programs_need_only_python_3_9_and_its_standard_library(package):
    for path in package.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(), feature_version=(3, 9))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", node.names[0].name)
                assert module.split(".")[0] in sys.stdlib_module_names


@pytest.mark.slow
def test_wrong_submissions_fail_only_as_their_directory_says(package):
    """The 2025-09 format forbids a crash in wrong_answer/, and WA in run_time_error/."""
    paths = [path for path in package.glob("submissions/*/*") if path.parent.name != "accepted"]
    assert len(paths) == len(CATALOGUE)
    for path in paths:
        verdict_directories = set()
        for test in TESTDATA.glob("*.in"):
            process = run_command(sys.executable, "-I", "-S", path, stdin=test.read_text())
            if process.returncode:
                verdict_directories.add("run_time_error")
            elif compare_output(process.stdout.encode(), solve(parse(test.read_text()))).summary:
                verdict_directories.add("wrong_answer")
        assert verdict_directories == {path.parent.name}, path


def test_statement_promises_fairness_and_validator_enforces_it(package):
    assert PROMISE in (package / "statement/problem.en.tex").read_text()
    command = require_tool("pypy3"), package / "input_validators/layout/validate.py"
    assert run_command(*command, stdin=CASES["SAMPLE"].input).returncode == 42
    assert run_command(*command, stdin=CASES["TRAP"].input).returncode == 43


def test_allow_traps_removes_the_promise_and_exports_an_exact_solution():
    process = run_lloyd("export", "icpc", "p", "--tests", write_test_cases("TRAP"), "--allow-traps")
    assert process.returncode == 0 and "correct programs may fail secret/TRAP" in process.stderr
    assert PROMISE not in Path("p/statement/problem.en.tex").read_text()
    validator = "p/input_validators/layout/validate.py"
    assert run_command(validator, stdin=CASES["TRAP"].input).returncode == 42
    (program,) = Path("p/submissions/accepted").iterdir()
    assert run_command(program, stdin=CASES["TRAP"].input).stdout.split()[-1] == "24.000000"


def test_domjudge_zip_is_complete_and_reproducible():
    options = "--tests", write_test_cases("A"), "--time-limit", "1.5"
    arguments = "export", "domjudge", "k-means.zip", *options
    assert run_lloyd(*arguments).returncode == 0
    with ZipFile("k-means.zip") as archive:
        archive.extractall("p")
    assert (
        load_metadata("p")["validation"] == "custom"
        and "time_limit" not in load_metadata("p")["limits"]
    )
    assert Path("p/domjudge-problem.ini").read_text() == "timelimit = 1.5\n"
    assert f"<pre>{CASES['SAMPLE'].input}<" in Path("p/problem_statement/problem.html").read_text()
    (validator,) = Path("p").glob("output_validator*/*/*")
    files = "p/data/secret/A.in", "p/data/secret/A.ans", "."
    assert run_command(sys.executable, validator, *files, stdin=CASES["A"].answer).returncode == 42

    before = Path("k-means.zip").read_bytes()
    assert run_lloyd(*arguments).returncode == 0
    assert "exists and differs" in run_expecting_error(*arguments, "--author", "The jury")
    assert Path("k-means.zip").read_bytes() == before


def test_groups_of_tests_are_preserved():
    names = {"sample/1": "B", "secret/1": "A", "secret/ties/1": "TIE", "secret/sample-like": "LATE"}
    for name, case in names.items():
        write_file(f"data/{name}.in", CASES[case].input)
    run_lloyd("export", "icpc", "p", "--tests", "data")
    inputs = {str(path): path.read_text() for path in Path("p").rglob("*.in")}
    assert inputs == {f"p/data/{name}.in": CASES[case].input for name, case in names.items()}
    write_file("data/1.in", CASES["FAR"].input)
    assert "two tests would be" in run_expecting_error("export", "icpc", "q", "--tests", "data")


@pytest.mark.slow
def test_options_apply_to_metadata_statement_and_validator():
    options = "--author", 'A: "Ω"', "--license", "cc0", "--abs-tol", "0.025", "--time-limit", "3"
    process = run_lloyd("export", "icpc-legacy", "p", *options, "--seed", "9", "--all-models")
    assert process.returncode == 0
    fields = load_metadata("p")
    assert (fields["author"], fields["license"]) == ('A: "Ω"', "cc0")
    assert fields["validation"] == "custom"
    statement = Path("p/problem_statement/problem.en.tex").read_text()
    assert r"\max(2.5 \cdot 10^{-2},\ 10^{-12}" in statement and "3 s of" in statement
    assert len(list(Path("p/submissions/accepted").iterdir())) == 4
    assert Path("p/data/secret/04-ties.in").read_text() != (TESTDATA / "04-ties.in").read_text()
    files = write_file("in", CASES["A"].input), write_file("ans", CASES["A"].answer), "."
    check = sys.executable, "p/output_validators/exact/check.py"
    assert run_command(*check, *files, stdin="1 1 0 9 0 4.025").returncode == 42


def test_custom_tests_determine_the_wrong_submissions_and_must_be_fair():
    process = run_lloyd("export", "icpc", "p", "--tests", write_test_cases("A", "TIE"))
    missed = len(CATALOGUE) - len(list(Path("p/submissions").glob("[wr]*/*")))
    assert process.returncode == 0 and f"these tests miss {missed} of" in process.stderr
    wrong = {path.stem for path in Path("p/submissions/wrong_answer").iterdir()}
    assert "tie_to_higher_centre" in wrong and "empty_reset_to_origin" not in wrong
    assert "float trap" in run_expecting_error(
        "export", "icpc", "q", "--tests", write_test_cases("TRAP"), status=1
    )
    assert not Path("q").exists()


@pytest.mark.slow
def test_renamed_sample_is_not_added_twice():
    write_file("mine/1.in", CASES["SAMPLE"].input)
    write_file("mine/2.in", CASES["A"].input)
    run_lloyd("export", "icpc", "p", "--tests", "mine")
    inputs = sorted(map(str, Path().glob("p/data/*/*.in")))
    assert inputs == ["p/data/sample/1.in", "p/data/secret/2.in"]


@pytest.mark.slow
def test_narrow_tolerance_exports_an_exact_solution():
    assert "correct programs may fail" in run_lloyd("export", "icpc", "p", "--rel-tol", "0").stderr
    (program,) = Path("p/submissions/accepted").iterdir()
    for test in TESTDATA.glob("*.in"):
        process = run_command(sys.executable, "-IS", program, stdin=test.read_text())
        assert process.stdout == test.with_suffix(".ans").read_text()


@pytest.mark.slow
def test_exporting_again_keeps_the_uuid_and_the_setters_edits():
    arguments = "export", "icpc", "p", "--tests", write_test_cases("A")
    run_lloyd(*arguments)
    uuid = load_metadata("p")["uuid"]
    statement = write_file("p/statement/problem.en.tex", "mine")
    assert (
        "exists and differs" in run_expecting_error(*arguments) and statement.read_text() == "mine"
    )
    write_file("p/data/secret/old.in", "")
    warnings = run_lloyd("export", "icpc-legacy", *arguments[2:], "--force").stderr
    assert "old.in is not from this export" in warnings and "p/statement/" in warnings
    assert load_metadata("p")["uuid"] == uuid


@pytest.mark.parametrize(
    "arguments, expected_text",
    [
        ("icpc My-Problem", "a-z and 0-9"),
        ("icpc p --license cc0", "needs --author"),
        ("icpc p --abs-tol 1e-9", "needs a wider --abs-tol"),
        ("checker c.py --abs-tol 4e-7", "needs a wider --abs-tol"),
        ("checker check.cpp", "written in Python"),
        ("validator Check.java", "written in Python"),
        ("validator v.py --protocol cms", "testlib or kattis"),
        ("domjudge lloyd", "NAME.zip"),
        ("icpc p --protocol cms", "does not apply"),
        ("checker c.py --author me", "does not apply"),
    ],
)
def test_invalid_name_or_option_is_a_usage_error(arguments, expected_text):
    assert (
        expected_text in run_expecting_error("export", *arguments.split())
        and list(Path().iterdir()) == []
    )


@pytest.mark.parametrize("kind, name", [("checker", "check"), ("domjudge", "p.zip")])
def test_directory_at_the_output_path_is_reported(kind, name):
    Path(name).mkdir()
    tests = ("--tests", write_test_cases("A")) if kind == "domjudge" else ()
    assert f"{name}: is a directory" in run_expecting_error("export", kind, name, *tests)


def test_exported_checker_is_executable_and_uses_the_chosen_protocol():
    run_lloyd("export", "checker", "check", "--protocol", "cms")
    files = write_file("in", CASES["A"].input), write_file("ans", CASES["A"].answer), "ans"
    assert run_command("./check", *files).stdout == "1.0\n"


def test_exported_checker_defines_check_for_dmoj():
    run_lloyd("export", "checker", "check.py", "--abs-tol", "0.5")
    check = runpy.run_path("check.py", run_name="check")["check"]
    test = {"judge_input": CASES["A"].input.encode(), "point_value": 1}
    answer = CASES["A"].answer.encode()
    outputs = b"1 1 0 9 0 4.5", b"1 1 0 9 0 4.6", b"\xff"
    assert [check(output, answer, **test) for output in outputs] == [True, False, False]
    with pytest.raises(ValueError, match="the jury's answer fails"):
        check(answer, b"1 1 0 9 0 4.5", **test)
