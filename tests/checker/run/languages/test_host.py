"""Finding the tools, and reporting those that are missing or broken."""

import os
from pathlib import Path

import pytest

from checker.run.model import Settings
from checker.run.runner import Runner
from checker.run.sandbox.protocol import SandboxError
from tests.corpus.catalogue import MODELS
from tests.helpers.commands import MODEL, grade_one, require_tool, write_file
from tests.helpers.sandbox import ACCEPTED, judge_source, mark_slow


def install_fake_tool(tool, script, monkeypatch):
    write_file(f"tools/bin/{tool}", f"#!/bin/sh\n{script}\n").chmod(0o755)
    monkeypatch.setenv("PATH", f"{os.path.abspath('tools/bin')}:{os.environ['PATH']}")


@pytest.mark.parametrize("language", ["cpp", mark_slow("go"), mark_slow("java")])
def test_tool_may_be_a_wrapper_script(sandbox, monkeypatch, language):
    """As a version manager's shim does, it reads a file that no build may read."""
    real_tool = require_tool(language)
    config_file = write_file("home/config", real_tool).absolute()
    install_fake_tool(Path(real_tool).name, f'exec "$(cat {config_file})" "$@"', monkeypatch)
    suffix, source = MODELS[language]
    assert judge_source(Runner(sandbox, Settings()), {f"a.{suffix}": source}) == ACCEPTED


def test_missing_toolchain_is_judge_error():
    result = grade_one(MODELS["go"][1], name="a.go", env={"PATH": "/nowhere"})
    assert result["verdict"] == "JE" and "apt install golang-go" in result["message"]


@pytest.mark.parametrize("language, tool", [("go", "go"), ("c", "gcc"), ("java", "javac")])
@pytest.mark.parametrize("status", [0, 1])
def test_broken_toolchain_has_no_fingerprint(sandbox, monkeypatch, language, tool, status):
    install_fake_tool(tool, f"exit {status}", monkeypatch)
    with pytest.raises(SandboxError):
        Runner(sandbox, Settings()).get_fingerprint(language)


def test_compiler_without_output_fails_the_self_test(sandbox, monkeypatch):
    install_fake_tool("g++", 'test "$1" = -v && echo version 1', monkeypatch)
    runner = Runner(sandbox, Settings())
    with pytest.raises(SandboxError, match="self-test failed to build"):
        judge_source(runner, {"a.cpp": "int main() {}"})


def test_fingerprint_changes_with_the_compiler_behind_a_wrapper(sandbox, monkeypatch):
    install_fake_tool("gcc", "cat version", monkeypatch)
    fingerprints = []
    for version in 1, 1, 2:
        write_file("version", f"gcc version {version}")
        fingerprints.append(Runner(sandbox, Settings()).get_fingerprint("c"))
    assert fingerprints[0] == fingerprints[1] != fingerprints[2]


def test_non_python_interpreter_is_rejected(sandbox):
    with pytest.raises(SandboxError, match=r"^true is not a Python interpreter$"):
        Runner(sandbox, Settings(python="true")).get_fingerprint("python")


def test_pypy_runs_programs_and_reports_errors(sandbox):
    runner = Runner(sandbox, Settings(python=require_tool("pypy3")))
    assert judge_source(runner, MODEL) == ACCEPTED
    assert "a.py, line 2: ZeroDivisionError" in judge_source(runner, "\n1 / 0")[1]
