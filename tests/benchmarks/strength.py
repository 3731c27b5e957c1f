"""Count the corpus programs that the tests, `lloyd grade` and `lloyd hack` reject.

    python -m tests.benchmarks.strength tuning/wrong tuning/right

Correct programs are counted separately: none of them may be rejected.
"""

import argparse
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from checker.check.comparison import Verdict
from checker.check.testcases import TestCase
from checker.cli.options import count_cores
from checker.hack import find_hack
from checker.run.model import Settings, Source
from checker.run.runner import Runner, run_test_case
from checker.run.sandbox.client import Sandbox
from reference.generator import DEFAULT_COUNT, DEFAULT_SEED, generate_tests
from reference.generator.fixed_instances import MAX_TINY_POINTS
from tests.corpus import load_corpus
from tests.helpers.commands import grade, write_file

LANGUAGES = {".py": "python", ".go": "go", ".c": "c", ".cpp": "cpp", ".java": "java"}
METHODS = ("tests", "grade", "hack")


def build_program(program, runner):
    name = f"main{program.suffix}"
    return runner.build(Source(LANGUAGES[program.suffix], name, {name: program.source.encode()}))


def find_rejected_by_tests(builds, tests, runner):
    """Return the names of the `builds` that fail any of `tests`."""
    cases = sorted(
        (TestCase(*test) for test in tests.items()), key=lambda case: case.distance_count
    )

    def is_rejected(build):
        return any(run_test_case(build, case, runner).verdict is not Verdict.AC for case in cases)

    with ThreadPoolExecutor(count_cores()) as pool:
        rejections = pool.map(is_rejected, builds.values())
        return {name for name, rejected in zip(builds, rejections) if rejected}


def find_rejected_by_grade(programs):
    """Return the names of the corpus `programs` that `lloyd grade` does not accept."""
    with tempfile.TemporaryDirectory() as directory:
        paths = [write_file(f"{directory}/{p.name}{p.suffix}", p.source) for p in programs]
        results = grade(*paths)
    verdicts = {Path(path).stem: result["verdict"] for path, result in results.items()}
    assert len(verdicts) == len(programs) and not {"CE", "NG", "JE"} & set(verdicts.values())
    return {name for name, verdict in verdicts.items() if verdict != "AC"}


def print_rejection_rates(title, programs, rejected):
    wrong = {program.name for program in programs if program.rules}
    correct = {program.name for program in programs} - wrong
    if wrong:
        count = len(wrong & rejected)
        print(f"{title}: {count} of {len(wrong)} wrong programs ({count / len(wrong):.1%})")
        print("  survivors:", *sorted(wrong - rejected) or ["none"], flush=True)
    if correct:
        names = sorted(correct & rejected)
        print(f"{title}: {len(names)} of {len(correct)} correct programs", *names, flush=True)


def measure_strength(programs, options, runner):
    builds = {program.name: build_program(program, runner) for program in programs}
    if "tests" in options.only:
        for seed in range(int(DEFAULT_SEED), int(DEFAULT_SEED) + options.seeds):
            rejected = find_rejected_by_tests(builds, generate_tests(seed, options.count), runner)
            print_rejection_rates(f"{options.count} tests alone, seed {seed}", programs, rejected)
    if "grade" in options.only:
        print_rejection_rates("lloyd grade", programs, find_rejected_by_grade(programs))
    if "hack" in options.only:
        hacks = {name: find_hack(build, runner).hack for name, build in builds.items()}
        sizes = {name: len(hack.case.instance.points) for name, hack in hacks.items() if hack}
        print_rejection_rates("lloyd hack", programs, set(sizes))
        large_hacks = [f"{name} ({n})" for name, n in sizes.items() if n > MAX_TINY_POINTS]
        print(f"  hacked with more than {MAX_TINY_POINTS} points:", *large_hacks or ["none"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("parts", nargs="+", metavar="PART", help="for example holdout/wrong")
    parser.add_argument("--only", nargs="+", choices=METHODS, default=METHODS)
    parser.add_argument("--seeds", type=int, default=5, help="the number of seeds for `tests`")
    parser.add_argument("--count", type=int, default=DEFAULT_COUNT, help="as in lloyd generate")
    options = parser.parse_args()
    with Sandbox(count_cores(), True) as sandbox:
        sandbox.wait_until_ready()
        for part in options.parts:
            print(f"== {part}")
            measure_strength(load_corpus(part), options, Runner(sandbox, Settings()))
