"""The Java toolchain. A class may have any name and any package, whatever its file is called."""

import os
import re
from glob import glob

from checker.run.error_messages import get_last_line, restore_file_names, split_lines
from checker.run.languages import host, strip_literals
from checker.run.languages.toolchain import Toolchain, normalize_source
from checker.run.model import CompileError, Failure, Files, Program, Source
from checker.run.sandbox.protocol import Access, RunResult, SandboxError

JVM_OPTIONS = (
    "-XX:+IgnoreUnrecognizedVMOptions",  # older versions lack some of these
    *("-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:ActiveProcessorCount=2", "-Xss64m"),
    "-Xlog:disable",  # the JVM's warnings would go to stdout
)
NO_OPTIMIZING_JIT = "-XX:TieredStopAtLevel=1"
MIN_INPUT_BYTES_FOR_OPTIMIZING_JIT = 1000  # on a smaller input it costs more than it saves
JAVAC_OPTIONS = (
    *(f"-J{option}" for option in (*JVM_OPTIONS, "-Xmx512m", NO_OPTIMIZING_JIT)),
    *("-encoding", "UTF-8", "-proc:none", "-nowarn", "-d", "."),
    "-XDstringConcat=inline",  # or the first string concatenation costs each run 20 ms
)
RUN_OPTIONS = (
    *(*JVM_OPTIONS, "-Xmn16m", "-XX:+ExitOnOutOfMemoryError", "-XX:MaxJavaStackTraceDepth=50"),
    "-XX:StackReservedPages=0",  # or reporting a stack overflow exceeds the memory limit
    *("-DONLINE_JUDGE=true", "-Djava.io.tmpdir=.", "-cp", "."),
)
SELF_TEST_FILES = {"Main.java": b"class Main { public static void main(String[] arguments) {} }"}

TOKEN = re.compile(r"([{}]|\bpublic\b|\bvoid\b)|\b(?:class|enum|record|interface)\s+([\w$]+)")
EXCEPTION = re.compile(r'(?:Exception in thread ".*?"|^Caused by:) (.*)', re.MULTILINE)
# A frame of the standard library has its module and a slash before the class.
SUBMISSION_FRAME = re.compile(r"^\s+at [^/\s]+\((.+\.java):(\d+)\)", re.MULTILINE)


class Java(Toolchain):
    self_test_source = Source("java", "Main.java", SELF_TEST_FILES)
    out_of_memory_marker = "java.lang.OutOfMemoryError"
    cache_break_even = 6

    def configure(self) -> None:
        home = find_java_home(host.find_tool("javac", "apt install default-jdk-headless"))
        self.tool, self.launcher = f"{home}/bin/javac", f"{home}/bin/java"
        configuration = *host.find_paths(home, "conf", "release"), *glob("/etc/java*")
        readable = *host.list_tool_directories(home), *configuration
        self.access = Access(readable, hidden=host.list_site_packages(home))
        self.identity = [host.get_file_signature(path) for path in (self.tool, self.launcher)]
        self.cache = self.create_cache("javac", JAVAC_OPTIONS, self.dump_class_archive)
        self.cache_option = f"-J-XX:SharedArchiveFile={self.cache.path}/javac.jsa"

    def dump_class_archive(self, directory: str) -> None:
        """Speed up javac only: in runs, an archive would change `hashCode` and so hash order."""
        command = [self.tool, f"-J-XX:ArchiveClassesAtExit={directory}/javac.jsa", *JAVAC_OPTIONS]
        model = host.read_resource("reference/solutions/Model.java").encode()
        self.fill_cache(directory, [*command, "Model.java"], {"Model.java": model})
        if not os.listdir(directory):
            raise CompileError("a class archive needs Java 13 or later")

    def can_use_cache(self, files: Files) -> bool:
        return True

    def build(self, source: Source, cpu_seconds: float) -> Program:
        files: Files = {}
        names = {}
        for index, name in enumerate(dict.fromkeys((source.entry, *source.units))):
            content = normalize_source(source.files[name])
            unit = f"unit{index}/{find_public_class(content)}.java"
            files[unit], names[unit] = content, name
            names.setdefault(os.path.basename(unit), name)  # as a stack trace prints it
        command = [self.tool, *JAVAC_OPTIONS, *files]
        classes = self.compile(self.create_build_job(command, files, cpu_seconds, ".class"), names)
        entry_class = find_public_class(normalize_source(source.files[source.entry]))
        return Program(
            "java", classes, find_main_class(classes, entry_class), names, startup_seconds=0.3
        )

    def get_command(self, program: Program, stdin: bytes) -> list[str]:
        jit = [NO_OPTIMIZING_JIT] if len(stdin) < MIN_INPUT_BYTES_FOR_OPTIMIZING_JIT else []
        return [self.launcher, *jit, *RUN_OPTIONS, f"-Xmx{self.settings.memory_mb}m", program.entry]

    def parse_failure(self, program: Program, run: RunResult) -> Failure:
        if self.out_of_memory_marker in get_last_line(run.stdout[-200:]):  # the JVM uses stdout
            return Failure(run.status, description=self.out_of_memory_marker)
        lines = split_lines(run.stderr)
        stderr = "\n".join(lines)
        if not (exceptions := list(EXCEPTION.finditer(stderr))):
            return Failure(run.status, description=" ".join(map(str.strip, lines[-2:])))
        cause = exceptions[-1]  # the root cause of those before it
        failure = Failure(run.status, exception=cause[1].partition(":")[0], description=cause[1])
        for exception in cause, exceptions[0]:
            if frame := SUBMISSION_FRAME.search(stderr, exception.end()):
                file = restore_file_names(frame[1], program.submitted_names)
                return failure._replace(file=file, line=int(frame[2]))
        return failure


def find_java_home(javac: str) -> str:
    home = os.path.dirname(os.path.dirname(os.path.realpath(javac)))
    if os.path.exists(f"{home}/lib/modules"):
        return home
    properties = host.run_tool(javac, "-J-XshowSettings:properties", "-version")
    if not (match := re.search(r"java\.home = (.*?)(?:/jre)?$", properties, re.MULTILINE)):
        raise SandboxError(f"{javac} is not a Java compiler")
    return match[1]


def find_public_class(source: bytes) -> str:
    """Return the class to name the file after: the public one, else Main, else the first."""
    depth, is_public, top_level_classes = 0, False, []
    for token, name in TOKEN.findall(strip_literals(source.decode(errors="replace"), "java")):
        if token in ("{", "}"):
            depth += 1 if token == "{" else -1
        elif depth == 0 and token == "void":
            return "Main"  # from Java 25, a file with top-level methods is itself a class
        elif depth == 0 and token == "public":
            is_public = True
        elif depth == 0 and is_public:
            return str(name[:200])
        elif depth == 0:
            top_level_classes.append(str(name[:200]))
    return "Main" if "Main" in top_level_classes else next(iter(top_level_classes), "Main")


def find_main_class(classes: Files, preferred: str) -> str:
    """Return a class with a main method: `preferred`, or else another from the same source file."""
    # The method's name, its descriptor and the source file, as in a class file's constant pool.
    constants = b"\x01\x00\x04main", b"([Ljava/lang/String;)V", f"{preferred}.java".encode()

    def get_rank_key(path: str) -> list[bool]:
        matches = [constant in classes[path] for constant in constants]
        return [*matches, os.path.basename(path) == f"{preferred}.class"]

    return max(sorted(classes), key=get_rank_key).removesuffix(".class").replace("/", ".")
