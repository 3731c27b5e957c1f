"""A full disk is a SandboxError (JE), and a program cannot fake one."""

import errno
import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from checker.run.sandbox import disk_space
from checker.run.sandbox.protocol import SandboxError
from tests.corpus.catalogue import MODELS
from tests.helpers.commands import LLOYD, require_tool, run_command, write_file, write_test_cases
from tests.helpers.sandbox import ANSWER, mark_slow

C_MODEL = f'#include <stdio.h>\nint main() {{ puts("{ANSWER}"); }}'
SOURCES = {**MODELS, "c": ("c", C_MODEL)}
# Each of these is correct if the disk has room for a temporary file of 2 MB.
WRITES_FILE = f"open('f', 'wb').write(bytes(2 << 20)); print('{ANSWER}')"
WRITES_UNLINKED_FILE = f"""import tempfile
with tempfile.TemporaryFile() as file: file.write(bytes(2 << 20))
print('{ANSWER}')"""
IGNORES_WRITE_ERROR = f"""import os
size = os.write(os.open('f', os.O_WRONLY | os.O_CREAT), bytes(2 << 20))
print('{ANSWER}' if size == 2 << 20 else 0)"""
RETRIES_FOREVER = f"""while True:
    try: open('f', 'wb').write(bytes(2 << 20)); break
    except OSError: pass
print('{ANSWER}')"""


@pytest.fixture(scope="module")
def unshare():
    """The command prefix that gives a process a private mount namespace."""
    prefix = ["unshare", "-m" if os.geteuid() == 0 else "-rm"]
    mount = [*prefix, "mount", "-t", "tmpfs", "tmpfs", Path(__file__).parent]
    if not shutil.which("unshare") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("this user cannot mount a tmpfs in a private namespace")
    return prefix


@pytest.fixture
def grade_on_tmpfs(unshare):
    """A function that grades `source` with the directory `variable` on a small tmpfs."""

    def grade(name, source, mount_options, variable="TMPDIR", setup=":"):
        os.makedirs("disk", exist_ok=True)
        script = f'mount -t tmpfs -o {mount_options} tmpfs disk && {setup} && exec "$@"'
        command = [LLOYD, "grade", "--json", "--jobs", "1", "--tests", write_test_cases("A")]
        command += ["--time-limit", "python=1", write_file(name, source)]
        environment = {variable: os.path.abspath("disk")}
        process = run_command(*unshare, "sh", "-c", script, "sh", *command, env=environment)
        assert process.stdout and "Traceback" not in process.stderr, process.stderr
        return json.loads(process.stdout)

    return grade


def assert_disk_error(result):
    assert (result["verdict"], result["score"]) == ("JE", None)
    assert re.search("not enough disk space|No space left on device", result["message"])
    assert os.path.abspath("disk") in result["message"]


@pytest.mark.parametrize(
    "language, size",
    [
        ("python", "4k"),
        ("c", "12k"),
        ("cpp", "36k"),
        mark_slow("go", "500k"),
        mark_slow("java", "12k"),
    ],
)
def test_build_on_full_disk_is_judge_error(grade_on_tmpfs, language, size):
    require_tool({"c": "gcc"}.get(language, language))
    suffix, source = SOURCES[language]
    assert_disk_error(grade_on_tmpfs(f"a.{suffix}", source, f"size={size}"))


@pytest.mark.parametrize("inode_count", [2, 4, 6, 8])
def test_build_without_free_inodes_is_judge_error(grade_on_tmpfs, inode_count):
    require_tool("gcc")
    assert_disk_error(grade_on_tmpfs("a.c", C_MODEL, f"size=100m,nr_inodes={inode_count}"))


@pytest.mark.parametrize(
    "source",
    [WRITES_FILE, WRITES_UNLINKED_FILE, IGNORES_WRITE_ERROR, mark_slow(RETRIES_FOREVER)],
    ids=["crash", "unlinked file", "wrong output", "timeout"],
)
def test_run_on_full_disk_is_judge_error(grade_on_tmpfs, source):
    assert_disk_error(grade_on_tmpfs("a.py", source, "size=1m"))
    assert grade_on_tmpfs("a.py", source, "size=4m")["verdict"] == "AC"


@pytest.mark.parametrize(
    "name, source, verdict",
    [
        ("a.c", "#error No space left on device", "CE"),
        ("a.py", "raise OSError(28, 'No space left on device')", "RE"),
        ("a.py", "open('f', 'wb').write(bytes(60 << 20)); exit(1)", "RE"),
        mark_slow("a.py", "for i in range(99): open(str(i), 'wb').write(bytes(1 << 20))", "OLE"),
    ],
    ids=["compiler message", "exception", "large file", "full working directory"],
)
def test_program_cannot_fake_a_full_disk(grade_on_tmpfs, name, source, verdict):
    require_tool("gcc")
    assert grade_on_tmpfs(name, source, "size=70m")["verdict"] == verdict


@pytest.mark.parametrize("mount_options", [mark_slow("size=8k"), "nr_inodes=2"])
def test_full_go_cache_is_judge_error(grade_on_tmpfs, mount_options):
    require_tool("go")
    result = grade_on_tmpfs("a.go", MODELS["go"][1], mount_options, "XDG_CACHE_HOME")
    assert_disk_error(result)
    assert os.path.abspath("disk/lloyd") in result["message"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "name, source",
    [("a.cpp", f"#include <bits/stdc++.h>\n{C_MODEL}"), ("a.java", MODELS["java"][1])],
    ids=["cpp", "java"],
)
def test_build_succeeds_without_room_for_an_optional_cache(grade_on_tmpfs, name, source):
    require_tool(name.removeprefix("a."))
    # Leave a miss count that makes the next build create the cache.
    setup = f"""{LLOYD} grade --tests cases {name} > /dev/null &&
        for file in disk/lloyd/*.misses; do test -f $file && echo .......... > $file; done"""
    assert grade_on_tmpfs(name, source, "size=1m", "XDG_CACHE_HOME", setup)["verdict"] == "AC"


def fail_allocation(monkeypatch, error_number):
    def allocate(*_):
        raise OSError(error_number, os.strerror(error_number))

    monkeypatch.setattr(os, "posix_fallocate", allocate, raising=False)


def test_exhausted_quota_is_sandbox_error(tmp_path, monkeypatch):
    fail_allocation(monkeypatch, errno.EDQUOT)
    assert not disk_space.can_allocate(str(tmp_path))
    with pytest.raises(SandboxError, match="less than 8 MB of quota left"):
        disk_space.check_free_space(str(tmp_path))
    assert os.listdir(tmp_path) == []


def test_file_system_without_counts_or_fallocate_is_not_full(tmp_path, monkeypatch):
    fail_allocation(monkeypatch, errno.EOPNOTSUPP)
    stat = SimpleNamespace(f_blocks=0, f_bavail=0, f_frsize=4096, f_files=0, f_favail=0)
    monkeypatch.setattr(os, "statvfs", lambda _: stat)
    assert disk_space.check_free_space(str(tmp_path)) is None
