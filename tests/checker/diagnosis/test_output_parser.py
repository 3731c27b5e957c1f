import pytest

from checker.diagnosis.output_parser import OutputValues, parse_output_leniently

EXPECTED = OutputValues(1, [(1, 0), (9, 0)], 4)


@pytest.mark.parametrize(
    "output",
    [
        "1 1 0 9 0 4",
        "Iterations: 1\nCentre 1: (1.0, 0.0)\nCentre 2: (9.0, 0.0)\nInertia: 4.0",
        "[0, 0, 1, 1]\n1\n1 0\n9 0\n4",
        "1\n1,000 0,000\n9,000 0,000\n4,000",
        "1 0\n9 0\n4.0\n1",
    ],
    ids=["one line", "labels", "debug line", "decimal comma", "reordered"],
)
def test_answer_is_found_in_malformed_output(output):
    assert parse_output_leniently(output, EXPECTED) == EXPECTED


def test_missing_value_is_none():
    assert parse_output_leniently("1 0\n9 0\n4", EXPECTED) == EXPECTED._replace(iterations=None)
    assert parse_output_leniently("1\n1 0\n9 0", EXPECTED) == EXPECTED._replace(inertia=None)


def test_too_few_numbers_are_no_answer():
    assert parse_output_leniently("error 42", EXPECTED) is None
