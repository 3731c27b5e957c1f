"""Report cards of programs that do not use the catalogue, and whose broken rules are known."""

import sys
from pathlib import Path

import pytest

from checker.check.comparison import Verdict, compare_output
from checker.check.testcases import generate_test_cases
from checker.diagnosis.report_card import create_report_card
from checker.run.model import Settings, Source
from checker.run.runner import Runner, open_thread_pool, run_test_case
from checker.run.sandbox.client import Sandbox
from reference import Answer, parse
from reference.fairness import find_float_trap
from reference.formats import format_answer, format_instance
from reference.generator.fixed_instances import PROBES
from reference.mistakes import CATALOGUE
from tests.corpus.catalogue import (
    COUNT_LINE,
    CPP,
    FLOAT32_HELPER,
    JAVA,
    MEAN_LINE,
    WRONG_GO,
    WRONG_PYTHON,
    edit_empty_centre_branch,
    edit_python_model,
)
from tests.helpers import oracle
from tests.helpers.cases import CASES
from tests.helpers.commands import (
    MODEL,
    grade,
    grade_one,
    replace_checked,
    require_tool,
    run_command,
    run_lloyd,
    write_file,
    write_test_cases,
)

RULES_BY_MISTAKE = {mistake.name: str(mistake.rule) for mistake in CATALOGUE}
TIE_TO_HIGHER = "distance < least", "distance <= least"
COUNT_FINAL_ROUND = "            break", "            iterations += 1; break"
THREE_MISTAKES = edit_python_model(*TIE_TO_HIGHER, *COUNT_FINAL_ROUND, "count[j] > 0", "True")


def grade_source(source, *arguments, name="a.py"):
    return grade(write_file(name, source), *arguments)[name]


def get_rules_in_state(result, state):
    return {rule for rule, actual in result["rules"].items() if actual == state}


def assert_witnesses_are_valid(result):
    assert {w["rule"] for w in result["witnesses"]} == get_rules_in_state(result, "broken")
    for witness in result["witnesses"]:
        instance = parse(witness["input"])
        answer = Answer(*oracle.solve(instance))
        assert find_float_trap(instance) is None and witness["message"]
        assert compare_output(witness["expected"].encode(), answer).verdict is Verdict.AC


@pytest.mark.slow
@pytest.mark.parametrize("name", RULES_BY_MISTAKE)
def test_single_mistake_is_diagnosed(name):
    result = grade_source(WRONG_PYTHON[name], "--time-limit", "2")
    assert result["diagnosis"] == [name] and get_rules_in_state(result, "broken") == {
        RULES_BY_MISTAKE[name]
    }
    assert_witnesses_are_valid(result)


@pytest.mark.slow
@pytest.mark.parametrize("name", WRONG_GO)
def test_go_mistake_is_diagnosed(name):
    require_tool("go")
    assert grade_source(WRONG_GO[name], name="a.go")["diagnosis"] == [name]


@pytest.mark.parametrize("tests", [[], ["--seed", "77"], ["--tests", "cases"]], ids=str)
def test_three_mistakes_are_diagnosed_with_tiny_public_witnesses(tests):
    write_test_cases("LATE")
    result = grade_source(THREE_MISTAKES, *tests)
    assert result["diagnosis"] == [
        "tie-to-higher-centre",
        "empty-divides-by-zero",
        "confirming-round-counted",
    ]
    assert get_rules_in_state(result, "broken") == {"ties", "empty", "count"}
    assert len(get_rules_in_state(result, "kept")) == 8 and result["score"] == 72.7
    assert_witnesses_are_valid(result)
    for witness in result["witnesses"]:
        assert len(parse(witness["input"]).points) <= 6
        assert (
            run_command(sys.executable, "a.py", stdin=witness["input"]).stdout == witness["output"]
        )
    assert "a.py, line 36: ZeroDivisionError" in result["witnesses"][1]["message"]


def test_terminal_shows_mistake_and_witness():
    stdout = run_lloyd("grade", write_file("a.py", WRONG_PYTHON["empty-reset-to-origin"])).stdout
    assert "an empty centre is reset to (0, 0); it must stay where it is" in stdout
    assert "centre 2 has no points and must stay at (4, 20); it went to (0, 0)" in stdout
    assert "input     4 3 7 / 1 1 /" in stdout and "score: 90.9" in stdout


UNCATALOGUED_PROGRAMS = {
    "empty": edit_empty_centre_branch("centres[j] = (centres[j][0] / 2, centres[j][1] / 2)"),
    "inertia": edit_python_model("inertia = 0.0", "inertia = 1.0"),
    "nearest": edit_python_model("dx * dx + dy * dy", "dx * dx + dy * dy + 30 * (j == 2)"),
    "mean": edit_python_model(
        MEAN_LINE, "centres[j] = (sum_x[j] / count[j], sum_y[j] / count[j] + 0.25)"
    ),
    "ties": edit_python_model("distance < least", "(distance, cx) < (least, centres[best][0])"),
    "stop": edit_python_model("labels == previous", "previous and labels[0] == previous[0]"),
    "count": edit_python_model("print(iterations)", "print(2 * iterations)"),
    "cap": edit_python_model("iterations < t", "iterations < max(t, 2)"),
    "limits": edit_python_model("    points =", "    assert n > 1\n    points ="),
    "precision": edit_python_model("{inertia:.6f}", "{inertia:.2f}"),
}


@pytest.mark.slow
@pytest.mark.parametrize("rule", UNCATALOGUED_PROGRAMS)
def test_uncatalogued_mistake_reports_only_its_rule(rule):
    result = grade_source(UNCATALOGUED_PROGRAMS[rule])
    assert (get_rules_in_state(result, "broken"), result["diagnosis"]) == ({rule}, [])
    assert_witnesses_are_valid(result)


SAVE_OLD_CENTRES = (
    "        for j in range(k):",
    "        old = list(centres)\n        for j in range(k):",
)
NO_CAP, NAN = (
    ("iterations < t", "True"),
    (MEAN_LINE, f"{MEAN_LINE}\n            else: centres[j] = inf, inf"),
)
STALE_INERTIA = (
    "for x, y in points:\n        inertia += nearest(x, y, centres)[1]",
    "for (x, y), j in zip(points, labels):\n        inertia += nearest(x, y, [centres[j]])[1]",
)
MAX_SHIFT = "max((a - c) ** 2 + (b - d) ** 2 for (a, b), (c, d) in zip(old, centres))"
COMBINED_EDITS = {
    "stop empty inertia": ["labels == previous", "False", *NAN, *STALE_INERTIA],
    "empty cap count": [
        *SAVE_OLD_CENTRES,
        *NO_CAP,
        "labels == previous",
        "False",
        COUNT_LINE,
        COUNT_LINE
        + "        centres = [c for c, m in zip(centres, count) if m]; k = len(centres)\n"
        "        if set(old) == set(centres): break\n",
    ],
    "stop precision limits": [
        *SAVE_OLD_CENTRES,
        COUNT_LINE,
        f"{COUNT_LINE}        if {MAX_SHIFT} < 0.001: break\n",
        ":.6f",
        ":.4f",
        "    points =",
        "    assert 1 < k < n and t > 1\n    points =",
    ],
    "mean empty cap count": [
        "count[j] > 0",
        "True",
        "/ count[j]",
        "/ (count[j] + 0.1)",
        *NO_CAP,
        *COUNT_FINAL_ROUND,
    ],
    "count precision limits": [
        *COUNT_FINAL_ROUND,
        ":.6f",
        ":g",
        "    points =",
        "    assert k <= n\n    points =",
    ],
    "nearest empty cap inertia": [
        "0, inf",
        "0, 100",
        *NAN,
        *NO_CAP,
        "inertia += nearest(x, y, centres)[1]",
        "inertia += nearest(x, y, centres)[1] ** 0.5",
    ],
}


@pytest.mark.slow
@pytest.mark.parametrize("rules", COMBINED_EDITS)
def test_combined_mistakes_report_exactly_their_rules(rules):
    result = grade_source(edit_python_model(*COMBINED_EDITS[rules]), "--time-limit", "1")
    assert get_rules_in_state(result, "broken") == set(rules.split())
    assert_witnesses_are_valid(result)


READ_STATEMENT = "n, k, t, *values = map(int, sys.stdin.read().split())"
FORM_EDITS = {
    "prints-prompts": [
        READ_STATEMENT,
        'n, k, t = map(int, input("n k t: ").split())\n'
        '    values = [int(v) for i in range(n + k) for v in input(f"Point {i}: ").split()]',
    ],
    "prints-labels": ["print(iterations)", 'print("Iterations:", iterations)'],
    "prints-extra-lines": ["        previous = labels", "        previous = labels; print(labels)"],
    "prints-brackets": ['print(f"{cx:.6f} {cy:.6f}")', "print((cx, cy))"],
    "reads-a-file": ["sys.stdin.read()", 'open("points.txt").read()'],
    "waits-for-a-key": ["\nmain()", '\nmain()\ninput("Press Enter")'],
    "exit-status-not-zero": ["\nmain()", "\nmain()\nexit(1)"],
    "count-not-an-integer": ["print(iterations)", "print(float(iterations))"],
    "decimal-comma": ['{cy:.6f}")', '{cy:.6f}".replace(".", ","))'],
    "values-out-of-order": [
        "print(iterations)",
        "pass",
        '{inertia:.6f}")',
        '{inertia:.6f}", iterations, sep="\\n")',
    ],
    "value-left-out": ["print(iterations)", "pass"],
}


@pytest.mark.parametrize(
    "form_error",
    [
        h if h in ("prints-prompts", "reads-a-file") else pytest.param(h, marks=pytest.mark.slow)
        for h in FORM_EDITS
    ],
)
def test_form_error_is_reported_along_with_other_mistakes(form_error):
    result = grade_one(edit_python_model(*FORM_EDITS[form_error], *TIE_TO_HIGHER))
    assert result["diagnosis"] == [form_error, "tie-to-higher-centre"]
    assert result["verdict"] in ("PE", "RE") and get_rules_in_state(result, "broken") == {
        "form",
        "ties",
    }


def test_absolute_input_path_reports_reads_a_file():
    source = edit_python_model("sys.stdin.read()", "open('C:/Users/me/input.txt').read()")
    assert grade_one(source)["diagnosis"] == ["reads-a-file"]


def test_printed_file_exception_reports_reads_a_file():
    source = "print('java.io.FileNotFoundException: /data/points.txt')"
    assert grade_one(source)["diagnosis"] == ["reads-a-file"]


def test_debug_lines_before_crash_are_not_an_answer():
    source = edit_python_model(
        "count[j] > 0",
        "True",
        "        sum_x, sum_y,",
        "        print(centres, labels)\n        sum_x, sum_y,",
    )
    assert grade_one(source)["diagnosis"] == ["prints-extra-lines", "empty-divides-by-zero"]


def make_lookup_program():
    instances = [probe.instance for probe in PROBES] + [
        case.instance for case in generate_test_cases()
    ]
    table = {
        format_instance(i): format_answer(Answer(*oracle.solve(i)))
        for i in instances
        if len(i.points) < 99
    }
    return f"import sys; print({table!r}.get(sys.stdin.read(), '1 0 0 0 0 0'))"


ECHO_STARTS = "n, k, t, *v = open(0).read().split(); print(1, *v[2 * int(n):], 0)"


@pytest.mark.parametrize(
    "source",
    [
        edit_python_model("\nmain()", ""),
        "raise SystemExit(1)",
        f"print({CASES['SAMPLE'].answer!r})",
        ECHO_STARTS,
        "print(open(0).read())",
        make_lookup_program(),
    ],
    ids=["no output", "crashes", "the sample's answer", "the starts", "its input", "a table"],
)
def test_program_without_the_algorithm_scores_zero(source):
    result = grade_one(source, "--rel-tol", "1e-11")
    assert result["score"] == 0 and len(result["witnesses"]) == 1
    assert RULES_BY_MISTAKE.keys().isdisjoint(result["diagnosis"])
    assert ("no-output" in result["diagnosis"]) == ("def main" in source)


@pytest.mark.slow
@pytest.mark.parametrize(
    "language, name, source, location",
    [
        (
            "java",
            "Model.java",
            replace_checked(JAVA, "if (counts[j] > 0)", "if (1 / counts[j] >= 0)"),
            "Model.java, line 54",
        ),
        ("cpp", "a.cpp", replace_checked(CPP, "(counts[j] > 0)", "(n / counts[j])"), "signal 8"),
    ],
    ids=["java", "cpp"],
)
def test_crash_is_attributed_to_the_triggering_rule(language, name, source, location):
    require_tool(language)
    (witness,) = grade_source(source, name=name)["witnesses"]
    assert witness["rule"] == "empty" and location in witness["message"]


@pytest.mark.slow
def test_rounded_distances_report_precision_not_stop():
    for comparison in "single(distance) < single(least)", "round(distance, 3) < round(least, 3)":
        result = grade_source(FLOAT32_HELPER + edit_python_model("distance < least", comparison))
        assert get_rules_in_state(result, "broken") == {"precision"}


def test_failed_rule_check_rejects_program_and_shows_input():
    source = edit_python_model("print(iterations)", "print(0 if n == k == t == 1 else iterations)")
    result = grade_source(source)
    assert (result["verdict"], result["passed"], result["total"]) == ("WA", 8, 8)
    assert "(1 1 1 / " in result["message"] and result["witnesses"] and result["score"] < 100
    assert grade_source(source, "--tests", write_test_cases("A"))["verdict"] == "AC"


@pytest.mark.parametrize(
    "source, cpu_seconds, max_runs",
    [(THREE_MISTAKES, 6, 40), ("while True: pass", 0.5, 2)],
    ids=["wrong", "nonterminating"],
)
def test_diagnosis_runs_are_limited_in_count_and_time(monkeypatch, source, cpu_seconds, max_runs):
    timeouts = []

    def record_run(program, case, runner, timeout, *arguments):
        timeouts.append(timeout)
        return run_test_case(program, case, runner, timeout, *arguments)

    monkeypatch.setattr("checker.diagnosis.observer.run_test_case", record_run)
    with Sandbox(2) as sandbox, open_thread_pool(2) as pool:
        runner = Runner(sandbox, Settings({"python": cpu_seconds}))
        program = runner.build(Source("python", "a.py", {"a.py": source.encode()}))
        sample = generate_test_cases()[0]
        results = {sample: run_test_case(program, sample, runner)}
        _, witnesses = create_report_card(program, "0", results, {}, runner, pool)
    assert witnesses and 0 < len(timeouts) <= max_runs and timeouts[0] < 1


def test_wide_tolerance_allows_few_decimals():
    source = edit_python_model(":.6f", ":.3f", *COUNT_FINAL_ROUND)
    assert grade_one(source, "--abs-tol", "0.01")["diagnosis"] == ["confirming-round-counted"]


def test_float_trap_is_not_reported_as_mistake():
    result = grade_source(MODEL, "--tests", write_test_cases("A", "TRAP"))
    assert (result["verdict"], result["diagnosis"], result["witnesses"]) == ("WA", [], [])
    assert "TRAP is a float trap" in result["tests"][1]["message"] and result["score"] < 100


def test_class_summary_counts_rules_mistakes_and_unnamed_failures():
    write_file("class/a.py", THREE_MISTAKES)
    write_file("class/b.py", edit_python_model(*COUNT_FINAL_ROUND))
    write_file("class/c.py", UNCATALOGUED_PROGRAMS["inertia"])
    rows = [
        line.split()[:2]
        for line in run_lloyd(
            "grade", "class", "--tests", write_test_cases("A")
        ).stdout.splitlines()
    ]
    for row in "2 count", "1 ties", "1 inertia", "2 confirming-round-counted", "1 no":
        assert row.split() in rows


def test_check_diagnoses_only_with_option():
    files = write_file("in", CASES["B"].input), write_file("out", "1 0 0 6.666667 0 34.666667")
    assert "labels" not in run_lloyd("check", *files).stderr
    process = run_lloyd("check", "--diagnose", *files)
    assert process.returncode == 1 and "the inertia uses the last round's labels" in process.stderr
    Path("out").write_text("1 0 0 6.666667 0 1234")
    assert "no known mistake" in run_lloyd("check", "--diagnose", *files).stderr


def test_accepted_submission_does_not_import_diagnosis():
    code = "import sys; from checker.cli import main; main(['grade', 'a.py']); print(*sys.modules)"
    write_file("a.py", MODEL)
    stdout = run_command(sys.executable, "-c", code).stdout
    assert "AC  8/8" in stdout and "reference.mistakes" not in stdout and "numpy" not in stdout


def test_advice_is_printed_when_docstrings_are_stripped():
    write_file(
        "a.py",
        edit_python_model(*TIE_TO_HIGHER, "    points =", "    k > n and exit(1)\n    points ="),
    )
    stdout = run_command(sys.executable, "-OO", "-m", "checker", "grade", "a.py").stdout
    assert "it behaves as if a tie goes to the higher-numbered centre" in stdout
    assert "more-centres-than-points-refused" in stdout
