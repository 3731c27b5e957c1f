"""Harmless operations that the sandbox allows or emulates, and the limits of each exception."""

import fcntl
import os
import resource
import subprocess
import sys

import pytest

from checker.run.model import Settings
from checker.run.runner import Runner
from checker.run.sandbox.protocol import Access
from tests.helpers.commands import grade_one, require_tool, write_file
from tests.helpers.sandbox import (
    ACCEPTED,
    ANSWER,
    PRINT_ANSWER,
    judge_source,
    make_shell_job,
    mark_slow,
)

SQLITE = """import sqlite3
with sqlite3.connect('points.db') as db:
    db.execute('pragma journal_mode = {}')
    db.execute('create table p (x)')
    db.execute('insert into p values (7)')
assert sqlite3.connect('points.db').execute('select x from p').fetchall() == [(7,)]"""
JAVA_TEMPORARY_FILES = f"""class A {{ public static void main(String[] a) throws Exception {{
    java.io.File.createTempFile("points", null).deleteOnExit();
    java.nio.file.Path path = java.nio.file.Files.createTempFile("points", null);
    java.nio.file.Files.write(path, "{ANSWER}".getBytes());
    java.nio.file.Files.copy(path, path = path.resolveSibling("copy"));
    System.out.println(java.nio.file.Files.readAllLines(path).get(0)); }} }}"""
C_TMPFILE = f"""#include <stdio.h>
int main() {{ char line[99]; FILE *file = tmpfile(); fputs("{ANSWER}", file); rewind(file);
    puts(fgets(line, 99, file)); }}"""
C_DEEP_RECURSION = f"""#include <stdio.h>
int deep(int n) {{ volatile char pad[1000]; pad[0] = 1; return n ? deep(n - 1) + pad[0] : 0; }}
int main() {{ deep(40000); puts("{ANSWER}"); }}"""


@pytest.mark.parametrize(
    "source",
    [
        "from multiprocessing.pool import ThreadPool\n"
        "with ThreadPool(2) as pool: assert pool.map(abs, [-1, -2]) == [1, 2]",
        "from multiprocessing.dummy import Pool; assert Pool(2).map(abs, [-1]) == [1]",
        "import mmap; m = mmap.mmap(-1, 4096); m.write(b'ab'); assert m[:2] == b'ab'",
        "from mmap import *; assert mmap(0, 0, access=ACCESS_READ)[:1] == b'4'",
        "import shutil; shutil.copy(__file__, 'b'); shutil.copy2('b', 'c'); open('c')",
        "import os, shutil; os.makedirs('a/b'); shutil.copytree('a', 'c'); shutil.rmtree('c')",
        "import mimetypes, zoneinfo; mimetypes.init(); zoneinfo.available_timezones()",
        "import ctypes; assert ctypes.CDLL(None).creat(b'new', 0o600) > 0",
        SQLITE.format("delete"),
        SQLITE.format("wal"),
    ],
    ids=lambda source: source[:50],
)
def test_python_library_features_are_accepted(runner, source):
    assert judge_source(runner, source + PRINT_ANSWER) == ACCEPTED


@pytest.mark.parametrize(
    "files",
    [{"a.c": C_TMPFILE}, {"a.cpp": C_TMPFILE}, mark_slow({"A.java": JAVA_TEMPORARY_FILES})],
    ids=list,
)
def test_temporary_files_are_accepted(runner, files):
    assert judge_source(runner, files) == ACCEPTED


def test_unconfined_pool_uses_processes(unconfined_runner):
    source = "import multiprocessing as m, os\nif __name__ == '__main__':\n"
    source += " with m.Pool(2) as pool: assert pool.apply(os.getpid) != os.getpid()\n"
    assert judge_source(unconfined_runner, source + f" print('{ANSWER}')") == ACCEPTED


def test_private_mapping_counts_as_memory(runner):
    source = "import mmap; m = mmap.mmap(-1, 300 << 20)\nfor i in range(0, len(m), 4096): m[i] = 1"
    assert judge_source(runner, source)[0] == "MLE"


def test_chmod_chown_and_utime_change_nothing(sandbox):
    """This holds even for a file that the program may read."""
    outside_file = write_file("outside_file", "").absolute()
    script = f"""import os
os.chmod('{outside_file}', 0o777), os.utime('{outside_file}', (1, 1))
file = os.open('{outside_file}', os.O_RDONLY)
os.fchmod(file, 0o777), os.fchown(file, 1, 1), os.utime(file, (1, 1))"""
    original_ctime = os.stat(outside_file).st_ctime_ns
    assert sandbox.run(make_python_job(sandbox, script, outside_file)).status == 0
    assert os.stat(outside_file).st_ctime_ns == original_ctime


def test_file_locks_are_no_ops(sandbox):
    """A real lock would fail here, and could block a process outside the sandbox."""
    outside_file = write_file("outside_file", "").absolute()
    script = f"from fcntl import *; file = open('{outside_file}')\n"
    script += "flock(file, LOCK_EX | LOCK_NB), lockf(file, LOCK_SH | LOCK_NB)"
    with open(outside_file, "w") as locked_file:
        fcntl.flock(locked_file, fcntl.LOCK_EX)
        fcntl.lockf(locked_file, fcntl.LOCK_EX)
        assert sandbox.run(make_python_job(sandbox, script, outside_file)).status == 0


def make_python_job(sandbox, script, readable):
    python = Runner(sandbox, Settings()).get_toolchain("python")
    access = Access((*python.access.readable, str(readable)))
    return make_shell_job("")._replace(command=[python.tool, "-IS", "-c", script], access=access)


def test_custom_python_reads_only_its_own_maps_in_proc(sandbox):
    runner = Runner(sandbox, Settings(python=sys.executable))
    assert (
        judge_source(runner, "assert 'stack' in open('/proc/self/maps').read()" + PRINT_ANSWER)[0]
        == "AC"
    )
    with subprocess.Popen(["sleep", "99"]) as other_process:
        paths = f"/proc/{other_process.pid}/maps", "/proc/self/mem", "/proc/self/mountinfo"
        messages = [judge_source(runner, f"open('{path}')")[1] for path in paths]
        other_process.kill()
    assert all("PermissionError" in message for message in messages)


@pytest.mark.slow
def test_scikit_learn_is_accepted(sandbox):
    pytest.importorskip("sklearn")
    source = "from sklearn.cluster import KMeans; KMeans(2).fit([[0], [2], [8], [10]])"
    runner = Runner(sandbox, Settings({"python": 30}, python=sys.executable))
    assert judge_source(runner, source + PRINT_ANSWER) == ACCEPTED


def limit_stack_to_8_mb():
    resource.setrlimit(resource.RLIMIT_STACK, (8 << 20, 8 << 20))


@pytest.mark.parametrize("name", ["a.c", mark_slow("a.cpp")])
def test_deep_recursion_is_accepted_after_ulimit(name):
    require_tool("cpp")
    assert grade_one(C_DEEP_RECURSION, name=name, preexec_fn=limit_stack_to_8_mb)["verdict"] == "AC"


def test_substitute_stack_keeps_the_stack_limit(sandbox, monkeypatch):
    monkeypatch.setattr(sandbox, "stack_mb", 8)
    runner = Runner(sandbox, Settings())
    assert judge_source(runner, {"a.c": C_DEEP_RECURSION}) == ACCEPTED
    assert judge_source(runner, {"a.c": "int main() { return 3; }"}) == ("RE", "exit status 3")
    assert judge_source(runner, {"a.c": C_DEEP_RECURSION.replace("40000", "90000")})[0] == "RE"


def test_python_segfault_message_names_a_low_stack_limit(sandbox, monkeypatch):
    monkeypatch.setattr(sandbox, "stack_mb", 8)
    _, message = judge_source(Runner(sandbox, Settings()), "import os; os.kill(os.getpid(), 11)")
    assert message.endswith("`ulimit -s` leaves a stack of only 8 MB here")
