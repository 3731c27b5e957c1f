"""The one directory that a program may write to. Its contents are untrusted."""

import os
from collections.abc import Iterator
from math import inf

from checker.run.sandbox.protocol import MAX_ARTIFACT_MB, MAX_ENTRIES, MB


def write_files(directory: str, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        path = os.path.join(directory, name)
        if os.sep in name:
            os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o700), "wb") as file:
            file.write(content)


def iter_entries(directory: str) -> Iterator[os.DirEntry[str]]:
    pending_directories = [directory]
    while pending_directories:
        with os.scandir(pending_directories.pop()) as entries:
            for entry in entries:
                yield entry
                if entry.is_dir(follow_symlinks=False):
                    pending_directories.append(entry.path)


def measure_size_mb(directory: str) -> float:
    """Return infinity for a directory that exceeds MAX_ENTRIES, or is too deep or unreadable."""
    size = 0
    try:
        for index, entry in enumerate(iter_entries(directory)):
            if index > MAX_ENTRIES:
                return inf
            size += entry.stat(follow_symlinks=False).st_size
    except (FileNotFoundError, NotADirectoryError):
        pass  # the program has just removed an entry
    except OSError:
        return inf
    return size / MB


def read_artifacts(directory: str, suffix: str) -> dict[str, bytes] | None:
    """Return the regular files with `suffix`, or None if they exceed MAX_ARTIFACT_MB."""
    artifacts, size = {}, 0
    for entry in iter_entries(directory):
        # A symbolic link might point to an answer file.
        if entry.name.endswith(suffix) and entry.is_file(follow_symlinks=False):
            if (size := size + entry.stat().st_size) > MAX_ARTIFACT_MB * MB:
                return None
            with open(entry, "rb") as file:
                artifacts[os.path.relpath(entry, directory)] = file.read()
    return artifacts


def clear(directory: str) -> None:
    try:
        for name in os.listdir(directory):
            path = os.path.join(directory, name)
            if os.path.isdir(path):
                os.rmdir(path)
            else:
                os.unlink(path)
    except OSError:
        # A subdirectory is not empty. shutil.rmtree fails on one that is very deep or has mode 0.
        os.spawnlp(os.P_WAIT, "chmod", "chmod", "-Rf", "u+rwx", directory)
        os.spawnlp(os.P_WAIT, "find", "find", directory, "-mindepth", "1", "-delete")
