"""The Python toolchain: the grader's interpreter with NumPy, or a custom one with its packages."""

import os
import re
import signal
import sys
from importlib.util import find_spec

from checker.run.error_messages import get_last_line
from checker.run.languages import host
from checker.run.languages.toolchain import Toolchain
from checker.run.model import CompileError, Failure, NotGradableError, Program, Source
from checker.run.sandbox.protocol import (
    PROC_SELF_MAPS,
    STACK_MB,
    Access,
    Job,
    RunResult,
    SandboxError,
)

KIT_PACKAGES = ("reference", "checker")  # a submission must never import these
ERROR_REPORT = re.compile(rb"\0(.*?)\0(.*)")  # as python_bootstrap.py writes it
LOCATED_ERROR = re.compile(r"(.+?), line (\d+): (([^:]*).*)")
DRY_RUN_INPUT = b"4 2 10\n0 0\n2 0\n8 6\n10 6\n0 0\n10 6\n"
# Popular modules that take longer to import than a short run takes.
COMMON_MODULES = ("collections", "dataclasses", "decimal", "fractions", "random", "re", "typing")
NUMPY_MODULES = (*COMMON_MODULES, "numpy")
SHADOWABLE_MODULES = {*sys.stdlib_module_names, "numpy"}
# This runs unconfined, so it needs -I, which imports nothing from the current directory. But -I
# also omits the user's site-packages, which only an isolated virtual environment should do.
PRINT_PATHS = r"""import site, sys
path = sys.path + ([site.getusersitepackages()] if sys.base_prefix in site.PREFIXES else [])
locations = sys.executable, sys.prefix, sys.base_prefix, site.getuserbase()
print("paths", *locations, *path, sep="\0", end="\0\0")"""


class Python(Toolchain):
    self_test_source = Source("python", "main.py", {"main.py": b"import math"})
    out_of_memory_marker = "MemoryError"

    def configure(self) -> None:
        self.environment = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"), "1")
        self.environment["PYTHONHASHSEED"] = "0"  # so that a set's order cannot vary the verdict
        self.options = "-BS"  # write no bytecode, and ignore site-packages
        self.numpy_path = ""  # its __init__.py, if programs get the grader's NumPy
        if self.settings.python:
            self.configure_custom_interpreter(self.settings.python)
        else:
            self.configure_default_interpreter()
        self.bootstrap = host.read_resource("checker/run/languages/python_bootstrap.py")
        shims = host.read_resource("checker/run/languages/python_shims.py")
        self.shims = shims if self.settings.confined else ""

    def configure_default_interpreter(self) -> None:
        self.tool, base = os.path.realpath(sys.executable), sys.base_prefix
        if sys.prefix != base and self.tool.startswith(os.path.realpath(sys.prefix) + os.sep):
            self.tool = "{}/bin/python{}.{}".format(base, *sys.version_info)  # the venv has a copy
        readable = [self.tool, *host.list_tool_directories(base)]
        self.identity = [host.get_file_signature(self.tool), sys.version]
        numpy = None if self.settings.stdlib_only else find_spec("numpy")
        if numpy and numpy.origin:
            self.numpy_path = numpy.origin
            site_packages = os.path.dirname(os.path.dirname(numpy.origin))
            readable += host.find_paths(site_packages, "numpy", "numpy.libs")
            self.identity.append(host.get_file_signature(numpy.origin))
        self.access = Access(tuple(readable), hidden=host.list_site_packages(base))

    def configure_custom_interpreter(self, name: str) -> None:
        match = re.search(r"paths\0(.*?)\0\0", host.run_tool(name, "-I", "-c", PRINT_PATHS))
        if not match:
            raise SandboxError(f"{name} is not a Python interpreter")
        self.tool, prefix, base, user_base, *sys_path = match[1].split("\0")
        site_packages = []
        if not self.settings.stdlib_only:
            site_packages = [os.path.realpath(p) for p in sys_path if p.endswith("-packages")]
            self.options = "-B"
            self.environment["PYTHONUSERBASE"] = user_base  # for `pip install --user`
        readable = [self.tool, *host.find_paths(prefix, "pyvenv.cfg"), "/etc/alternatives"]
        if site_packages:
            readable += [*site_packages, PROC_SELF_MAPS]  # scikit-learn lists the loaded libraries
        hidden = []
        for root in prefix, base:
            readable += host.list_tool_directories(root)
            hidden += [path for path in host.list_site_packages(root) if path not in site_packages]
        for directory in sys_path:
            if host.find_paths(directory, "reference/solutions"):
                hidden += host.find_paths(directory, *KIT_PACKAGES)
        self.access = Access(tuple(readable), tuple(hidden))
        installed = [entry for path in site_packages for entry in host.find_paths(path, "[!_]*")]
        self.identity = [host.get_file_signature(self.tool), *installed]

    def build(self, source: Source, cpu_seconds: float) -> Program:
        """Do a dry run, since Python finds syntax errors and missing packages only at run time.

        Its input is public, so a program can neither turn a failed test into NG, nor leak a test
        through the name of a package.
        """
        program = Program("python", source.files, source.entry, submitted_names={})
        import_seconds = 1.5 if self.settings.python else 0.3  # for scikit-learn, or for NumPy
        program, run = self.run_dry(program, 6 * import_seconds)
        if run.exceeded_limit:
            return program._replace(startup_seconds=import_seconds)
        category, error = parse_error_report(run)
        if category == "syntax":
            raise CompileError(error)
        _, _, package = category.partition("missing ")
        if package.isidentifier() and package not in KIT_PACKAGES and not self.settings.stdlib_only:
            advice = "name a Python that has it with --python"
            if self.settings.python:
                advice = f"install it for {self.settings.python}"
            advice += ", unless it is a file that was left out"
            raise NotGradableError(f"needs the package {package}: {advice}", package)
        return program._replace(startup_seconds=2 * run.cpu_seconds)

    def run_dry(self, program: Program, cpu_seconds: float) -> tuple[Program, RunResult]:
        """Return `program` with the shortest preload list that it needs, and its dry run."""
        names = {part.partition(".")[0] for path in program.files for part in path.split("/")}
        preloadable = NUMPY_MODULES if names.isdisjoint(SHADOWABLE_MODULES) else ()
        while True:
            stop_modules = [name for name in preloadable if name not in program.preloaded_modules]
            job = self.create_run_job(program, DRY_RUN_INPUT, cpu_seconds)
            run = self.sandbox.run(job._replace(fork_arguments=(program.entry, *stop_modules)))
            if (name := run.stderr.rpartition(b"\0")[2].decode("latin-1")) not in stop_modules:
                return program, run
            modules = COMMON_MODULES if name in COMMON_MODULES else NUMPY_MODULES
            program = program._replace(preloaded_modules=modules)

    def get_command(self, program: Program, stdin: bytes) -> list[str]:
        arguments = self.numpy_path, self.shims, *program.preloaded_modules
        return [self.tool, self.options, "-c", self.bootstrap, *arguments]

    def create_run_job(self, program: Program, stdin: bytes, cpu_seconds: float) -> Job:
        job = super().create_run_job(program, stdin, cpu_seconds)
        return job._replace(fork_arguments=(program.entry,))

    def parse_failure(self, program: Program, run: RunResult) -> Failure:
        if run.status == -signal.SIGSEGV and self.sandbox.stack_mb < STACK_MB:
            hint = f"`ulimit -s` leaves a stack of only {self.sandbox.stack_mb:g} MB here"
            return Failure(run.status, description=hint)
        category, error = parse_error_report(run)
        if category.startswith("missing") and self.settings.stdlib_only:
            error += " (only the standard library is allowed)"
        if not (match := LOCATED_ERROR.fullmatch(error)):
            return Failure(run.status, description=error or get_last_line(run.stderr))
        failure = Failure(run.status, exception=match[4], description=match[3])
        return failure._replace(file=match[1], line=int(match[2]))


def parse_error_report(run: RunResult) -> tuple[str, str]:
    """Return an uncaught exception's category ("syntax", "missing MODULE" or "") and its text."""
    reports = ERROR_REPORT.findall(run.stderr) if run.status == 1 else []
    category, error = reports[-1] if reports else (b"", b"")
    return get_last_line(category)[:100], get_last_line(error)
