"""Classifying and formatting the error output of compilers and crashed programs."""

import re
import signal
from collections.abc import Mapping

from checker.run.model import Failure, FailureKind, Files
from checker.text import escape_unprintable, is_utf8

MAX_LINE_LENGTH = 300

# The runtimes' texts for the errors that the sandbox returns: ENOSYS, EACCES and EPERM.
DENIED_OPERATION = re.compile(
    "function not implemented|permission denied|accessdeniedexception|operation not permitted"
    "|not allowed to raise maximum limit|current limit exceeds maximum limit",
    re.IGNORECASE,
)
SANDBOX_POLICY = "a program gets one process, its own directory, fixed limits and no network"

FAILURE_PATTERNS = {
    FailureKind.DIVISION_BY_ZERO: r"ZeroDivision|by zero",
    FailureKind.MISSING_KEY: r"KeyError|NullPointer|map::at",
    FailureKind.MISSING_FILE: r"FileNotFound|NoSuchFile|no such file",
    FailureKind.END_OF_INPUT: r"EOF|NoSuchElement",
}
MISSING_PATH = (
    r"directory: '(.+?)'|open (.+?):"  # Python; Go
    r"|(?:FileNotFound|NoSuchFile)\w+: (?!\[)(.+?)(?: not found| \(|$)"  # NumPy and Java
)


def split_lines(output: bytes) -> list[str]:
    """Return the non-blank lines of `output`, truncated and safe to print."""
    lines = map(str.rstrip, output.decode(errors="replace").expandtabs(4).splitlines())
    return [escape_unprintable(line[:MAX_LINE_LENGTH]) for line in lines if line]


def get_last_line(output: bytes) -> str:
    return "".join(split_lines(output)[-1:]).strip()


def format_status(status: int) -> str:
    if status < 0:
        return f"signal {-status} ({signal.strsignal(-status)})"
    return f"exit status {status}"


def restore_file_names(text: str, names: Mapping[str, str]) -> str:
    """Replace each source's build name in `text` with its submitted name.

    >>> restore_file_names("./unit0.go:3: undefined: x", {"unit0.go": "k means.go"})
    'k means.go:3: undefined: x'
    """
    alternatives = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = rf"(?<![\w./-])(?:\./)?({alternatives})(?!\w)"
    return re.sub(pattern, lambda m: escape_unprintable(names[m[1]]), text) if names else text


def classify_failure(failure: Failure, stderr: bytes, out_of_memory_marker: str) -> Failure:
    """Return `failure` with the fields that do not depend on the language filled in."""
    text = failure.description
    patterns = {FailureKind.OUT_OF_MEMORY: re.escape(out_of_memory_marker), **FAILURE_PATTERNS}
    kinds = (kind for kind, pattern in patterns.items() if re.search(pattern, text))
    is_sigfpe = failure.status == -signal.SIGFPE
    kind = FailureKind.DIVISION_BY_ZERO if is_sigfpe else next(kinds, FailureKind.OTHER)
    if kind is FailureKind.MISSING_FILE and (match := re.search(MISSING_PATH, text)):
        failure = failure._replace(missing_path="".join(match.groups("")))
    if not failure.exception and (match := re.search(r"[\w.]*(Error|Exception)\b", text)):
        failure = failure._replace(exception=match[0])  # the program caught and printed it
    return failure._replace(kind=kind, has_stderr=bool(stderr.strip()))


def format_failure(failure: Failure, confined: bool) -> str:
    """Return the location and description, with a hint if the sandbox denied an operation."""
    location = f"{failure.file}, line {failure.line}: " if failure.file else ""
    if confined and DENIED_OPERATION.search(failure.description):
        return f"{location}{failure.description} (the sandbox refused this: {SANDBOX_POLICY})"
    return location + failure.description


def add_encoding_hint(errors: str, files: Files) -> str:
    """Return the compiler's `errors`, preceded by a hint if they cite a line that is not UTF-8."""
    for raw_name, content in files.items():
        if (name := escape_unprintable(raw_name)) not in errors:
            continue
        cited_lines = re.findall(rf"{re.escape(name)}(?::|, line )(\d+)", errors)
        is_whole_file = b"\0" in content or "utf-8" in errors.lower()  # UTF-16, or Python's error
        for number, line in enumerate(content.splitlines(), 1):
            if not is_utf8(line) and (is_whole_file or str(number) in cited_lines):
                return f"{name}, line {number}: this file is not UTF-8; save it as UTF-8\n{errors}"
    return errors
