"""Polling a running job's resource usage, and comparing it with the job's limits."""

import os
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from checker.run.sandbox import working_directory
from checker.run.sandbox.protocol import MB, ExceededLimit, Job

STARVATION_SECONDS = 60  # runnable for this long without one tick of CPU time
MAX_SLEEP_PER_POLL = 0.25  # seconds: the supervisor itself may have been delayed

TICKS_PER_SECOND, PAGE_BYTES = os.sysconf("SC_CLK_TCK"), os.sysconf("SC_PAGE_SIZE")
# Indices into /proc/PID/stat, counted from the field after the command name.
STATE, CPU_TICKS, THREAD_COUNT, RESIDENT_PAGES = 0, slice(11, 15), 17, 21
ACTIVE_STATES = (b"R", b"D")  # running or runnable; waiting for the disk


class Usage(NamedTuple):
    cpu_seconds: float = 0
    memory_mb: float = 0
    thread_count: float = 0


class ResourceMonitor:
    """Counts as wall time the job's CPU time plus the time in which all of its threads slept.

    Time in the run queue is neither, so the wall time does not depend on the machine's load.
    """

    def __init__(self, job: Job, pid: int, directory: str) -> None:
        self.job, self.pid, self.directory = job, pid, directory
        self.interval = 0.1 if job.is_build else 0.01  # listing a build's processes is slower
        self.last_poll_time = self.last_progress_time = monotonic()
        self.peak, self.sleep_seconds = Usage(), 0.0

    def poll(self, output_size: int) -> ExceededLimit | None:
        """Measure the job at most once per `interval`, and return the exceeded limit, if any."""
        job, now = self.job, monotonic()
        elapsed = now - self.last_poll_time
        if elapsed < self.interval and output_size <= job.output_mb * MB:
            return None
        self.last_poll_time = now
        pids = list_group_members(self.pid) if job.is_build else [self.pid]
        usage = measure_usage(pids)
        if usage.cpu_seconds > self.peak.cpu_seconds:
            self.last_progress_time = now
        elif not any(map(has_active_thread, pids)):
            self.last_progress_time = now
            self.sleep_seconds += min(elapsed, MAX_SLEEP_PER_POLL)
        if limit := self.record(usage, output_size):
            return limit
        if self.peak.cpu_seconds + self.sleep_seconds > job.wall_seconds:
            return ExceededLimit.WALL_TIME
        is_starved = now - self.last_progress_time > STARVATION_SECONDS
        return ExceededLimit.STARVATION if is_starved else None

    def record(self, usage: Usage, output_size: int) -> ExceededLimit | None:
        """Update `peak` with `usage`, and return the exceeded limit, if any."""
        self.peak = peak = Usage(*(max(old, new) for old, new in zip(self.peak, usage)))
        if peak.memory_mb > self.job.memory_mb:
            return ExceededLimit.MEMORY
        if output_size > self.job.output_mb * MB:
            return ExceededLimit.OUTPUT
        if peak.cpu_seconds > self.job.cpu_seconds:
            return ExceededLimit.CPU_TIME
        if peak.thread_count > self.job.max_threads:
            return ExceededLimit.THREADS
        if working_directory.measure_size_mb(self.directory) > self.job.disk_mb:
            return ExceededLimit.DISK
        return None


def measure_usage(pids: list[int]) -> Usage:
    stats = [stat for pid in pids if (stat := read_stat(f"/proc/{pid}"))]
    return Usage(
        cpu_seconds=sum(int(n) for stat in stats for n in stat[CPU_TICKS]) / TICKS_PER_SECOND,
        memory_mb=sum(int(stat[RESIDENT_PAGES]) for stat in stats) * PAGE_BYTES / MB,
        thread_count=sum(int(stat[THREAD_COUNT]) for stat in stats),
    )


def list_group_members(group_id: int) -> list[int]:
    members = []
    for pid in list_ids("/proc"):
        with suppress(OSError):  # the process has just exited
            if os.getpgid(pid) == group_id:
                members.append(pid)
    return members


def has_active_thread(pid: int) -> bool:
    stats = (read_stat(f"/proc/{pid}/task/{tid}") for tid in list_ids(f"/proc/{pid}/task"))
    # A thread without a stat file has just exited, so it was active too.
    return any(not stat or stat[STATE] in ACTIVE_STATES for stat in stats)


def read_stat(proc_directory: str) -> list[bytes]:
    with suppress(OSError), open(f"{proc_directory}/stat", "rb", buffering=0) as file:
        return file.read(4096).rpartition(b")")[2].split()  # the command name may hold any byte
    return []


def list_ids(proc_directory: str) -> list[int]:
    with suppress(OSError):
        return [int(name) for name in os.listdir(proc_directory) if name.isdigit()]
    return []
