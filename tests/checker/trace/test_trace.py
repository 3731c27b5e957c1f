import json
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given

from checker.trace.formats import serialize_trace
from checker.trace.model import Trace
from tests.helpers import oracle
from tests.helpers.cases import CASES
from tests.helpers.commands import TESTDATA, run_expecting_error, run_lloyd, write_file
from tests.helpers.html_page import HtmlPage
from tests.helpers.strategies import instances

TWO_STARTS = "trace", "--points", "0 2 8 10", "--start", "0 10", "--start", "0 2", "--steps", "1"


def split_rows(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_two_starts_are_printed_side_by_side():
    text = run_lloyd(*TWO_STARTS).stdout
    assert {
        "1 at 0 (0,100) c1 (0,4) c1",
        "2 at 2 (4,64) c1 (4,0) c2",
        "3 at 8 (64,4) c2 (64,36) c2",
        "4 at 10 (100,0) c2 (100,64) c2",
        "centres 1, 9",
        "centres 0, 20/3",
    } <= set(split_rows(text))
    assert "They part in round 1: point 2" in text and text.count("Cut short") == 2
    assert "converge" not in text.lower() and "best" not in text.lower()


def test_trace_describes_ties_label_changes_empty_centres_and_termination():
    late_tie_rows = split_rows(run_lloyd("trace", write_file("a.in", CASES["LATE"].input)).stdout)
    assert "2 at (2, 0) (4,4) c1 was c2, tie of c1 c2" in late_tie_rows
    assert "Round 3 changed no label, so the run stops, after 2 iterations." in late_tie_rows
    empty_text = run_lloyd("trace", "--points", "-1,0 2,0", "--start", "-8,0 0,80").stdout
    assert {"c1 (1/2, 0) 2 points, moved", "c2 (0, 80) empty, so it stays"} <= set(
        split_rows(empty_text)
    )


def test_compared_runs_may_differ_in_round_count_and_centre_count():
    arguments = "trace", "--points", "0 2 8 10", "--start", "0 10", "--start", "0 2 99"
    assert (
        "(ended)" in run_lloyd(*arguments).stdout
        and run_lloyd(*arguments, "--html", "page").returncode == 0
    )
    assert "never part" in run_lloyd(*TWO_STARTS[:5], "--start", "1 9").stdout


def test_large_input_lists_only_changed_or_tied_points_by_default():
    arguments = "trace", TESTDATA / "08-hundred-iterations.in", "--steps", "2"
    point_rows = [row for row in split_rows(run_lloyd(*arguments).stdout) if " at " in row]
    assert 0 < len(point_rows) < 1000 and all(
        "was c" in row or "tie of" in row for row in point_rows
    )
    assert run_lloyd(*arguments, "--all").stdout.count(" at ") == 2000


def test_json_has_exact_centres_and_one_based_labels():
    first, second = json.loads(run_lloyd(*TWO_STARTS, "--json").stdout)["runs"]
    assert (first["centres"], second["centres"]) == ([["1"], ["9"]], [["0"], ["20/3"]])
    assert (second["rounds"][0]["labels"], second["ended_by"]) == ([1, 2, 2, 2], "cap")


@given(instances())
def test_rounds_match_the_oracle(instance):
    history, *_ = oracle.run_rounds(*instance)
    data = serialize_trace(Trace(instance, list_all=True))
    assert len(data["rounds"]) == len(history)
    for round, (centres, labels) in zip(data["rounds"], history):
        assert round["labels"] == [label + 1 for label in labels]
        for number, point in enumerate(instance.points, 1):
            distances = oracle.compute_squared_distances(point, centres)
            assert list(map(Fraction, round["squared_distances"][number])) == distances
            nearest = [j for j, distance in enumerate(distances, 1) if distance == min(distances)]
            assert round["ties"].get(number) == (nearest if nearest[1:] else None)


def test_html_is_self_contained_and_has_a_figure_per_run():
    run_lloyd(*TWO_STARTS, "--html", "page.html")
    page = HtmlPage(Path("page.html").read_text())
    assert "20/3" in page.text and "(100,64)" in page.text and "converge" not in page.text
    assert [tag for tag, _ in page.tags].count("figure") == 2
    assert page.is_self_contained


@pytest.mark.parametrize(
    "points, start, message",
    [
        ("0 1.5", "0", "--points: '1.5' is not an integer"),
        ("0,0 1", "0,0", "--points: '1' is not a pair"),
        ("0 1", "0,0", "--start: '0,0' is not an integer"),
        ("10001", "0", "--points: '10001' is outside ±10000"),
        (" ", "0", "--points: expected 1 to 1000 points, got 0"),
    ],
)
def test_invalid_points_are_rejected(points, start, message):
    assert message in run_expecting_error("trace", "--points", points, "--start", start)


def test_html_option_does_not_overwrite_the_input():
    path = write_file("input.txt", CASES["A"].input)
    assert "overwrite the input" in run_expecting_error("trace", path, "--html", "./input.txt")
    assert path.read_text() == CASES["A"].input


def test_inertia_lists_points_with_stale_labels():
    path = write_file("b.in", CASES["B"].input)
    assert "For 1 point, that differs from the last label." in run_lloyd("trace", path).stdout
    run_lloyd("trace", path, "--html", "page.html")
    text = " ".join(HtmlPage(Path("page.html").read_text("utf-8")).text.split())
    assert "b.in" in text and "Inertia: 152/9" in text and "4c1 last labelled c2" in text
