"""The Go toolchain. The standard library is compiled once, into a cache that every build needs."""

import os
import re
import time

from checker.files import write_file
from checker.run.error_messages import get_last_line, restore_file_names, split_lines
from checker.run.languages import host
from checker.run.languages.toolchain import Toolchain, normalize_source
from checker.run.model import CompileError, Failure, Files, NotGradableError, Program, Source
from checker.run.sandbox.protocol import Access, Job, RunResult, SandboxError

# Building the self-test program fills the cache with the packages that contestants import.
COMMON_PACKAGES = """bufio bytes container/heap errors fmt io io/ioutil log math math/big math/rand
    os reflect sort strconv strings sync time"""
IMPORTS = "".join(f'import _ "{package}"\n' for package in COMMON_PACKAGES.split())
SELF_TEST_FILES = {"main.go": f"package main\n{IMPORTS}func main() {{}}".encode()}

BUILD_ARGUMENTS = ("build", "-buildmode=exe", "-ldflags=-s -w", "-o=main.exe")
QUOTED_PATH = re.compile(rb'"((?:\w[\w.-]{0,99}/){0,9}\w[\w.-]{0,99})"')
MAX_IMPORT_PATHS = 5  # per package, which is copied to each of them
PANIC = re.compile(r"^(?:panic|fatal error): .*", re.MULTILINE)
SUBMISSION_FRAME = re.compile(r"^\s+.*/(lloyd-unit\d+\.go):(\d+)", re.MULTILINE)
# The path of a package that must be downloaded begins with a host name.
MISSING_PACKAGE = re.compile(r'cannot find package "([\w-]+\.[\w./-]+)"')


class Go(Toolchain):
    self_test_source = Source("go", "main.go", SELF_TEST_FILES)
    out_of_memory_marker = "out of memory"

    def configure(self) -> None:
        go = host.find_tool("go", "apt install golang-go, or see go.dev/dl")
        # Without GOTOOLCHAIN, a go.mod in the current directory could start a download.
        goroot = host.run_tool(go, "env", "GOROOT", GOTOOLCHAIN="local").partition("\n")[0]
        if not goroot:
            raise SandboxError(f"{go} is not a Go compiler")
        self.tool = f"{goroot}/bin/go"
        # On Debian, GOROOT's subdirectories are symbolic links.
        self.access = Access((goroot, *host.find_paths(goroot, "*", "pkg/*")))
        self.identity = [host.get_file_signature(self.tool)]
        self.environment = {
            "GOMEMLIMIT": f"{self.settings.memory_mb * 9 // 10}MiB",
            "GOMAXPROCS": "2",
            "CGO_ENABLED": "0",
            "GOTOOLCHAIN": "local",
            **dict.fromkeys(("GOPROXY", "GOENV", "GO111MODULE"), "off"),
        }
        self.cache = self.create_cache("go", SELF_TEST_FILES, self.precompile_library)

    def precompile_library(self, directory: str) -> None:
        command = [self.tool, *BUILD_ARGUMENTS, "main.go"]
        self.fill_cache(directory, command, SELF_TEST_FILES, GOCACHE=directory)

    def attach_cache(self, job: Job) -> Job:
        path = self.cache.path
        try:
            self.cache.ensure_exists()
            # Once trim.txt is a day old Go trims its cache, and fails if that is read-only.
            write_file(os.path.join(path, "trim.txt"), str(int(time.time())))
        except (OSError, CompileError) as error:
            errors = " ".join(str(error).splitlines()[:3])
            raise SandboxError(f"cannot prepare Go's build cache {path}: {errors}") from None
        return self.allow_cache(job)._replace(environment=job.environment | {"GOCACHE": path})

    def build(self, source: Source, cpu_seconds: float) -> Program:
        sources = {name: normalize_source(content) for name, content in source.files.items()}
        files: Files = {}
        names, command = {}, [self.tool, *BUILD_ARGUMENTS]
        for index, (name, content) in enumerate(sources.items()):
            unit = f"lloyd-unit{index}.go"  # Go would ignore a name such as _a.go or a_test.go
            names[unit] = name
            if os.path.dirname(name) != os.path.dirname(source.entry):
                for import_path in find_import_paths(name, sources):
                    path = f"go/src/{import_path}/{unit}"  # GOPATH is $HOME/go
                    files[path], names[path] = content, name
            elif name == source.entry or name in source.units:
                files[unit] = content
                command.append(unit)
        job = self.attach_cache(self.create_build_job(command, files, cpu_seconds, "main.exe"))
        try:
            return Program("go", self.compile(job, names), "main.exe", names)
        except CompileError as error:
            if not (match := MISSING_PACKAGE.search(str(error))):
                raise
            advice = "Go programs get the standard library only, so build and mark it yourself"
            raise NotGradableError(f"needs the package {match[1]}: {advice}", match[1]) from None

    def parse_failure(self, program: Program, run: RunResult) -> Failure:
        stderr = "\n".join(split_lines(run.stderr))
        if not (panic := PANIC.search(stderr)):
            return Failure(run.status, description=get_last_line(run.stderr))
        if not (frame := SUBMISSION_FRAME.search(stderr, panic.end())):
            return Failure(run.status, description=panic[0])
        file = restore_file_names(frame[1], program.submitted_names)
        return Failure(run.status, description=panic[0], file=file, line=int(frame[2]))


def find_import_paths(name: str, files: Files) -> list[str]:
    """Return the import paths in `files` that end in the directory or package of the file `name`.

    >>> find_import_paths("geo/a.go", {"geo/a.go": b"package geo", "m.go": b'import "km/geo"'})
    ['km/geo']
    """
    package = re.search(rb"^package (\w+)", files[name], re.MULTILINE)
    if not package or name.endswith("_test.go"):
        return []
    base_names = os.path.basename(os.path.dirname(name)), package[1].decode()
    paths = {path.decode() for text in files.values() for path in QUOTED_PATH.findall(text)}
    return sorted(path for path in paths if os.path.basename(path) in base_names)[:MAX_IMPORT_PATHS]
