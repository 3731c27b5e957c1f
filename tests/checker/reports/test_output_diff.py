import pytest

from checker.reports.output_diff import compute_diff
from checker.run.model import truncate_output
from reference.problem import TOLERANCE
from tests.helpers.results import (
    get_test_case,
)

ANSWER = get_test_case("A").answer


@pytest.mark.parametrize(
    "output, wrong_tokens, wrong_centres",
    [
        ("1\n1 0\n9 0\n4\n", [], {}),
        (" 2 1 0\r\n9.5  0 5", ["2", "9.5", "5"], {1: (9.5, 0)}),
        ("1 1.0000012 0 9 0 4", ["1.0000012"], {0: (1.0000012, 0)}),
        ("Iterations: 1\n1 0\n9 0\n4\n", [], {}),
        ("Iterations: 1\n1 0\n9 0\n", [], {}),
        ("4 2\n1\n1 0\n9 0\n4\n", [], {}),
        ("1.0 0\n9.0 0\n1\n4\n", [], {}),
        ("1 1,5 0 9 0 4", [], {}),
        ("", [], {}),
    ],
)
def test_diff_preserves_the_output_and_marks_only_well_formed_answers(
    output, wrong_tokens, wrong_centres
):
    diff = compute_diff(output, ANSWER, TOLERANCE)
    assert "".join(text for text, _ in diff.segments) == output
    assert [text for text, is_wrong in diff.segments if is_wrong] == wrong_tokens
    assert diff.wrong_centres == wrong_centres


def test_diff_flags_a_truncated_output():
    output = truncate_output(b"1 1 0 9 0 3." + b"9" * 5000)
    (segment,) = compute_diff(output, ANSWER, TOLERANCE).segments
    assert segment == (f"{output}\n… (only the beginning is kept)", False)
