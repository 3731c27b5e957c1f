import re
from itertools import islice

import pytest

from checker.check.comparison import Verdict, compare_output
from reference import Answer, parse
from reference.fairness import find_float_trap
from reference.generator.hack_candidates import generate_hack_candidates
from tests.corpus import load_corpus
from tests.helpers import oracle
from tests.helpers.commands import MODEL, require_tool, run_lloyd, write_file

WRONG = {entry.name: entry for entry in load_corpus("tuning/wrong")}
RIGHT = {entry.name: entry for entry in load_corpus("tuning/right")}
LARGE_BUDGET = "--budget", "60"  # the search ends as soon as it finds a small hack


def write_program(entry):
    return write_file(f"a{entry.suffix}", entry.source)


def run_hack(name, *arguments):
    """Hack the corpus program `name`, verify the hack, and return its instance."""
    process = run_lloyd("hack", write_program(WRONG[name]), *LARGE_BUDGET, *arguments)
    assert (
        process.returncode == 1 and run_lloyd("validate", "-", stdin=process.stdout).returncode == 0
    )
    instance = parse(process.stdout)
    assert find_float_trap(instance) is None
    expected, actual = process.stderr.split("expected:\n")[1].split("actual:\n")
    answer = Answer(*oracle.solve(instance))
    assert compare_output(expected.encode(), answer).verdict is Verdict.AC
    assert compare_output(actual.encode(), answer).verdict is not Verdict.AC
    return instance


def get_max_coordinate(instance):
    return max(abs(value) for point in instance.points + instance.starts for value in point)


SLOW_MISTAKES = [
    "tie-stays",
    "tie-nearer-origin",
    "at-most-n",
    "shift-without-abs",
    "no-label-grew",
]


@pytest.mark.parametrize(
    "name",
    ["coordinate-sum", *(pytest.param(name, marks=pytest.mark.slow) for name in SLOW_MISTAKES)],
)
def test_hack_shrinks_to_a_few_small_points(name):
    instance = run_hack(name)
    assert len(instance.points) <= 6 and get_max_coordinate(instance) <= 20


@pytest.mark.slow
@pytest.mark.parametrize("name", ["same-boxes", "same-labels-keyed-by-joined-digits"])
def test_hack_finds_mistakes_that_tests_and_rule_checks_miss(name):
    assert len(run_hack(name).points) <= 6


@pytest.mark.slow
def test_go_submission_is_hacked():
    require_tool("go")
    assert len(run_hack("go-labels-start-as-zeros").points) == 1


@pytest.mark.slow
def test_hack_that_needs_large_coordinates_shrinks_to_few_points():
    instance = run_hack("infinity-1e8")
    assert len(instance.points) <= 2 and get_max_coordinate(instance) > 1000


@pytest.mark.slow
def test_hack_does_not_depend_on_the_job_count():
    serial, parallel = (run_hack("tie-stays", "--seed", "4", "--jobs", jobs) for jobs in "13")
    assert serial == parallel


@pytest.mark.slow
def test_correct_program_passes_many_inputs():
    process = run_lloyd("hack", write_program(RIGHT["expanded-product"]))
    assert (process.returncode, process.stdout) == (0, "")
    match = re.search(r"no hack found; it passed all (\d+) inputs tried", process.stderr)
    assert int(match[1]) >= 50


def test_first_candidates_vary_in_size_and_direction():
    first = list(islice(generate_hack_candidates(1), 100))
    assert len(set(first)) >= 90
    assert {1, 2, 3, 10} <= {len(instance.starts) for instance in first}
    tiny = [instance for instance in first if 1 < len(set(instance.points)) <= 6]
    for a, b in (1, 0), (0, 1), (1, 1), (1, -1):
        assert any(len({a * x + b * y for x, y in instance.points}) == 1 for instance in tiny)
    assert max(map(get_max_coordinate, tiny)) > 5000


def test_hack_confines_the_program_and_reports_a_compile_error():
    secret = write_file("secret", "").absolute()
    process = run_lloyd(
        "hack", write_file("a.py", f"open({str(secret)!r})\n{MODEL}"), *LARGE_BUDGET
    )
    assert (process.returncode, process.stdout) == (1, "1 1 1\n0 0\n0 0\n")
    process = run_lloyd("hack", write_file("b.py", "print("))
    assert (process.returncode, process.stdout) == (2, "") and "does not compile" in process.stderr


def test_entry_option_selects_the_program_to_hack():
    write_file("project/main.py", MODEL)
    write_file("project/draft.py", "print(0)")
    process = run_lloyd("hack", "project", "--entry", "draft.py", *LARGE_BUDGET)
    assert (process.returncode, process.stdout) == (1, "1 1 1\n0 0\n0 0\n")
    assert run_lloyd("hack", "project", "--entry", "main.py", "--budget", "0.3").returncode == 0
