"""`lloyd validate` and the exported validators pass the same tests."""

import os
import sys

import pytest

from checker.check import validator
from reference.problem import TOLERANCE
from tests.helpers.cases import CASES, NONCANONICAL_INPUTS
from tests.helpers.commands import LLOYD, TESTDATA, require_tool, run_command, run_lloyd

UNDER_PYPY = pytest.param("kattis", marks=pytest.mark.slow)


@pytest.fixture(scope="module", params=["lloyd validate", "testlib", UNDER_PYPY])
def get_error(request, tmp_path_factory):
    """A function that validates an input and returns stderr, which is empty if it is valid."""
    if request.param == "lloyd validate":
        command, statuses = [LLOYD, "validate", "-"], (0, 1)
    else:
        program = tmp_path_factory.mktemp("export") / "validate.py"
        run_lloyd("export", "validator", program, "--protocol", request.param)
        python = require_tool("pypy3") if request.param == "kattis" else sys.executable
        command = [python, "-I", "-S", program, "--testset", "tests", "--group", "", "a_flag"]
        statuses = (42, 43) if request.param == "kattis" else (0, 3)

    def run_validator(text, *options):
        process = run_command(*command, *options, stdin=text)
        valid, invalid = statuses
        assert process.returncode == (invalid if process.stderr else valid)
        assert process.stderr.count("\n") <= 1
        return process.stderr

    return run_validator


def test_fair_test_is_valid(get_error):
    assert not get_error((TESTDATA / "04-ties.in").read_text())


def test_nonstandard_layout_or_bad_input_is_invalid(get_error):
    for text in *NONCANONICAL_INPUTS.values(), "", b"\xff\0", "1 1 1\n10001 0\n0 0\n":
        assert get_error(text)


def test_float_trap_is_invalid_unless_allowed(get_error):
    assert "float trap: in round 2, point 1" in get_error(CASES["TRAP"].input)
    assert "hypot" in get_error(CASES["HYPOT"].input)
    assert not get_error(CASES["TRAP"].input, "--allow-traps")
    assert get_error("1 1 1\n10001 0\n0 0\n", "--allow-traps")


def test_tolerance_below_six_decimals_makes_a_test_unfair(get_error):
    assert not get_error(CASES["B"].input)
    assert "float trap" in get_error(CASES["B"].input, "--abs-tol", "1e-9")


def test_exported_validator_keeps_allow_traps():
    run_lloyd("export", "validator", "validate", "--allow-traps")
    assert run_command("./validate", stdin=CASES["TRAP"].input).returncode == 0


def test_only_testlib_accepts_crlf_on_windows(monkeypatch):
    monkeypatch.setattr(os, "linesep", "\r\n")
    monkeypatch.setattr(validator, "read_bytes", lambda *_: b"1 1 1\r\n0 0\r\n0 0\r\n")
    assert validator.run_validator("testlib", TOLERANCE, []) == 0
    assert validator.run_validator("kattis", TOLERANCE, []) == 43
