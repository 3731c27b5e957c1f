"""The C and C++ toolchains, with GCC."""

import os
import re

from checker.run.error_messages import get_last_line, restore_file_names, split_lines
from checker.run.languages import host
from checker.run.languages.toolchain import Toolchain, normalize_source
from checker.run.model import Failure, Files, Program, Source
from checker.run.sandbox.protocol import STACK_MB, Access, RunResult, SandboxError

OPTIONS = ("-O2", "-w", "-pthread", "-DONLINE_JUDGE")
UNCAUGHT_EXCEPTION = re.compile(r"after throwing an instance of '(.*)'(?:\n\s*what\(\):\s*(.*))?")
FAILED_ASSERTION = re.compile(r"main\.exe: (?:\./)?(.*?):(\d+): .*(Assertion .*)")
LEADING_STDCPP_INCLUDE = re.compile(
    rb"(?:\s|//.*|/\*(?s:.*?)\*/)*+#\s*include\s*[<\"]bits/stdc\+\+\.h[>\"]"
)


class C(Toolchain):
    compiler, standard, suffix = "gcc", "-std=gnu17", ".c"
    self_test_source = Source("c", "main.c", {"main.c": b"#include <stdio.h>\nint main(void) {}"})
    out_of_memory_marker = "std::bad_alloc"

    def configure(self) -> None:
        self.tool = host.find_tool(self.compiler, f"apt install {self.compiler}")
        version = host.run_tool(self.tool, "-v", LC_ALL="C")
        if "version" not in version:
            raise SandboxError(f"{self.tool} is not a compiler")
        if match := re.search(r"COLLECT_GCC=(.*)\nCOLLECT_LTO_WRAPPER=(.*)/lib\w*/gcc/", version):
            driver = os.path.join(match[2], "bin", match[1])  # match[1] may already be absolute
            if os.path.exists(driver):
                self.tool = os.path.abspath(driver)
        prefix = os.path.dirname(os.path.dirname(os.path.realpath(self.tool)))
        readable = tuple(host.list_tool_directories(prefix))
        self.access = Access(readable, hidden=host.list_site_packages(prefix))
        self.identity = [host.get_file_signature(self.tool), version]

    def build(self, source: Source, cpu_seconds: float) -> Program:
        files = {name: normalize_source(content) for name, content in source.files.items()}
        # Each unit gets a name that GCC cannot take for an option, and stays beside its headers.
        names = {}
        for index, name in enumerate(dict.fromkeys((source.entry, *source.units))):
            suffix = ".c" if name != source.entry and name.endswith(".c") else self.suffix
            unit = os.path.join(os.path.dirname(name), f"lloyd-unit{index}{suffix}")
            names[unit], files[unit] = name, files[name]
        directories = sorted({os.path.dirname(name) for name in files})
        command = [self.tool, self.standard, *OPTIONS, "-omain.exe"]
        command += [f"-idirafter./{directory}" for directory in directories]
        command += [*(f"./{unit}" for unit in names), "-lm"]
        if options := self.get_support_options(files):
            support = host.read_resource("checker/run/languages/c_support.c")
            files["lloyd-support.c"] = support.encode()
            command += ["lloyd-support.c", *options]
        names |= {os.path.basename(unit): name for unit, name in names.items()}  # as ld prints them
        job = self.create_build_job(command, files, cpu_seconds, "main.exe")
        return Program(source.language, self.compile(job, names), "main.exe", names)

    def get_support_options(self, files: Files) -> list[str]:
        """Return the options that enable the parts of c_support.c that `files` need."""
        options = []
        if self.settings.confined and any(b"tmpfile" in text for text in files.values()):
            options += ["-Wl,--wrap=tmpfile"]
        if self.settings.confined and self.sandbox.stack_mb < STACK_MB:
            options += ["-Wl,--wrap=main", f"-DLLOYD_STACK_MB={STACK_MB}"]
        return options

    def parse_failure(self, program: Program, run: RunResult) -> Failure:
        stderr = restore_file_names("\n".join(split_lines(run.stderr)), program.submitted_names)
        if match := UNCAUGHT_EXCEPTION.search(stderr):
            description = ": ".join(filter(None, match.groups()))
            return Failure(run.status, exception=match[1], description=description)
        if match := FAILED_ASSERTION.search(stderr):
            return Failure(run.status, file=match[1], line=int(match[2]), description=match[3])
        return Failure(run.status, description=get_last_line(run.stderr))


class Cpp(C):
    compiler, standard, suffix = "g++", "-std=gnu++20", ".cpp"
    self_test_source = Source("cpp", "a.cpp", {"a.cpp": b"#include <new>\nint main() { new int; }"})
    cache_break_even = 5

    def configure(self) -> None:
        super().configure()
        self.cache = self.create_cache("cpp", [self.standard, OPTIONS], self.precompile_header)
        self.cache_option = f"-I{self.cache.path}"

    def precompile_header(self, directory: str) -> None:
        os.mkdir(f"{directory}/bits")
        command = [self.tool, self.standard, *OPTIONS, f"-o{directory}/bits/stdc++.h.gch", "a.hpp"]
        self.fill_cache(directory, command, {"a.hpp": b"#include <bits/stdc++.h>\n"})

    def can_use_cache(self, files: Files) -> bool:
        """The header must come first: a #pragma or #define before it may change its meaning."""
        includers = [text for text in files.values() if b"bits/stdc++.h" in text]
        return bool(includers) and all(map(LEADING_STDCPP_INCLUDE.match, includers))
