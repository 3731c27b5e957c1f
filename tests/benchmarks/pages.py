"""Time rendering the HTML pages and loading them: python -m tests.benchmarks.pages [STUDENTS...]

Four students in five fail all 8 tests, and one in five prints unique outputs."""

import sys
import time
from contextlib import chdir
from tempfile import TemporaryDirectory

from checker.reports.html import render_feedback, render_report, render_trace
from checker.trace.model import Trace
from reference.problem import MB, TOLERANCE
from tests.helpers.browser import launch_chromium, open_page
from tests.helpers.results import load_default_tests, make_class_results

FIRST_FRAME_MS_JS = "new Promise(r => requestAnimationFrame(() => r(performance.now())))"


def measure_pages(browser, title, render):
    """Print the size and CPU time of the pages that `render` returns, and the last's load time."""
    start = time.process_time()
    pages = render()
    cpu_seconds, size_mb = time.process_time() - start, sum(map(len, pages)) / MB
    with open_page(browser, pages[-1]) as page:
        load_seconds = page.evaluate(FIRST_FRAME_MS_JS) / 1000
    print(f"{title}: {size_mb:.1f} MB, {cpu_seconds:.2f} s of CPU, loads in {load_seconds:.2f} s")


def measure_class(browser, student_count):
    results, cases = make_class_results(student_count), load_default_tests()
    measure_pages(
        browser, f"report of {student_count}", lambda: [render_report(results, cases, TOLERANCE)]
    )
    measure_pages(
        browser,
        f"{student_count} feedback pages",
        lambda: [render_feedback(result, TOLERANCE) for result in results],
    )


def main():
    largest = load_default_tests()[-1]
    with TemporaryDirectory() as directory, chdir(directory), launch_chromium() as browser:
        measure_pages(
            browser,
            f"trace --all of {largest.name}",
            lambda: [render_trace([Trace(largest.instance, list_all=True)], largest.name)],
        )
        for student_count in sys.argv[1:] or (300, 3000):
            measure_class(browser, int(student_count))


if __name__ == "__main__":
    main()
