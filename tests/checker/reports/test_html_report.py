from fractions import Fraction
from pathlib import Path

import pytest

from checker.check.comparison import Verdict
from checker.check.testcases import TestCase
from checker.reports.html import render_report
from reference.problem import TOLERANCE
from tests.helpers.commands import run_lloyd, write_file, write_test_cases
from tests.helpers.html_page import HtmlPage
from tests.helpers.results import (
    HOSTILE,
    get_test_case,
    make_result,
    make_ungraded_result,
    replace_line,
)

A = get_test_case("A")


@pytest.mark.parametrize("value", ["nan", "-nan(ind)", "NaN", "+Inf", "-Infinity", "1e99999"])
def test_non_finite_centre_gets_a_note_and_no_cross(value):
    html = render_report([make_result("One", replace_line(2, f"{value} 0"), [A])], [A], TOLERANCE)
    assert "c2: printed as no finite number" in HtmlPage(html).text
    assert f"<mark>{value}</mark>" in html and 'cross"' not in html


@pytest.mark.parametrize("tolerance, wrong_count", [("1e-6", 2), ("0.01", 1)])
def test_report_marks_values_outside_the_tolerance(tolerance, wrong_count):
    path = write_file("a.py", "print('1 1.0000012 0 9 0 5')")
    run_lloyd(
        "grade", path, "--tests", write_test_cases("A"), "--abs-tol", tolerance, "--html", "page"
    )
    test_html = Path("page").read_text("utf-8").split('id="s1-1"')[1]
    assert test_html.count("<mark>") == wrong_count


def test_report_escapes_user_text_and_has_no_script():
    cases = [TestCase(HOSTILE, A.instance)]
    results = [
        make_result(HOSTILE, lambda _: HOSTILE, cases, "form", HOSTILE, id=HOSTILE, entry=HOSTILE),
        make_ungraded_result("caf\udce9", Verdict.CE, HOSTILE),
    ]
    html = render_report(results, cases, TOLERANCE)
    page = HtmlPage(html)
    assert not {"script", "link", "img", "iframe"} & {tag for tag, _ in page.tags}
    assert page.is_self_contained and "<img src=x>\"'\\x1b[2J\\u202e" in page.text
    assert not {"\x1b", "\u202e", "\udce9"} & set(html)


def test_students_are_in_natural_sort_order():
    names = ["anna", "Édith", "Eric", "Łucja", "Mia 2", "Mia 10", "Zed"]
    html = render_report([make_result(name, str, [A]) for name in names[::-1]], [A], TOLERANCE)
    assert sorted(names, key=lambda name: html.index(f"<bdi>{name}</bdi>")) == names


def test_summary_counts_students_and_collapses_rare_mistakes():
    results = [
        make_result("One", replace_line(0, "2"), [A], "count", name)
        for name in ["common", "common", *(f"rare-{number}" for number in range(9)), None]
    ]
    html = render_report([*results, make_ungraded_result("Two", Verdict.CE, "")], [A], TOLERANCE)
    visible, collapsed = (" ".join(HtmlPage(part).text.split()) for part in html.split("4 more"))
    assert (
        "12count" in visible
        and "2common advice on common" in visible
        and "1no named mistake" in visible
    )
    assert "1rare-4" in visible and "1rare-5" in collapsed


def test_failure_without_a_failed_test_is_explained():
    witnesses = make_result("One", replace_line(0, "2"), [A], "count").witnesses
    failed_check = make_result(
        "One", str, [A], verdict=Verdict.WA, message="a check", witnesses=witnesses
    )
    results = [
        failed_check,
        make_ungraded_result("Two", Verdict.NG, "it is Kotlin"),
        make_ungraded_result("Zed", Verdict.JE, "internal error"),
    ]
    failures = HtmlPage(render_report(results, [A], TOLERANCE)).text.split("What went wrong")[1]
    for expected in (
        "1 of 1 tests passed",
        "expected 1, got 2",
        "it is Kotlin",
        "internal error",
        "no score",
    ):
        assert expected in failures


@pytest.mark.parametrize(
    "other_cases", [[get_test_case("B")], [A, get_test_case("B"), get_test_case("TIE")]]
)
def test_result_from_other_tests_is_not_compared_with_answers(other_cases):
    html = render_report(
        [make_result("One", replace_line(1, "7.25 7"), other_cases)], [A], TOLERANCE
    )
    page = HtmlPage(html)
    assert "from other tests" in page.text and "7.25 7" in page.text and page.is_self_contained
    assert "<figure>" not in html and "Expected" not in page.text


def test_score_without_test_results_is_not_shown_as_not_run():
    page = HtmlPage(render_report([make_result("One", str, [A], tests=())], [A], TOLERANCE))
    assert "graded on other tests" in page.text and "not run" not in page.text


def test_report_renders_with_no_students_or_zero_tolerance():
    assert "0 submissions" in render_report([], [A], TOLERANCE)
    exact = TOLERANCE._replace(absolute=Fraction(0), relative=Fraction(0))
    assert "1 submission<" in render_report([make_result("One", str, [A])], [A], exact)
