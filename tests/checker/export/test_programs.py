"""The exported wrong solutions."""

import io
import random
import sys

import pytest

from checker.export.programs import bundle_wrong_solution
from reference import parse
from reference.mistakes import CATALOGUE, Variant, predict_output
from tests.helpers.cases import CASES


@pytest.mark.parametrize("mistake", CATALOGUE, ids=lambda mistake: mistake.name)
def test_wrong_solution_is_short_and_matches_the_prediction(mistake, monkeypatch, capsys):
    source = bundle_wrong_solution(mistake)
    _, change = source.split("# THE MISTAKE")
    assert source.count("\n") <= 85 and change.count("\n") <= 25
    for name in "SAMPLE", "B", "LATE", "EMPTY", "MORE", "BIG":
        random.seed(1)
        expected, error = predict_output(frozenset([Variant(mistake)]), parse(CASES[name].input))
        random.seed(1)
        monkeypatch.setattr(sys, "stdin", io.StringIO(CASES[name].input))
        try:
            exec(source, {})
        except Exception as crash:
            assert type(crash).__name__ == error
        assert capsys.readouterr().out.strip() == expected
