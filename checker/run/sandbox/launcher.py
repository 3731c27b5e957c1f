"""The code that runs between a fork and a program: the child's set-up, and a template's loop.

The supervisor imports it, and a template executes its source. So it runs on any Python from 3.6,
and imports only a few small modules of the standard library.
"""

import _socket
import ctypes
import marshal
import os
import resource
import struct

PR_SET_PDEATHSIG, PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 1, 22, 38
SIGKILL, SECCOMP_MODE_FILTER, SYS_LANDLOCK_RESTRICT_SELF = 9, 2, 446
CAPABILITY_VERSION_3 = 0x20080522
PID_PLACEHOLDER = 0x7ABCDEF1  # in a seccomp filter, it stands for the program's own pid
EXIT_REPORT = struct.Struct("i4x18l")  # a wait status and a struct rusage

libc = ctypes.CDLL(None, use_errno=True)


def set_up_process(
    fds: "list[int]",
    stdin_path: str,
    rlimits: "dict[int, tuple[int, int]]",
    hidden_file: str,
    bpf: bytes,
) -> None:
    """Start a session in the directory of `stdin_path`, redirect the streams and restrict it.

    `fds` are the stdout, stderr and error pipes. If the process is to be confined, they are
    followed by a Landlock ruleset that must deny `hidden_file`.
    """
    os.setsid()
    os.chdir(os.path.dirname(stdin_path))
    for target_fd, fd in enumerate([os.open(stdin_path, os.O_RDONLY), *fds[:2]]):
        os.dup2(fd, target_fd)
    os.unlink(stdin_path)
    if hidden_file:
        confine(fds[3], hidden_file, bpf)
    for rlimit, values in rlimits.items():
        try:  # noqa: SIM105 (contextlib is slow to import)
            resource.setrlimit(rlimit, values)
        except ValueError:  # the grader's own limit is already lower
            pass


def confine(ruleset_fd: int, hidden_file: str, bpf: bytes) -> None:
    # Root keeps its uid, but no capability; with no_new_privs, an exec restores none.
    call_libc("capset", struct.pack("Ii", CAPABILITY_VERSION_3, 0), bytes(24))
    call_libc("prctl", PR_SET_PDEATHSIG, SIGKILL)
    call_libc("prctl", PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    call_libc("syscall", SYS_LANDLOCK_RESTRICT_SELF, ruleset_fd, 0)
    try:
        os.open(hidden_file, os.O_RDONLY)
        raise RuntimeError(f"Landlock does not hide the kit's file {hidden_file}")
    except PermissionError:
        pass
    if bpf:
        bpf = bpf.replace(struct.pack("I", PID_PLACEHOLDER), struct.pack("I", os.getpid()))
        instructions = ctypes.create_string_buffer(bpf)
        sock_fprog = struct.pack("HP", len(bpf) // 8, ctypes.addressof(instructions))
        call_libc("prctl", PR_SET_SECCOMP, SECCOMP_MODE_FILTER, sock_fprog)


def call_libc(name: str, *arguments: "int | bytes") -> None:
    words = [ctypes.c_long(value) if isinstance(value, int) else value for value in arguments]
    if getattr(libc, name)(*words) != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def exit_with_error(error_fd: int, error: BaseException) -> None:
    try:
        os.write(error_fd, str(getattr(error, "strerror", None) or error).encode(errors="replace"))
    finally:
        os._exit(1)


def serve_forks(control_fd: int) -> "list[str]":
    """In a template: fork one child after another. Return only in a child, with its arguments.

    The supervisor gets each child's pid and a channel. On that, it sends the job to the child, and
    receives an EXIT_REPORT from the template. The template reads nothing at all.
    """
    control = _socket.socket(fileno=control_fd)
    # Unlike os.wait4's result, this can be erased before the next child inherits it.
    report = ctypes.create_string_buffer(EXIT_REPORT.size)
    status, rusage = (ctypes.c_void_p(ctypes.addressof(report) + offset) for offset in (0, 8))
    while True:
        channel, supervisor_end = _socket.socketpair()
        pid = os.fork()
        if pid == 0:
            control.close()
            supervisor_end.close()
            return receive_job(channel)
        rights = _socket.SOL_SOCKET, _socket.SCM_RIGHTS, struct.pack("i", supervisor_end.fileno())
        control.sendmsg([struct.pack("i", pid)], [rights])
        supervisor_end.close()
        if libc.wait4(pid, status, 0, rusage) == pid:
            channel.sendall(report)
        ctypes.memset(report, 0, EXIT_REPORT.size)
        channel.close()


def receive_job(channel: _socket.socket) -> "list[str]":
    """In a template's child: set it up as the supervisor requests, and return its arguments."""
    message, ancillary_data, _, _ = channel.recvmsg(1 << 16, 256)
    if not ancillary_data:  # the supervisor is gone
        os._exit(1)
    channel.close()
    fds = list(memoryview(ancillary_data[0][2]).cast("i"))
    try:
        arguments, setup = marshal.loads(message)
        set_up_process(fds, *setup)
        os.closerange(3, 256)  # this includes the error pipe, whose EOF reports success
    except BaseException as error:
        exit_with_error(fds[2], error)
    return list(arguments)
