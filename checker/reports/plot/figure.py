"""A figure: an overview of the points and centres, and close-ups of the groups that overlap."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, product
from math import dist
from typing import NamedTuple

from checker.reports.plot.frame import Frame, compute_bounds, fit_frame, is_finite
from checker.reports.plot.tags import SYMBOL_SIZE, Box
from checker.reports.plot.view import MAX_SPARSE_POINTS, MIN_SYMBOL_GAP, Clustering, Panel, View
from reference.problem import FloatPoint

CLOSE_UP_NAMES = "ABCDEF"  # this also limits their number
POSITION_FORMAT = "({:.7g},\N{NO-BREAK SPACE}{:.7g})"


class Picture(NamedTuple):
    clustering: Clustering
    panels: Sequence[Panel]  # the overview, then the close-ups
    notes: Mapping[str, list[int]]  # captions for what cannot be drawn, with their centre indices

    @property
    def legend_shapes(self) -> set[str]:
        symbols = (symbol for panel in self.panels for symbol in panel.symbols)
        return {symbol.shape if symbol.arrow_angle is None else "arrow" for symbol in symbols}


class Figure:
    """The part of a picture that depends only on the input, and is shared by all programs."""

    def __init__(self, frame: Frame, clustering: Clustering) -> None:
        self.clustering = clustering
        self.empty_centres = set(range(len(clustering.centres))) - set(clustering.labels)
        self.views = [View(clustering, frame)]
        for view in self.views:  # grows during the loop: a close-up can have close-ups
            for name, group in zip(CLOSE_UP_NAMES[len(self.views) - 1 :], find_dense_groups(view)):
                self.add_close_up(view, name, group)

    def add_close_up(self, parent: View, name: str, group: set[FloatPoint]) -> None:
        (left, bottom), (right, top) = map(parent.frame.project, compute_bounds(group))
        midpoint = (left + right) / 2, (top + bottom) / 2
        parent.close_up_boxes[name] = Box(*midpoint, right - left + 14, bottom - top + 14)
        close_up = View(self.clustering, fit_frame(group), name)
        parent.own_positions -= group
        close_up.own_positions = group
        self.views.append(close_up)

    def draw(self, wrong_centres: Mapping[int, FloatPoint] = {}) -> Picture:
        """Return the picture with a program's `wrong_centres`, as printed, by centre index."""
        overview, centres = self.views[0].frame, self.clustering.centres
        suffixes = dict.fromkeys(self.empty_centres, "empty")
        notes = defaultdict(list)
        for index, centre in enumerate(centres):
            if not overview.contains(centre):
                notes["outside the frame, at " + POSITION_FORMAT.format(*centre)].append(index)
        for index, printed in wrong_centres.items():
            if not is_finite(printed):
                suffixes[index] = "NaN"
                notes["printed as no finite number"].append(index)
            elif (error := dist(printed, centres[index])) * overview.scale < MIN_SYMBOL_GAP:
                suffixes[index] = "off"
                notes[f"printed off by {error:.3g}"].append(index)
            elif not overview.contains(printed):
                position = POSITION_FORMAT.format(*printed)
                notes[f"printed outside the frame, at {position}"].append(index)
        panels = [view.make_panel(suffixes, wrong_centres) for view in self.views]
        return Picture(self.clustering, panels, notes)


def find_dense_groups(view: View) -> list[set[FloatPoint]]:
    """Return the groups of positions in `view` that need a close-up, the largest first."""
    visible, scale = set(filter(view.frame.contains, view.own_positions)), view.frame.scale
    points, centres = visible & {*view.clustering.points}, visible & {*view.clustering.centres}

    def has_overlap(positions: Collection[FloatPoint], min_gap: float) -> bool:
        return any(dist(*pair) * scale < min_gap for pair in combinations(positions, 2))

    def is_dense(group: set[FloatPoint]) -> bool:
        is_large = len(group) / 2 >= len(points) / MAX_SPARSE_POINTS
        rings_overlap = has_overlap(group & centres, SYMBOL_SIZE)
        return rings_overlap or (is_large and has_overlap(group, MIN_SYMBOL_GAP))

    def iter_groups(positions: set[FloatPoint], cell_pixels: float) -> Iterator[set[FloatPoint]]:
        """Yield the dense components, each split further until it fits a close-up."""
        for group in filter(is_dense, iter_components(positions, cell_pixels / scale)):
            if view.frame.can_magnify(group):
                yield group
            elif len(group) > MAX_SPARSE_POINTS:  # too many to separate: try the centres alone
                yield from iter_groups(group & centres, cell_pixels)
            else:
                yield from iter_groups(group, cell_pixels / 2)

    return sorted(iter_groups(visible, SYMBOL_SIZE), key=len, reverse=True)


def iter_components(points: Collection[FloatPoint], cell_size: float) -> Iterator[set[FloatPoint]]:
    """Yield connected components, in which points in equal or adjacent grid cells are joined."""
    cells = defaultdict(list)
    for x, y in sorted(points):
        cells[x // cell_size, y // cell_size].append((x, y))
    while cells:
        component: set[FloatPoint] = set()
        stack = [next(iter(cells))]
        while stack:
            column, row = cell = stack.pop()
            if cell in cells:
                component.update(cells.pop(cell))
                stack += product((column - 1, column, column + 1), (row - 1, row, row + 1))
        yield component
