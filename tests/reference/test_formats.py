import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference import InputError, parse
from tests.helpers.cases import CASES, NONCANONICAL_INPUTS, SAMPLE
from tests.helpers.commands import run_expecting_error, run_lloyd, write_file

EXPECTED_ERRORS = {
    "": "line 1: the input ends before n",
    "0 1 1": "line 1: n must be from 1 to 1000, not 0",
    "1001 1 1": "n must be from 1 to 1000, not 1001",
    "1 11 1": "k must be from 1 to 10, not 11",
    "1 1 101": "t must be from 1 to 100, not 101",
    "1 1 1\n0 -10001\n0 0": "line 2: y of point 1 of 1 must be from -10000 to 10000, not -10001",
    "1 1 1\n0 0\n1.5 0": "line 3: x of centre 1 of 1 must be an integer",
    "1 1 1\n0 1_0\n0 0": "line 2: y of point 1 of 1 must be an integer",
    "1 1 1\n0 ٤\n0 0": "not '\\u0664'",
    "1 1 1\n0 1-\n0 0": "not '1-'",
    "2 1 1\n0 0\n0 0\n": "line 3: the input ends before x of centre 1 of 1",
    "1 1 1\n0 0\n0 0\n\n7": "line 5: '7' follows the last centre",
    "1 1 1\n0 0\n0 " + "9" * 5000: "line 3: y of centre 1 of 1 must be an integer",
}


def test_solve_reads_file_or_stdin():
    assert run_lloyd("solve", write_file("a.in", SAMPLE.input)).stdout == SAMPLE.answer
    assert run_lloyd("solve", stdin=SAMPLE.input).stdout == SAMPLE.answer


def test_solve_exact_prints_fractions():
    assert run_lloyd("solve", "--exact", stdin=CASES["B"].input).stdout == "1\n0 0\n20/3 0\n152/9\n"


def test_no_limits_option_enforces_hard_limits():
    text = "2 1 101  1000000000 0  -1000000000 1  0 0"
    assert "not 101 (solve and check take --no-limits)" in run_expecting_error("solve", stdin=text)
    answer = "1\n0.000000 0.500000\n2000000000000000000.500000\n"
    assert run_lloyd("solve", "--no-limits", stdin=text).stdout == answer
    assert "n must be from 1 to 1000000," in run_expecting_error(
        "solve", "--no-limits", stdin="1000001 1 1"
    )


@pytest.mark.parametrize("name", NONCANONICAL_INPUTS)
def test_noncanonical_layout_is_solved_but_fails_validation(name):
    path = write_file("a.in", NONCANONICAL_INPUTS[name])
    assert run_lloyd("solve", path).stdout == SAMPLE.answer
    assert "a.in: line " in run_expecting_error("validate", path, status=1)


def test_validate_reports_every_file():
    process = run_lloyd(
        "validate", write_file("bad.in", "1 1 1\n-0 0\n0 0\n"), write_file("a.in", SAMPLE.input)
    )
    assert (process.returncode, process.stdout) == (1, "a.in: valid\n")
    assert "bad.in: line 2: the layout needs '0 0\\n', not '-0 0\\n'" in process.stderr


@pytest.mark.parametrize("text", EXPECTED_ERRORS, ids=lambda text: text[:20])
def test_parse_error_names_line_and_cause(text):
    with pytest.raises(InputError) as error:
        parse(text)
    assert EXPECTED_ERRORS[text] in str(error.value)


@pytest.mark.parametrize("command", ["solve", "trace", "audit"])
def test_unreadable_file_is_reported(command):
    write_file("wide.in", SAMPLE.input.encode("utf-16"))
    assert "wide.in: line 1: not UTF-8" in run_expecting_error(command, "wide.in")
    assert "no\\x1b.in: No such file" in run_expecting_error(command, "no\x1b.in")
    assert "larger than the limit of 32 MB" in run_expecting_error(command, "/dev/zero")


@given(st.text("0123 \n-+._e\x1c٤", max_size=30))
def test_parse_returns_instance_or_one_line_error(tail):
    try:
        instance = parse(f"1 1 1 {tail}")
    except InputError as error:
        assert str(error).startswith("line ") and str(error).isprintable()
    else:
        assert [*instance.points[0], *instance.starts[0]] == list(map(int, tail.split()))
