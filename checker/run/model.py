"""The inputs, results and errors of building and running a program."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from checker.check.comparison import Verdict
from reference.problem import CPU_SECONDS, MEMORY_MB, OUTPUT_MB, TOLERANCE, Tolerance

MAX_EXCERPT_BYTES = 2000  # of a rejected output: enough to display and diagnose it

Files = dict[str, bytes]  # contents by relative path


class Settings(NamedTuple):
    cpu_seconds: Mapping[str, float] = CPU_SECONDS  # by language
    memory_mb: int = MEMORY_MB
    output_mb: float = OUTPUT_MB
    build_seconds: float = 30.0
    tolerance: Tolerance = TOLERANCE
    python: str | None = None  # by default the grader's interpreter, with NumPy
    confined: bool = True
    stdlib_only: bool = False  # whether Python programs get no third-party package


class Source(NamedTuple):
    """A program as submitted."""

    language: str
    entry: str  # the file with the entry point
    files: Files  # all that it needs, including `entry`
    units: tuple[str, ...] = ()  # the files to compile along with `entry`


class Program(NamedTuple):
    """A program after its build."""

    language: str
    files: Files  # the initial contents of each run's working directory
    entry: str  # a file, or Java's main class
    submitted_names: Mapping[str, str]  # each source's submitted name, by its name in the build
    startup_seconds: float = 0  # of CPU time, before the student's code starts
    preloaded_modules: tuple[str, ...] = ()  # Python's, in the template that its runs fork from


class CompileError(Exception):
    """The program does not compile: CE."""


class NotGradableError(Exception):
    """The program needs manual review, for example because `package` is not installed: NG."""

    def __init__(self, message: str, package: str = "") -> None:
        super().__init__(message)
        self.package = package


class FailureKind(Enum):
    OUT_OF_MEMORY = auto()
    DIVISION_BY_ZERO = auto()  # includes SIGFPE
    MISSING_KEY = auto()  # includes NullPointerException, since Java's Map.get returns null
    MISSING_FILE = auto()
    END_OF_INPUT = auto()
    OTHER = auto()


class Failure(NamedTuple):
    """Why a program ended with a non-zero exit status or a signal, without exceeding a limit.

    Its verdict is MLE if `kind` is OUT_OF_MEMORY, else RE. A bare `return 3` from main has
    `status > 0 and not has_stderr`. The program controls every string: validate `missing_path`
    before creating that file. An unknown value is "" or 0.
    """

    status: int  # the exit status, or the negated signal number
    kind: FailureKind = FailureKind.OTHER
    exception: str = ""  # such as KeyError, java.lang.ArithmeticException or std::out_of_range
    description: str = ""  # the runtime's error text, or else the end of stderr
    file: str = ""  # the student's own source file, under its submitted name
    line: int = 0
    missing_path: str = ""  # for MISSING_FILE: the path as the program spelled it
    has_stderr: bool = False  # whether stderr holds anything but whitespace


class TestResult(NamedTuple):
    name: str
    verdict: Verdict
    cpu_seconds: float = 0
    memory_mb: float = 0
    message: str = ""
    output: str = ""  # the beginning of an output that was rejected
    failure: Failure | None = None  # for a crashed run; unlike the fields above, not a JSON key


def truncate_output(output: bytes, max_bytes: int = MAX_EXCERPT_BYTES) -> str:
    return output[:max_bytes].decode("utf-8-sig", "replace")
