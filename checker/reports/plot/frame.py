"""Frames: rectangles of the plane, and the projection of their points to pixels."""

from collections.abc import Collection, Iterable
from math import atan2, ceil, degrees, dist, floor, isfinite, log10
from typing import NamedTuple

from reference.problem import Centre, FloatPoint, Point

Pixel = tuple[float, float]  # relative to the frame's top left corner

# In pixels.
OVERVIEW_WIDTH, CLOSE_UP_WIDTH, MIN_HEIGHT = 340, 190, 110
PADDING = 30  # room for the tags of the outermost centres
EDGE_INSET = 8  # from the frame's edge to an arrow
MIN_TICK_GAP = 48

MAX_GROWTH = 4  # a centre that would multiply the overview's span by more stays outside it
MIN_SPAN = 6  # a smaller span counts as this: integers are still distinct after MAX_GROWTH


class Frame(NamedTuple):
    midpoint: FloatPoint
    scale: float  # pixels per unit; equal on both axes, so that the nearest centre looks nearest
    width: int
    height: int

    def project(self, point: FloatPoint) -> Pixel:
        """Return the pixel of `point`. One outside the frame is clamped toward the midpoint."""
        dx, dy = point[0] - self.midpoint[0], point[1] - self.midpoint[1]
        scale = min(self.scale, self.compute_max_scale(dx, dy))
        return round(self.width / 2 + dx * scale, 1), round(self.height / 2 - dy * scale, 1)

    def contains(self, point: FloatPoint) -> bool:
        dx, dy = point[0] - self.midpoint[0], point[1] - self.midpoint[1]
        return self.scale <= self.compute_max_scale(dx, dy)

    def can_magnify(self, points: Collection[FloatPoint]) -> bool:
        """Return whether a close-up of `points` would have at least twice this frame's scale."""
        return compute_span(points) * self.scale <= (CLOSE_UP_WIDTH - 2 * PADDING) / 2

    def compute_max_scale(self, dx: float, dy: float) -> float:
        """Return the scale at which the offset (dx, dy) from the midpoint reaches EDGE_INSET."""
        return min(
            (self.width / 2 - EDGE_INSET) / abs(dx) if dx else self.scale,
            (self.height / 2 - EDGE_INSET) / abs(dy) if dy else self.scale,
        )

    def compute_angle(self, point: FloatPoint) -> int:
        """Return the direction from the midpoint to `point`, in degrees clockwise from +x."""
        return round(degrees(atan2(self.midpoint[1] - point[1], point[0] - self.midpoint[0])))

    def compute_ticks(self, axis: int) -> dict[str, float]:
        """Return the pixel coordinate of each tick on `axis` (0 is x, 1 is y), by its text."""
        min_step = MIN_TICK_GAP / self.scale
        power = 10.0 ** floor(log10(min_step))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= min_step)
        (x, y), middle = self.midpoint, self.midpoint[axis]
        radius = ((self.width, self.height)[axis] / 2 - EDGE_INSET) / self.scale
        first, last = ceil((middle - radius) / step), floor((middle + radius) / step)
        values = (multiple * step for multiple in range(first, last + 1))
        return {f"{v:.10g}": self.project((x, v) if axis else (v, y))[axis] for v in values}


def to_floats(points: Iterable[Point | Centre]) -> list[FloatPoint]:
    return [(float(x), float(y)) for x, y in points]


def is_finite(point: FloatPoint) -> bool:
    return all(map(isfinite, point))


def compute_bounds(points: Collection[FloatPoint]) -> list[FloatPoint]:
    """Return the bottom left and top right corners of the bounding box of `points`."""
    xs, ys = zip(*points)
    return [(min(xs), min(ys)), (max(xs), max(ys))]


def compute_span(points: Collection[FloatPoint]) -> float:
    """Return the longer side of the bounding box of `points`."""
    (left, bottom), (right, top) = compute_bounds(points)
    return max(right - left, top - bottom)


def fit_frame(points: Collection[FloatPoint], width: int = CLOSE_UP_WIDTH) -> Frame:
    (left, bottom), (right, top) = compute_bounds(points)
    scale = (width - 2 * PADDING) / (compute_span(points) or 2)
    height = max(MIN_HEIGHT, round((top - bottom) * scale) + 2 * PADDING)
    return Frame(((left + right) / 2, (bottom + top) / 2), scale, width, height)


def fit_overview(points: Collection[FloatPoint], centres: Iterable[FloatPoint]) -> Frame:
    """Return a frame that contains all `points`, and the `centres` that MAX_GROWTH allows."""
    bounds = compute_bounds(points)
    for centre in sorted(centres, key=lambda c: dist(c, bounds[0]) + dist(c, bounds[1])):
        span = compute_span(bounds)
        if not span or compute_span([*bounds, centre]) <= MAX_GROWTH * max(span, MIN_SPAN):
            bounds = compute_bounds([*bounds, centre])
    return fit_frame(bounds, OVERVIEW_WIDTH)
