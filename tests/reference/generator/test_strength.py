"""Runs the tuning corpus on the tests and the rule checks. Python programs run in-process."""

import io
from contextlib import redirect_stdout, suppress
from fractions import Fraction
from itertools import islice
from unittest.mock import patch

import pytest

from checker.check.comparison import Verdict, compare_output
from checker.check.testcases import TestCase
from reference.fairness import find_float_trap
from reference.generator import generate_tests
from reference.generator.fixed_instances import generate_rule_checks
from reference.generator.hack_candidates import generate_hack_candidates
from reference.problem import TOLERANCE
from tests.corpus import load_corpus
from tests.helpers.commands import grade, require_tool, write_file

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

# As in other judges' built-in checkers: an absolute or a relative error of 1e-6.
STANDARD_TOLERANCE = TOLERANCE._replace(relative=Fraction(1, 10**6))
KNOWN_SURVIVORS = {
    *("same-labels-in-three-bits", "same-polynomial-hash-mod-256", "same-boxes", "whole-centres"),
    *("same-labels-keyed-by-joined-digits", "count-is-last-round-with-big-move"),
    *("k-one-t-one-keeps-start", "repeats-capped-at-255", "near-tie-to-higher", "empty-as-floats"),
    "inertia-skips-small-terms",
}
IMPRECISE_PROGRAMS = {
    *("numpy-single-throughout", "centres-as-floats", "distances-as-floats", "roots-as-floats"),
    *(f"centres-to-{digits}-places" for digits in ("two", "four", "five", "six", "seven")),
    *("centres-cut-to-six-places", "distances-to-six-places", "relative-epsilon-1e-8"),
    *(f"epsilon-1e-{digits}" for digits in (3, 6, 7, 8)),
}


def compile_python_programs(part):
    """Return the code objects of the Python programs in the corpus `part`, by name."""
    return {
        program.name: compile(program.source, program.name, "exec")
        for program in load_corpus(part)
        if program.suffix == ".py"
    }


def is_accepted(code, case, tolerance):
    output = io.StringIO()
    stdin = patch("sys.stdin", io.StringIO(case.text))
    with stdin, redirect_stdout(output), suppress(SystemExit, Exception):
        exec(code, {})
    return compare_output(output.getvalue().encode(), case.answer, tolerance).verdict is Verdict.AC


def find_accepted(programs, instances, tolerance=TOLERANCE):
    """Return the names of the `programs` that pass all `instances`."""
    cases = sorted(
        (TestCase("", instance) for instance in instances), key=lambda case: case.distance_count
    )
    return {
        name
        for name, code in programs.items()
        if all(is_accepted(code, case, tolerance) for case in cases)
    }


@pytest.mark.slow
def test_wrong_programs_are_rejected_except_known_survivors():
    instances = [*generate_tests().values(), *generate_rule_checks("0").values()]
    assert find_accepted(compile_python_programs("tuning/wrong"), instances) == KNOWN_SURVIVORS


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_imprecise_programs_are_rejected_under_the_standard_tolerance(seed):
    programs = compile_python_programs("tuning/wrong")
    imprecise = {name: programs[name] for name in IMPRECISE_PROGRAMS}
    assert find_accepted(imprecise, generate_tests(seed).values(), STANDARD_TOLERANCE) == set()


@pytest.mark.slow
def test_correct_programs_are_accepted_in_every_language():
    for language in "cpp", "go", "java":
        require_tool(language)
    paths = [write_file(p.name + p.suffix, p.source) for p in load_corpus("tuning/right")]
    # A program that uses Decimal can exceed the default time limit on a busy machine.
    results = grade(*paths, "--time-limit", "60")
    assert [result["verdict"] for result in results.values()] == ["AC"] * len(paths)


@pytest.mark.slow
def test_correct_programs_pass_other_seeds_digests_and_hack_candidates():
    instances = [test for seed in (2, 3, 4) for test in list(generate_tests(seed).values())[:7]]
    instances += [
        check for digest in range(100) for check in generate_rule_checks(str(digest)).values()
    ]
    instances += [
        candidate
        for candidate in islice(generate_hack_candidates(1), 300)
        if len(candidate.points) < 300 and not find_float_trap(candidate)
    ]
    programs = compile_python_programs("tuning/right")
    assert find_accepted(programs, set(instances)) == set(programs)
