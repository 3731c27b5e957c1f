"""Finding and querying the tools on this machine. All of this runs outside the sandbox."""

import os
import shutil
import subprocess
from glob import escape, glob

from checker.run.error_messages import format_status, get_last_line
from checker.run.sandbox.protocol import PROJECT_ROOT, SandboxError

TOOL_TIMEOUT = 60  # seconds


def find_tool(name: str, install_hint: str) -> str:
    if not (path := shutil.which(name)):
        raise SandboxError(f"{name} is not installed: {install_hint}")
    return os.path.abspath(path)


def run_tool(*command: str, **variables: str) -> str:
    """Return stdout and stderr. Behind a wrapper script, only the tool knows where it really is."""
    try:
        env = os.environ | variables
        run = subprocess.run(command, input=b"", capture_output=True, timeout=TOOL_TIMEOUT, env=env)
    except (OSError, subprocess.SubprocessError) as error:
        reason = getattr(error, "strerror", error)
    else:
        if run.returncode == 0:
            return os.fsdecode(run.stdout + run.stderr)
        reason = get_last_line(run.stderr) or format_status(run.returncode)
    raise SandboxError(f"cannot run {command[0]}: {reason}")


def find_paths(directory: str, *patterns: str) -> list[str]:
    return [path for pattern in patterns for path in sorted(glob(f"{escape(directory)}/{pattern}"))]


def list_tool_directories(prefix: str) -> list[str]:
    """Return those of an installation. `prefix` itself may be a home directory with other files."""
    return find_paths(prefix, "bin", "lib", "lib64", "libexec", "include", "*-linux-gnu*")


def list_site_packages(prefix: str) -> tuple[str, ...]:
    """Return Python's package directories under `prefix`. Any may hold a copy of this kit."""
    return tuple(map(os.path.realpath, find_paths(prefix, "lib*/py*/*-packages")))


def get_file_signature(path: str) -> str:
    """Return a string that changes when the file is replaced."""
    try:
        stat = os.stat(path)
    except OSError as error:
        raise SandboxError(f"{path}: {error.strerror}") from None
    return f"{os.path.realpath(path)} {stat.st_size} {stat.st_mtime_ns}"


def read_resource(relative_path: str) -> str:
    with open(os.path.join(PROJECT_ROOT, relative_path), encoding="utf-8") as file:
        return file.read()
