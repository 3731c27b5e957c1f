"""The process that runs one job at a time, from the fork to the last reaped child."""

import marshal
import os
import pickle
import resource
import select
import signal
import socket
import struct
import sys
from contextlib import ExitStack, suppress
from functools import cached_property
from math import ceil
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from checker.run.sandbox import launcher, working_directory
from checker.run.sandbox.disk_space import can_allocate, check_free_space
from checker.run.sandbox.protocol import MB, STACK_MB, ExceededLimit, Job, RunResult, SandboxError
from checker.run.sandbox.resource_monitor import STARVATION_SECONDS, ResourceMonitor, Usage

if TYPE_CHECKING:
    from checker.run.sandbox.isolation import Confinement

STDIN_FILE = f".stdin-{os.urandom(8).hex()}"  # random, so that no submitted file has this name
STDERR_EXCERPT_BYTES = 16384  # from each of its head and its tail
MAXRSS_UNITS_PER_MB = MB if sys.platform == "darwin" else 1024


class PipeFds(NamedTuple):
    """The read ends or the write ends of the pipes from a child to its supervisor."""

    stdout: int
    stderr: int
    error: int  # carries the reason why the program could not be started


class Child(NamedTuple):
    """The supervisor's own child, or a template's if it has a `channel`."""

    pid: int
    channel: socket.socket | None = None

    def wait(self, block: bool) -> tuple[int, Usage] | None:
        """Return the wait status and the final usage, or None if the child is still running."""
        if not self.channel:
            pid, status, rusage = os.wait4(self.pid, 0 if block else os.WNOHANG)
            seconds, max_rss = rusage.ru_utime + rusage.ru_stime, rusage.ru_maxrss
            return (status, Usage(seconds, max_rss / MAXRSS_UNITS_PER_MB)) if pid else None
        if not block and not select.select([self.channel], [], [], 0)[0]:
            return None
        if not (report := self.channel.recv(launcher.EXIT_REPORT.size)):
            raise EOFError("the template exited")
        status, user, user_us, system, system_us, max_rss, *_ = launcher.EXIT_REPORT.unpack(report)
        seconds = user + system + (user_us + system_us) / 1e6
        return status, Usage(seconds, max_rss / MAXRSS_UNITS_PER_MB)


class Supervisor:
    def __init__(self, root: str, client_fd: int, confinement: "Confinement | None") -> None:
        self.root, self.client_fd, self.confinement = root, client_fd, confinement
        self.templates: dict[str, socket.socket] = {}  # their control sockets
        self.template_stack = ExitStack()  # kills them
        os.set_inheritable(client_fd, False)
        self.sigchld_fd, wakeup_fd = os.pipe()
        os.set_blocking(wakeup_fd, False)
        signal.set_wakeup_fd(wakeup_fd)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        if confinement:
            confinement.adopt_orphans()

    @cached_property
    def directory(self) -> str:
        """The working directory. The first job creates it, so an error reaches the client."""
        os.mkdir(path := os.path.join(self.root, os.urandom(4).hex()))
        return path

    def serve(self) -> None:
        """Answer the client's jobs. This raises when the client disconnects or a template dies."""
        fd = self.client_fd
        with self.template_stack, open(fd, "rb") as jobs, open(fd, "wb", closefd=False) as replies:
            while True:
                reply: RunResult | SandboxError
                try:
                    reply = self.run_job(pickle.load(jobs))
                except SandboxError as error:
                    reply = SandboxError(str(error))  # without the traceback, which holds the job
                except ConnectionError:
                    raise  # the client retries with a new supervisor, and so with new templates
                except OSError as error:
                    reply = SandboxError(f"cannot run a job in {self.root}: {error}")
                pickle.dump(reply, replies)
                replies.flush()
                del reply  # or it would count towards the next program's memory
                working_directory.clear(self.directory)

    def run_job(self, job: Job) -> RunResult:
        """Return the result of `job`. Raise SandboxError if a full disk may have affected it."""
        result = self.run_child(job)
        # A program may also ignore a failed write, and exit with status 0.
        if result.status or result.exceeded_limit or not can_allocate(self.root):
            working_directory.clear(self.directory)  # so that a job cannot fake the evidence
            check_free_space(self.root)
        for directory in job.access.writable:
            check_free_space(directory)
        return result

    def run_child(self, job: Job) -> RunResult:
        with ExitStack() as stack:
            forked_child = self.take_forked_child(job, stack) if job.fork_arguments else None
            child, fds = self.start_process(job, stack, forked_child)
            return self.wait_for_result(job, child, fds)

    def take_forked_child(self, job: Job, stack: ExitStack) -> Child:
        """Return the next child of the template for `job`. The child waits for its set-up."""
        key = repr((job.command, job.environment, job.access))
        if key not in self.templates:
            self.templates[key] = self.start_template(job)
        message, fds, _, _ = socket.recv_fds(self.templates[key], struct.calcsize("i"), 1)
        if not fds:
            raise EOFError("the template exited")
        (pid,) = struct.unpack("i", message)
        return Child(pid, stack.enter_context(socket.socket(fileno=fds[0])))

    def start_template(self, job: Job) -> socket.socket:
        """Run the command of `job` without its files and input, and return the control socket."""
        control, template_end = socket.socketpair()
        control.settimeout(STARVATION_SECONDS)
        with ExitStack() as stack:
            with template_end, open(launcher.__file__, encoding="utf-8") as launcher_file:
                template_end.set_inheritable(True)
                command = [*job.command, launcher_file.read(), str(template_end.fileno())]
                job = job._replace(command=command, files={}, stdin=b"")
                _, fds = self.start_process(job, stack)
            if not control.recv(1, socket.MSG_PEEK):
                lines = os.read(fds.stderr, 1 << 16).decode(errors="replace").splitlines()
                raise SandboxError(f"cannot start {command[0]}: {''.join(lines[-1:])}")
            self.template_stack.push(stack.pop_all())
        return control

    def start_process(
        self, job: Job, stack: ExitStack, child: Child | None = None
    ) -> tuple[Child, PipeFds]:
        """Start `job` in a template's `child`, or else by exec. Closing `stack` kills it."""
        working_directory.write_files(self.directory, {**job.files, STDIN_FILE: job.stdin})
        job.files.clear()  # or they would count towards the program's memory
        is_template = bool(job.fork_arguments) and not child  # it forks, so it gets no filter
        read_fds, write_fds = map(PipeFds._make, zip(*(os.pipe() for _ in PipeFds._fields)))
        for fd in read_fds:
            stack.callback(os.close, fd)
        try:
            fds, hidden_file, bpf = list(write_fds), "", b""
            if self.confinement:
                maps_path = f"/proc/{child.pid}/maps" if child else "/proc" if is_template else ""
                fds.append(self.confinement.open_ruleset(job, self.directory, maps_path, stack))
                hidden_file = __file__
                bpf = b"" if is_template else self.confinement.get_filter(job.is_build)
            stdin_path = os.path.join(self.directory, STDIN_FILE)
            setup = stdin_path, get_rlimits(job, is_template), hidden_file, bpf
            if child and child.channel:
                socket.send_fds(child.channel, [marshal.dumps((job.fork_arguments, setup), 2)], fds)
            elif (child := Child(os.fork())).pid == 0:
                try:
                    launcher.set_up_process(fds, *setup)
                    exec_program(job, self.directory)
                except BaseException as error:
                    launcher.exit_with_error(write_fds.error, error)
        finally:
            for fd in write_fds:
                os.close(fd)
        stack.callback(kill_group, child.pid)
        # The error pipe is close-on-exec: EOF means that the program has started.
        if message := os.read(read_fds.error, 4096):
            raise SandboxError(f"cannot start {job.command[0]}: {message.decode()}")
        return child, read_fds

    def wait_for_result(self, job: Job, child: Child, fds: PipeFds) -> RunResult:
        stdout, stderr = bytearray(), bytearray()
        buffers = {fds.stdout: stdout, fds.stderr: stderr}
        poller, exit_fd = select.poll(), child.channel.fileno() if child.channel else None
        for fd in *buffers, exit_fd or self.sigchld_fd, self.client_fd:
            poller.register(fd, select.POLLIN)

        def read_output(timeout: float) -> bool:
            """Wait up to `timeout` seconds for output or the exit. Return whether to read again."""
            ready_fds = [fd for fd, _ in poller.poll(timeout * 1000)]
            if self.client_fd in ready_fds:
                raise EOFError("the client disconnected")
            for fd in ready_fds:
                if fd == exit_fd or not (data := os.read(fd, 1 << 16)):
                    poller.unregister(fd)
                elif fd in buffers:
                    buffers[fd] += data
            del stderr[STDERR_EXCERPT_BYTES:-STDERR_EXCERPT_BYTES]
            return bool(ready_fds) and len(stdout) <= job.output_mb * MB

        monitor, exit_report = ResourceMonitor(job, child.pid, self.directory), None
        while not exit_report:
            read_output(monitor.interval)
            if limit := monitor.poll(len(stdout)):
                with suppress(ProcessLookupError):  # its template has just reaped it
                    os.killpg(child.pid, signal.SIGKILL)
            exit_report = child.wait(block=bool(limit))
        kill_group(child.pid)
        deadline = monotonic() + 1  # unconfined, a process may leave the group and keep writing
        while read_output(0) and monotonic() < deadline:
            pass

        wait_status, usage = exit_report
        final_limit = monitor.record(usage, len(stdout))
        artifacts: dict[str, bytes] | None = {}
        if job.artifact_suffix and not (limit or final_limit or wait_status):
            artifacts = working_directory.read_artifacts(self.directory, job.artifact_suffix)
        return RunResult(
            status=os.waitstatus_to_exitcode(wait_status),
            exceeded_limit=ExceededLimit.DISK if artifacts is None else limit or final_limit,
            cpu_seconds=monitor.peak.cpu_seconds,
            memory_mb=monitor.peak.memory_mb,
            stdout=bytes(stdout),
            stderr=bytes(stderr),
            artifacts=artifacts or {},
        )


def exec_program(job: Job, cwd: str) -> None:
    for signal_number in signal.SIGPIPE, signal.SIGXFSZ:  # Python ignores these
        signal.signal(signal_number, signal.SIG_DFL)
    environment = {"HOME": cwd, "TMPDIR": cwd, "LANG": "C.UTF-8", **job.environment}
    os.execve(job.command[0], job.command, environment)


def get_rlimits(job: Job, is_template: bool) -> dict[int, tuple[int, int]]:
    """Return loose limits that hold if polling is late. A tight one on memory stops Go and Java."""
    limits = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_CPU: ceil(job.cpu_seconds) + 1,
        resource.RLIMIT_FSIZE: job.disk_mb * MB + 1,
        resource.RLIMIT_NOFILE: 1024 if job.is_build else 64,
        # Each thread's stack counts as data.
        resource.RLIMIT_DATA: int(job.memory_mb + job.max_threads * STACK_MB) * MB,
    }
    # The hard limit stays: contestants raise their own stack limit, and memory is polled anyway.
    _, hard = resource.getrlimit(resource.RLIMIT_STACK)
    rlimits = {resource.RLIMIT_STACK: (hard if 0 <= hard < STACK_MB * MB else STACK_MB * MB, hard)}
    # A template outlives its runs. It gets only the stack, which its exec lays out for all of them.
    return rlimits if is_template else rlimits | {key: (n, n) for key, n in limits.items()}


def kill_group(group_id: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group_id, signal.SIGKILL)
    with suppress(ChildProcessError):
        while True:
            os.waitpid(-group_id, 0)
