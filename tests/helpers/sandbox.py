"""Building and running programs without the command line, whose start-up would dominate."""

import os

import pytest

from checker.check.testcases import TestCase
from checker.run.languages import LANGUAGE_BY_SUFFIX, LANGUAGES
from checker.run.model import Settings, Source
from checker.run.runner import run_test_case
from checker.run.sandbox.protocol import Access, Job
from reference import parse
from tests.helpers.cases import CASES
from tests.helpers.commands import require_tool

CASE = TestCase("A", parse(CASES["A"].input))
ACCEPTED = ("AC", "")
ANSWER = "1 1 0 9 0 4"
# A first line for each of the Python templates, which makes a program run in it.
TEMPLATE_IMPORTS = {"plain": "import sys", "common": "import fractions", "numpy": "import numpy"}
PRINT_ANSWER = f"\nprint('{ANSWER}')\n"


def get_language(name):
    return LANGUAGE_BY_SUFFIX.get(os.path.splitext(name)[1])


def make_source(files, language=None):
    """Return a Source from a Python text, or from a dict whose first file is the entry."""
    if not isinstance(files, dict):
        files = {"a.py": files}
    entry, *other_names = files
    language = language or get_language(entry)
    require_tool({"c": "gcc"}.get(language, language))
    units = tuple(name for name in other_names if get_language(name) == language)
    contents = {name: t.encode() if isinstance(t, str) else t for name, t in files.items()}
    return Source(language, entry, contents, units)


def judge_source(runner, files, language=None, cpu_seconds=None):
    """Return the verdict's name and the message on CASE."""
    result = run_test_case(runner.build(make_source(files, language)), CASE, runner, cpu_seconds)
    return result.verdict.name, result.message


def make_shell_job(script, artifact_suffix=None, cpu_seconds=5):
    """Return a job that runs `script` with sh. With `artifact_suffix` it is a build."""
    command, environment = ["/bin/sh", "-c", script], {"PATH": "/usr/bin:/bin"}
    return Job(command, {}, environment, Access(), cpu_seconds, 256, 1, b"", artifact_suffix)


def make_settings(cpu_seconds):
    return Settings(cpu_seconds=dict.fromkeys(LANGUAGES, cpu_seconds))


def mark_slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def run_source(runner, files, stdin=b""):
    """Return the RunResult of a Python program, after its dry run."""
    program = runner.build(make_source(files))
    return runner.sandbox.run(runner.get_toolchain("python").create_run_job(program, stdin, 20))
