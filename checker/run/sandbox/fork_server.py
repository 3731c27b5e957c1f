"""The process that forks the supervisors, and cleans up when the client is gone.

It stays small and single-threaded: a child's peak memory starts at its parent's size, and only a
single-threaded process can safely run Python between fork and exec.
"""

import os
import socket
import sys
from contextlib import suppress

from checker.run.sandbox import working_directory
from checker.run.sandbox.supervisor import Supervisor


def serve(root: str, control_fd: int, confined: bool) -> None:
    """Print "ready" or an error. Then fork a supervisor per socket received on `control_fd`."""
    confinement = None
    if confined:
        try:
            from checker.run.sandbox.isolation import Confinement

            confinement = Confinement(root)
        except (ImportError, OSError, RuntimeError) as error:
            print(
                "cannot set up the sandbox: it needs Linux 5.13 or later with Landlock and "
                f"libseccomp ({error}); --no-sandbox runs programs that you trust without it"
            )
            return
    try:
        with suppress(FileExistsError):  # left by a fork server that was killed
            os.mkdir(root, 0o700)
    except OSError as error:
        print(f"cannot set up the sandbox: {error}")
        return
    with suppress(BrokenPipeError):
        os.write(sys.stdout.fileno(), b"ready\n")
    control_socket = socket.socket(fileno=control_fd)
    while fds := socket.recv_fds(control_socket, 1, 1)[1]:
        with suppress(OSError):  # the client finds the socket closed, and retries
            if os.fork() == 0:
                control_socket.close()
                try:
                    Supervisor(root, fds[0], confinement).serve()
                finally:
                    os._exit(0)
        os.close(fds[0])
    with suppress(ChildProcessError):
        while True:
            os.wait()
    working_directory.clear(root)
    os.rmdir(root)
    os._exit(0)
