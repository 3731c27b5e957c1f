"""A crash's Failure and message give the cause, and the file and line in the student's code."""

import pytest

from checker.run.model import Failure, FailureKind
from checker.run.runner import run_test_case
from tests.helpers.sandbox import CASE, judge_source, make_source, mark_slow

JAVA_MAIN = "public static void main(String[] a) throws Exception"


@pytest.mark.parametrize(
    "files, message",
    [
        (
            {"main.py": "import kmeans\nkmeans.mean()", "kmeans.py": "def mean():\n  return 1 / 0"},
            "kmeans.py, line 2: ZeroDivisionError: division by zero",
        ),
        (
            {"src/k Σ.py": "import statistics\n\nstatistics.mean([])"},
            "src/k Σ.py, line 3: StatisticsError: mean requires at least one data point",
        ),
        ("\nassert False", "a.py, line 2: AssertionError"),
        ("try: {}[1]\nexcept KeyError: raise OSError('a\\nb')", "a.py, line 2: OSError: a b"),
        ("import sys; sys.stderr.write('x' * 99999); [][0]", "a.py, line 1: IndexError: list"),
        ("import atexit, os; atexit.register(os.write, 2, b'bye')\nx", "a.py, line 2: NameError"),
        ("def f(): f()\nf()", "a.py, line 1: RecursionError"),
        ("\nexec('1 +')", "a.py, line 2: SyntaxError"),
        ("raise ValueError('\\x1b[2J')", "a.py, line 1: ValueError: \\x1b[2J"),
        (
            "import os; open(os.path.abspath('input.txt'))",
            "a.py, line 1: FileNotFoundError: [Errno 2] No such file or directory: 'input.txt'",
        ),
        ("exit('k is too large')", "k is too large"),
        (
            {
                "Main-1.java": f"public class Main {{ {JAVA_MAIN} {{ Read.number(); }} }}",
                "lib/Read (2).java": 'class Read { static void number() {\nnew Integer("x"); }}',
            },
            'lib/Read (2).java, line 2: java.lang.NumberFormatException: For input string: "x"',
        ),
        mark_slow(
            {"k.java": f"class K {{\nstatic int z, x = 1 / z;\n{JAVA_MAIN} {{}} }}"},
            "k.java, line 2: java.lang.ArithmeticException: / by zero",
        ),
        mark_slow(
            {"k.java": f"class K {{ {JAVA_MAIN} {{\nmain(a); }} }}"},
            "k.java, line 2: java.lang.StackOverflowError",
        ),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_python_and_java_messages_name_file_line_and_exception(runner, files, message):
    verdict, actual_message = judge_source(runner, files)
    assert verdict == "RE" and actual_message.startswith(f"exit status 1: {message}")


def test_go_message_names_file_line_and_panic(runner):
    files = {
        "main.go": 'package main\nfunc main() { println("debug"); rule(-1) }',
        "my rule.go": 'package main\nimport "strings"\nfunc rule(n int) { strings.Repeat("-", n) }',
    }
    message = "exit status 2: my rule.go, line 3: panic: strings: negative Repeat count"
    assert judge_source(runner, files) == ("RE", message)


@pytest.mark.parametrize(
    "files, message",
    [
        ("exit(3)", "exit status 3"),
        ("exit('k > n is not permitted')", "exit status 1: k > n is not permitted"),
        ({"a.c": "int main() { *(volatile int *)0 = 1; }"}, "signal 11 (Segmentation fault)"),
        (
            {"src/k.c": "#include <assert.h>\nint main() { assert(1 > 2); }"},
            "signal 6 (Aborted): src/k.c, line 2: Assertion `1 > 2' failed.",
        ),
        (
            {"a.cpp": '#include <stdexcept>\nint main() { throw std::range_error("boom"); }'},
            "signal 6 (Aborted): std::range_error: boom",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_message_names_exit_status_or_signal(runner, files, message):
    assert judge_source(runner, files) == ("RE", message)


@pytest.mark.parametrize(
    "files",
    [
        "import multiprocessing; multiprocessing.Pool(2)",
        "import concurrent.futures as f; f.ProcessPoolExecutor(2).submit(int)",
        "import socket; socket.socket()",
        "import os; os.listdir('..')",
        "from resource import *; setrlimit(RLIMIT_CPU, (999, 999))",
        mark_slow({"A.java": f'class A {{ {JAVA_MAIN} {{ new java.io.FileWriter("../x"); }} }}'}),
        mark_slow(
            {"A.java": f'class A {{ {JAVA_MAIN} {{ new ProcessBuilder("true").start(); }} }}'}
        ),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "java",
)
def test_message_names_a_denied_operation(runner, files):
    verdict, message = judge_source(runner, files)
    assert verdict == "RE" and "(the sandbox refused this: " in message


def get_failure(runner, files):
    return run_test_case(runner.build(make_source(files)), CASE, runner).failure


def make_java_files(statement):
    return {"K.java": f"class K {{ {JAVA_MAIN} {{ {statement}; }} }}"}


GO_OPEN = 'package main\nimport "os"\nfunc main() { _, err := os.Open("in.txt"); panic(err) }'


@pytest.mark.parametrize(
    "files, kind, exception, missing_path",
    [
        ("1 / 0", "DIVISION_BY_ZERO", "ZeroDivisionError", ""),
        ("{}[1]", "MISSING_KEY", "KeyError", ""),
        ("while True: input()", "END_OF_INPUT", "EOFError", ""),
        ("open('data/my in.txt')", "MISSING_FILE", "FileNotFoundError", "data/my in.txt"),
        ("import numpy; numpy.loadtxt('in.txt')", "MISSING_FILE", "FileNotFoundError", "in.txt"),
        ("bytearray(1 << 40)", "OUT_OF_MEMORY", "MemoryError", ""),
        ({"EOF MemoryError.py": "next(iter([]))"}, "OTHER", "StopIteration", ""),
        ("exit('ValueError: k > n')", "OTHER", "ValueError", ""),
        ({"a.c": "#include <signal.h>\nint main() { raise(SIGFPE); }"}, "DIVISION_BY_ZERO", "", ""),
        (
            {"a.cpp": "#include <map>\nint main() { std::map<int, int>().at(1); }"},
            *("MISSING_KEY", "std::out_of_range", ""),
        ),
        ({"a.go": GO_OPEN}, "MISSING_FILE", "", "in.txt"),
        (
            make_java_files('new java.io.FileReader("in.txt")'),
            *("MISSING_FILE", "java.io.FileNotFoundException", "in.txt"),
        ),
        mark_slow(
            make_java_files('new java.util.Scanner("").next()'),
            *("END_OF_INPUT", "java.util.NoSuchElementException", ""),
        ),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_failure_has_kind_and_exception(runner, files, kind, exception, missing_path):
    failure = get_failure(runner, files)
    assert failure.kind is FailureKind[kind]
    assert (failure.exception, failure.missing_path) == (exception, missing_path)


def test_failure_has_status_location_and_stderr_flag(runner):
    failure = get_failure(runner, {"main.py": "import core", "core.py": "\n1 / 0"})
    assert (failure.status, failure.file, failure.line) == (1, "core.py", 2) and failure.has_stderr
    assert get_failure(runner, "exit(3)") == Failure(status=3, has_stderr=False)


@pytest.mark.parametrize("source", ["print(1)", "while True: print('9' * 9999)"])
def test_failure_is_none_without_a_crash(runner, source):
    assert get_failure(runner, source) is None
