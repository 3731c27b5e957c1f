"""Bounded reads and atomic writes of users' files."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial

from reference.formats import InputError, LimitExceededError, check_layout, parse
from reference.problem import LIMITS, MB, Instance, Limits

MAX_FILE_MB = 32
STDIN = "-"


def read_bytes(path: str | os.PathLike[str], max_bytes: int = MAX_FILE_MB * MB) -> bytes:
    """Read up to `max_bytes + 1` bytes, so that the caller can detect an oversized file."""
    with open(0 if path == STDIN else path, "rb", closefd=path != STDIN) as file:
        return file.read(max_bytes + 1)


def decode_text(data: bytes, max_mb: float = MAX_FILE_MB) -> str:
    """Decode UTF-8 with an optional BOM. Raise InputError if invalid or larger than `max_mb`."""
    if len(data) > max_mb * MB:
        raise InputError(f"larger than the limit of {max_mb:g} MB")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line}: not UTF-8 (byte {error.object[error.start]:#x})") from None


def load_instance(path: str | os.PathLike[str], limits: Limits = LIMITS) -> Instance:
    """Parse the input file at `path`, with any spacing. An InputError names the file."""
    try:
        return parse(decode_text(read_bytes(path)), limits)
    except InputError as error:
        message = f"{'stdin' if path == STDIN else path}: {error}"
        if isinstance(error, LimitExceededError):
            message += " (solve and check take --no-limits)"
        raise InputError(message) from None


def validate_input(data: bytes) -> Instance:
    """Parse `data`, requiring both the limits and the judge's exact layout."""
    instance = parse(decode_text(data))
    check_layout(data.decode(), instance)
    return instance


def write_file(path: str, content: str | bytes) -> None:
    """Replace `path` atomically. A new file that starts with `#!` is made executable."""
    data = content.encode() if isinstance(content, str) else content
    with attach_path_to_errors(path):
        if os.path.exists(path) and not os.path.isfile(path):  # such as /dev/stdout
            with open(path, "wb") as stream:
                stream.write(data)
            return
        target = os.path.realpath(path)
        temp_path = os.path.join(os.path.dirname(target), f".lloyd-{os.urandom(6).hex()}")
        mode = 0o777 if data.startswith(b"#!") else 0o666
        try:
            with open(temp_path, "xb", opener=partial(os.open, mode=mode)) as file:
                file.write(data)
            with suppress(FileNotFoundError):
                os.chmod(temp_path, os.stat(target).st_mode)  # a private file stays private
            os.replace(temp_path, target)
        finally:
            with suppress(OSError):
                os.unlink(temp_path)


@contextmanager
def attach_path_to_errors(path: str) -> Iterator[None]:
    """Re-raise an OSError with `path` as its filename, which a failed write() lacks."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None


def write_files(directory: str, files: Mapping[str, str | bytes], force: bool) -> None:
    """Write `files` under `directory`. Without `force`, write none if an existing one differs."""
    contents = {os.path.join(directory, name): content for name, content in files.items()}
    changed = [path for path, content in contents.items() if not has_content(path, content)]
    conflicts = [path for path in changed if os.path.lexists(path) and not os.path.isdir(path)]
    if conflicts and not force:
        others = f", as do {len(conflicts) - 1} more" if len(conflicts) > 1 else ""
        raise InputError(f"{conflicts[0]}: exists and differs{others}; --force overwrites")
    for path in changed:
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        check_writable(path)
    for path in changed:
        write_file(path, contents[path])


def has_content(path: str, content: str | bytes) -> bool:
    data = content.encode() if isinstance(content, str) else content
    return os.path.isfile(path) and read_bytes(os.path.abspath(path), len(data)) == data


def check_writable(path: str) -> None:
    """Raise InputError or OSError if writing `path` would fail, before any work is done."""
    parent = os.path.dirname(os.path.realpath(path))
    if os.path.isdir(path) or not os.path.basename(path):
        raise InputError(f"{path}: is a directory")
    with suppress(FileNotFoundError):
        os.stat(path)  # raises if the name is too long
    if os.path.exists(path) and not os.path.isfile(path):
        return
    if not os.path.isdir(parent):
        raise InputError(f"{path}: its parent directory does not exist")
    if not os.access(parent, os.W_OK) or (os.path.exists(path) and not os.access(path, os.W_OK)):
        raise InputError(f"{path}: no permission to write")
