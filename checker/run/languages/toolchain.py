"""The base class of the language toolchains."""

import os
import re
import shutil
from abc import ABC, abstractmethod
from codecs import BOM_UTF8
from collections.abc import Callable, Mapping, Sequence

from checker.run.error_messages import (
    classify_failure,
    format_status,
    restore_file_names,
    split_lines,
)
from checker.run.languages import host
from checker.run.languages.build_cache import BuildCache
from checker.run.model import (
    CompileError,
    Failure,
    Files,
    NotGradableError,
    Program,
    Settings,
    Source,
)
from checker.run.sandbox.client import Sandbox
from checker.run.sandbox.protocol import Access, Job, RunResult, SandboxError

BUILD_MEMORY_MB, BUILD_OUTPUT_MB = 1500, 1
INTERNAL_JOB_SECONDS = 300  # for the kit's own programs, which may meet a cold cache
# Under a shorter build limit, the time that a cache saves could decide whether a program builds.
MIN_SECONDS_FOR_CACHE = 20


class Toolchain(ABC):
    """Builds and starts the programs of one language, and parses their failures."""

    self_test_source: Source  # a correct program: if it fails, the toolchain is broken
    out_of_memory_marker: str  # appears in a failure's description if memory ran out
    cache_break_even: int  # the number of builds that save as much time as creating the cache takes

    # Set by `configure`.
    tool: str  # the path of the compiler or interpreter
    access: Access
    identity: list[str]  # changes whenever the tools do
    cache: BuildCache
    cache_option: str  # makes the compiler use the cache

    def __init__(self, sandbox: Sandbox, settings: Settings, hidden_paths: Sequence[str]) -> None:
        self.sandbox, self.settings = sandbox, settings
        self.has_passed_self_test = False
        self.environment: dict[str, str] = {}
        self.configure()
        self.environment["PATH"] = f"{os.path.dirname(self.tool)}:/usr/bin:/bin"
        system_packages = set(host.list_site_packages("/usr")) - set(self.access.readable)
        hidden = {*self.access.hidden, *hidden_paths, *system_packages}
        self.access = self.access._replace(hidden=tuple(hidden))

    @abstractmethod
    def configure(self) -> None:
        """Locate the tools, or raise SandboxError."""

    @abstractmethod
    def build(self, source: Source, cpu_seconds: float) -> Program:
        """Return the program, or raise CompileError or NotGradableError."""

    @abstractmethod
    def parse_failure(self, program: Program, run: RunResult) -> Failure:
        """Return the exception, description and source location that the runtime reported."""

    def get_command(self, program: Program, stdin: bytes) -> list[str]:
        return [f"./{program.entry}"]

    def can_use_cache(self, files: Files) -> bool:
        """Return whether `compile` may speed up the build of `files` with `cache_option`."""
        return False

    def get_failure(self, program: Program, run: RunResult) -> Failure:
        failure = self.parse_failure(program, run)
        return classify_failure(failure, run.stderr, self.out_of_memory_marker)

    def run_self_test(self) -> None:
        """Raise SandboxError unless a correct program builds and runs."""
        if self.has_passed_self_test:
            return
        try:
            program = self.build(self.self_test_source, INTERNAL_JOB_SECONDS)
        except (CompileError, NotGradableError) as error:
            errors = " ".join(str(error).splitlines()[:3])
            raise SandboxError(f"{self.tool} self-test failed to build: {errors}") from None
        run = self.sandbox.run(self.create_run_job(program, b"", INTERNAL_JOB_SECONDS))
        if run.status:
            details = [format_status(run.status), *split_lines(run.stderr + run.stdout)[:3]]
            raise SandboxError(f"{self.tool} self-test failed with {'; '.join(details)}")
        self.has_passed_self_test = True

    def create_run_job(self, program: Program, stdin: bytes, cpu_seconds: float) -> Job:
        command = self.get_command(program, stdin)
        limits = cpu_seconds, self.settings.memory_mb, self.settings.output_mb
        return Job(command, program.files, self.environment, self.access, *limits, stdin)

    def create_build_job(
        self, command: list[str], files: Files, seconds: float, suffix: str
    ) -> Job:
        limits = seconds, BUILD_MEMORY_MB, BUILD_OUTPUT_MB
        return Job(command, files, self.environment, self.access, *limits, artifact_suffix=suffix)

    def compile(self, job: Job, names: Mapping[str, str]) -> Files:
        """Return the artifacts of the build `job`, using the cache where that saves time."""
        is_eligible = job.cpu_seconds >= MIN_SECONDS_FOR_CACHE and self.can_use_cache(job.files)
        if not is_eligible or not self.cache.record_use(self.cache_break_even):
            return self.run_compiler(job, names)
        command = [self.tool, self.cache_option, *job.command[1:]]
        try:
            return self.run_compiler(self.allow_cache(job)._replace(command=command), names)
        except CompileError:  # retry without the cache, so that a corrupt one changes no verdict
            artifacts = self.run_compiler(job, names)
            shutil.rmtree(self.cache.path, ignore_errors=True)
            return artifacts

    def run_compiler(self, job: Job, names: Mapping[str, str]) -> Files:
        run = self.sandbox.run(job)
        if run.exceeded_limit:
            raise CompileError(f"the build took {run.exceeded_limit.value.format(job=job)}")
        if run.status or (job.artifact_suffix and not run.artifacts):
            lines = split_lines(run.stderr + run.stdout[:2000])[:20]
            errors = "\n".join(line for line in lines if not line.startswith("# "))  # Go's headings
            errors = re.sub(rf"{re.escape(self.sandbox.root)}/\w+/", "", errors)  # relative paths
            errors = errors or f"the build made no program ({format_status(run.status)})"
            raise CompileError(restore_file_names(errors, names))
        return run.artifacts

    def register_builds(self, projects: Sequence[Files]) -> None:
        if use_count := sum(map(self.can_use_cache, projects)):
            self.cache.planned_uses = use_count

    def create_cache(self, name: str, key: object, fill: Callable[[str], None]) -> BuildCache:
        return BuildCache(name, [self.identity, key], fill, fallback=self.sandbox.root)

    def fill_cache(self, directory: str, command: list[str], files: Files, **env: str) -> None:
        """Run the kit's own build `command`, with write access to `directory`."""
        job = self.create_build_job(command, files, INTERNAL_JOB_SECONDS, suffix="")
        access = self.access._replace(writable=(directory,))
        self.run_compiler(job._replace(access=access, environment=self.environment | env), {})

    def allow_cache(self, job: Job) -> Job:
        readable = (*job.access.readable, self.cache.path)
        return job._replace(access=job.access._replace(readable=readable))


def normalize_source(source: bytes) -> bytes:
    """Return UTF-8 with LF and no BOM. javac and go reject even a comment in another encoding."""
    text = b"\n".join([*source.removeprefix(BOM_UTF8).splitlines(), b""])
    return text.decode(errors="replace").encode()
