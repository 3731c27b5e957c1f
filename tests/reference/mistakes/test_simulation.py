import pytest

from reference import parse
from reference.mistakes import CATALOGUE, list_variants
from reference.mistakes.simulation import create_program, create_program_class
from tests.helpers.commands import TESTDATA


@pytest.mark.parametrize("test", ["03-empty-centres", "04-ties", "07-tiny-shift"])
def test_point_filter_does_not_change_predictions(test, monkeypatch):
    monkeypatch.setattr("reference.mistakes.simulation.MIN_FILTERED_DISTANCES", 0)
    points, starts, cap = instance = parse((TESTDATA / f"{test}.in").read_text())
    for variant in list_variants(CATALOGUE):
        if variant.methods.keys() & {"choose_label", "__init__"}:
            mistake_set = frozenset([variant])
            unfiltered = create_program_class(mistake_set)(list(points), list(starts), cap)
            assert create_program(mistake_set, instance).run() == unfiltered.run(), (
                variant.mistake.name
            )
