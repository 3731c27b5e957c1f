"""One interface to files and directories, whether they are on disk or in a zip."""

import os
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import takewhile
from typing import IO

from reference.problem import MB


class UnreadableFileError(Exception):
    """A file or a directory cannot be loaded. The message gives the cause."""


class FileNode(ABC):
    """A file or a directory, read lazily."""

    name: str  # decoded, in NFC
    path: str  # as shown to the teacher; unique among the nodes
    raw_path: str  # like `path`, but independent of `zip_encoding`
    is_directory: bool
    zip_encoding: str | None  # of the member names that are not UTF-8, in any zip at or below it
    size: int = 0
    error: str = ""  # why it must not be opened

    @abstractmethod
    def list_children(self) -> Sequence["FileNode"]: ...

    @abstractmethod
    def open(self) -> AbstractContextManager[IO[bytes]]: ...

    @property
    def is_zip(self) -> bool:
        return not self.is_directory and self.name.lower().endswith(".zip")

    @property
    def is_container(self) -> bool:
        return self.is_directory or self.is_zip

    def read_head(self, max_bytes: int) -> bytes:
        """Return the first bytes, or none if the file cannot be read."""
        with suppress(UnreadableFileError), self.open() as file:
            return file.read(max_bytes)
        return b""

    def read_bytes(self, max_mb: int) -> bytes:
        """Return the content, or raise UnreadableFileError if it exceeds `max_mb`."""
        if self.size <= max_mb * MB:
            with self.open() as file:
                content = file.read(max_mb * MB + 1)
            if len(content) <= max_mb * MB:
                return content
        raise UnreadableFileError(f"larger than {max_mb} MB")


class DiskNode(FileNode):
    def __init__(self, path: str, zip_encoding: str | None = None, error: str = "") -> None:
        self.path = self.raw_path = path
        self.zip_encoding, self.error = zip_encoding, error
        self.name = decode_name(os.fsencode(os.path.basename(os.path.abspath(path))), "cp1252")
        self.is_directory = not error and os.path.isdir(path)

    def list_children(self) -> list["DiskNode"]:
        try:
            with os.scandir(self.path) as entries:
                children = [DiskNode(e.path, self.zip_encoding, self.check(e)) for e in entries]
        except OSError as error:
            raise UnreadableFileError(error.strerror) from None
        return sorted(children, key=lambda child: child.path)

    def check(self, entry: os.DirEntry[str]) -> str:
        """Return why `entry` must not be opened: a link could lead to a classmate's solution."""
        if entry.is_symlink():
            own_prefix = os.path.join(os.path.realpath(self.path), "")
            if not os.path.realpath(entry).startswith(own_prefix):
                return "a link that leads out of its directory is not followed"
        return "" if os.path.isfile(entry) or os.path.isdir(entry) else "not a regular file"

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        if self.error:
            raise UnreadableFileError(self.error)
        try:
            with open(self.path, "rb") as file:
                yield file
        except OSError as error:
            raise UnreadableFileError(error.strerror or error) from None


def decode_name(name: bytes, legacy_encoding: str) -> str:
    r"""Return a file name as text in NFC. `legacy_encoding` applies if it is not UTF-8.

    >>> decode_name(b"caf\xe9", "cp1252"), decode_name(b"cafe\xcc\x81", "cp1252")
    ('café', 'café')
    """
    try:
        text = name.decode()
    except UnicodeDecodeError:
        text = name.decode(legacy_encoding, "backslashreplace")
    return unicodedata.normalize("NFC", text)


def find_common_prefix(paths: Sequence[Sequence[str]]) -> list[str]:
    """Return the leading components that all `paths` share."""
    return [parts[0] for parts in takewhile(lambda parts: len(set(parts)) == 1, zip(*paths))]


def sanitize_path(path: str) -> str:
    """Return a relative path that stays in its directory and is valid on any file system."""
    parts = [part for part in path.replace("\0", "").split("/") if part not in ("", ".", "..")]
    return "/".join(part.encode()[-200:].decode(errors="ignore") for part in parts)
