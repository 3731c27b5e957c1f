"""Detecting a full disk by measurement, since a program can fake any error message."""

import errno
import os

from checker.run.sandbox.protocol import MAX_ENTRIES, MB, RUN_DISK_MB, SandboxError

QUOTA_PROBE_BYTES = 8 * MB  # more than the temporary files of a typical build


def can_allocate(directory: str, size: int = 64 * 1024) -> bool:
    """Return whether a file of `size` bytes fits. Unlike statvfs, this detects a user's quota."""
    path = os.path.join(directory, f".probe-{os.getpid()}")
    try:
        with open(path, "xb", buffering=0) as file:
            os.unlink(path)
            if hasattr(os, "posix_fallocate"):  # not on macOS
                os.posix_fallocate(file.fileno(), 0, size)
    except OSError as error:
        return error.errno not in (errno.ENOSPC, errno.EDQUOT)
    return True


def check_free_space(directory: str) -> None:
    """Raise SandboxError unless `directory` has room for all that one run may write."""
    stat = os.statvfs(directory)
    free_mb = stat.f_bavail * stat.f_frsize / MB
    if stat.f_blocks and free_mb < RUN_DISK_MB:  # a total of 0 means "not counted"
        shortage = f"{free_mb:.2f} MB free, {RUN_DISK_MB} MB required"
    elif stat.f_files and stat.f_favail < MAX_ENTRIES:
        shortage = f"{stat.f_favail} inodes free, {MAX_ENTRIES} required"
    elif not can_allocate(directory, QUOTA_PROBE_BYTES):
        shortage = f"less than {QUOTA_PROBE_BYTES // MB} MB of quota left"
    else:
        return
    raise SandboxError(f"not enough disk space in {os.path.dirname(directory)}: {shortage}")
