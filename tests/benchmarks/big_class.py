"""Time the grading of large classes: big_class [BENCHMARK...] [--students N] [--keep DIR]

mixed   a synthetic class in four languages, graded with two jobs, with one, and on Dask
rerun   a class with --out, and then again with one program changed
zip     a Moodle download with a 1 MB PDF for each student, and one ten times as large"""

import argparse
import json
import os
import random
import sys
import tempfile
import time
import zipfile

from tests.corpus.catalogue import FAILING, MODELS, WRONG_PYTHON
from tests.helpers.commands import MODEL, run_command, write_file, write_test_cases
from tests.helpers.downloads import make_moodle_upload

# Runs the command, then prints the peak memory of its own process, excluding its children.
GRADE_SCRIPT = """import sys; from checker.cli import main; main(sys.argv[1:])
print(*[line for line in open('/proc/self/status') if 'VmHWM' in line], file=sys.stderr)"""


def write_class(directory, student_count):
    """Write the submissions, and return the expected verdict by student."""
    rng = random.Random(300)
    variants = [
        (name, verdict, source) for name in MODELS for verdict, source in FAILING[name].items()
    ]
    variants += [variant for variant in variants if variant[1] in ("WA", "RE", "CE")] * 4
    special_verdicts = {
        **dict.fromkeys(("empty-deleted", "empty-nan-loops"), "PE"),
        **dict.fromkeys(("empty-divides-by-zero", "empty-key-error", "one-centre-refused"), "RE"),
        "more-centres-than-points-refused": "RE",
    }
    deterministic = {name: text for name, text in WRONG_PYTHON.items() if "random" not in name}
    variants += [
        ("python", special_verdicts.get(name, "WA"), source)
        for name, source in deterministic.items()
    ] * 2
    variants += [
        (name, "AC", MODELS[name][1])
        for name in rng.choices(list(MODELS), k=max(300, student_count) - len(variants))
    ]
    rng.shuffle(variants)
    expected = {}
    for number, (language, verdict, source) in enumerate(variants[:student_count], 1):
        student, comment = f"student {number:03}", "#" if language == "python" else "//"
        name = rng.choice([student, f"{student}/src/solution"])
        write_file(f"{directory}/{name}.{MODELS[language][0]}", f"{source}\n{comment} {number}\n")
        expected[student] = verdict
    return expected


def measure_grading(title, expected, *arguments):
    """Run `lloyd grade`; return each student's test verdicts and diagnosis, and the seconds."""
    start = time.perf_counter()
    process = run_command(sys.executable, "-c", GRADE_SCRIPT, "grade", "--json", *arguments)
    seconds = time.perf_counter() - start
    results = list(map(json.loads, process.stdout.splitlines()))
    mismatches = [r for r in results if r["verdict"] != expected[r["student"]]]
    print(
        f"{title}: {len(results) - len(mismatches)} of {len(expected)} as expected, "
        f"{seconds:.2f} s, peak memory {int(process.stderr.split()[-2]) / 1024:.0f} MB",
        *(f"{r['submission']}: {r['verdict']} {r['message']}" for r in mismatches),
        sep="\n",
        flush=True,
    )
    outcomes = {r["student"]: ([t["verdict"] for t in r["tests"]], r["diagnosis"]) for r in results}
    return outcomes, seconds


def measure_mixed_class(student_count):
    from distributed import LocalCluster

    expected = write_class("mixed", student_count)
    two_jobs, _ = measure_grading(
        "two jobs", expected, "mixed", "--jobs", "2", "--out", "mixed-marks"
    )
    one_job, _ = measure_grading("one job", expected, "mixed", "--jobs", "1")
    addresses = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **addresses) as cluster:
        dask, _ = measure_grading(
            "Dask", expected, "mixed", "--scheduler", cluster.scheduler_address
        )
    print("the same verdicts and diagnoses, test by test:", one_job == two_jobs == dask)


def measure_rerun(student_count):
    """Use only Python, which has no build and so gains least from a rerun. A third are wrong."""
    sources = {"AC": MODEL, "WA": WRONG_PYTHON["tie-to-higher-centre"]}
    expected = {f"student {n}": "AC" if n % 3 else "WA" for n in range(student_count)}
    for student, verdict in expected.items():
        write_file(f"rerun/{student}.py", f"{sources[verdict]}# {student}\n")
    arguments = "rerun", "--out", "rerun-marks"
    _, first_seconds = measure_grading("the first run", expected, *arguments)
    write_file("rerun/student 0.py", MODEL)
    _, rerun_seconds = measure_grading("one changed", expected | {"student 0": "AC"}, *arguments)
    print(f"the rerun is {first_seconds / rerun_seconds:.1f} times as fast")


def measure_large_zip(student_count):
    """All sources differ, so each is graded. With one test, reading the zip dominates."""
    pdf, seconds = random.Random(1).randbytes(2**20), []
    for count in student_count, 10 * student_count:
        expected = {f"Student {n}": "AC" for n in range(count)}
        with zipfile.ZipFile("download.zip", "w") as archive:
            for student_id, student in enumerate(expected, 1):
                files = {"main.py": f"{MODEL}# {student_id}\n", "report.pdf": pdf}
                for name, content in make_moodle_upload(student, student_id, files).items():
                    archive.writestr(name, content)
        arguments = "download.zip", "--tests", write_test_cases("SAMPLE"), "--out", f"zip-{count}"
        _, elapsed = measure_grading(f"{count} students", expected, *arguments)
        seconds.append(elapsed)
    os.remove("download.zip")
    print(f"ten times the students take {seconds[1] / seconds[0]:.1f} times as long")


BENCHMARKS = {"mixed": measure_mixed_class, "rerun": measure_rerun, "zip": measure_large_zip}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("benchmarks", nargs="*", default=list(BENCHMARKS))
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--keep", help="the working directory, which keeps the reports")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        os.chdir(options.keep or directory)
        for name in options.benchmarks:
            BENCHMARKS[name](options.students)
