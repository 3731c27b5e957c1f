"""The requests and replies that the client and a supervisor exchange."""

import os
from enum import Enum
from typing import NamedTuple

MB = 2**20
STACK_MB = 64
RUN_DISK_MB, BUILD_DISK_MB, MAX_ENTRIES = 64, 512, 4000  # the limits of a working directory
MAX_ARTIFACT_MB = 32
PROC_SELF_MAPS = "/proc/self/maps"  # in Access.readable, it grants a forked run its own file
PROJECT_ROOT = os.path.abspath(os.path.join(__file__, "../../../.."))  # holds the kit's packages


class SandboxError(Exception):
    """A job could not be run as requested. It is never the program's fault: JE."""


class Access(NamedTuple):
    """The paths that a program may use beyond its working directory and the system's libraries."""

    readable: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()  # even inside a readable directory
    writable: tuple[str, ...] = ()


class Job(NamedTuple):
    command: list[str]
    files: dict[str, bytes]  # the initial contents of the working directory
    environment: dict[str, str]
    access: Access
    cpu_seconds: float
    memory_mb: float
    output_mb: float
    stdin: bytes = b""
    # Set for a build, which may start processes, and returns the files with this suffix.
    artifact_suffix: str | None = None
    # If set, `command` starts a reusable template, and the job is a fork with these arguments.
    fork_arguments: tuple[str, ...] = ()

    @property
    def is_build(self) -> bool:
        return self.artifact_suffix is not None

    @property
    def wall_seconds(self) -> float:
        return 2 * self.cpu_seconds + 1

    @property
    def disk_mb(self) -> int:
        return BUILD_DISK_MB if self.is_build else RUN_DISK_MB

    @property
    def max_threads(self) -> int:
        return 256 if self.is_build else 128


class ExceededLimit(Enum):
    """Why a job was stopped. Each value is a message template for `format(job=job)`."""

    CPU_TIME = "more than {job.cpu_seconds:g} s of CPU time"
    WALL_TIME = "more than {job.wall_seconds:g} s on the clock, mostly asleep or waiting"
    MEMORY = "more than {job.memory_mb:g} MB of memory"
    OUTPUT = "more than {job.output_mb:g} MB of output"
    DISK = (
        f"more than {{job.disk_mb}} MB or {MAX_ENTRIES} files in its working directory, "
        f"or {MAX_ARTIFACT_MB} MB of build output"
    )
    THREADS = "more than {job.max_threads} threads"
    STARVATION = "the machine is too busy to give the program CPU time"


class RunResult(NamedTuple):
    status: int  # the exit status, or the negated signal number
    exceeded_limit: ExceededLimit | None
    cpu_seconds: float
    memory_mb: float
    stdout: bytes
    stderr: bytes  # its head and its tail
    artifacts: dict[str, bytes]
