"""Build caches speed up builds, and change no result."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from checker.run.languages.build_cache import BuildCache
from checker.run.model import CompileError, Settings
from checker.run.runner import Runner
from tests.corpus.catalogue import GO, JAVA
from tests.helpers.commands import replace_checked, require_tool, write_file
from tests.helpers.sandbox import ACCEPTED, ANSWER, judge_source, make_source

STDCPP_SOURCE = f'// mine\n#include <bits/stdc++.h>\nint main() {{ std::cout << "{ANSWER}"; }}'


@pytest.fixture
def cache_root(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache/lloyd"


@pytest.fixture
def commands(sandbox, monkeypatch):
    """The command of each job that the sandbox is given."""
    command_lines, run = [], sandbox.run

    def record_and_run(job):
        command_lines.append(" ".join(job.command))
        return run(job)

    monkeypatch.setattr(sandbox, "run", record_and_run)
    return command_lines


def create_cache(cache):
    cache.ensure_exists()
    return Path(cache.path)


def test_concurrent_graders_fill_a_cache_once(cache_root):
    fills = []

    def fill(directory):
        fills.append(directory)
        time.sleep(0.1)
        write_file(f"{directory}/file", "complete")

    def read(_):
        return (create_cache(BuildCache("x", 1, fill, ".")) / "file").read_text()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read, range(4))) == ["complete"] * 4
    assert len(fills) == 1


def test_cache_is_created_after_min_uses_of_its_key(cache_root):
    ready = [BuildCache("x", 1, print, ".").record_use(3) for _ in range(4)]
    assert ready == [False, False, True, True]
    assert not BuildCache("x", 2, print, ".").record_use(3)


@pytest.mark.parametrize("use_count, expected_fills", [(4, []), (5, ["header"])])
def test_header_is_precompiled_up_front_for_enough_planned_builds(
    sandbox, cache_root, use_count, expected_fills
):
    runner, fills = Runner(sandbox, Settings()), []
    other_sources = [make_source({"a.cpp": "int main() {}"})] * 9
    runner.register_builds([make_source({"a.cpp": STDCPP_SOURCE})] * use_count + other_sources)
    cache = runner.get_toolchain("cpp").cache
    cache.fill = lambda _: fills.append("header")
    cache.record_use(5)
    assert fills == expected_fills


def test_failed_fill_leaves_no_files(cache_root):
    def fill(directory):
        write_file(f"{directory}/partial", "")
        raise CompileError("no space left")

    assert not BuildCache("x", 1, fill, ".").record_use(1)
    assert not list(cache_root.rglob("partial"))


@pytest.mark.slow
def test_precompiled_header_is_used_only_when_safe(sandbox, cache_root, commands):
    require_tool("cpp")
    runner = Runner(sandbox, Settings())
    header = create_cache(runner.get_toolchain("cpp").cache) / "bits/stdc++.h.gch"

    def list_cache_use_by_build(source, runner=runner):
        commands.clear()
        assert judge_source(runner, {"a.cpp": source}) == ACCEPTED
        return [str(cache_root) in command for command in commands[:-1]]

    assert list_cache_use_by_build(STDCPP_SOURCE) == [True]
    assert list_cache_use_by_build('#pragma GCC optimize("Ofast")\n' + STDCPP_SOURCE) == [False]
    assert list_cache_use_by_build(STDCPP_SOURCE, Runner(sandbox, Settings(build_seconds=19))) == [
        False
    ]
    with pytest.raises(CompileError, match=r"a\.cpp:4:9: error"):
        runner.build(make_source({"a.cpp": STDCPP_SOURCE + "\nint x = y;"}))
    with header.open("r+b") as file:
        file.truncate(1 << 20)
    assert list_cache_use_by_build(STDCPP_SOURCE) == [True, False] and not header.exists()


@pytest.mark.slow
def test_javac_archive_does_not_change_the_classes(sandbox, cache_root, commands):
    require_tool("java")
    runner, source = Runner(sandbox, Settings()), make_source({"a.java": JAVA})
    uncached_program = runner.build(source)
    archive = create_cache(runner.get_toolchain("java").cache) / "javac.jsa"
    assert runner.build(source) == uncached_program and str(archive) in commands[-1]
    truncated_archive = archive.read_bytes()[:99999]
    archive.unlink()
    archive.write_bytes(truncated_archive)
    assert runner.build(source) == uncached_program


def test_build_cannot_write_to_a_cache(runner):
    require_tool("go")
    go = runner.get_toolchain("go")
    script = f"cd {go.cache.path}; cat trim.txt; echo 1 > trim.txt; echo 1 > new; rm -f trim.txt"
    job = go.create_build_job(["/bin/sh", "-c", script], {}, 5, "")
    result = runner.sandbox.run(go.attach_cache(job))
    assert Path(go.cache.path, "trim.txt").read_bytes() == result.stdout != b"1\n"
    assert not Path(go.cache.path, "new").exists()


@pytest.mark.slow
def test_go_builds_with_a_stale_or_unwritable_cache(sandbox, runner, monkeypatch):
    require_tool("go")
    write_file(create_cache(runner.get_toolchain("go").cache) / "trim.txt", "1")
    assert (
        judge_source(runner, {"a.go": replace_checked(GO, '"os"', '"os"\n_ "regexp"')}) == ACCEPTED
    )
    monkeypatch.setenv("XDG_CACHE_HOME", "/dev/null")
    assert judge_source(Runner(sandbox, Settings()), {"a.go": GO}) == ACCEPTED
