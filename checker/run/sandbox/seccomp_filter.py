"""The system calls that a program may make. Any other fails with ENOSYS."""

import errno
import fcntl
import mmap
import os
import termios
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

import pyseccomp as seccomp

from checker.run.sandbox.launcher import PID_PLACEHOLDER

ALLOWED = """
    read readv pread64 preadv write writev pwrite64 pwritev lseek sendfile close close_range
    dup dup2 dup3 pipe pipe2 sendto recvfrom shutdown fsync fdatasync ftruncate fadvise64
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink
    readlinkat getdents getdents64 getcwd chdir fchdir umask
    creat mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    brk mprotect munmap mremap madvise msync mincore membarrier
    clock_gettime clock_getres gettimeofday time times nanosleep clock_nanosleep alarm
    setitimer getitimer timer_create timer_settime timer_delete
    futex set_robust_list set_tid_address rseq arch_prctl sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait sigaltstack pause
    restart_syscall poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait
    epoll_pwait eventfd2
    getpid getppid gettid getuid geteuid getgid getegid getresuid getresgid getgroups getpgrp
    getrlimit setrlimit getrusage getrandom uname sysinfo execve wait4 waitid exit exit_group
"""
ALLOWED_IN_BUILDS = "fork vfork"
# These report success and do nothing. Copying a file or opening a database needs them, but Landlock
# would not restrict them to the working directory.
IGNORED = "chmod fchmod fchmodat fchown utimensat flock"
IGNORED_FCNTL = (fcntl.F_SETLK, fcntl.F_SETLKW)
# These fail as on a file system that lacks them, which Go's linker and Python's shutil expect.
UNSUPPORTED = "fallocate listxattr llistxattr flistxattr"

CLONE_THREAD, CLONE_NAMESPACES = 0x10000, 0x7E020000
PR_SET_NAME, PR_GET_NAME = 15, 16
AF_UNIX, SOCK_STREAM, SOCK_TYPE_MASK = 1, 1, 0xF


def iter_conditional_rules(is_build: bool) -> Iterator[tuple[Any, ...]]:
    """Yield each call that is allowed only with certain arguments, followed by its conditions."""

    def match_value(index: int, value: int) -> Any:
        return seccomp.Arg(index, seccomp.EQ, value)

    def match_bits(index: int, mask: int, value: int) -> Any:
        return seccomp.Arg(index, seccomp.MASKED_EQ, mask, value)

    yield "clone", match_bits(0, CLONE_NAMESPACES | CLONE_THREAD, CLONE_THREAD)
    if is_build:
        yield "clone", match_bits(0, CLONE_NAMESPACES | CLONE_THREAD, 0)
    yield "kill", match_value(0, PID_PLACEHOLDER)
    yield "tgkill", match_value(0, PID_PLACEHOLDER)
    yield "prlimit64", match_value(0, 0)
    yield "socketpair", match_value(0, AF_UNIX), match_bits(1, SOCK_TYPE_MASK, SOCK_STREAM)
    # No mapping may be both shared and anonymous: such memory can evade the resident set size.
    yield "mmap", match_bits(3, mmap.MAP_SHARED, 0)
    yield "mmap", match_bits(3, mmap.MAP_ANONYMOUS, 0)
    # Landlock before Linux 6.2 lets O_RDONLY | O_TRUNC empty any readable file.
    for call, flags_index in ("open", 1), ("openat", 2):
        yield call, match_bits(flags_index, os.O_TRUNC, 0)
        yield call, match_bits(flags_index, os.O_ACCMODE, os.O_WRONLY)
        yield call, match_bits(flags_index, os.O_ACCMODE, os.O_RDWR)
    for name in "DUPFD", "DUPFD_CLOEXEC", "GETFD", "SETFD", "GETFL", "SETFL", "GETLK":
        yield "fcntl", match_value(1, getattr(fcntl, f"F_{name}"))
    for name in "TCGETS", "TIOCGWINSZ", "FIONREAD", "FIONBIO", "FIOCLEX", "FIONCLEX":
        yield "ioctl", match_value(1, getattr(termios, name))
    for option in PR_SET_NAME, PR_GET_NAME:
        yield "prctl", match_value(0, option)


@cache
def compile_filter(is_build: bool) -> bytes:
    """Return the filter as BPF. Compiling it takes as long as a short run."""
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS))
    rules.set_attr(seccomp.Attr.ACT_BADARCH, seccomp.KILL_PROCESS)
    with suppress(OSError):  # from libseccomp 2.5: a tree, which the kernel loads faster
        rules.set_attr(seccomp.Attr.CTL_OPTIMIZE, 2)
    for call in (ALLOWED + ALLOWED_IN_BUILDS if is_build else ALLOWED).split():
        rules.add_rule(seccomp.ALLOW, call)
    for call, *conditions in iter_conditional_rules(is_build):
        rules.add_rule(seccomp.ALLOW, call, *conditions)
    for call in IGNORED.split():
        rules.add_rule(seccomp.ERRNO(0), call)
    for command in IGNORED_FCNTL:
        rules.add_rule(seccomp.ERRNO(0), "fcntl", seccomp.Arg(1, seccomp.EQ, command))
    for call in UNSUPPORTED.split():
        rules.add_rule(seccomp.ERRNO(errno.EOPNOTSUPP), call)
    read_fd, write_fd = os.pipe()  # the filter is far smaller than a pipe's buffer
    with open(write_fd, "wb") as pipe:
        rules.export_bpf(pipe)
    with open(read_fd, "rb") as pipe:
        return pipe.read()
