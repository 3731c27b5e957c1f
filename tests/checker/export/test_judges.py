"""The exports under the real tools. Run `.ci/judges` once, then `pytest -m judges`."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from reference.mistakes import CATALOGUE
from tests.corpus.catalogue import WRONG_PYTHON
from tests.helpers.cases import CASES
from tests.helpers.commands import (
    LLOYD,
    MODEL,
    ROOT,
    SOLUTIONS,
    TESTDATA,
    replace_checked,
    require_tool,
    run_command,
    run_lloyd,
    write_file,
)
from tests.helpers.peers import BT, DMOJ, OJ, VERIFYPROBLEM, create_private_environment

pytestmark = pytest.mark.judges
EXPORTS = {"default": ([], 2), "all models": (["--all-models", "--memory-limit", "1024"], 4)}


@pytest.fixture
def env():
    for tool in VERIFYPROBLEM, BT, OJ, "pypy3", "cpp", "gccgo", "java":
        require_tool(tool)
    return create_private_environment("private")


@pytest.mark.parametrize("name", EXPORTS)
def test_verifyproblem_accepts_the_legacy_package(env, name):
    options, model_count = EXPORTS[name]
    run_lloyd(
        "export", "icpc-legacy", "lloyd", "--author", "The jury", "--license", "cc0", *options
    )
    if options:  # the default configuration requires Java 21
        javac = "javac -encoding UTF-8 -sourcepath {path} -d {path} {files}"
        write_file("private/problemtools/languages.yaml", f"java:\n  compile: '{javac}'\n")
    parts = "config", "data", "validators", "submissions"
    process = run_command(VERIFYPROBLEM, "lloyd", "-p", *parts, env=env)
    assert process.returncode == 0 and "0 errors, 0 warnings" in process.stdout, process.stdout
    assert process.stdout.count(" OK: AC") == model_count
    assert len(re.findall(" OK: (?:WA|RTE)", process.stdout)) == len(CATALOGUE)


@pytest.mark.parametrize("name", EXPORTS)
def test_bapctools_accepts_the_package(env, name):
    options, model_count = EXPORTS[name]
    run_lloyd("export", "icpc", "lloyd", "--author", "The jury", "--license", "cc0", *options)
    for command in "validate", "run":
        process = run_command(BT, command, "--no-bar", cwd="lloyd", env=env)
        assert process.returncode == 0, process.stderr
    assert len(re.findall(r"^accepted/\S+ +AC", process.stderr, re.MULTILINE)) == model_count
    assert len(re.findall(r"\.py: +(?:WA|RTE)", process.stderr)) == len(CATALOGUE)


def test_bapctools_accepts_a_fractional_time_limit_and_nested_groups(env):
    for name, case in {"sample/1": "A", "secret/1": "B", "secret/ties/1": "TIE"}.items():
        write_file(f"data/{name}.in", CASES[case].input)
    options = "--author", "The jury", "--license", "cc0", "--time-limit", "1.5", "--tests", "data"
    run_lloyd("export", "icpc", "lloyd", *options)
    process = run_command(BT, "validate", "--no-bar", cwd="lloyd", env=env)
    assert process.returncode == 0, process.stderr


def test_oj_judges_with_the_exported_checker(env):
    run_lloyd("export", "checker", "check.py")
    write_file("wrong.py", WRONG_PYTHON["tie-stays-put"])
    tests = "-d", TESTDATA, *TESTDATA.glob("*.in")
    command = OJ, "test", *tests, "--judge-command", "pypy3 check.py"
    process = run_command(*command, "-c", f"{sys.executable} {SOLUTIONS / 'model.py'}", env=env)
    assert process.returncode == 0 and "test success: 8 cases" in process.stdout
    process = run_command(*command, "-c", f"{sys.executable} wrong.py", env=env)
    assert process.returncode == 1 and "7 AC / 8 cases" in process.stdout


@pytest.mark.parametrize("bridged", [False, True])
def test_dmoj_judges_with_the_documented_setup(bridged):
    manual = (ROOT / "docs/judges.md").read_text().split("## DMOJ")[1].split("\n## ")[0]
    shutil.copytree(TESTDATA, "testdata")
    path = {"PATH": f"{Path(LLOYD).parent}:{os.environ['PATH']}"}
    commands = re.findall(r"^\$ (.*)", manual, re.MULTILINE)
    assert run_command("sh", "-ec", "\n".join(commands), env=path).returncode == 0
    if bridged:
        init = Path("problems/lloyd/init.yml")
        checker = re.search(r"`(checker: \{.*)`", manual)[1]
        init.write_text(replace_checked(init.read_text(), "checker: check.py", checker))
    settings = f"problem_storage_globs: [{Path.cwd()}/problems/*]\n"
    write_file(
        "judge.yml", settings + f"runtime: {{python3: {require_tool('/usr/bin/python3')}}}\n"
    )

    def get_verdicts(source):
        options = "-c", "judge.yml", "--history", "history", "--no-ansi", "-e", "PY3"
        submit = "submit", "lloyd", "PY3", write_file("a.py", source), "-tl", "6"
        process = run_command(require_tool(DMOJ), *options, "--", *submit)
        return (
            re.findall(r"Test case +\d+ (\w+)", process.stdout) or process.stdout + process.stderr
        )

    # Nine decimals differ from the answer files, so only our checker can accept them.
    assert get_verdicts(replace_checked(MODEL, ".6f", ".9f")) == ["AC"] * 8
    assert get_verdicts(replace_checked(MODEL, "print(iterations)", "print(2)"))[:2] == ["AC", "WA"]
