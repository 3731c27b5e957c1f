"""Time grading against bare runs and against other judges' tools: grading [BENCHMARK...]

tests    a mixed class with --tests, against the same builds and runs, unconfined and unchecked
cold     the same on a machine that has no precompiled header and no class archive yet
default  the same class with the rule checks
wrong    a class of mostly wrong programs with --out, against a class of correct programs
peers    the mixed class against oj, BAPCtools and problemtools
one      one Python submission against oj
numpy    a class of correct NumPy programs with the rule checks, against bare runs of the tests
cards    a class of wrong NumPy programs with their report cards, against the same
plain    a class of correct Python programs without NumPy, with --tests, against the same
hack     the number of inputs that `lloyd hack` tries on a correct Python program

The programs of the last four come from the held-out corpus.
"""

import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from timeit import timeit

from tests.benchmarks.timing import make_process_runner, measure_medians, print_comparison
from tests.corpus import load_corpus
from tests.corpus.catalogue import FAILING, MODELS, WRONG_GO, WRONG_PYTHON
from tests.helpers.commands import LLOYD, MODEL, TESTDATA, replace_checked, run_lloyd, write_file
from tests.helpers.peers import BT, OJ, VERIFYPROBLEM, create_private_environment

rng = random.Random()  # fresh tests and sources on every run, so nothing can be tuned to them
SEED = rng.randrange(10**6)
CLASS_LANGUAGES = (
    3 * ["cpp"] + 3 * ["java"] + 3 * ["go"] + 9 * ["python"]
)  # the slowest to build come first
PYTHON = os.path.realpath(sys.executable)
WRONG_SOURCES = {
    "python": list(WRONG_PYTHON.values()),
    "go": list(WRONG_GO.values()),
    "cpp": [FAILING["cpp"]["WA"]],
    "java": [FAILING["java"]["WA"]],
}
# The (build, run) commands by suffix, for the directory of the source.
BARE_COMMANDS = {
    ".py": ([], [PYTHON, "-IS", "Model.py"]),
    ".go": (["go", "build", "-o", "main", "Model.go"], ["./main"]),
    ".cpp": (["g++", "-std=gnu++20", "-O2", "-o", "main", "Model.cpp"], ["./main"]),
    ".java": (["javac", "Model.java"], ["java", "Model"]),
}
# The arguments of `measure_python_class`, by benchmark.
PYTHON_CLASSES = {
    "numpy": ("correct NumPy programs", "holdout/right", True, ("--seed", SEED), 2.5),
    "cards": ("wrong NumPy programs", "holdout/wrong", True, ("--seed", SEED), 0.8),
    "plain": ("plain Python programs, --tests", "holdout/right", False, ("--tests", "tests"), 1.1),
}
MIXED_CLASS_BENCHMARKS = {"tests", "cold", "default", "wrong", "peers"}
BENCHMARKS = {*MIXED_CLASS_BENCHMARKS, *PYTHON_CLASSES, "one", "hack"}


def write_class(mostly_wrong=False):
    """Write a directory per student, and return the sources' paths. No two sources are equal."""
    directory, sources = Path(tempfile.mkdtemp(dir=".")).absolute(), []
    for index, language in enumerate(CLASS_LANGUAGES):
        suffix, text = MODELS[language]
        if mostly_wrong and index % 6 != 5:
            text = rng.choice(WRONG_SOURCES[language])
        if language == "cpp":
            text = replace_checked(text, "#include <cstdio>", "#include <bits/stdc++.h>")
        text += f"{'#' if language == 'python' else '//'} {rng.random()}\n"
        sources.append(write_file(directory / f"student{index:02}/Model.{suffix}", text))
    return sources


def grade_class(*options, mostly_wrong=False, env=None):
    directory = write_class(mostly_wrong)[0].parents[1]
    process = run_lloyd("grade", "-j2", directory, *options, env=env)
    assert process.returncode == (1 if mostly_wrong else 0), process


def grade_with_cold_caches():
    """Keep only Go's build cache, because the bare builds have one too."""
    cache_directory = Path(tempfile.mkdtemp(dir=".")).absolute()
    (cache_directory / "lloyd").mkdir()
    for go_cache in Path(os.environ["XDG_CACHE_HOME"]).glob("lloyd/go-*/"):
        (cache_directory / "lloyd" / go_cache.name).symlink_to(go_cache)
    grade_class("--tests", "tests", env={"XDG_CACHE_HOME": str(cache_directory)})


def grade_with_reports(mostly_wrong):
    output_directory = os.path.join(tempfile.mkdtemp(dir="."), "reports")
    grade_class("--seed", SEED, "--out", output_directory, mostly_wrong=mostly_wrong)


def build_bare(source):
    """Build `source` without the grader, and return the command that runs it."""
    build, run = BARE_COMMANDS[source.suffix]
    if build:
        make_process_runner(*build, cwd=source.parent)()
    return run


def run_bare():
    def build_and_run(source):
        run = build_bare(source)
        for test in Path("tests").glob("*.in"):
            with test.open() as stdin:
                make_process_runner(*run, stdin=stdin, cwd=source.parent)()

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(build_and_run, write_class()))


@cache
def get_peer_environment():
    env = os.environ | create_private_environment("private")
    # Every tool gets the same interpreter: verifyproblem and bt look for it under the name pypy3.
    os.symlink(PYTHON, "private/pypy3")
    # verifyproblem would ask for Java 21, whichever is installed.
    write_file("private/problemtools/languages.yaml", "java: {compile: 'javac -d {path} {files}'}")
    go_cache = os.path.join(os.environ["XDG_CACHE_HOME"], "go-build")
    return env | {"PATH": f"{os.path.abspath('private')}:{env['PATH']}", "GOCACHE": go_cache}


def copy_tests_for_oj(tests):
    directory = Path(tempfile.mkdtemp(dir=".")).absolute()
    for path in Path(tests).iterdir():
        write_file(directory / path.name.replace(".ans", ".out"), path.read_bytes())
    return directory


def make_oj_runner(command, tests, **options):
    arguments = "test", "-j2", "-e", "1e-6", "-d", tests, "-c", " ".join(command)
    return make_process_runner(OJ, *arguments, env=get_peer_environment(), **options)


def export_package(package_format):
    """Export a package that uses the tool's built-in comparison, which is faster than ours."""
    directory = Path(package_format, "lloyd")
    # These tools limit the address space, and Go does not start in 256 MB of that.
    process = run_lloyd("export", package_format, directory, "--seed", SEED, "--memory-limit", 4096)
    assert process.returncode == 0
    for validator in directory.glob("output_validator*"):
        shutil.rmtree(validator)
    metadata = (directory / "problem.yaml").read_text()
    flags = "validator_flags: float_tolerance 1e-6"
    write_file(directory / "problem.yaml", metadata.replace('validation: "custom"', flags))
    for group in directory.glob("data/*") if package_format == "icpc" else ():
        write_file(group / "test_group.yaml", "output_validator_args: [float_tolerance, '1e-6']\n")
    return directory


def replace_submissions(directory):
    shutil.rmtree(directory / "submissions")
    shutil.copytree(write_class()[0].parents[1], directory / "submissions/accepted")
    return directory


def measure_classes(benchmarks):
    functions = {
        "tests": lambda: grade_class("--tests", "tests"),
        "cold": grade_with_cold_caches,
        "default": lambda: grade_class("--seed", SEED),
        "wrong": lambda: grade_with_reports(mostly_wrong=True),
    }
    functions = {name: function for name, function in functions.items() if name in benchmarks}
    if functions.keys() - {"wrong"}:
        functions["bare"] = run_bare
    if "wrong" in benchmarks:
        functions["right"] = lambda: grade_with_reports(mostly_wrong=False)
    times = measure_medians(functions, 3)
    for name, title, target in (
        ("tests", "a mixed class, --tests", 1.5),
        ("cold", "a mixed class, --tests, no caches", 1.5),
        ("default", "a mixed class, with the rule checks", 1.5),
    ):
        if name in benchmarks:
            print_comparison(
                title, times[name], "bare, on both cores", times["bare"], min_speedup=target
            )
    if "wrong" in benchmarks:
        print_comparison(
            "a mostly wrong class, --out",
            times["wrong"],
            "all correct",
            times["right"],
            max_ratio=3,
        )


def list_python_sources(part, uses_numpy):
    sources = [program.source for program in load_corpus(part) if program.suffix == ".py"]
    return [source for source in sources if ("numpy" in source) == uses_numpy]


def write_python_class(sources):
    """Write as many programs as the mixed class has, and return their directory."""
    directory = Path(tempfile.mkdtemp(dir=".")).absolute()
    for index in range(len(CLASS_LANGUAGES)):
        text = f"{sources[index % len(sources)]}\n# {rng.random()}\n"
        write_file(directory / f"student{index:02}.py", text)
    return directory


def run_python_class_bare(sources):
    """Start Python as fast as it can start: without `site`, and with one thread for NumPy."""
    site_packages = Path(find_spec("numpy").origin).parents[1]
    env = {"PYTHONPATH": str(site_packages), "OPENBLAS_NUM_THREADS": "1"}

    def run_tests(path):
        for test in Path("tests").glob("*.in"):
            with test.open() as stdin:
                subprocess.run([PYTHON, "-S", path], stdin=stdin, env=env, capture_output=True)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(run_tests, write_python_class(sources).iterdir()))


def measure_python_class(title, part, uses_numpy, options, min_speedup):
    sources = list_python_sources(part, uses_numpy)

    def grade_python_class():
        process = run_lloyd("grade", "-j2", write_python_class(sources), *options)
        assert process.returncode == part.endswith("wrong"), process

    functions = {"lloyd": grade_python_class, "bare": partial(run_python_class_bare, sources)}
    times = measure_medians(functions, 3)
    baseline = "bare, on both cores", times["bare"]
    print_comparison(title, times["lloyd"], *baseline, min_speedup=min_speedup)


def measure_hack(min_count=3000):
    counts = []
    for source in list_python_sources("holdout/right", uses_numpy=False)[:3]:
        process = run_lloyd("hack", "-j2", write_file("hacked.py", source), "--seed", SEED)
        counts.append(int(re.search(r"(\d+) (fair )?inputs", process.stdout + process.stderr)[1]))
    count = statistics.median(counts)
    outcome = "met" if count >= min_count else "MISSED"
    print(f"hack, in 10 s: {count} inputs, the median of {counts} (target {min_count}: {outcome})")


def measure_peers():
    legacy, modern = export_package("icpc-legacy"), export_package("icpc")
    tests, env = copy_tests_for_oj("tests"), get_peer_environment()

    def run_oj():
        for source in write_class():
            make_oj_runner(build_bare(source), tests, cwd=source.parent)()

    def run_bt():
        make_process_runner(
            BT, "run", "-j2", "--no-bar", cwd=replace_submissions(modern), env=env
        )()

    def run_verifyproblem():
        make_process_runner(
            VERIFYPROBLEM, replace_submissions(legacy), "-p", "submissions", "-j2", env=env
        )()

    functions = {
        "oj test -j2": run_oj,
        "bt run -j2": run_bt,
        "verifyproblem -j2": run_verifyproblem,
    }
    lloyd_seconds = measure_medians({"lloyd": lambda: grade_class("--tests", "tests")}, 1)["lloyd"]
    for name, function in functions.items():  # timed once each, because they are slow
        seconds = timeit(function, number=1)
        print_comparison("a mixed class, --tests", lloyd_seconds, name, seconds, min_speedup=4)


def measure_single_submission():
    source = write_file("one.py", f"{MODEL}# {rng.random()}\n")
    tests = copy_tests_for_oj(TESTDATA)
    functions = {
        "oj test -j2": make_oj_runner([PYTHON, str(source)], tests),
        # Whatever is installed in this Python's site-packages may slow its start.
        "the same, with python -IS": make_oj_runner([PYTHON, "-IS", str(source)], tests),
    }
    times = measure_medians(
        {"lloyd": make_process_runner(LLOYD, "grade", "-j2", source), **functions}, 9
    )
    for name in functions:
        print_comparison("one Python submission", times["lloyd"], name, times[name], min_speedup=2)


def main(benchmarks):
    os.environ["XDG_CACHE_HOME"] = os.path.abspath("caches")
    run_lloyd("generate", "tests", "--seed", SEED)
    if benchmarks & MIXED_CLASS_BENCHMARKS:
        grade_class("--tests", "tests")  # with the warm-up call, this fills every cache
    measure_classes(benchmarks)
    if "peers" in benchmarks:
        measure_peers()
    if "one" in benchmarks:
        measure_single_submission()
    for name, arguments in PYTHON_CLASSES.items():
        if name in benchmarks:
            measure_python_class(*arguments)
    if "hack" in benchmarks:
        measure_hack()


if __name__ == "__main__":
    if not BENCHMARKS.issuperset(sys.argv[1:]):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as working_directory:
        os.chdir(working_directory)
        main(set(sys.argv[1:]) or BENCHMARKS)
