"""A fork of any template behaves as `python FILE` does."""

import subprocess
import sys
from pathlib import Path

import numpy
import pytest

from checker.check.comparison import compare_output
from checker.check.testcases import TestCase
from checker.run.model import Settings
from checker.run.runner import Runner, run_test_case
from reference.generator import DEFAULT_SEED, generate_tests
from reference.problem import TOLERANCE
from tests.corpus import load_corpus
from tests.helpers.commands import write_file
from tests.helpers.sandbox import (
    ACCEPTED,
    CASE,
    PRINT_ANSWER,
    TEMPLATE_IMPORTS,
    judge_source,
    make_source,
    run_source,
)

FINALIZER = "class A:\n def __del__(self): print('finalized', sys.argv is None, A.__name__)\n"
PROGRAMS = {
    "streams": """for s in sys.stdin, sys.stdout, sys.stderr:
    print(s.name, s.mode, s.encoding, s.errors, s.line_buffering, s.seekable(), type(s.buffer))""",
    "input": "print(input(), sys.stdin.read(), sys.stdin.seek(0), sys.stdin.buffer.read())",
    "buffering": "import os; print('second'); os.write(1, b'first')",
    "binary output": "sys.stdout.buffer.write(b'a')",
    "unflushed _exit": "import os; print('lost'); os._exit(0)",
    "unclosed file": "out = open(1, 'w'); out.write('a')",
    "unclosed file in a cycle": "out = open(1, 'w'); out.write('a')\ndef f(): pass",
    "file in a library": "import os; os.out = open(1, 'w', closefd=False); os.out.write('a')",
    "file in builtins": "import builtins; builtins.out = open(1, 'w'); out.write('a')",
    "wrapper": "import io; sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print('a')",
    "detached": "import io; sys.stdout = io.TextIOWrapper(sys.stdout.detach()); print('a')",
    "replaced stdout": "print('a'); sys.stdout = None",
    "deleted stdout": "print('a'); del sys.stdout",
    "closed stdout": "print('a'); sys.stdout.close()",
    "failed flush": "import os; print('a'); os.close(1)",
    "C stdio": "import ctypes; print('a'); ctypes.CDLL(None).puts(b'b')",
    "finalizer": FINALIZER + "a = A()",
    "finalizer in a cycle": FINALIZER + "a = A(); a.a = a; del a",
    "finalizer after freeze": FINALIZER + "a = A(); import gc; gc.freeze(); del a",
    "frozen file": "out = open(1, 'w'); out.write('a'); import gc; gc.freeze()",
    "generator": "def f():\n try: yield\n finally: print('closed')\ng = f(); next(g)",
    "weak reference": "import weakref\nclass A: pass\na = A(); weakref.finalize(a, print, 'a')",
    "atexit": "import atexit; atexit.register(print, 1); atexit.register(print, 2); sys.exit()",
    "atexit after an error": "import atexit; atexit.register(print, 1); 1 / 0",
    "thread": "import threading; threading.Timer(0.05, print, ['late']).start()",
    "daemon": "import threading; t = threading.Timer(9, print); t.daemon = True; t.start()",
    "thread pool": "import concurrent.futures as c; c.ThreadPoolExecutor().submit(print, 1)",
    "interrupt": "print('a'); raise KeyboardInterrupt",
    "SIGINT": "import os; print('a'); os.kill(os.getpid(), 2); input()",
    "abort": "import os; print('a'); os.abort()",
    "exception hook": "sys.excepthook = lambda *_: sys.exit(7); 1 / 0",
    "recursion depth": """def f(n):
    try: return f(n + 1)
    except RecursionError: return n
print(f(0) // 2 >= 499)""",
    "garbage collector": "import gc; print(gc.isenabled(), gc.get_threshold())",
    **{
        f"exit({code})": f"print('a'); sys.exit({code})"
        for code in ("", "0", "3", "256", "-1", "False", "True", "0.0", "''", "'text'", "(1, 2)")
    },
}


def run_bare(source, stdin):
    """Return the exit status and the output of `python FILE`."""
    environment = {"LANG": "C.UTF-8", "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
    environment["PYTHONPATH"] = str(Path(numpy.__file__).parents[1])  # -S starts faster
    command = [sys.executable, "-BS", write_file("bare/a.py", source)]
    with write_file("bare/input", stdin).open() as file:
        process = subprocess.run(command, stdin=file, capture_output=True, env=environment)
    return process.returncode, process.stdout


@pytest.mark.parametrize("name", PROGRAMS)
@pytest.mark.parametrize(
    "template", ["plain", pytest.param("common", marks=pytest.mark.slow), "numpy"]
)
def test_status_and_output_equal_those_of_python_file(runner, template, name):
    source = f"{TEMPLATE_IMPORTS[template]}; import sys\n{PROGRAMS[name]}"
    run = run_source(runner, source, b"1 2\n3\n")
    assert (run.status, run.stdout) == run_bare(source, b"1 2\n3\n")


@pytest.mark.slow
@pytest.mark.parametrize("group", ["tuning", "holdout"])
@pytest.mark.parametrize("part", ["right", "wrong", "mixed"])
def test_corpus_results_equal_those_of_python_file(runner, group, part):
    """Each program gets one of the smaller built-in tests, in turn."""
    tests = generate_tests(DEFAULT_SEED).items()
    cases = [TestCase(name, instance) for name, instance in tests if len(instance.points) <= 100]
    programs = [p for p in load_corpus(f"{group}/{part}") if p.suffix == ".py"]
    programs = programs[:: len(programs) // 200 + 1]  # most of tuning/wrong has one base program
    toolchain, compared_count = runner.get_toolchain("python"), 0
    for index, (name, _, source, *_) in enumerate(programs):
        program, case = runner.build(make_source(source)), cases[index % len(cases)]
        run = runner.sandbox.run(toolchain.create_run_job(program, case.text.encode(), 1))
        if run.exceeded_limit or "random" in source:  # it loops, or it may not be deterministic
            continue
        status, output = run_bare(source, case.text)
        assert (run.status, run.stdout) == (status, output), name
        verdict = "RE" if status else compare_output(output, case.answer, TOLERANCE).verdict.name
        assert run_test_case(program, case, runner).verdict.name == verdict, name
        compared_count += 1
    assert compared_count > 0.6 * len(programs)


@pytest.mark.parametrize("name", ["numpy", "random", "fractions", "struct", "ctypes", "types"])
@pytest.mark.parametrize("path", ["{}.py", "{}/__init__.py"])
def test_preloaded_module_does_not_shadow_the_programs_own(runner, name, path):
    files = {"a.py": f"import {name}; {name}.own" + PRINT_ANSWER, path.format(name): "own = 1"}
    assert judge_source(runner, files) == ACCEPTED


def test_own_module_is_not_shadowed_beside_numpy(runner):
    source = "import numpy, decimal; decimal.own" + PRINT_ANSWER
    assert judge_source(runner, {"a.py": source, "decimal.py": "own = 1"}) == ACCEPTED


@pytest.mark.parametrize(
    "files, has_numpy",
    [
        ("import fractions\ndef unused(): import numpy", False),
        ("import fractions, numpy.linalg", True),
        ({"a.py": "import core", "core.py": "try: import numpy\nexcept: pass"}, True),
        ({"a.py": "", "unused.py": "import numpy"}, False),
    ],
)
def test_numpy_is_preloaded_only_if_the_dry_run_imports_it(runner, files, has_numpy):
    assert ("numpy" in runner.build(make_source(files)).preloaded_modules) == has_numpy


def test_numpy_is_importable_after_a_dry_run_without_it(runner):
    source = "if input() != '4 2 10': import numpy; numpy.zeros(1)" + PRINT_ANSWER
    assert judge_source(runner, source) == ACCEPTED


def test_numpy_is_not_charged_to_a_program_without_it(runner):
    def measure_memory_mb(source):
        return run_test_case(runner.build(make_source(source)), CASE, runner).memory_mb

    assert measure_memory_mb("import numpy") > measure_memory_mb("pass") + 5


@pytest.mark.parametrize("python", [None, sys.executable])
def test_stdlib_only_never_preloads_numpy(sandbox, python):
    source = "import sys\ntry: import numpy\nexcept ImportError: assert 'numpy' not in sys.modules"
    runner = Runner(sandbox, Settings(python=python, stdlib_only=True))
    assert judge_source(runner, source + "\nelse: exit(1)" + PRINT_ANSWER) == ACCEPTED


def test_deep_recursion_has_the_whole_stack(runner):
    """Each level also recurses in C, and all of them need more than the default 8 MB."""
    source = "import sys; sys.setrecursionlimit(10**6)\n"
    source += "def f(n): return n and sum(map(f, [n - 1]))\n"
    source += f"f({30000 if sys.version_info < (3, 12) else 300})"
    assert judge_source(runner, source + PRINT_ANSWER) == ACCEPTED
