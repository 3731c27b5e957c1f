"""The grader's interface to the sandbox."""

import os
import pickle
import socket
import subprocess
import sys
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock
from typing import Self

from checker.run.sandbox import protocol
from checker.run.sandbox.protocol import ExceededLimit, Job, RunResult, SandboxError

MAX_ATTEMPTS = 3


class Sandbox:
    """Runs up to `slot_count` jobs at a time, for any number of threads.

    The fork server outlives this process just long enough to kill all jobs and remove `root`, so
    even `kill -9` leaves nothing behind.
    """

    def __init__(self, slot_count: int, confined: bool = True) -> None:
        if not hasattr(os, "fork"):
            raise SandboxError("running submissions needs Linux or macOS; on Windows, use WSL")
        temporary_directory = os.path.realpath(os.environ.get("TMPDIR") or "/tmp")
        self.root = os.path.join(temporary_directory, f"lloyd-{os.urandom(8).hex()}")
        self.slot_count, self.confined = slot_count, confined
        self.stack_mb = raise_stack_limit()
        self.lock, self.is_closed = Lock(), False
        self.servers = [ForkServer(self.root, confined)]  # all but the last have died
        self.connections: list[socket.socket] = []  # one per supervisor
        self.idle_connections: SimpleQueue[socket.socket | None] = SimpleQueue()
        for _ in range(slot_count):
            self.idle_connections.put(None)  # a slot's supervisor starts with its first job

    def wait_until_ready(self) -> None:
        with self.lock:
            self.servers[-1].wait_until_ready()

    def run(self, job: Job) -> RunResult:
        """Return the result of `job`, retrying if it is starved of CPU or its supervisor dies."""
        connection = self.idle_connections.get()
        try:
            for _ in range(MAX_ATTEMPTS):
                try:
                    connection = connection or self.start_supervisor()
                    result = send_job(connection, job)
                except (ConnectionError, EOFError, pickle.UnpicklingError):
                    connection, reason = None, "the sandbox supervisor exited unexpectedly"
                    continue
                if result.exceeded_limit is not ExceededLimit.STARVATION:
                    return result
                reason = ExceededLimit.STARVATION.value
            raise SandboxError(f"{reason} ({MAX_ATTEMPTS} attempts)")
        except OSError as error:
            raise SandboxError(f"the sandbox was stopped: {error.strerror}") from None
        finally:
            self.idle_connections.put(connection)

    def start_supervisor(self) -> socket.socket:
        with self.lock:
            if self.is_closed:
                raise SandboxError("the sandbox was stopped")
            if self.servers[-1].has_died():
                self.servers.append(ForkServer(self.root, self.confined))
            self.connections.append(self.servers[-1].fork_supervisor())
            return self.connections[-1]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self.lock:
            self.is_closed = True
        for connection in self.connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)  # unlike close, this wakes a blocked thread
        if self.servers[-1].has_died():
            self.servers.append(ForkServer(self.root, confined=False))  # only to remove `root`
        for server in self.servers:
            server.control_socket.close()
            server.process.communicate()  # this waits for its supervisors, which share its stdout
        for connection in self.connections:
            connection.close()


class ForkServer:
    """A handle to the process in fork_server.py, which exits when `control_socket` is closed."""

    def __init__(self, root: str, confined: bool) -> None:
        self.control_socket, server_socket = socket.socketpair()
        path = [*map(os.path.abspath, filter(None, sys.path)), protocol.PROJECT_ROOT]
        script = (
            f"import sys; sys.path += {path!a}; from {__package__}.fork_server import serve; "
            f"serve({root!a}, {server_socket.fileno()}, {confined})"
        )
        with server_socket:
            self.process = subprocess.Popen(
                [sys.executable, "-I", "-S", "-X", "utf8", "-c", script],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                env={"PATH": "/usr/bin:/bin"},
                pass_fds=[server_socket.fileno()],
                start_new_session=True,
            )
        self.status_line = ""  # "ready", or an error message

    def wait_until_ready(self) -> None:
        assert self.process.stdout
        self.status_line = self.status_line or self.process.stdout.readline().decode().strip()
        if self.status_line != "ready":
            raise SandboxError(self.status_line or "the sandbox's fork server did not start")

    def has_died(self) -> bool:
        return self.status_line == "ready" and self.process.poll() is not None

    def fork_supervisor(self) -> socket.socket:
        self.wait_until_ready()
        connection, supervisor_socket = socket.socketpair()
        with supervisor_socket:
            socket.send_fds(self.control_socket, [b"."], [supervisor_socket.fileno()])
        return connection


def send_job(connection: socket.socket, job: Job) -> RunResult:
    connection.sendall(pickle.dumps(job))
    with connection.makefile("rb") as replies:
        reply: RunResult | SandboxError = pickle.load(replies)
    if isinstance(reply, SandboxError):
        raise reply
    return reply


def raise_stack_limit() -> float:
    """Return the programs' stack size in MB. After `ulimit -s`, only root can raise the limit."""
    import resource  # not on Windows

    soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
    try:
        resource.setrlimit(resource.RLIMIT_STACK, (soft, resource.RLIM_INFINITY))
    except (ValueError, OSError):
        return min(hard / protocol.MB, protocol.STACK_MB)
    return protocol.STACK_MB
