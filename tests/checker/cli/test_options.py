"""The options that several commands share."""

from pathlib import Path

import pytest

from checker.cli.options import parse_seed
from reference.formats import format_instance
from reference.generator import generate_tests
from tests.helpers.commands import MODEL, grade, run_expecting_error, run_lloyd, write_file

TEXT_SEED = "spring round Ω"


@pytest.mark.parametrize("text", ["7", "007", "+7", " 7", "7\n", "0_7"])
def test_parse_seed_normalizes_an_integer(text):
    assert parse_seed(text) == "7"


@pytest.mark.parametrize("text", ["-5", "7.0", "0x7", " Seven ", TEXT_SEED])
def test_parse_seed_keeps_other_text(text):
    assert parse_seed(text) == text


@pytest.mark.parametrize("argument, seed", [("007", 7), ("+1", 1), (TEXT_SEED, TEXT_SEED)])
def test_generate_writes_the_tests_of_the_seed(argument, seed):
    assert run_lloyd("generate", "out", "--seed", argument).stdout.endswith(f"seed {seed}\n")
    for name, instance in generate_tests(seed).items():
        assert Path(f"out/{name}.in").read_text() == format_instance(instance)


@pytest.mark.slow
def test_export_accepts_a_text_seed():
    assert run_lloyd("export", "icpc", "p", "--seed", TEXT_SEED).returncode == 0
    expected = format_instance(generate_tests(TEXT_SEED)["04-ties"])
    assert Path("p/data/secret/04-ties.in").read_text() == expected


def test_grade_accepts_a_text_seed():
    assert grade(write_file("a.py", MODEL), "--seed", TEXT_SEED)["a.py"]["verdict"] == "AC"


def test_hack_accepts_a_text_seed():
    process = run_lloyd("hack", write_file("a.py", "print(0)"), "--seed", TEXT_SEED)
    assert (process.returncode, process.stdout) == (1, "1 1 1\n0 0\n0 0\n")


@pytest.mark.parametrize("seed", ["", "a\udcff"], ids=["empty", "not UTF-8"])
@pytest.mark.parametrize("command", ["generate out", "hack a.py", "export icpc p", "grade a.py"])
def test_empty_or_undecodable_seed_is_a_usage_error(command, seed):
    assert "non-empty UTF-8 text" in run_expecting_error(*command.split(), f"--seed={seed}")
