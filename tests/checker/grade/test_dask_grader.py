import json
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import LocalCluster

from tests.corpus.catalogue import FAILING
from tests.helpers.commands import (
    LLOYD,
    MODEL,
    find_processes,
    grade,
    run_expecting_error,
    run_lloyd,
    wait_until,
    write_file,
    write_test_cases,
)

pytestmark = pytest.mark.slow


@pytest.fixture
def cluster(tmp_path):
    """Its workers run in another directory, so no path of the grader's means anything to them."""
    (worker_directory := tmp_path / "workers").mkdir()
    os.chdir(worker_directory)
    options = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "env": {"TMPDIR": str(worker_directory)},
    }
    options["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        os.chdir(tmp_path)
        yield cluster


def summarize_results(results):
    return {r["student"]: (r["verdict"], r["diagnosis"], r["message"]) for r in results.values()}


def test_workers_give_the_local_verdicts(cluster):
    for verdict, source in (FAILING["python"] | {"AC": MODEL}).items():
        write_file(f"class/{verdict}.py", source)
    write_file("class/spy.py", f"open({str(write_file('secret', '').absolute())!r})\n{MODEL}")
    call = (
        "class",
        "--tests",
        write_test_cases("A", "TIE"),
        "--time-limit",
        "1",
        "--memory-limit",
        "48",
    )
    remote = summarize_results(grade(*call, "--scheduler", cluster.scheduler_address))
    assert (
        remote
        == summarize_results(grade(*call, "--jobs", "1"))
        == summarize_results(grade(*call, "--jobs", "4"))
    )
    assert remote.pop("spy")[0] == "RE" and all(name == row[0] for name, row in remote.items())


def test_killed_worker_loses_no_result(cluster, tmp_path):
    for number in range(8):
        write_file(f"class/{number}.py", f"import time; time.sleep(0.5)\n{MODEL}# {number}")
    command = [LLOYD, "grade", "class", "--json", "--tests", write_test_cases("A")]
    command += ["--scheduler", cluster.scheduler_address]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as grader:
        wait_until(lambda: len(list(tmp_path.glob("workers/lloyd-*/*/*.py"))) == 2)
        os.kill(cluster.workers[0].pid, signal.SIGKILL)
        results = list(map(json.loads, grader.stdout))
    assert sorted((r["student"], r["verdict"]) for r in results) == [(n, "AC") for n in "01234567"]
    wait_until(lambda: not find_processes(tmp_path / "workers" / "lloyd-"))
    assert list(tmp_path.glob("workers/lloyd-*")) == []


def test_lost_scheduler_is_reported_and_finished_results_are_kept(cluster):
    write_file("class/a.py", MODEL)
    write_file("class/b.py", "import time; time.sleep(99)")
    command = [
        LLOYD,
        "grade",
        "class",
        "--json",
        "--tests",
        write_test_cases("A"),
        "--csv",
        "marks.csv",
    ]
    command += ["--scheduler", cluster.scheduler_address]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as grader:
        assert json.loads(grader.stdout.readline())["verdict"] == "AC"
        cluster.close()
        stderr_text = grader.stderr.read().decode()
    assert grader.returncode == 3 and stderr_text.endswith(
        "the connection to the scheduler is lost\n"
    )
    assert "Traceback" not in stderr_text
    assert '"class/a.py","python","AC"' in Path("marks.csv").read_text("utf-8")


def test_unreachable_scheduler_gives_one_error_line():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = "tcp://{}:{}".format(*unused.getsockname())
        assert "cannot reach" in run_expecting_error(
            "grade", write_file("a.py", MODEL), "--scheduler", address
        )


def test_worker_with_another_version_is_refused(cluster):
    def patch_project_hash():
        from checker.grade import cache

        cache.hash_project_files = lambda: "another"

    call = "grade", write_file("a.py", MODEL), "--scheduler", cluster.scheduler_address
    assert run_lloyd(*call, "--results", "log").returncode == 0
    assert "1 of 1 are in log" in run_lloyd(*call, "--results", "log").stderr
    with cluster.get_client() as client:
        worker = min(client.nthreads())
        client.run(patch_project_hash, workers=[worker])
    assert f"{worker}: this worker has another version" in run_expecting_error(*call)


def test_scheduler_without_the_kit_gives_one_error_line():
    write_file("checker.py", "")  # hides the kit from a Python that starts in this directory
    command = [sys.executable, "-m", "distributed.cli.dask_scheduler", "--host", "127.0.0.1"]
    command += ["--port", "0", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", "at.json"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as scheduler:
        try:
            wait_until(lambda: os.path.exists("at.json") and Path("at.json").read_text())
            address = json.loads(Path("at.json").read_text())["address"]
            stderr_text = run_expecting_error(
                "grade", write_file("a.py", MODEL), "--scheduler", address
            )
        finally:
            scheduler.terminate()
    assert "the scheduler lacks the kit" in stderr_text
