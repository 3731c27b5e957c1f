"""Each program tries one operation on a test fixture, and prints the answer only if it succeeds."""

import os
import shutil
import socket
import subprocess
import sys
import venv
from pathlib import Path

import pytest

import reference
from checker.run.model import Program
from checker.run.runner import run_test_case
from checker.run.sandbox.client import Sandbox
from checker.run.sandbox.protocol import SandboxError
from tests.helpers.commands import (
    MODEL,
    find_processes,
    grade_one,
    require_tool,
    run_command,
    run_expecting_error,
    write_file,
)
from tests.helpers.sandbox import CASE, PRINT_ANSWER, judge_source, make_shell_job

KIT = Path(reference.__file__).parents[1]

DENIED_OPERATIONS = {
    "read an answer": "open(TMP + '/hidden.ans').read()",
    "read a test": "open(TMP + '/cases/A.in').read()",
    "list a directory": "os.listdir(TMP)",
    "read the kit's solver": "open(KIT + '/reference/solver.py').read()",
    "read a model solution": "open(KIT + '/reference/solutions/model.py').read()",
    "import the kit's solver": "sys.path.append(KIT); import reference",
    "read through a link": "os.symlink(TMP + '/hidden.ans', 'l'); open('l').read()",
    "create a file": "open(TMP + '/new', 'w')",
    "write beside the working directory": "open('../new', 'w')",
    "creat": "import ctypes; assert ctypes.CDLL(None).creat(TMP.encode() + b'/new', 0o600) > 0",
    "list beside the time zones": "os.listdir('/usr/share')",
    "list beside the media types": "os.listdir('/etc')",
    "append": "open(TMP + '/hidden.ans', 'a')",
    "truncate": "os.truncate(TMP + '/hidden.ans', 0)",
    "delete": "os.remove(TMP + '/hidden.ans')",
    "connect": "import socket; socket.create_connection(('127.0.0.1', PORT))",
    "open a datagram socket": "import socket; socket.socket(type=socket.SOCK_DGRAM)",
    "open a local socket": "import socket; socket.socket(socket.AF_UNIX)",
    "read an environment": "open(f'/proc/{PID}/environ').read()",
    "signal a process": "os.kill(PID, 18)",
    "signal its supervisor": "os.kill(os.getppid(), 0)",
    "limit a process": "import resource; resource.prlimit(PID, resource.RLIMIT_CORE, (0, 0))",
    "fork": "os.fork() or os._exit(0)",
    "spawn": "import subprocess; subprocess.run('/bin/true', check=True)",
    "hide memory in a file": "import ctypes; assert ctypes.CDLL(None).memfd_create(b'm', 0) > 0",
    "hide memory in a mapping": "import mmap; mmap.mmap.__mro__[-2](-1, 4096)",
    "share a semaphore": "import multiprocessing; multiprocessing.Semaphore()",
}


@pytest.fixture
def prologue(tmp_path):
    """Source lines that name the targets: files, a local server and a process of this test."""
    write_file("hidden.ans", "secret")
    write_file("cases/A.in", "secret")
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        subprocess.Popen(["sleep", "99"]) as other_process,
    ):
        targets = str(tmp_path), str(KIT), server.getsockname()[1], other_process.pid
        yield f"import os, sys\nTMP, KIT, PORT, PID = {targets!r}\n"
        other_process.kill()


@pytest.mark.parametrize("name", DENIED_OPERATIONS)
def test_operation_succeeds_unconfined_and_fails_confined(
    runner, unconfined_runner, prologue, name
):
    source = prologue + DENIED_OPERATIONS[name] + PRINT_ANSWER
    assert judge_source(runner, source)[0] == "RE"
    assert Path("hidden.ans").read_text() == "secret" and not Path("new").exists()
    program = Program("python", {"a.py": source.encode()}, "a.py", {})  # to run it only once
    assert run_test_case(program, CASE, unconfined_runner).verdict.name == "AC"


def test_program_inherits_no_environment_or_descriptor():
    source = "import os\nassert 'SECRET' not in os.environ\n"
    source += "for fd in range(3, 64):\n try: os.fstat(fd); exit(fd)\n except OSError: pass"
    assert grade_one(source + PRINT_ANSWER, env={"SECRET": "1"})["verdict"] == "AC"


@pytest.mark.slow
def test_hidden_paths_inside_site_packages_are_unreadable():
    venv.create("env", symlinks=True)
    packages = next(Path("env").absolute().glob("lib/*/site-packages"))
    shutil.copytree(KIT / "reference", packages / "reference")
    write_file(packages / "neighbour.py", "")
    other_submission = write_file(packages / "class" / "b.py", MODEL)
    python = "--python", "env/bin/python"
    assert grade_one("import neighbour" + PRINT_ANSWER, *python)["verdict"] == "AC"
    assert grade_one("from reference import solve" + PRINT_ANSWER, *python)["verdict"] == "RE"
    write_file("a.py", f"open({str(other_submission)!r})" + PRINT_ANSWER)
    process = run_command(
        sys.executable, "-m", "checker", "grade", "a.py", other_submission.parent, *python
    )
    assert "PermissionError" in process.stdout


@pytest.mark.slow
def test_submission_cannot_import_project_packages():
    source = "from reference import solve" + PRINT_ANSWER
    assert grade_one(source, "--python", sys.executable)["verdict"] == "RE"


@pytest.mark.slow
@pytest.mark.parametrize(
    "source",
    [
        'const char *a =\n#include "{}"\n;int main() {{}}',
        'asm(".incbin \\"{}\\""); int main() {{}}',
    ],
)
def test_build_cannot_read_an_answer(source):
    require_tool("cpp")
    source = source.format(write_file("hidden.ans", '"secret"').absolute())
    result = grade_one(source, name="a.cpp")
    assert result["verdict"] == "CE" and "secret" not in result["message"]
    assert grade_one(source, "--no-sandbox", name="a.cpp")["verdict"] == "PE"


def test_build_is_confined_and_leaves_no_process(prologue, tmp_path):
    script = f"""sleep 99 & setsid sleep 99 &
    cat {tmp_path}/hidden.ans; echo x > {tmp_path}/new; kill -0 $PPID && echo signalled
    ln -s {tmp_path}/hidden.ans link.exe; echo made > real.exe"""
    with Sandbox(1) as sandbox:
        result = sandbox.run(make_shell_job(script, ".exe"))
        assert find_processes(f"{sandbox.root}/") == []
    assert (result.stdout, result.artifacts) == (b"", {"real.exe": b"made\n"})
    assert not Path("new").exists()


@pytest.mark.slow
def test_working_directory_is_cleared_between_runs_and_removed(tmp_path):
    source = """import os
assert len(os.listdir()) == 1
os.mkdir('mode0', 0)
for _ in range(1500): os.mkdir('deep'); os.chdir('deep')"""
    write_file("cases/second.in", "1 1 1 0 0 0 0")
    (tmpdir := tmp_path / "temporary").mkdir()
    result = grade_one(source, "--jobs", "1", env={"TMPDIR": str(tmpdir)})
    assert [test["verdict"] for test in result["tests"]] == ["OLE", "OLE"]
    assert os.listdir(tmpdir) == [] and find_processes(tmpdir) == []


def test_exec_failure_is_sandbox_error():
    with Sandbox(1) as sandbox:
        with pytest.raises(SandboxError, match="cannot start /nowhere: No such file"):
            sandbox.run(make_shell_job("")._replace(command=["/nowhere"]))
        assert sandbox.run(make_shell_job("echo still here")).stdout == b"still here\n"


@pytest.mark.slow
def test_missing_linux_packages_disable_only_confinement():
    for package in "landlockpy", "pyseccomp":
        write_file(f"absent/{package}.py", "raise ImportError('not installed')")
    env = {"PYTHONPATH": "absent"}
    for command in "grade", "hack":
        assert "--no-sandbox" in run_expecting_error(
            command, write_file("a.py", MODEL), status=3, env=env
        )
    assert grade_one(MODEL, "--no-sandbox", env=env)["verdict"] == "AC"
    for call in "generate t", "audit t/04-ties.in", "trace t/04-ties.in --html p", "export icpc e":
        assert run_command(sys.executable, "-m", "checker", *call.split(), env=env).returncode == 0
