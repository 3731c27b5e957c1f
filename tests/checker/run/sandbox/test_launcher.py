"""A forked run inherits nothing of another run, and a template's failure is not the program's."""

import os
import signal
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from checker.run.model import Settings
from checker.run.runner import Runner
from checker.run.sandbox.client import Sandbox
from checker.run.sandbox.protocol import PROC_SELF_MAPS, SandboxError
from tests.helpers.commands import LLOYD, find_processes, wait_until, write_file
from tests.helpers.sandbox import (
    ACCEPTED,
    PRINT_ANSWER,
    TEMPLATE_IMPORTS,
    judge_source,
    run_source,
)

# It prints each "location:name" for which it finds MARKER_name_. Its own pattern is not a match.
SEARCH = r"""
import ctypes, gc, os, re, sys
def search(location, data):
    for name in set(re.findall(rb"MARKER_([a-z]+)_", data)): print(f"{location}:{name.decode()}")
for fd in range(1024):
    try: search("descriptors", os.pread(fd, 1 << 20, 0))
    except OSError: pass
gc.unfreeze()
referents = gc.get_referents(*gc.get_objects())
for value in referents + gc.get_referents(*(r for r in referents if not gc.is_tracked(r))):
    if isinstance(value, (str, bytes)): search("objects", ascii(value).encode())
for line in open("/proc/self/maps").read().splitlines():
    addresses, permissions = line.split()[:2]
    start, end = (int(address, 16) for address in addresses.split("-"))
    if permissions.startswith("rw"):
        search("memory", (ctypes.c_char * (end - start)).from_address(start))
"""
OTHER_SUBMISSION = """
import sys
kept = "MARKER_source_", sys.stdin.read()
open("MARKER_file_", "w").write("MARKER_content_")
print("MARKER_" + "output_", kept)
sys.exit("MARKER_" + "error_")"""


@pytest.mark.parametrize("first_line", TEMPLATE_IMPORTS.values())
@pytest.mark.parametrize("python", [None, sys.executable])
def test_program_finds_no_marker_of_another_run(first_line, python):
    hidden_path = write_file("MARKER_hidden_/1.ans", "MARKER_answer_").parent
    with Sandbox(1) as sandbox:  # with one slot, all runs share a supervisor and its templates
        runner = Runner(sandbox, Settings(python=python), [str(hidden_path)])
        toolchain = runner.get_toolchain("python")
        readable = (*toolchain.access.readable, PROC_SELF_MAPS)
        toolchain.access = toolchain.access._replace(readable=readable)
        toolchain.environment["CONTROL"] = "MARKER_template_"
        # `re` would move the search from the plain template, were it not for a file of this name.
        extra_files = {"abc.py": ""} if first_line == "import sys" else {}
        prologue = f"{first_line}\nimport os; print(os.getppid())"
        other_files = {"MARKER_name_.py": prologue + OTHER_SUBMISSION, **extra_files}
        other_run = run_source(runner, other_files, b"MARKER_input_")
        assert b"MARKER_input_" in other_run.stdout and b"MARKER_error_" in other_run.stderr
        run = run_source(runner, {"a.py": prologue + SEARCH, **extra_files}, b"MARKER_own_")
    template_pid, *findings = run.stdout.decode().split()
    assert run.status == 0 and template_pid == other_run.stdout.decode().split()[0]
    # The two controls show that each search can succeed.
    assert set(findings) - {"memory:own"} == {
        "descriptors:own",
        "objects:template",
        "memory:template",
    }


@pytest.mark.parametrize("first_line", TEMPLATE_IMPORTS.values())
def test_forked_run_has_only_the_standard_descriptors_and_its_own_session(runner, first_line):
    source = f"""{first_line}
import os
assert os.getpgrp() == os.getpid()
for fd in range(3, 1024):
    try: os.fstat(fd); exit(fd)
    except OSError: pass"""
    assert judge_source(runner, source + PRINT_ANSWER) == ACCEPTED


def test_state_does_not_survive_a_run():
    source = "import numpy, builtins\nprint(hasattr(numpy, 'x'), hasattr(builtins, 'x'))\n"
    with Sandbox(1) as sandbox:
        run = run_source(Runner(sandbox, Settings()), source + "numpy.x = builtins.x = 1")
    assert run.stdout == b"False False\n"


def create_python_with_startup_code(code):
    """Return an interpreter that runs `code` at its start, unless it runs in isolated mode."""
    venv.create("env", symlinks=True)
    packages = next(Path("env").absolute().glob("lib/*/site-packages"))
    write_file(packages / "startup.pth", f"import os, sys; sys.flags.isolated or exec({code!r})")
    return os.path.abspath("env/bin/python")


def test_template_cannot_read_a_test(sandbox):
    path = write_file("1.in", "secret").absolute()
    code = f"try: open('{path}')\nexcept OSError as error: sys.result = error.strerror"
    runner = Runner(sandbox, Settings(python=create_python_with_startup_code(code)))
    assert run_source(runner, "import sys; print(sys.result)").stdout == b"Permission denied\n"


def test_random_generators_that_a_template_has_seeded_are_reseeded():
    python = create_python_with_startup_code("import random; random.seed(1)")
    sources = {
        python: "import random; print(random.random())",
        None: "import random, numpy; print(random.random(), numpy.random.random())",
    }
    with Sandbox(1) as sandbox:
        for python, source in sources.items():
            runner = Runner(sandbox, Settings(python=python))
            first, second = (run_source(runner, source).stdout.split() for _ in range(2))
            assert first and set(first).isdisjoint(second)


def test_template_that_does_not_start_is_sandbox_error(sandbox):
    python = create_python_with_startup_code("sys.modules['ctypes'] = None")
    with pytest.raises(SandboxError, match=r"^cannot start .*python: ModuleNotFoundError.*ctypes"):
        judge_source(Runner(sandbox, Settings(python=python)), PRINT_ANSWER)


def test_failed_set_up_is_sandbox_error(sandbox):
    python = create_python_with_startup_code("os.register_at_fork(after_in_child=os.setsid)")
    with pytest.raises(SandboxError, match=r"^cannot start .*python: Operation not permitted"):
        judge_source(Runner(sandbox, Settings(python=python)), PRINT_ANSWER)


@pytest.mark.parametrize("confined", [True, False])
def test_dead_idle_template_is_replaced(confined):
    with Sandbox(1, confined) as sandbox:
        runner = Runner(sandbox, Settings(confined=confined))
        for _ in range(4):
            os.kill(
                int(run_source(runner, "import os; print(os.getppid())").stdout), signal.SIGKILL
            )
        assert judge_source(runner, PRINT_ANSWER) == ACCEPTED
    assert not os.path.exists(sandbox.root)


def test_run_is_retried_if_its_template_dies():
    source = """import os, sys
if sys.stdin.read() == "wait":
    open(f"template-{os.getppid()}", "w")
    while not os.path.exists("resume"): pass
print("ok")"""
    with ThreadPoolExecutor(1) as pool, Sandbox(1) as sandbox:
        future = pool.submit(run_source, Runner(sandbox, Settings()), source, b"wait")
        root = Path(sandbox.root)
        wait_until(lambda: list(root.glob("*/template-*")))
        os.kill(int(next(root.glob("*/template-*")).name.partition("-")[2]), signal.SIGKILL)
        wait_until(lambda: len(list(root.glob("*/template-*"))) == 2)
        for directory in root.iterdir():
            (directory / "resume").touch()
        assert future.result()[:2] == (0, None) and future.result().stdout == b"ok\n"
    assert find_processes(sandbox.root) == []


@pytest.mark.parametrize("options", [[], ["--no-sandbox"]])
def test_killed_grader_leaves_no_template_or_file(tmp_path, options):
    (tmpdir := tmp_path / "temporary").mkdir()
    source = "import numpy, time\nif input() != '4 2 10': open('started', 'w'); time.sleep(60)"
    command = [LLOYD, "grade", write_file("a.py", source), *options]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(tmpdir)}) as grader:
        wait_until(lambda: list(tmpdir.glob("*/*/started")))
        grader.kill()
    wait_until(lambda: not os.listdir(tmpdir) and not find_processes(tmpdir))
