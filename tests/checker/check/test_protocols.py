"""`lloyd check` and the exported checker pass the same tests."""

import os
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from checker.check import protocols
from checker.check.comparison import compare_output
from reference import parse, solve
from tests.helpers.cases import CASES, OUTPUTS
from tests.helpers.commands import LLOYD, TESTDATA, require_tool, run_command, run_lloyd, write_file

TESTLIB_RESULTS = {"AC": (0, "ok "), "WA": (1, "wrong answer "), "PE": (2, "wrong output format ")}
RIGHT, WRONG, MALFORMED = "1 1 0 9 0 4", "1 1 0 9 0 77", "1 1 0 9 0 <&77>"
EXPORTED = [pytest.param(name, marks=pytest.mark.slow) for name in ("exported", "under PyPy")]


@pytest.fixture(scope="module", params=["lloyd check", *EXPORTED])
def check(request, tmp_path_factory):
    command = [LLOYD, "check"]
    if request.param != "lloyd check":
        python = require_tool("pypy3") if "PyPy" in request.param else sys.executable
        command = [python, "-I", "-S", tmp_path_factory.mktemp("export") / "check.py"]
        assert run_lloyd("export", "checker", command[-1]).returncode == 0
    return lambda *arguments, **options: run_command(*command, *arguments, **options)


@pytest.fixture(autouse=True)
def case_a_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_file("in", CASES["A"].input)
    write_file("ans", CASES["A"].answer)
    Path("feedback").mkdir()


@pytest.mark.parametrize("name", OUTPUTS)
def test_testlib_reports_the_expected_status_and_message(check, name):
    case, output, verdict, expected_text = OUTPUTS[name]
    process = check(
        write_file("in", CASES[case].input),
        write_file("out", output),
        write_file("ans", CASES[case].answer),
    )
    status, prefix = TESTLIB_RESULTS[verdict]
    assert (process.returncode, process.stdout, process.stderr[: len(prefix)]) == (
        status,
        "",
        prefix,
    )
    assert expected_text in process.stderr and process.stderr[:-1].isprintable()


def test_answer_of_the_largest_test_is_accepted(check):
    stem = TESTDATA / "08-hundred-iterations"
    assert check(f"{stem}.in", f"{stem}.ans").returncode == 0


def test_missing_output_is_a_presentation_error(check):
    assert check("in", "nothing", "ans").returncode == 2


@pytest.mark.parametrize(
    "file, content, expected_text",
    [
        ("ans", WRONG, "ans: the jury's answer fails: the inertia is wrong"),
        ("ans", RIGHT.encode("utf-16"), "not UTF-8"),
        ("in", CASES["A"].input.encode("utf-16"), "in: line 1: not UTF-8"),
        ("in", "4 2", "in: line 1: the input ends before t"),
    ],
)
def test_bad_jury_file_is_a_judge_error_in_every_protocol(check, file, content, expected_text):
    write_file(file, content)
    write_file("out", MALFORMED)
    for arguments in "in out ans", "--protocol cms in ans out", "--protocol kattis in ans feedback":
        process = check(*arguments.split(), stdin=MALFORMED)
        assert (process.returncode, process.stdout, process.stderr[:5]) == (3, "", "FAIL ")
        assert expected_text in process.stderr
    assert not Path("feedback/teammessage.txt").exists()


@pytest.mark.parametrize(
    "arguments",
    ["", "in", "in ans --what", "in ans none", "in ans --abs-tol -1", "in ans --rel-tol x"],
)
def test_bad_usage_is_a_judge_error(check, arguments):
    process = check(*arguments.split())
    assert (process.returncode, process.stderr[:5], process.stderr.count("\n")) == (3, "FAIL ", 1)


def test_checker_crash_is_a_judge_error(monkeypatch, capsys):
    monkeypatch.setattr(protocols, "solve", lambda _: 1 / 0)
    assert protocols.run_check(protocols.create_check_parser("check"), ["in", "ans"]) == 3
    assert capsys.readouterr().err.startswith("FAIL the checker crashed: ZeroDivisionError")


def test_result_file_receives_the_message_as_text_or_xml(check):
    assert check("in", write_file("out", MALFORMED), "ans", "result").returncode == 2
    assert Path("result").read_text().startswith("the inertia is not a number")
    assert check("in", "out", "ans", "result", "-appes").returncode == 2
    result = ElementTree.parse("result").getroot()
    assert result.get("outcome") == "presentation-error" and "'<&77>'" in result.text


FOREIGN_CONTENTS = {
    "input": CASES["B"].input.encode(),
    "output with a BOM": "\ufeff1\r\n-.5 0\r\n4\r\n".encode(),
    "prompt": b"Enter n, k and t: 1\n1 0\n9 0\n4\n",
    "one number": b"1\n",
    "blank line": b"\n",
    "binary": b"\xff\0",
    "perror message": b"input.txt: No such file or directory\n",
    "prefix of a message": b"the inertia is 4.0\n",
    "message and more lines": b"the answer is right\n1 1 0 9 0 4\n",
    "message and more expected_text": b"the answer is right, I hope\n",
    "other XML": b'<?xml version="1.0" encoding="utf-8"?><result>4</result>\n',
}


@pytest.mark.parametrize("name", FOREIGN_CONTENTS)
def test_result_does_not_overwrite_other_content(check, name):
    path = write_file("c.out", FOREIGN_CONTENTS[name])
    write_file("wrong", WRONG)
    for arguments in "in ans ans c.out", "in ans ans c.out -appes", "in ans wrong c.out":
        process = check(*arguments.split())
        assert process.returncode == 3 and "would overwrite" in process.stderr
        assert path.read_bytes() == FOREIGN_CONTENTS[name]


@pytest.mark.parametrize("options", [[], ["-appes"]])
def test_result_overwrites_empty_file_and_earlier_results(check, options):
    path = write_file("result", "")
    write_file("wrong", WRONG)
    write_file("malformed", MALFORMED)
    for files, status, expected_text in [
        ("ans ans", 0, "the answer is right"),
        ("wrong ans", 1, "the inertia is wrong"),
        ("malformed ans", 2, "the inertia is not a number"),
        ("missing ans", 2, "there is no output"),
        ("ans wrong", 3, "the jury's answer fails"),
        ("ans ans", 0, "the answer is right"),
    ]:
        assert check("in", *files.split(), path, *options).returncode == status
        assert expected_text in path.read_text()


@pytest.mark.parametrize("name", [name for name in OUTPUTS if OUTPUTS[name][2] != "AC"])
def test_every_rejection_message_is_recognized_as_a_result(name):
    case_name, output, _, _ = OUTPUTS[name]
    answer = solve(parse(CASES[case_name].input))
    message = compare_output(write_file("out", output).read_bytes(), answer).message
    assert protocols.can_overwrite(write_file("result", f"{message}\n"), "another result")


def test_result_with_a_diagnosis_is_overwritten():
    write_file("out", "2 1 0 9 0 4")
    assert run_lloyd("check", "in", "out", "ans", "result", "--diagnose").returncode == 1
    assert "Diagnosis: " in Path("result").read_text()
    assert run_lloyd("check", "in", "ans", "ans", "result").returncode == 0


def test_result_about_a_bad_input_is_overwritten_only_if_identical_or_xml(check):
    for _ in range(2):
        assert check("missing", "ans", "ans", "result").stderr.startswith("FAIL missing: No such")
    assert "would overwrite" in check("in", "ans", "ans", "result").stderr
    assert check("missing", "ans", "ans", "result.xml", "-appes").returncode == 3
    assert check("in", "ans", "ans", "result.xml", "-appes").returncode == 0


@pytest.mark.parametrize(
    "output, result",
    [("out", "out"), ("out", "link"), ("out", "in"), ("out", "ans"), ("missing", "./missing")],
)
def test_result_equal_to_another_argument_is_refused(check, output, result):
    os.link(write_file("out", ""), "link")
    process = check("in", output, "ans", result)
    assert process.returncode == 3 and "must not be the same file" in process.stderr
    assert Path("out").read_text() == "" and not Path("missing").exists()


def test_result_may_be_a_stream(check):
    assert check("in", "ans", "ans", "/dev/stdout").stdout == "the answer is right\n"


def test_polygon_options_are_accepted_in_any_position(check):
    assert check("--testset", "tests", "in", "ans", "--group", "", "ans").returncode == 0
    assert check("in", write_file("out", WRONG), "ans", "result", "--group", "1").returncode == 1
    assert Path("result").read_text().startswith("the inertia is wrong")


def test_kattis_ignores_only_unknown_flags(check):
    flags = "--float_tolerance", "1e9", "-x", "plain", "--mode=lax"
    arguments = "--protocol", "kattis", "in", "ans", "feedback/", *flags
    assert check(*arguments, stdin=WRONG).returncode == 43
    assert check(*arguments, "--abs-tol", "100", stdin=WRONG).returncode == 42


def test_kattis_team_message_omits_the_values(check):
    arguments = ["--protocol", "kattis", "in", "ans", "feedback/"]
    assert check(*arguments, stdin=RIGHT).returncode == 42
    for output in WRONG, MALFORMED:
        assert check(*arguments, stdin=output).returncode == 43
        assert "77" in Path("feedback/judgemessage.txt").read_text()
        team_message = Path("feedback/teammessage.txt").read_text()
        assert team_message.startswith("the inertia") and not any(map(str.isdigit, team_message))


def test_cms_prints_the_score_and_separate_messages(check):
    for output, score, word in (RIGHT, 1, "success"), (WRONG, 0, "wrong"), ("Σ", 0, "wrong"):
        process = check("--protocol", "cms", "in", "ans", write_file("out", output))
        assert (process.returncode, process.stdout) == (0, f"{score}.0\n")
        contestant_line, *jury_lines = process.stderr.splitlines()
        assert contestant_line == f"translate:{word}" and process.stderr.isascii()
        assert [line[:19] for line in jury_lines] == ([] if score else ["ADMIN_MESSAGE: the "])


def test_tolerance_options_apply_only_to_the_output(check):
    write_file("in", CASES["BIG"].input)
    write_file("ans", CASES["BIG"].answer)
    write_file("out", "1 3333.333333 3333 533320000.6667")
    assert check("in", "out", "--rel-tol", "0", "ans").returncode == 1
    write_file("out", "1 3333.335 3333 533320400")
    assert check("in", "out", "ans", "--rel-tol", "1e-6").returncode == 0
    # The jury's answer is checked at the default tolerance, whatever the options are.
    assert check("in", "ans", "ans", "--abs-tol", "0").returncode == 1
    assert check("in", "out", "out", "--abs-tol", "1000").returncode == 3
    assert check("in", write_file("out", "2 0 0 0"), "--abs-tol", "1e9").returncode == 1


def test_no_limits_option_accepts_a_large_coordinate(check):
    write_file("in", "1 1 1  50000 0  0 0")
    write_file("out", "1 50000 0 0")
    assert [check("in", "out", *flags).returncode for flags in ([], ["--no-limits"])] == [3, 0]


def test_unwritable_stream_does_not_reject_the_output():
    write_file("in", CASES["A"].input)
    write_file("out", CASES["A"].answer)
    assert run_command("sh", "-c", '"$0" check in out >&-', LLOYD).returncode == 0
    assert run_command("sh", "-c", '"$0" check in out 2>/dev/full', LLOYD).returncode not in (1, 2)
