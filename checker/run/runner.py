"""Building a submission, running it in the sandbox and judging the run."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from importlib import import_module
from threading import Lock

from checker.check.comparison import Judgement, Verdict, compare_output
from checker.check.testcases import TestCase
from checker.run import model
from checker.run.error_messages import add_encoding_hint, format_failure, format_status
from checker.run.languages import LANGUAGES
from checker.run.languages.toolchain import Toolchain
from checker.run.model import CompileError, FailureKind, Program, Settings, Source, TestResult
from checker.run.sandbox.client import Sandbox
from checker.run.sandbox.protocol import ExceededLimit, SandboxError

VERDICT_BY_LIMIT = {
    ExceededLimit.CPU_TIME: Verdict.TLE,
    ExceededLimit.WALL_TIME: Verdict.TLE,
    ExceededLimit.MEMORY: Verdict.MLE,
    ExceededLimit.OUTPUT: Verdict.OLE,
    ExceededLimit.DISK: Verdict.OLE,
    ExceededLimit.THREADS: Verdict.RE,
}


class Runner:
    """Owns a toolchain per language. Thread-safe; no program can read the `hidden` paths."""

    def __init__(self, sandbox: Sandbox, settings: Settings, hidden: Sequence[str] = ()) -> None:
        self.sandbox, self.settings = sandbox, settings
        self.hidden_paths = tuple(map(os.path.abspath, hidden))
        self.toolchains: dict[str, Toolchain] = {}
        self.lock = Lock()

    def register_builds(self, sources: Sequence[Source]) -> None:
        """Announce the `sources` to be built, so that a worthwhile cache is created up front."""
        for language in {source.language for source in sources}:
            with suppress(SandboxError):  # each build will report it
                toolchain = self.get_toolchain(language)
                toolchain.register_builds([s.files for s in sources if s.language == language])

    def build(self, source: Source) -> Program:
        """Return the program, or raise CompileError, NotGradableError or SandboxError."""
        toolchain = self.get_toolchain(source.language)
        try:
            return toolchain.build(source, self.settings.build_seconds)
        except CompileError as error:
            toolchain.run_self_test()
            raise CompileError(add_encoding_hint(str(error), source.files)) from None

    def verify_toolchain(self, program: Program) -> None:
        """Raise SandboxError if even a correct program in the language of `program` fails."""
        self.get_toolchain(program.language).run_self_test()

    def get_fingerprint(self, language: str) -> str:
        """Return a hash that changes with the compiler, or the interpreter and its packages."""
        from hashlib import sha256

        return sha256(ascii(self.get_toolchain(language).identity).encode()).hexdigest()

    def get_toolchain(self, language: str) -> Toolchain:
        with self.lock:
            if language not in self.toolchains:
                module = import_module(f"{__package__}.languages.{LANGUAGES[language].module}")
                factory = getattr(module, language.title())  # such as the class Go in go.py
                self.toolchains[language] = factory(self.sandbox, self.settings, self.hidden_paths)
            return self.toolchains[language]


def run_test_case(
    program: Program,
    case: TestCase,
    runner: Runner,
    cpu_seconds: float | None = None,
    max_excerpt_bytes: int = model.MAX_EXCERPT_BYTES,
) -> TestResult:
    """Run `program` on `case`. `cpu_seconds` is a shorter limit, not counting start-up time."""
    settings, toolchain = runner.settings, runner.get_toolchain(program.language)
    cpu_limit = settings.cpu_seconds[program.language]
    job = reported_job = toolchain.create_run_job(program, case.text.encode(), cpu_limit)
    if cpu_seconds and cpu_seconds + program.startup_seconds < cpu_limit:
        reported_job = job._replace(cpu_seconds=cpu_seconds)
        job = job._replace(cpu_seconds=cpu_seconds + program.startup_seconds)
    run = runner.sandbox.run(job)
    limit = run.exceeded_limit
    failure = toolchain.get_failure(program, run) if run.status and not limit else None
    if failure and failure.kind is FailureKind.OUT_OF_MEMORY:
        limit = ExceededLimit.MEMORY
    if limit:
        judgement = Judgement(VERDICT_BY_LIMIT[limit], limit.value.format(job=reported_job))
    elif failure:
        detail = format_failure(failure, settings.confined)
        judgement = Judgement(Verdict.RE, format_status(failure.status), detail)
    else:
        judgement = compare_output(run.stdout, case.answer, settings.tolerance, settings.output_mb)
    is_accepted = judgement.verdict is Verdict.AC
    return TestResult(
        name=case.name,
        verdict=judgement.verdict,
        cpu_seconds=round(run.cpu_seconds, 3),
        memory_mb=round(run.memory_mb, 1),
        message=judgement.message,
        output="" if is_accepted else model.truncate_output(run.stdout, max_excerpt_bytes),
        failure=failure,
    )


@contextmanager
def open_thread_pool(thread_count: int) -> Iterator[Executor]:
    """Yield a pool that does not delay Ctrl-C: its threads end when the sandbox is closed."""
    pool = ThreadPoolExecutor(thread_count)
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
