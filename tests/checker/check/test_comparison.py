from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker.check.comparison import compare_output, parse_decimal
from reference import InputError, parse, solve
from reference.problem import Tolerance
from tests.helpers.cases import CASES, OUTPUTS
from tests.helpers.commands import write_file


@pytest.mark.parametrize("name", OUTPUTS)
def test_compare_output_returns_the_expected_verdict_and_message(name):
    case, output, verdict, expected_text = OUTPUTS[name]
    answer = solve(parse(CASES[case].input))
    judgement = compare_output(write_file("out", output).read_bytes(), answer)
    assert judgement.verdict.name == verdict
    assert expected_text in judgement.message + "\n"


def test_tolerance_does_not_apply_to_the_iteration_count():
    answer, tolerance = solve(parse(CASES["A"].input)), Tolerance(Fraction(5), Fraction(5))
    assert compare_output(b"1 2 1 8 1 5", answer, tolerance).verdict.name == "AC"
    assert compare_output(b"2 1 0 9 0 4", answer, tolerance).verdict.name == "WA"


def test_error_below_the_double_range_is_not_reported_as_zero():
    answer, tolerance = solve(parse(CASES["A"].input)), Tolerance(Fraction(0), Fraction(0))
    message = compare_output(b"1 1 1e-999 9 0 4", answer, tolerance).message
    assert message.endswith("off by less than 1e-300 (allowed: 0)")


@given(st.text("0123456789+-.eE", max_size=6))
def test_parse_decimal_accepts_the_same_tokens_as_float(token):
    try:
        float(token)
    except ValueError:
        with pytest.raises(InputError):
            parse_decimal(token)
    else:
        assert parse_decimal(token) == Fraction(token)
