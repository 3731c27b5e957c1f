"""A zip as a directory. No member is extracted under its own name, so none can escape."""

import errno
import io
import posixpath
import re
import shutil
import stat
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from checker.submissions.filesystem import FileNode, UnreadableFileError, decode_name
from checker.text import is_utf8
from reference.problem import MB

MAX_INDEX_MB = 16  # of the central directory: about 100,000 names
MAX_INNER_ZIP_MB = 1024
MAX_PATH_BYTES = 1000
ENCRYPTED_FLAG, UTF8_FLAG = 0x1, 0x800
ZIP_ERRORS = BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError

Tree = dict[bytes, "Tree | ZipInfo"]  # by undecoded name, so that no two members share a key


class ZipNode(FileNode):
    def __init__(
        self, archive: ZipFile, content: Tree | ZipInfo, parent: FileNode, name: bytes = b""
    ) -> None:
        """Without a `name` this is the root, which stands for the zip file `parent`."""
        self.archive, self.content, self.zip_encoding = archive, content, parent.zip_encoding
        self.name, self.path, self.raw_path = parent.name, parent.path, parent.raw_path
        if name:
            self.name = decode_name(name, self.zip_encoding or "cp437")
            self.path += "/" + (name.decode() if is_utf8(name) else self.name)
            self.raw_path += "/" + name.decode(errors="surrogateescape")
        self.is_directory = isinstance(content, dict)
        if isinstance(content, ZipInfo):
            self.size, self.error = content.file_size, check_member(content)

    def list_children(self) -> list["ZipNode"]:
        members = cast(Tree, self.content)
        return [ZipNode(self.archive, members[name], self, name) for name in sorted(members)]

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        if self.error:
            raise UnreadableFileError(self.error)
        with translate_zip_errors(), self.archive.open(cast(ZipInfo, self.content)) as file:
            yield file


class IndexLimitingReader(io.BufferedReader):
    """zipfile reads the whole central directory in one call, before it can count the members."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > MAX_INDEX_MB * MB:
            raise UnreadableFileError(f"too many files: the zip's index exceeds {MAX_INDEX_MB} MB")
        return super().read(size)


def open_zip(node: FileNode, stack: ExitStack) -> ZipNode:
    """Return the root directory of the zip `node`. It stays open until `stack` is closed."""
    if node.error or node.size > MAX_INNER_ZIP_MB * MB:
        raise UnreadableFileError(node.error or f"larger than {MAX_INNER_ZIP_MB} MB")
    with translate_zip_errors():
        file: IO[bytes]
        if isinstance(node, ZipNode):  # a zip is read from its end, so it must be seekable
            file = stack.enter_context(SpooledTemporaryFile(4 * MB))  # noqa: SIM115
            with node.open() as compressed:
                shutil.copyfileobj(compressed, file)
        else:
            file = stack.enter_context(open(node.path, "rb"))  # noqa: SIM115
        archive = ZipFile(IndexLimitingReader(cast(io.RawIOBase, file)))
    return ZipNode(archive, build_tree(archive), node)


def build_tree(archive: ZipFile) -> Tree:
    """Return every member by path. Of members with one name, the later ones get a number."""
    root: Tree = {}
    files = []
    for index, member in enumerate(archive.infolist()):
        *directories, name = split_member_path(member)
        directory = root
        for part in directories:
            directory = cast(Tree, directory.setdefault(part, {}))
        files.append((directory, name, member, index))
    for directory, name, member, index in files:
        while name in directory:
            name = (b" (%d)" % index).join(posixpath.splitext(name))
        if name:
            directory[name] = member
    return root


def split_member_path(member: ZipInfo) -> list[bytes]:
    """Return the directories and then the file name, which is empty for a directory."""
    path = member.filename.encode("utf-8" if member.flag_bits & UTF8_FLAG else "cp437")
    # In Shift-JIS, Big5 and GBK, the second byte of a character can be that of a backslash.
    pattern = rb"()\\" if is_utf8(path) else rb"([\x81-\xfe][^/])|\\"
    path = re.sub(pattern, lambda match: match[1] or b"/", path)
    if len(path) > MAX_PATH_BYTES:  # the start identifies the student, and the end the file type
        path = path[: MAX_PATH_BYTES - 100] + path[-100:]
    *directories, name = (b"" if part in (b".", b"..") else part for part in path.split(b"/"))
    return [*filter(None, directories), name]


def check_member(member: ZipInfo) -> str:
    """Return why `member` must not be opened, or an empty string."""
    if member.flag_bits & ENCRYPTED_FLAG:
        return "encrypted in its zip"
    if stat.S_ISLNK(member.external_attr >> 16):
        return "a link in a zip is not followed"
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others decompress without bound
        return "compressed by a method other than Deflate"
    return ""


@contextmanager
def translate_zip_errors() -> Iterator[None]:
    try:
        yield
    except (OSError, *ZIP_ERRORS) as error:
        if isinstance(error, OSError) and error.errno != errno.EINVAL:  # EINVAL: a corrupt offset
            raise UnreadableFileError(error.strerror or error) from None
        raise UnreadableFileError("the zip is damaged, or is not a zip") from None
