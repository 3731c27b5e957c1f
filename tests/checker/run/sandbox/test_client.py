"""A loaded machine or a dead supervisor does not change a program's verdict."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

from checker.run.runner import Runner
from checker.run.sandbox import client
from checker.run.sandbox.client import Sandbox
from checker.run.sandbox.protocol import ExceededLimit, RunResult, SandboxError
from tests.helpers.commands import wait_until
from tests.helpers.sandbox import ACCEPTED, ANSWER, judge_source, make_settings, make_shell_job

SHORT_LIVED_THREADS = f"""#include <pthread.h>
#include <stdio.h>
#include <time.h>
void *work(void *_) {{
    for (struct timespec used = {{0}}; used.tv_nsec < 4000000;)
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
}}
int main() {{
    for (int round = 0; round < 60; round++) {{
        pthread_t thread;
        pthread_create(&thread, 0, work, 0);
        pthread_join(thread, 0);
    }}
    puts("{ANSWER}");
}}"""


@contextmanager
def open_loaded_sandbox():
    """Yield a sandbox that shares one core with 11 busy processes."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    busy_loop = [sys.executable, "-Sc", "import time\nwhile time.process_time() < 20: pass"]
    busy_processes = [subprocess.Popen(busy_loop, start_new_session=True) for _ in range(11)]
    try:
        with Sandbox(1) as sandbox:
            yield sandbox
    finally:
        os.sched_setaffinity(0, cores)
        for process in busy_processes:
            process.kill()
            process.wait()


@pytest.mark.slow
def test_run_queue_time_of_exited_threads_is_not_wall_time():
    """0.24 s of CPU time take about 3 s, and the wall time limit is 1.8 s."""
    with open_loaded_sandbox() as sandbox:
        runner = Runner(sandbox, make_settings(0.4))
        assert judge_source(runner, {"a.c": SHORT_LIVED_THREADS}) == ACCEPTED


@pytest.mark.slow
def test_run_queue_time_of_exited_build_processes_is_not_wall_time():
    command = f"{sys.executable} -Sc 'import time\nwhile time.process_time() < 0.03: pass'"
    job = make_shell_job(f"for i in $(seq 10); do {command} || exit; done", ".exe", cpu_seconds=0.6)
    with open_loaded_sandbox() as sandbox:
        access = Runner(sandbox, make_settings(1)).get_toolchain("python").access
        readable = (*access.readable, os.path.join(sys.prefix, "pyvenv.cfg"))
        result = sandbox.run(job._replace(access=access._replace(readable=readable)))
    assert (result.status, result.exceeded_limit) == (0, None)


def test_starved_job_is_retried_up_to_max_attempts(sandbox, monkeypatch):
    starved, normal = (
        RunResult(0, limit, 0, 0, b"", b"", {}) for limit in (ExceededLimit.STARVATION, None)
    )
    results = iter([starved, starved, normal, starved, starved, starved])
    monkeypatch.setattr(client, "send_job", lambda *_: next(results))
    assert sandbox.run(make_shell_job("")) == normal
    with pytest.raises(SandboxError, match="too busy"):
        sandbox.run(make_shell_job(""))


def kill_process(pid):
    os.kill(pid, signal.SIGKILL)


def test_dead_idle_supervisor_is_replaced():
    with Sandbox(1) as sandbox:
        for _ in range(5):
            kill_process(int(sandbox.run(make_shell_job("echo $PPID")).stdout))
        assert sandbox.run(make_shell_job("echo ok")).stdout == b"ok\n"
    assert not os.path.exists(sandbox.root)


def kill_busy_supervisor(sandbox, killed_pids):
    def find_live_pids():
        pids = {path.name.partition("-")[2] for path in Path(sandbox.root).glob("*/supervisor-*")}
        return pids - killed_pids

    wait_until(find_live_pids)
    (pid,) = find_live_pids()
    killed_pids.add(pid)
    kill_process(int(pid))


@pytest.mark.parametrize("death_count", [1, 3])
def test_job_is_retried_up_to_max_attempts_if_its_supervisor_dies(death_count):
    job = make_shell_job(
        ": > supervisor-$PPID; while [ ! -e resume ]; do :; done; echo ok", cpu_seconds=60
    )
    with ThreadPoolExecutor(1) as pool, Sandbox(1) as sandbox:
        future, killed_pids = pool.submit(sandbox.run, job), set()
        for _ in range(death_count):
            kill_busy_supervisor(sandbox, killed_pids)
        if death_count == 3:
            assert "exited unexpectedly (3 attempts)" in str(future.exception())
            assert sandbox.run(make_shell_job("echo ok")).stdout == b"ok\n"
        else:
            wait_until(lambda: len(list(Path(sandbox.root).glob("*/supervisor-*"))) == 2)
            for directory in Path(sandbox.root).iterdir():
                (directory / "resume").touch()
            assert future.result().stdout == b"ok\n"
    assert not os.path.exists(sandbox.root)


@pytest.mark.parametrize("runs_another_job", [True, False])
def test_dead_fork_server_is_replaced(runs_another_job):
    with Sandbox(1) as sandbox:
        kill_process(int(sandbox.run(make_shell_job("echo $PPID")).stdout))
        sandbox.servers[0].process.kill()
        sandbox.servers[0].process.wait()
        if runs_another_job:
            assert sandbox.run(make_shell_job("echo ok")).stdout == b"ok\n"
    assert not os.path.exists(sandbox.root)


def test_closed_sandbox_rejects_jobs():
    with Sandbox(1) as sandbox:
        sandbox.run(make_shell_job(""))
    for _ in range(2):
        with pytest.raises(SandboxError, match="stopped"):
            sandbox.run(make_shell_job(""))
