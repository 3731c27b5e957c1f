"""A view of a clustering through one frame: its dots, symbols and tags, in pixels."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from math import dist
from typing import NamedTuple

from checker.reports.plot.frame import Frame, Pixel, is_finite
from checker.reports.plot.tags import Box, Tag, TagLayout
from reference.problem import FloatPoint

MIN_SYMBOL_GAP = 9  # in pixels; dots and symbols that are nearer overlap
MAX_SPARSE_POINTS = 30  # a view with more points may have overlapping dots


class Clustering(NamedTuple):
    points: Sequence[FloatPoint]
    labels: Sequence[int]
    centres: Sequence[FloatPoint]
    origins: Sequence[FloatPoint]  # each centre's earlier position
    highlights: Mapping[str, Collection[int]] = {}  # point indices, by CSS class


class Symbol(NamedTuple):
    shape: str  # "ring" for a centre, "square" for its origin, "cross" for a wrong centre
    centre_index: int
    pixel: Pixel
    arrow_angle: int | None  # set if the position is outside the frame
    connector: str  # SVG path from a square or a cross to its ring


class Panel(NamedTuple):
    view: "View"
    symbols: Sequence[Symbol]
    tags: tuple[Tag, ...]


class View:
    """The overview, or a close-up if it has a `name`."""

    def __init__(self, clustering: Clustering, frame: Frame, name: str = "") -> None:
        self.clustering, self.frame, self.name = clustering, frame, name
        points = clustering.points
        self.pixels = {i: frame.project(p) for i, p in enumerate(points) if frame.contains(p)}
        self.is_sparse = len(self.pixels) <= MAX_SPARSE_POINTS
        dot_count = len({(x // 3, y // 3) for x, y in self.pixels.values()})
        self.dot_size = 7 if dot_count <= MAX_SPARSE_POINTS else 4 if dot_count <= 300 else 3
        self.tag_layout = TagLayout(frame, self.pixels.values())
        self.own_positions = {*points, *clustering.centres}  # minus those moved to a close-up
        self.close_up_boxes: dict[str, Box] = {}

    def group_by_label(self) -> dict[int, list[int]]:
        """Return the indices of the points in the frame, by label."""
        clusters = defaultdict(list)
        for index in self.pixels:
            clusters[self.clustering.labels[index]].append(index)
        return clusters

    def format_dots(self, indices: Collection[int]) -> str:
        """Return one SVG path for the points `indices`: it renders far faster than circles."""
        pixels = (self.pixels[index] for index in indices if index in self.pixels)
        digits = 1 if self.is_sparse else 0
        return "".join(dict.fromkeys(f"M{x:.{digits}f} {y:.{digits}f}h0" for x, y in pixels))

    def format_spokes(self, label: int, indices: Collection[int]) -> str:
        """Return an SVG path from centre `label` to its points, so that colour is not needed."""
        centre = self.clustering.centres[label]
        if not (self.is_sparse and self.frame.contains(centre)):
            return ""
        x, y = self.frame.project(centre)
        return "".join("M{} {}L{} {}".format(x, y, *self.pixels[index]) for index in indices)

    def make_panel(
        self, suffixes: Mapping[int, str], wrong_centres: Mapping[int, FloatPoint]
    ) -> Panel:
        """Return the symbols and tags. `suffixes` has extra tag text, by centre index."""
        symbols, requests = [], []
        for index, centre in enumerate(self.clustering.centres):
            if centre in self.own_positions:
                ring, suffix = self.make_symbol("ring", index, centre), suffixes.get(index, "")
                css_class = f"c{index} {'wrong' if index in wrong_centres else suffix}"
                requests.append((f"c{index + 1} {suffix}".strip(), css_class, ring.pixel))
                symbols.append(ring)
            origin = self.clustering.origins[index]
            if origin != centre and self.should_draw(origin, centre):
                symbols.append(self.make_symbol("square", index, origin))
            if index in wrong_centres and self.should_draw(wrong_centres[index], centre):
                symbols.append(self.make_symbol("cross", index, wrong_centres[index]))
        requests += [(name, "zoom", box.top_right) for name, box in self.close_up_boxes.items()]
        obstacles = [*(Box(*symbol.pixel) for symbol in symbols), *self.close_up_boxes.values()]
        symbols.reverse()  # of equal centres the lowest index has the points: draw it last
        return Panel(self, symbols, self.tag_layout.make_tags(requests, obstacles))

    def should_draw(self, position: FloatPoint, centre: FloatPoint) -> bool:
        """Return whether a square or cross of `centre` is drawn. Close-ups have no arrows."""
        if not is_finite(position) or (self.name and not self.frame.contains(position)):
            return False
        gap = dist(position, centre) * self.frame.scale
        return centre in self.own_positions or gap >= MIN_SYMBOL_GAP

    def make_symbol(self, shape: str, index: int, position: FloatPoint) -> Symbol:
        pixel, ring_pixel = map(self.frame.project, (position, self.clustering.centres[index]))
        angle = None if self.frame.contains(position) else self.frame.compute_angle(position)
        return Symbol(shape, index, pixel, angle, format_arc(pixel, ring_pixel))


def format_arc(start: Pixel, end: Pixel) -> str:
    """Return a slightly curved SVG path, which is visible even among collinear points."""
    length = dist(start, end)
    if length < MIN_SYMBOL_GAP:
        return ""
    radius = round(max(length, length**2 / 100))
    return "M{} {}A{r} {r} 0 0 1 {} {}".format(*start, *end, r=radius)
