"""Greedy layout of tags: the boxes of text that name the centres and the close-ups."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache
from itertools import product
from math import cos, radians, sin
from typing import NamedTuple

from checker.reports.plot.frame import Frame, Pixel

# In pixels.
TAG_HEIGHT, CHARACTER_WIDTH = 16, 7
SYMBOL_SIZE = 16  # of a ring, a cross or an arrow
CELL_SIZE = 4  # of the grid in which dots are counted
OFFSETS = (14, 24, 38, 54, 74, 100)  # from the anchor to the tag's edge

ANGLES = (-50, -130, -90, 50, 130, 90, 0, 180, -25, -155, 25, 155)  # degrees; upward is preferred


class Box(NamedTuple):
    x: float  # x and y are the midpoint
    y: float
    width: float = SYMBOL_SIZE
    height: float = SYMBOL_SIZE

    @property
    def top_right(self) -> Pixel:
        return round(self.x + self.width / 2, 1), round(self.y - self.height / 2, 1)

    def is_touching(self, other: "Box") -> bool:
        return (
            2 * abs(self.x - other.x) <= self.width + other.width + 2
            and 2 * abs(self.y - other.y) <= self.height + other.height + 2
        )


class Tag(NamedTuple):
    text: str
    css_class: str
    anchor: Pixel  # the position that the tag names
    box: Box


class TagLayout:
    """Positions tags in `frame`, near their anchors and over few of `dots`."""

    def __init__(self, frame: Frame, dots: Collection[Pixel]) -> None:
        self.frame = frame
        self.dot_counts = Counter((int(x // CELL_SIZE), int(y // CELL_SIZE)) for x, y in dots)
        # The fewer the dots, the farther a tag moves to avoid covering one.
        self.cost_per_dot = 3000 / max(len(dots), 1)
        self.get_candidates = cache(self.rank_candidates)  # shared by all students' pictures

    def make_tags(
        self, requests: Iterable[tuple[str, str, Pixel]], obstacles: Iterable[Box]
    ) -> tuple[Tag, ...]:
        """Return a tag per (text, css_class, anchor), clear of `obstacles` and the other tags."""
        occupied, tags = list(obstacles), []
        for text, css_class, anchor in requests:
            boxes = self.get_candidates(anchor, max(TAG_HEIGHT, CHARACTER_WIDTH * len(text) + 8))
            box = next((box for box in boxes if not any(map(box.is_touching, occupied))), boxes[0])
            occupied.append(box)
            tags.append(Tag(text, css_class, anchor, box))
        return tuple(tags)

    def rank_candidates(self, anchor: Pixel, width: float) -> list[Box]:
        """Return the boxes around `anchor`, cheapest first."""
        costs, half_width, half_height = {}, width / 2, TAG_HEIGHT / 2
        for offset, angle in product(OFFSETS, map(radians, ANGLES)):
            x = round(anchor[0] + (offset + half_width) * cos(angle))
            y = round(anchor[1] + (offset + half_height) * sin(angle))
            fits_x = half_width < x < self.frame.width - half_width
            if fits_x and half_height < y < self.frame.height - half_height:
                box = Box(x, y, width, TAG_HEIGHT)
                costs[box] = offset + self.cost_per_dot * self.count_covered_dots(box)
        return sorted(costs, key=lambda box: costs[box])

    def count_covered_dots(self, box: Box) -> int:
        columns, rows = (
            range(int((mid - size / 2) // CELL_SIZE) - 1, int((mid + size / 2) // CELL_SIZE) + 2)
            for mid, size in ((box.x, box.width), (box.y, box.height))
        )
        covered_cells = self.dot_counts.keys() & product(columns, rows)
        return sum(self.dot_counts[cell] for cell in covered_cells)
