"""Verdicts and limits."""

from pathlib import Path

import pytest

from checker.run.languages.java import find_public_class
from checker.run.model import CompileError, Settings
from checker.run.runner import Runner, run_test_case
from checker.run.sandbox.client import Sandbox
from tests.corpus.catalogue import FAILING, JAVA, MODELS
from tests.helpers.cases import CASES
from tests.helpers.commands import (
    MODEL,
    grade,
    grade_one,
    replace_checked,
    require_tool,
    run_expecting_error,
    run_lloyd,
    write_file,
    write_test_cases,
)
from tests.helpers.sandbox import (
    ACCEPTED,
    ANSWER,
    CASE,
    PRINT_ANSWER,
    judge_source,
    make_settings,
    make_source,
    mark_slow,
)

LANGUAGES = ["python", "go", mark_slow("cpp"), mark_slow("java")]


@pytest.mark.parametrize("language", LANGUAGES)
def test_model_solutions_pass_with_bom_and_crlf(language):
    require_tool(language)
    suffix, source = MODELS[language]
    path = write_file(f"my sol Σ.{suffix.upper()}", "\ufeff" + source.replace("\n", "\r\n"))
    result = grade(path)[str(path)]
    assert (result["language"], result["verdict"], result["passed"]) == (language, "AC", 8)
    assert all(0 < test["memory_mb"] < 256 and test["cpu_seconds"] < 6 for test in result["tests"])


@pytest.mark.slow
@pytest.mark.parametrize("language", MODELS)
def test_failing_programs_get_their_verdicts(language):
    require_tool(language)
    for verdict, source in FAILING[language].items():
        write_file(f"class/{verdict}.{MODELS[language][0]}", source)
    looping_path = Path(f"class/TLE.{MODELS[language][0]}").rename(f"TLE.{MODELS[language][0]}")
    results = grade("class", "--tests", write_test_cases("TIE"), "--time-limit", "20")
    results |= grade(looping_path, "--tests", "cases", "--time-limit", f"{language}=0.5")
    by_name = {Path(path).stem: result for path, result in results.items()}
    assert {name: r["verdict"] for name, r in by_name.items()} == {v: v for v in FAILING[language]}
    assert "boom" in by_name["RE"]["tests"][0]["message"]
    assert by_name["CE"]["message"] and by_name["CE"]["tests"] == []


@pytest.mark.parametrize("language", ["go", mark_slow("cpp"), mark_slow("java")])
def test_source_may_have_bare_cr_and_legacy_encoded_comments(runner, language):
    suffix, source = MODELS[language]
    source = f"// déjà vu\n{source}".replace("\n", "\r").encode("cp1252")
    assert judge_source(runner, {f"a.{suffix}": source}) == ACCEPTED


@pytest.mark.slow
def test_online_judge_is_defined(runner):
    source = f'#ifdef ONLINE_JUDGE\nint main() {{ __builtin_puts("{ANSWER}"); }}\n#endif'
    assert judge_source(runner, {"a.cpp": source}) == ACCEPTED
    main = "main(String[] args) throws IOException {"
    source = replace_checked(JAVA, main, main + 'System.getProperty("ONLINE_JUDGE").length();')
    assert judge_source(runner, {"a.java": source}) == ACCEPTED


@pytest.mark.slow
def test_grade_prints_table_and_sets_exit_status():
    process = run_lloyd("grade", write_file("a.py", MODEL))
    assert process.returncode == 0 and "\x1b" not in process.stdout
    assert process.stdout.count(" MB") == 8 and "AC  8/8" in process.stdout
    assert (
        run_lloyd(
            "grade", write_file("b.py", "print(1)"), "--tests", write_test_cases("A")
        ).returncode
        == 1
    )


@pytest.mark.parametrize(
    "prologue, epilogue",
    [
        ("import sys; sys.stderr.write('MemoryError' * 2_000_000)", ""),
        ("", "exit()"),
        ("assert __name__ == '__main__'; open(__file__)", "quit(0)"),
        ("import sys; assert sys.argv == ['a.py']", ""),
        ("import sys; sys.stdin = open('/dev/stdin')", ""),
        ("import sys; sys.stdout = open('/dev/stdout', 'w')", ""),
        ("import tempfile; tempfile.TemporaryFile().write(b'x'); open('f', 'w')", ""),
        ("import asyncio, decimal, statistics; asyncio.run(asyncio.sleep(0))", ""),
        ("from resource import *; setrlimit(RLIMIT_STACK, getrlimit(RLIMIT_STACK))", ""),
        (
            "from threading import Barrier, Thread; barrier = Barrier(17)\n"
            "for _ in range(16): Thread(target=barrier.wait).start()\nbarrier.wait()",
            "",
        ),
    ],
    ids=lambda value: value[:30],
)
def test_harmless_idioms_are_accepted(runner, prologue, epilogue):
    assert judge_source(runner, f"{prologue}\n{MODEL}\n{epilogue}") == ACCEPTED


@pytest.mark.parametrize(
    "source, verdict, expected_text",
    [
        ("bytearray(1 << 40)", "MLE", "256 MB"),
        ("import numpy; numpy.ones(1 << 40)", "MLE", "256 MB"),
        ("import sys; sys.stderr.write('MemoryError\\n'); 1 / 0", "RE", "ZeroDivisionError"),
        (
            "for i in range(99): open(str(i), 'wb').write(bytes(1 << 20))",
            "OLE",
            "working directory",
        ),
        ("while True: print('9' * 9999)", "OLE", "8 MB of output"),
        (
            "import threading as t, time; t.stack_size(1 << 16)\n"
            "for _ in range(140): t.Thread(target=time.sleep, args=[99]).start()",
            "RE",
            "more than 128 threads",
        ),
        ("", "PE", "empty"),
    ],
    ids=lambda value: value[:30],
)
def test_failure_has_expected_verdict_and_message(runner, source, verdict, expected_text):
    actual_verdict, message = judge_source(runner, source)
    assert actual_verdict == verdict and expected_text in message


@pytest.mark.parametrize(
    "statement",
    [
        "time.sleep(99)",
        mark_slow("os.close(1); os.close(2); time.sleep(99)"),
        mark_slow("os.kill(os.getpid(), 19)"),
        mark_slow("[time.sleep(0.02) for _ in range(9999)]"),
    ],
)
def test_sleeping_program_exceeds_wall_time(sandbox, statement):
    source = f"import os, time\nif input() == {CASE.text.splitlines()[0]!r}: {statement}"
    verdict, message = judge_source(Runner(sandbox, make_settings(0.2)), source)
    assert verdict == "TLE" and "more than 1.4 s on the clock" in message


@pytest.mark.parametrize("source", ["return 1", "\0"])
def test_invalid_python_is_compile_error(runner, source):
    with pytest.raises(CompileError, match=r"^a\.py, line 1: \w+Error"):
        runner.build(make_source(source))


def test_short_limit_excludes_start_up_time(runner):
    slow_start = "import time\nwhile time.process_time() < 0.2: pass"
    assert judge_source(runner, slow_start + PRINT_ANSWER, cpu_seconds=0.05) == ACCEPTED
    assert judge_source(runner, {"a.java": JAVA}, cpu_seconds=0.01) == ACCEPTED
    program = runner.build(make_source({"a.c": "int main() { for (;;); }"}))
    result = run_test_case(program, CASE, runner, cpu_seconds=0.05)
    assert result.message == "more than 0.05 s of CPU time" and result.cpu_seconds < 0.9


def test_string_hash_is_the_same_in_every_run(runner):
    program = runner.build(make_source("print(hash('centre'))"))
    assert (
        run_test_case(program, CASE, runner).output
        == run_test_case(program, CASE, runner).output
        != ""
    )


@pytest.mark.slow
def test_options_set_limits_and_tolerance():
    source = "data = b'x' * (300 << 20); print(' ' * (9 << 20))\n" + MODEL
    assert grade_one(source, "--memory-limit", "400", "--output-limit", "10")["verdict"] == "AC"
    assert grade_one("print('1 1 0 9 0 4.01')", "--abs-tol", "0.01")["verdict"] == "AC"
    assert "'rust' is not one of" in run_expecting_error("grade", "a.py", "--time-limit", "rust=1")


@pytest.mark.slow
def test_build_timeout_is_compile_error():
    require_tool("cpp")
    source = "constexpr long f(long s) { for (int i = 0; i < 200000; i++) s += i; return s; }\n"
    source += "".join(f"constexpr long a{i} = f({i});\n" for i in range(2000))
    result = grade_one(source + "int main() {}", "--build-limit", "1", name="a.cpp")
    assert result["verdict"] == "CE" and "the build took more than" in result["message"]


def test_go_without_main_package_is_compile_error(runner):
    with pytest.raises(CompileError):
        runner.build(make_source({"a.go": "package other\nfunc main() {}"}))


@pytest.mark.slow
@pytest.mark.parametrize(
    "package, head, tail",
    [
        ("package a.b;", "public final class Lösung", ""),
        ("", "// public class Not\nclass Helper { public class Inner {} }\nclass Other", ""),
        ("", "class Arg { int main; } class Solution", ""),
        ("", "class Solution", "class Point { public static void main(String[] test) {} }"),
        ("", 'public @SuppressWarnings({"all"}) class Abc', ""),
    ],
)
def test_java_main_is_found_in_any_class(runner, package, head, tail):
    source = package + replace_checked(JAVA, "public class Model", head) + tail
    assert judge_source(runner, {"x.java": source}) == ACCEPTED


def test_find_public_class_ignores_comments_and_literals():
    source = b"""/* public class A */ class B { char c = '{'; String s = "} public class C"; }
    @Deprecated public
    abstract class D {}"""
    assert find_public_class(source) == "D"
    assert find_public_class(b"class A { int f() { return'0'; } } public/**/class/**/B {}") == "B"
    assert find_public_class(b"record Point(int x) {} void main() {}") == "Main"


@pytest.mark.slow
def test_custom_tests_are_passed_in_canonical_layout():
    write_file("mine/10.in", "\ufeff" + CASES["A"].input.replace("\n", "\r\n\r\n"))
    write_file("mine/2.in", CASES["B"].input.replace("\n", " "))
    write_file("mine/2.ans", CASES["B"].answer)
    layout_check = "assert len(open('/dev/stdin', newline='').read().split('\\n')) == 8\n"
    tests = grade(write_file("a.py", layout_check + MODEL), "--tests", "mine")["a.py"]["tests"]
    assert [(test["name"], test["verdict"]) for test in tests] == [("2", "AC"), ("10", "AC")]
    write_file("mine/2.ans", CASES["A"].answer)
    assert "mine/2.ans: the jury's answer fails" in run_expecting_error(
        "grade", "a.py", "--tests", "mine"
    )
    assert "no *.in file" in run_expecting_error(
        "grade", "a.py", "--tests", write_file("none/x", "").parent
    )


def test_grader_memory_does_not_count_towards_peak():
    allocation = b"x" * (200 << 20)
    with Sandbox(1) as sandbox:
        runner = Runner(sandbox, Settings())
        result = run_test_case(runner.build(make_source(MODEL)), CASE, runner)
    assert result.memory_mb < 40 < len(allocation) >> 20
