import re
from fractions import Fraction
from pathlib import Path

import pytest

from checker.check.comparison import Verdict
from checker.check.testcases import TestCase
from checker.files import load_instance
from checker.reports.html import render_feedback, render_report
from reference.problem import TOLERANCE
from tests.helpers import oracle
from tests.helpers.browser import (
    DESKTOP,
    IS_IN_VIEW_JS,
    PHONE,
    assert_readable,
    is_in_view,
    launch_chromium,
    open_page,
    print_to_pdf,
)
from tests.helpers.cases import CASES
from tests.helpers.commands import TESTDATA, run_lloyd, write_file
from tests.helpers.results import (
    HOSTILE,
    get_test_case,
    load_default_tests,
    make_class_results,
    make_result,
    make_ungraded_result,
    make_witness,
    replace_line,
)

pytestmark = pytest.mark.pages
each_viewport = pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
LARGEST_INPUT = max(TESTDATA.glob("08*.in"))
TWO_STARTS = "--points", "0 2 8 10", "--start", "0 10", "--start", "0 2"


@pytest.fixture(scope="module")
def browser():
    with launch_chromium() as browser:
        yield browser


def render_default_report(results):
    return render_report(results, load_default_tests(), TOLERANCE)


def run_trace(*arguments):
    run_lloyd("trace", *arguments, "--html", "trace.html")
    return Path("trace.html").read_text("utf-8")


def make_edge_case_results():
    long_name = "Student Of A Very Long Name " * 3 + "X" * 60
    return [
        *make_class_results(5),
        make_result(long_name, replace_line(1, "1e-7 nan"), rule="mean", entry="F" * 90 + ".py"),
        make_result(HOSTILE, lambda _: f"{HOSTILE} {'W' * 300}", rule="form"),
        make_result("Student On Other Tests", replace_line(0, "7"), [get_test_case("A")] * 14),
        make_ungraded_result(
            "Student Unbuilt", Verdict.CE, f"main.cpp:1: error: {'T' * 300}\n\tint x"
        ),
        make_ungraded_result("Student Ungraded", Verdict.NG, "an unknown language"),
    ]


class ReportPageTests:
    @each_viewport
    def test_page_is_readable(self, browser, viewport):
        with open_page(browser, render_default_report(make_edge_case_results()), viewport) as page:
            assert_readable(page)

    @each_viewport
    def test_page_with_many_tests_is_readable(self, browser, viewport):
        cases = [TestCase(f"test-{number}", get_test_case("A").instance) for number in range(60)]
        html = render_report([make_result("One", replace_line(0, "7"), cases)], cases, TOLERANCE)
        with open_page(browser, html, viewport) as page:
            assert_readable(page)

    @each_viewport
    @pytest.mark.parametrize("back_method", ["link", "browser"])
    def test_grid_cell_links_to_its_failure_and_back(self, browser, viewport, back_method):
        with open_page(browser, render_default_report(make_class_results(40)), viewport) as page:
            for row_number, test_number in (32, 8), (2, 1), (39, 2):
                row = page.locator("tr", has_text=f"Student {row_number - 1:04}")
                section = page.locator("section", has_text=f"Student {row_number - 1:04}")
                details = section.locator(
                    "details", has_text=load_default_tests()[test_number - 1].name
                )
                cell = row.locator(".tests > *").nth(test_number - 1)
                cell.scroll_into_view_if_needed()
                page.wait_for_timeout(200)  # lets content-visibility skip the previous box
                cell.click()
                assert is_in_view(section.locator("h3 bdi")) and is_in_view(
                    details.locator("summary b")
                )
                assert is_in_view(details.get_by_text("Expected", exact=True))
                if back_method == "link":
                    section.get_by_text("back to the grid").click()
                else:
                    page.go_back()
                assert is_in_view(row.locator("bdi"))

    @each_viewport
    def test_focused_element_stays_in_view(self, browser, viewport):
        with open_page(browser, render_default_report(make_class_results(40)), viewport) as page:
            page.locator("#s32-row").evaluate("row => row.scrollIntoView()")
            page.locator("#s32-row a").first.focus()
            start = page.evaluate("scrollY")
            while page.evaluate("scrollY") > start - 200:
                page.keyboard.press("Shift+Tab")
                assert page.evaluate(f"({IS_IN_VIEW_JS})(document.activeElement)")

    @pytest.mark.parametrize(
        "label, numbers",
        [
            ("mistake: empty-reset-to-origin (2)", [1, 6]),
            ("rule: form (2)", [3, 8]),
            ("verdict: presentation error (2)", [3, 8]),
            ("mistake: no named mistake (4)", [3, 4, 8, 9]),
            ("verdict: not accepted (8)", [1, 2, 3, 4, 6, 7, 8, 9]),
            ("test: 01-sample (8)", [1, 2, 3, 4, 6, 7, 8, 9]),
        ],
    )
    def test_filter_works_without_javascript(self, browser, label, numbers):
        names = [f"Student {number:04}" for number in numbers]
        with open_page(
            browser, render_default_report(make_class_results(10)), java_script_enabled=False
        ) as page:
            page.get_by_role("combobox").select_option(label=label)
            assert page.locator(".grid bdi:visible").all_text_contents() == names
            assert page.locator("section:visible h3 bdi").all_text_contents() == names
            page.get_by_role("combobox").select_option(index=0)
            assert page.locator(".grid bdi:visible").count() == 10

    def test_printout_has_every_failure_under_its_student(self, browser):
        results = make_class_results(10)
        with open_page(browser, render_default_report(results)) as page:
            pdf_pages = print_to_pdf(page)
        first_failure = next(
            index for index, pdf_page in enumerate(pdf_pages) if "What went wrong" in pdf_page
        )
        assert "why" in pdf_pages[0] and len(pdf_pages) > first_failure + 8
        text_by_student = {}
        for pdf_page in pdf_pages[first_failure:]:
            before, *parts = re.split(r"(Student [0-9]{4}) +score", pdf_page)
            assert before.split()[:-1] in ([], ["What", "went", "wrong"])  # [-1] is the verdict
            for name, text in zip(parts[::2], parts[1::2]):
                text_by_student[name] = text_by_student.get(name, "") + text
        for result in results:
            failed = [test for test in result.tests if test.verdict is not Verdict.AC]
            words = text_by_student.get(result.student, "").split()
            assert all({test.name, *test.output.split()} <= set(words) for test in failed)
            assert words.count("Printed") == len(failed) + len(result.witnesses)

    def test_shared_svg_elements_are_rendered(self, browser):
        with open_page(browser, render_default_report(make_class_results(2))) as page:
            plot = page.locator("details[open] .plot")
            screenshots = {plot.screenshot()}
            for _ in "view", "tags":
                plot.locator("[marker-start]").first.evaluate("element => element.remove()")
                screenshots.add(plot.screenshot())
            assert len(screenshots) == 3


class FeedbackPageTests:
    @each_viewport
    def test_page_is_readable(self, browser, viewport):
        large = make_witness("limits", replace_line(3, "1 1"), load_default_tests()[-1])
        for result in make_edge_case_results():
            result = result._replace(witnesses=[*result.witnesses, large])
            with open_page(browser, render_feedback(result, TOLERANCE), viewport) as page:
                assert_readable(page)

    def test_click_selects_the_witness_input(self, browser):
        with open_page(browser, render_feedback(make_class_results(2)[1], TOLERANCE)) as page:
            page.locator(".input").click()
            assert page.evaluate("`${getSelection()}`").strip() == CASES["EMPTY"].input.strip()

    def test_printout_is_complete_and_names_the_student_on_every_page(self, browser):
        case, result = load_default_tests()[-1], make_class_results(2)[1]
        witnesses = [*result.witnesses, make_witness("limits", lambda _: "", case)]
        with open_page(
            browser, render_feedback(result._replace(witnesses=witnesses), TOLERANCE)
        ) as page:
            pdf_pages = print_to_pdf(page)
        assert (
            all("Student 0001" in pdf_page for pdf_page in pdf_pages) and 2 <= len(pdf_pages) <= 6
        )
        assert {*case.text.split(), "(49,65)"} <= set(" ".join(pdf_pages).split())


class TracePageTests:
    @each_viewport
    @pytest.mark.parametrize("name", ["03", "04", "06", "08"])
    def test_page_is_readable(self, browser, viewport, name):
        html = run_trace(max(TESTDATA.glob(f"{name}*.in")))
        for fragment in "#round-1", "#round-100":
            with open_page(browser, html, viewport, fragment) as page:
                assert_readable(page)

    def test_browser_back_restores_the_current_round(self, browser):
        with open_page(browser, run_trace(*TWO_STARTS)) as page:
            page.get_by_role("button", name="Next").click()
            page.keyboard.press("ArrowRight")
            page.goto(write_file("elsewhere.html", "<p>elsewhere").absolute().as_uri())
            page.go_back()
            assert page.locator(".round:visible").get_attribute("id") == "round-3"
            assert page.locator("output").inner_text() == "Round 3 of 3"
            assert page.get_by_role("slider").input_value() == "3"

    @each_viewport
    def test_round_has_a_link_and_its_number_stays_in_view(self, browser, viewport):
        with open_page(browser, run_trace(LARGEST_INPUT), viewport, "#round-57") as page:
            assert page.locator(".round:visible").get_attribute("id") == "round-57"
            page.get_by_text("Go to a round").click()
            page.locator(".index a").nth(1).click()
            page.locator(".round:visible tr").last.scroll_into_view_if_needed()
            assert page.url.endswith("#round-2") and is_in_view(page.locator("output"))
            assert page.locator("output").inner_text() == "Round 2 of 100"
            assert LARGEST_INPUT.name in page.title()

    def test_ties_and_empty_centres_are_highlighted(self, browser):
        html = run_trace("--points", "0 2 6", "--start", "0 3 20")
        with open_page(browser, html, fragment="#round-2") as page:
            events = page.locator(".round:visible .events span")
            assert events.all_inner_texts() == ["changed: point 2", "tied: point 2", "empty: c3"]
            references = page.locator(".round:visible [marker-start]").all()
            view, tags = (
                page.locator(ref.get_attribute("marker-start")[4:-1]) for ref in references
            )
            assert (
                view.locator(".highlight.tied").count() == 1 and "c3 empty" in tags.text_content()
            )

    def test_ended_run_stays_in_view(self, browser):
        with open_page(browser, run_trace(*TWO_STARTS), fragment="#round-3") as page:
            ended = page.locator(".run:visible").first
            assert "ended in round 2" in ended.inner_text() and is_in_view(ended.locator(".plot"))
            assert ended.locator("table").first.locator(".exact").all_inner_texts() == ["1", "9"]

    def test_point_table_of_the_largest_test_is_exact(self, browser):
        html, (points, starts, _) = run_trace(LARGEST_INPUT, "--all"), load_instance(LARGEST_INPUT)
        assert len(html) < 2_500_000
        centres, labels = oracle.run_rounds(points, starts, 3)[0][2]
        with open_page(browser, html, PHONE, "#round-2") as page:
            page.get_by_role("button", name="Next").click()
            rows = page.locator(".listing tbody tr").all_text_contents()
            assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        for number, (row, (x, y), label) in enumerate(zip(rows, points, labels, strict=True), 1):
            numbered = enumerate(oracle.compute_squared_distances((x, y), centres), 1)
            distances = ", ".join(f"c{j}:\xa0{Fraction(value)}" for j, value in numbered)
            assert row == f"{number} at ({x}, {y}){distances}c{label + 1}"

    def test_all_rounds_show_in_print_and_without_javascript(self, browser):
        html = run_trace(*TWO_STARTS)
        with open_page(browser, html, java_script_enabled=False) as page:
            assert page.locator(".round:visible").count() == 3
        with open_page(browser, html) as page:
            pdf_pages = print_to_pdf(page)
        assert all(text in "".join(pdf_pages) for text in ("Round 1 of 3", "Round 3 of 3", "20/3"))
        assert pdf_pages[1:] and all(pdf_page.split()[0] == "Round" for pdf_page in pdf_pages[1:])
