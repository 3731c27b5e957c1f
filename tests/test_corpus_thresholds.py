"""The rates in docs/benchmarks.md, as lower bounds on the held-out programs."""

import pytest

from tests.corpus import load_corpus
from tests.helpers.commands import grade, require_tool, write_file

pytestmark = pytest.mark.slow


def grade_corpus(part):
    """Return a (program, result) pair for each deterministic program of the corpus `part`."""
    for language in "cpp", "go", "java":
        require_tool(language)
    deterministic = [program for program in load_corpus(part) if "random" not in program.name]
    programs = {str(write_file(f"{p.name}{p.suffix}", p.source)): p for p in deterministic}
    results = grade(*programs, "--time-limit", "python=2")
    assert {result["verdict"] for result in results.values()}.isdisjoint({"CE", "NG", "JE"})
    return [(program, results[path]) for path, program in programs.items()]


def test_diagnosis_finds_broken_rules_at_the_documented_rate():
    complete_count = false_positive_count = 0
    for program, result in grade_corpus("holdout/mixed"):
        reported = {rule for rule, state in result["rules"].items() if state == "broken"}
        complete_count += program.rules <= reported
        false_positive_count += bool(reported - program.rules)
    # The documented 71 of 80, less the 7 programs that use randomness.
    assert complete_count >= 64 and false_positive_count <= 4


def test_tests_and_rule_checks_reject_wrong_programs_at_the_documented_rate():
    results = [result for program, result in grade_corpus("holdout/wrong") if program.rules]
    assert sum(result["passed"] < result["total"] for result in results) >= 140
    assert sum(result["verdict"] != "AC" for result in results) >= 149
