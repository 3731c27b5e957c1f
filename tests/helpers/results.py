"""Results made without running anything: a "program" is an edit of the right output."""

from functools import cache

from checker.check.comparison import Verdict, compare_output
from checker.check.testcases import TestCase, load_test_cases
from checker.diagnosis.model import Witness
from checker.grade.result import Result
from checker.run.model import TestResult
from reference import parse
from reference.formats import format_answer
from reference.problem import RULES
from tests.helpers.cases import CASES
from tests.helpers.commands import TESTDATA

HOSTILE = "<script>alert(1)</script><img src=x>\"'\x1b[2J\u202e"


@cache
def load_default_tests():
    return load_test_cases(TESTDATA)


def get_test_case(name):
    return TestCase(name, parse(CASES[name].input))


def replace_line(number, text):
    def edit(output):
        lines = output.splitlines()
        lines[number] = text
        return "\n".join(lines) + "\n"

    return edit


def make_test_result(edit, case):
    output = edit(format_answer(case.answer))
    judgement = compare_output(output.encode(), case.answer)
    return TestResult(case.name, judgement.verdict, 0.01, 9.0, judgement.message, output)


def make_witness(rule, edit, case, mistake=None):
    test = make_test_result(edit, case)
    mistakes, advice = ([mistake], [f"advice on {mistake}"]) if mistake else ([], [])
    expected = format_answer(case.answer)
    return Witness(rule, case.text, expected, test.output, test.message, mistakes, advice)


def make_result(student, edit=str, cases=None, rule=None, mistake=None, **fields):
    tests = [make_test_result(edit, case) for case in cases or load_default_tests()]
    first = next((test for test in tests if test.verdict is not Verdict.AC), tests[0])
    witnesses = [make_witness(rule, edit, get_test_case("EMPTY"), mistake)] if rule else []
    result = Result(f"class/{student}", student, "python", first.verdict, len(tests))
    score = 100 if first.verdict is Verdict.AC else 90.9
    return result._replace(
        message=first.message,
        tests=tests,
        entry="main.py",
        rules={name: "broken" if name == rule else "kept" for name in RULES},
        witnesses=witnesses,
        score=score,
        computed_score=fields.get("score", score),
    )._replace(**fields)


def make_ungraded_result(student, verdict, message):
    return Result(f"class/{student}", student, "", verdict, 8, message)


def make_class_results(size):
    """In turn: right, two kinds of named mistake, a wrong form, and an output of its own."""
    results = []
    for number in range(size):
        edit, rule, mistake = [
            (str, None, None),
            (replace_line(1, "0.000000 0.000000"), "empty", "empty-reset-to-origin"),
            (replace_line(0, "101"), "count", "confirming-round-counted"),
            (lambda output: f"Iterations: {output}", "form", None),
            (replace_line(1, f"{number}.5 -{number}.25"), "mean", None),
        ][number % 5]
        results.append(
            make_result(f"Student {number:04}", edit, None, rule, mistake, id=f"00{number}")
        )
    return results
