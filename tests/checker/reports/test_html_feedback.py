import re
from pathlib import Path

import pytest

from checker.check.comparison import Verdict
from checker.check.testcases import TestCase, generate_test_cases
from checker.grade.result import deserialize_result
from checker.reports.html import render_feedback
from reference import parse
from reference.problem import RULES, TOLERANCE, Instance
from tests.helpers.cases import expand_lines
from tests.helpers.commands import MODEL, grade, replace_checked, run_lloyd, write_file
from tests.helpers.html_page import HtmlPage
from tests.helpers.results import (
    HOSTILE,
    get_test_case,
    make_result,
    make_ungraded_result,
    make_witness,
    replace_line,
)

CASE_A = [get_test_case("A")]
SECRET_INPUT = expand_lines(
    "3 2 77 / 7351 -6247 / 7919 -6553 / -8423 5981 / 7001 -6007 / -8009 5003"
)


def render_text(result):
    html = render_feedback(result, TOLERANCE)
    assert HtmlPage(html).is_self_contained
    return " ".join(HtmlPage(html.split("</style>")[1]).text.split())


def test_broken_rule_shows_advice_witness_and_worked_example():
    result = make_result(
        "Student One", replace_line(2, "0 0"), CASE_A, "empty", "reset", id="00123"
    )
    html, text = render_feedback(result, TOLERANCE), render_text(result)
    for expected in (
        "Student One",
        "00123",
        "main.py",
        "Wrong answer",
        "90.9 of 100",
        "advice on reset",
    ):
        assert expected in text
    assert all(rule.value in text for rule in RULES.values())
    assert (text.count("✓ kept"), text.count("✕ broken")) == (10, 1)
    assert '<pre class="input">2 2 100\n1 0\n2 0\n8 0\n0 8\n</pre>' in html
    assert "1\n1.500000 0.000000\n0.000000 8.000000\n0.500000\n" in html
    assert "y of centre 2 is wrong" in text and "0 <mark>0</mark>" in html
    assert 'class="c1 cross"' in html and "c2 empty" in text
    assert "(49,65)" in text and "empty, so it stays" in text


@pytest.mark.parametrize(
    "verdict, expected, shows_message",
    [
        (Verdict.CE, "could not be built", True),
        (Verdict.NG, "This is not a mark", True),
        (Verdict.JE, "This is not a mark", False),
    ],
)
def test_submission_that_never_ran_has_an_explanation_and_no_score(
    verdict, expected, shows_message
):
    text = render_text(make_ungraded_result("One", verdict, "the cause"))
    assert expected in text and ("the cause" in text) == shows_message and "of 100" not in text


def test_failed_rule_check_is_explained_when_all_tests_pass():
    assert "passed every test" in render_text(make_result("One", str, CASE_A))
    witness = make_witness("count", replace_line(0, "2"), get_test_case("FIXED"))
    text = render_text(make_result("One", str, CASE_A, verdict=Verdict.WA, witnesses=[witness]))
    assert "1 of 1 passed" in text and "checks of the rules" in text and "every test" not in text


def test_result_without_report_card_shows_all_rules_unknown():
    rules = dict.fromkeys(RULES, "unknown")
    text = render_text(make_result("One", replace_line(0, "2"), CASE_A, rules=rules, score=None))
    assert "no small input" in text and text.count("? unknown") == 11


def test_large_witness_is_included_in_full_and_page_stays_small():
    points = tuple((i * 7 % 1009, i * i % 997) for i in range(1000))
    case = TestCase("large", Instance(points, points[:10], 100))
    result = make_result("One", str, CASE_A, witnesses=[make_witness("limits", lambda _: "", case)])
    html = render_feedback(result._replace(verdict=Verdict.TLE), TOLERANCE)
    assert case.text in html and "Nothing." in html and len(html) < 60_000


def test_user_text_is_escaped():
    graded = make_result(
        HOSTILE, lambda _: HOSTILE, CASE_A, "form", HOSTILE, id=HOSTILE, entry=HOSTILE
    )
    for result in graded, make_ungraded_result("A", Verdict.CE, HOSTILE):
        html = render_feedback(result, TOLERANCE)
        assert not {"script", "img"} & {tag for tag, _ in HtmlPage(html).tags}
        assert "\x1b" not in html and "<img src=x>" in HtmlPage(html).text


@pytest.mark.parametrize("verdict", Verdict)
def test_feedback_depends_only_on_the_verdict_of_each_test(verdict):
    result = make_result("One", replace_line(0, "2"), CASE_A, "count", "counted", verdict=verdict)
    (test,) = result.tests
    changed_test = test._replace(name="x", cpu_seconds=0.77, memory_mb=77, message="x", output="x")
    changed = result._replace(tests=[changed_test], message="x", notes=["x"])
    changed = changed._replace(unwitnessed_mistakes={"x": "x"})
    assert render_feedback(changed, TOLERANCE) == render_feedback(result, TOLERANCE)


def test_program_that_echoes_its_input_does_not_leak_secret_tests():
    write_file("secret/hidden-name.in", SECRET_INPUT)
    leaking_sources = {
        "prints": "import sys; print(sys.stdin.read())",
        "raises": "import sys; raise ValueError(sys.stdin.read().split())",
        "exits": "import sys; sys.exit(' '.join(sys.stdin.read().split()))",
        "answers": MODEL.replace("print(iterations)", "print(points[0][0])"),
    }
    for name, source in leaking_sources.items():
        write_file(f"class/{name}.py", source)
    instance = parse(SECRET_INPUT)
    secrets = {str(abs(value)) for point in instance.points + instance.starts for value in point}
    secrets |= {"7635", "6400"}  # the first centre of the answer
    for record in grade("class", "--tests", "secret").values():
        assert "7351" in str(record["tests"])  # the teacher's result does contain it
        html = render_feedback(deserialize_result(record), TOLERANCE)
        assert not secrets & set(re.findall(r"[0-9]+", html)) and "hidden-name" not in html
        assert [name for name in leaking_sources if f"Feedback for {name}" in html] == [
            record["student"]
        ]


@pytest.mark.slow
def test_failure_on_large_input_does_not_leak_seeded_tests():
    write_file(
        "class/large.py",
        replace_checked(MODEL, "    points =", "    assert n < 900, pairs\n    points ="),
    )
    write_file("class/other.py", MODEL)
    run_lloyd("grade", "class", "--seed", "4711", "--out", "marks")
    html = Path("marks/feedback/large.html").read_text("utf-8")
    assert "AssertionError" in html and "other.py" not in html
    for case in generate_test_cases(4711)[1:]:
        first_lines = case.text.splitlines()[:4]
        assert "\n".join(first_lines) not in html and case.text not in html
        assert str(case.instance.points[:3])[1:-1] not in html
