"""Calling the kit as its users do."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import reference
from tests.helpers.cases import CASES

ROOT = Path(__file__).parents[2]
TESTDATA = ROOT / "testdata"
SOLUTIONS = Path(reference.__file__).with_name("solutions")
MODEL = (SOLUTIONS / "model.py").read_text()
LLOYD = str(Path(sys.executable).with_name("lloyd"))
TOOLS = {"go": "go", "cpp": "g++", "java": "javac"}


def run_command(*command, stdin=b"", env=None, **options):
    stdin = stdin.encode() if isinstance(stdin, str) else stdin
    env = os.environ | (env or {})
    process = subprocess.run(
        list(map(str, command)), input=stdin, capture_output=True, env=env, timeout=3600, **options
    )
    process.stdout, process.stderr = process.stdout.decode(), process.stderr.decode()
    return process


def run_lloyd(*arguments, **options):
    process = run_command(LLOYD, *arguments, **options)
    assert "Traceback" not in process.stderr
    return process


def run_expecting_error(*arguments, status=2, **options):
    """Return the single line of stderr with which the command exits with `status`."""
    process = run_lloyd(*arguments, **options)
    assert (process.returncode, process.stdout, len(process.stderr.splitlines())) == (
        status,
        "",
        1,
    ), process
    return process.stderr


def write_file(path, content):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def write_test_cases(*names):
    """Write the named cases as a directory of tests, and return its path."""
    for name in names:
        write_file(f"cases/{name}.in", CASES[name].input)
    return "cases"


def grade(*arguments, **options):
    """Run `lloyd grade --json`, and return the results by submission."""
    process = run_lloyd("grade", "--json", *arguments, **options)
    assert process.stdout, process.stderr
    return {r["submission"]: r for r in map(json.loads, process.stdout.splitlines())}


def grade_one(source, *arguments, name="a.py", **options):
    """Grade `source` on case A alone, and return its result."""
    write_file(name, source)
    (result,) = grade("--tests", write_test_cases("A"), *arguments, "--", name, **options).values()
    return result


def replace_checked(source, old, new):
    assert old in source
    return source.replace(old, new)


def require_tool(tool):
    """A missing tool skips a test on a user's machine, and fails it in CI."""
    path = shutil.which(TOOLS.get(tool, tool)) or tool == "python"
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{tool} is not installed")
    return path


def find_processes(directory):
    """Return the pids whose working directory or command line contains `directory`."""
    pids = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            description = os.readlink(process / "cwd") + (process / "cmdline").read_text("latin-1")
        except OSError:
            continue
        pids += [int(process.name)] * (str(directory) in description)
    return pids


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
