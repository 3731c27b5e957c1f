from itertools import combinations
from math import dist, inf, nan

import pytest
from hypothesis import given

from checker.check.testcases import TestCase, generate_test_cases
from checker.reports.html import build_figure
from checker.reports.plot.tags import Box
from reference.problem import Instance
from tests.helpers import oracle
from tests.helpers.results import get_test_case, load_default_tests
from tests.helpers.strategies import instances

FAR_CENTRE = Instance(((0, 0), (1, 2), (3, 1), (5, 5)), ((0, 0), (4, 4), (10000, 10000)), 100)


def build_instance_figure(instance):
    return build_figure(TestCase("case", instance))


def list_tag_texts(picture):
    return [tag.text for panel in picture.panels for tag in panel.tags]


def list_symbols(picture, shape):
    return [symbol for panel in picture.panels for symbol in panel.symbols if symbol.shape == shape]


def assert_legible(figure):
    """Assert that each centre has one tag, and that no tags, rings or sparse dots overlap."""
    picture = figure.draw()
    tagged_centres = sorted(
        int(text.split()[0][1:]) for text in list_tag_texts(picture) if text[0] == "c"
    )
    assert tagged_centres == list(range(1, len(figure.clustering.centres) + 1))
    for view, symbols, tags in picture.panels:
        rings = {
            figure.clustering.centres[symbol.centre_index]: symbol.pixel
            for symbol in symbols
            if symbol.arrow_angle is None
        }
        assert all(dist(*pair) >= 14 for pair in combinations(rings.values(), 2))
        boxes = [tag.box for tag in tags]
        assert not any(first.is_touching(second) for first, second in combinations(boxes, 2))
        assert not any(box.is_touching(Box(*symbol.pixel)) for box in boxes for symbol in symbols)
        if len(figure.clustering.points) <= 30:
            dots = {
                pixel
                for i, pixel in view.pixels.items()
                if figure.clustering.points[i] in view.own_positions
            }
            assert all(dist(*pair) >= 7 for pair in combinations(dots, 2))
            assert not any(box.is_touching(Box(*dot, 0, 0)) for box in boxes for dot in dots)


@pytest.mark.parametrize("index", range(8))
def test_default_test_figure_is_legible(index):
    assert_legible(build_figure(load_default_tests()[index]))


@pytest.mark.slow
@pytest.mark.parametrize("seed", [3, 6])
def test_figures_are_legible_for_other_seeds(seed):
    for case in generate_test_cases(seed):
        assert_legible(build_figure(case))


def test_dense_groups_at_several_scales_get_close_ups():
    points = ((-9000, 0), (9000, 0), (9000, 300), (9001, 300), (9000, 302), (-9000, 7))
    figure = build_instance_figure(Instance(points, points[:5], 100))
    assert_legible(figure)
    assert [view.name for view in figure.views] == ["", "A", "B", "C"]


def test_far_centre_stays_outside_the_frame():
    figure = build_instance_figure(FAR_CENTRE)
    picture = figure.draw()
    assert_legible(figure)
    assert (
        len(picture.panels) == 1
        and dist(figure.views[0].pixels[0], figure.views[0].pixels[3]) > 300
    )
    assert {ring.centre_index: ring.arrow_angle for ring in list_symbols(picture, "ring")} == {
        0: None,
        1: None,
        2: -45,
    }
    assert picture.notes == {"outside the frame, at (10000,\xa010000)": [2]}


def test_empty_centre_is_drawn_below_an_equal_centre():
    picture = build_instance_figure(Instance(((3, 4),), ((3, 4), (3, 4)), 5)).draw()
    assert list_tag_texts(picture) == ["c1", "c2 empty"]
    assert list_symbols(picture, "ring")[-1].centre_index == 0  # drawn on top


@pytest.mark.parametrize(
    "printed, tag, note, arrow_angles",
    [
        ((5, 0), "c1", None, [None]),
        ((1.01, 0), "c1 off", "printed off by 0.01", [None]),
        ((1, 1e9), "c1", "printed outside the frame, at (1,\xa01e+09)", [-90]),
        ((-1.7e308, 0), "c1", "printed outside the frame, at (-1.7e+308,\xa00)", [180]),
        ((nan, 0), "c1 NaN", "printed as no finite number", []),
        ((0, -inf), "c1 NaN", "printed as no finite number", []),
    ],
)
def test_wrong_centre_gets_its_tag_note_and_symbol(printed, tag, note, arrow_angles):
    picture = build_figure(get_test_case("A")).draw({0: printed})
    assert list_tag_texts(picture) == [tag, "c2"]
    assert picture.notes == ({note: [0]} if note else {})
    assert [symbol.arrow_angle for symbol in list_symbols(picture, "cross")] == arrow_angles


@given(instances())
def test_figure_matches_the_oracle_and_preserves_offsets(instance):
    figure = build_instance_figure(instance)
    _, centres, _ = oracle.solve(instance)
    rows = [oracle.compute_squared_distances(point, centres) for point in instance.points]
    assert list(figure.clustering.labels) == [row.index(min(row)) for row in rows]
    overview = figure.views[0]
    assert len(overview.pixels) == len(instance.points)
    for i, j in combinations(overview.pixels, 2):
        (x, y), (other_x, other_y) = instance.points[i], instance.points[j]
        (left, top), (other_left, other_top) = overview.pixels[i], overview.pixels[j]
        assert other_left - left == pytest.approx((other_x - x) * overview.frame.scale, abs=0.11)
        assert top - other_top == pytest.approx((other_y - y) * overview.frame.scale, abs=0.11)
    assert len(list_symbols(figure.draw(), "ring")) == len(centres)


def test_axis_ticks_align_with_point_coordinates():
    view = build_figure(get_test_case("A")).views[0]
    ticks = view.frame.compute_ticks(0)
    assert [ticks[x] for x in ("0", "2", "8", "10")] == [x for x, _ in view.pixels.values()]
    assert view.frame.compute_ticks(1) == {"0": view.pixels[0][1]}
