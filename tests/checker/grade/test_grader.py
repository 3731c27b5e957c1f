"""Grading a class: every student has a row, and no finished result is lost."""

import csv
import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

from checker.grade.grader import TestSuite, iter_completed
from checker.grade.store import ResultStore
from checker.run.runner import open_thread_pool
from checker.submissions.loader import Submission
from tests.corpus.catalogue import WRONG_PYTHON
from tests.helpers.commands import (
    LLOYD,
    MODEL,
    ROOT,
    find_processes,
    grade,
    run_expecting_error,
    run_lloyd,
    wait_until,
    write_file,
    write_test_cases,
)

SLEEPER = "import time; time.sleep(999)"


def read_verdicts(path="marks.csv"):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row["verdict"] for row in csv.DictReader(file)}


def test_every_student_gets_a_row_and_ignored_files_get_none():
    for path in "Ada L.py", "山田\u3000太郎/deep/er/MAIN.PY", ".dot.py", "twin.py", "twin/a.py":
        write_file(f"class/{path}", MODEL)
    for path in ".DS_Store", "__MACOSX/a.py", "._Ada L.py", "Thumbs.db", "twin/._a.py", ".git/x.py":
        write_file(f"class/{path}", "ignored")
    for path in "essay.docx", "none/notes.txt", "twin/notes.txt":
        write_file(f"class/{path}", "")
    write_file(os.fsdecode(b"class/caf\xe9.py"), MODEL)
    outside = write_file("outside/a.py", MODEL).absolute()
    os.symlink(outside, "class/link.py")
    os.symlink(outside.parent, "class/linked")
    os.symlink("loop.py", "class/loop.py")
    os.mkdir("class/thief")
    os.symlink("../twin.py", "class/thief/a.py")
    os.mkfifo("class/pipe.py")
    write_file("class/marks.csv", "from the last time")

    results = grade(
        "class", "--tests", write_test_cases("A"), "--csv", "class/marks.csv", "--html", "p"
    )
    accepted = {"Ada L", "山田\u3000太郎", ".dot", "twin", "café"}
    refused = {"essay", "none", "link", "linked", "loop", "thief", "pipe"}
    assert read_verdicts("class/marks.csv") == dict.fromkeys(accepted, "AC") | dict.fromkeys(
        refused, "NG"
    )
    assert len(results) == 13
    for path, expected_text in {
        "essay.docx": "no program in a known language",
        "none": "only notes.txt",
        "link.py": "leads out",
        "thief": "not followed",
    }.items():
        assert expected_text in results[f"class/{path}"]["message"]


def test_bad_arguments_are_refused_before_grading():
    os.mkdir("empty")
    write_file("a.py", MODEL)
    assert "no submission" in run_expecting_error("grade", "empty")
    assert "b.py: No such file" in run_expecting_error("grade", "a.py", "b.py")
    assert "does not exist" in run_expecting_error("grade", "a.py", "--html", "no/page.html")
    assert "name of a source" in run_expecting_error("grade", "--csv", "a.py", "empty")
    assert "file of its own" in run_expecting_error(
        "grade", "a.py", "--csv", "x", "--results", "./x"
    )
    assert "is a directory" in run_expecting_error("grade", "a.py", "--csv", "out/")
    assert "too long" in run_expecting_error("grade", "a.py", "--csv", "x" * 300)
    assert "argument 3 of grade is empty" in run_expecting_error("grade", "a.py", "--csv", "")
    assert Path("a.py").read_text() == MODEL


@pytest.mark.parametrize("option", ["--results", "--html"])
def test_csv_is_written_although_another_file_fails(option):
    path = {"--results": os.devnull, "--html": "/dev/full"}[option]
    process = run_lloyd("grade", write_file("a.py", MODEL), "--csv", "marks.csv", option, path)
    assert process.returncode == 2 and process.stderr.startswith(f"lloyd: {path}: ")
    assert read_verdicts() == {"a": "AC"} and "AC  8/8" in process.stdout


def test_csv_is_written_although_stdout_is_closed():
    command = [LLOYD, "grade", write_file("a.py", MODEL), "--json", "--csv", "marks.csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as grader:
        grader.stdout.close()
    assert grader.returncode == 141 and read_verdicts() == {"a": "AC"}


def test_exception_in_a_task_becomes_je_and_grading_continues():
    def raise_error(submission):
        raise RuntimeError(submission.path)

    with open_thread_pool(2) as pool:
        submissions = [Submission(path, path) for path in "abcde"]
        results = list(
            iter_completed(pool, raise_error, submissions, TestSuite([], False), window=2)
        )
    assert sorted((r.submission, r.verdict.name) for r in results) == [(p, "JE") for p in "abcde"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "signal_number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL]
)
def test_signal_keeps_finished_results_and_leaves_no_process(tmp_path, signal_number):
    write_file("class/a.py", MODEL)
    write_file("class/b.py", SLEEPER)
    write_file("report.html", "an earlier report")
    (temporary := tmp_path / "temporary").mkdir()
    command = [
        LLOYD,
        "grade",
        "class",
        "--tests",
        write_test_cases("A"),
        "--time-limit",
        "400",
        "-j2",
    ]
    with subprocess.Popen(
        [*command, "--json", "--results", "log", "--csv", "marks.csv", "--html", "report.html"],
        env=os.environ | {"TMPDIR": str(temporary)},
        stdout=subprocess.PIPE,
        preexec_fn=lambda: [signal.signal(s, signal.SIG_DFL) for s in (1, 2)],  # not ignored
    ) as grader:
        assert json.loads(grader.stdout.readline())["verdict"] == "AC"
        wait_until(lambda: find_processes(f"{temporary}/") and list(temporary.glob("*/*/b.py")))
        grader.send_signal(signal_number)
    if signal_number == signal.SIGKILL:
        wait_until(lambda: not find_processes(temporary))
    else:
        assert grader.returncode == 130 and read_verdicts() == {"a": "AC", "b": "JE"}
        assert "not graded" in Path("report.html").read_text("utf-8")
    earlier_path = "report.html" if signal_number == signal.SIGKILL else "report.1.html"
    assert Path(earlier_path).read_text() == "an earlier report"
    assert find_processes(temporary) == [] and os.listdir(temporary) == []
    assert json.loads(Path("log").read_text())["submission"] == "class/a.py"


@pytest.mark.slow
class ResultsFileTests:
    @pytest.fixture(autouse=True)
    def first_run(self, temporary_working_directory):
        write_file("class/a.py", MODEL)
        write_file("class/b.py", WRONG_PYTHON["tie-to-higher-centre"])
        self.first = self.grade_again()

    def grade_again(self, *more, **options):
        return grade(
            "class", "--tests", write_test_cases("TIE"), "--results", "log", *more, **options
        )

    def read_log(self):
        return [
            json.loads(line) for line in Path("log").read_text("utf-8-sig").splitlines() if line
        ]

    def test_lines_equal_the_json_output(self):
        for record in self.read_log():
            assert record["format"] == 2 and record.pop("key")
            assert record == self.first[record["submission"]]

    def test_rerun_uses_the_stored_results(self):
        write_file("log", Path("log").read_text().replace('"total": 1', '"total": 77'))
        assert [result["total"] for result in self.grade_again("--html", "page").values()] == [
            77,
            77,
        ]
        assert len(self.read_log()) == 2 and "tie" in Path("page").read_text()

    def test_changed_source_tests_or_limits_invalidate_the_result(self):
        write_file("class/b.py", MODEL)
        assert self.grade_again()["class/b.py"]["verdict"] == "AC" and len(self.read_log()) == 3
        for count, option in enumerate(["--time-limit=5", "--memory-limit=99", "--abs-tol=1"]):
            self.grade_again(option)
            assert len(self.read_log()) == 5 + 2 * count
        write_test_cases("A")
        assert self.grade_again()["class/a.py"]["total"] == 2

    @pytest.mark.parametrize("cut", [1, 200, None])
    def test_truncated_last_line_is_repaired(self, cut):
        whole = Path("log").read_bytes()
        write_file("log", whole[:-cut] if cut else whole[: whole.index(b"\n") + 5])
        write_file("class/c.py", MODEL + "#")
        assert len(self.grade_again()) == 3
        assert sorted(record["student"] for record in self.read_log()) == ["a", "b", "c"]

    def test_bom_and_crlf_are_accepted(self):
        write_file("log", b"\xef\xbb\xbf" + Path("log").read_bytes().replace(b"\n", b"\r\n\r\n"))
        assert self.grade_again() == self.first and len(self.read_log()) == 2

    def test_je_is_graded_again(self):
        write_file("class/c.go", "package main")
        assert self.grade_again(env={"PATH": "/nowhere"})["class/c.go"]["verdict"] == "JE"
        write_file("log", Path("log").read_text().replace('"total": 1', '"total": 77'))
        totals = {
            path: r["total"] for path, r in self.grade_again(env={"PATH": "/nowhere"}).items()
        }
        assert totals == {"class/a.py": 77, "class/b.py": 77, "class/c.go": 1}

    @pytest.mark.parametrize("content", ["my notes", "a,b\n", "[1]\n", '{"format": 2}\n'])
    def test_unrelated_file_is_refused_and_unchanged(self, content):
        write_file("other", content)
        assert "other: line 1: " in run_expecting_error("grade", "class", "--results", "other")
        assert Path("other").read_text() == content


def test_results_file_of_format_1_opens():
    stored = (ROOT / "tests/checker/grade/results-format-1.jsonl").read_bytes()
    write_file("log", stored)
    store = ResultStore(results_path="log")
    store.close()
    old, (record,) = json.loads(stored), store.get_rows().values()
    new = json.loads(record.to_json())
    assert {field: new[field] for field in old} == old | {"format": 2}

    # Its key does not say which kit judged, so the program is graded again, on a line of its own.
    write_file("a.py", "print('2 1 0 9 0 4')")
    run_lloyd("grade", "a.py", "--tests", write_test_cases("A"), "--results", "log")
    first, second = Path("log").read_bytes().splitlines(keepends=True)
    assert first == stored and json.loads(second)["verdict"] == "WA"
