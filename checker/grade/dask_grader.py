"""Grading on Dask workers. Each task carries all it needs, so no file system is shared."""

import logging
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from checker.grade.cache import hash_project_files
from checker.grade.grader import TestSuite, grade_submission, iter_completed
from checker.grade.result import Result
from checker.run.model import Settings
from checker.run.runner import Runner, open_thread_pool
from checker.run.sandbox.client import Sandbox
from checker.run.sandbox.protocol import SandboxError
from checker.submissions.loader import Submission
from reference.formats import InputError

if TYPE_CHECKING:
    from distributed import Client

MAX_PENDING_TASKS = 256


class DaskGrader(NamedTuple):
    client: "Client"
    settings: Settings

    def get_fingerprint(self, language: str) -> str:
        by_worker = self.client.run(get_worker_fingerprint, language, self.settings)
        return " ".join(sorted(set(by_worker.values())))

    def grade_all(self, submissions: Sequence[Submission], suite: TestSuite) -> Iterator[Result]:
        for case in suite.cases:
            _ = case.answer  # solved once, here, and sent along
        task = partial(grade_on_worker, suite, self.settings, hash_project_files())
        executor = self.client.get_executor(pure=False)
        results = iter_completed(executor, task, submissions, suite, MAX_PENDING_TASKS)
        return takewhile(lambda _: self.client.status == "running", results)


@contextmanager
def connect_to_cluster(address: str, settings: Settings) -> Iterator[DaskGrader]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs the extra: pip install '.[cluster]'") from None
    logging.getLogger("distributed.client").disabled = True  # it logs a lost link as a crash
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise InputError(f"{address}: cannot reach a Dask scheduler: {error}") from None
    with client:
        try:
            verify_installations(client, address)
            yield DaskGrader(client, settings)
        finally:  # instead of what a closed client raises, which differs between versions
            if client.status != "running":
                raise SandboxError(f"{address}: the connection to the scheduler is lost")


def verify_installations(client: "Client", address: str) -> None:
    def get_installed_hash() -> str:
        """Being a local function, this is sent as code, and so runs where the kit is missing."""
        try:
            from checker.grade.cache import hash_project_files
        except ImportError:
            return ""
        return hash_project_files()

    advice = "install this version of the kit there, and start it again"
    if not client.run_on_scheduler(get_installed_hash):
        raise InputError(f"{address}: the scheduler lacks the kit; {advice}")
    if not client.nthreads():
        print(f"{address} has no worker yet: waiting for one", file=sys.stderr)
        client.wait_for_workers(1)
    for worker, project_hash in client.run(get_installed_hash).items():
        if project_hash != hash_project_files():
            raise InputError(f"{worker}: this worker has another version, or none; {advice}")


def get_worker_fingerprint(language: str, settings: Settings) -> str:
    with Sandbox(1, settings.confined) as sandbox:
        return Runner(sandbox, settings).get_fingerprint(language)


def grade_on_worker(
    suite: TestSuite, settings: Settings, project_hash: str, submission: Submission
) -> Result:
    """A worker's threads are its jobs, so a task runs one program at a time."""
    if project_hash != hash_project_files():
        raise SandboxError("a worker that joined later has another version of the kit")
    with Sandbox(1, settings.confined) as sandbox, open_thread_pool(1) as pool:
        sandbox.wait_until_ready()
        return grade_submission(submission, suite, Runner(sandbox, settings), pool)
