"""The generators of the eight built-in tests.

A seed translates and scales a template, and draws the bulk of the points. It never rotates, mirrors
or reorders a template, because many mistakes show in one direction or one order only.
"""

from collections.abc import Callable, Iterator

from reference.generator.fixed_instances import HACK_INSTANCES, TEMPLATES, draw_scale, transform
from reference.generator.rng import StableRandom
from reference.problem import LIMITS, Instance, Point

MAX_COORDINATE = LIMITS.coordinate


def generate_stale_labels(rng: StableRandom) -> Instance:
    """One update from starts in a corner, after which most points are nearer to another centre.

    In the opposite corner, squared distances of 8e8 differ by as little as 2.
    There are 256 points, which overflows a one-byte counter to 0.
    """
    board = TEMPLATES["chessboard"]
    corner = transform(board, (-MAX_COORDINATE, -MAX_COORDINATE))
    opposite_corner = transform(board, (MAX_COORDINATE, MAX_COORDINATE), scale=-1)
    points = [*corner.points, *opposite_corner.points, *iter_colliding_points()]
    points += [rng.draw_point(-MAX_COORDINATE, MAX_COORDINATE) for _ in range(256 - len(points))]
    return corner._replace(points=tuple(points))


def iter_colliding_points() -> Iterator[Point]:
    """Yield pairs of points that collide under a weak key: concatenated digits, or x·base + y."""
    yield from HACK_INSTANCES["same-digits"].points
    for base in 10, 31, 100, 1000, 10_000, 10_001, 10_007, 20_000:
        for x, y in (0, base // 2), (1, base // 2 - base):
            yield x, y
            yield y, x


def generate_empty_centres(rng: StableRandom) -> Instance:
    """As many centres as points, the first of them far away. The run needs all t iterations."""
    instance = transform(TEMPLATES["empty-centres"], scale=draw_scale(rng, 200))
    distant_start = rng.draw_point(MAX_COORDINATE // 2, MAX_COORDINATE)
    return instance._replace(starts=(distant_start, *instance.starts))


def generate_ties(rng: StableRandom) -> Instance:
    """Ties in late rounds, and a separate near tie. The last round that t allows is the stop."""
    x, y = rng.draw_point(3000, 4000)
    ties = transform(TEMPLATES["late-ties"], (-x, y), draw_scale(rng, 120))
    near_tie = transform(TEMPLATES["near-tie"], (-1, -1))  # a centre ends in (-1, 0) on both axes
    return Instance(ties.points + near_tie.points, ties.starts + near_tie.starts, ties.cap)


def generate_degenerate(rng: StableRandom) -> Instance:
    """One point and ten centres, most of them equal in pairs. No centre ever moves."""
    point, a, b, c, d = (rng.draw_point(-MAX_COORDINATE, MAX_COORDINATE) for _ in range(5))
    return Instance((point,), ((0, 0), a, b, point, a, c, point, c, b, d), cap=2)


def generate_extreme_coordinates(rng: StableRandom) -> Instance:
    """One centre, and many repeated points in the two upper corners. The inertia exceeds 1e11.

    The two groups balance, so the mean's x is only -1/997 and the inertia is never near an integer.
    """
    offsets = [rng.draw_point(0, 9) for _ in range(486)]
    right = [(MAX_COORDINATE - dx, MAX_COORDINATE - dy) for dx, dy in offsets]
    left = [(dx - MAX_COORDINATE, MAX_COORDINATE - 9 + dy) for dx, dy in offsets]
    corners = TEMPLATES["corners"]
    return corners._replace(points=rng.shuffle([*left, *right, *corners.points]))


def generate_tiny_shift(rng: StableRandom) -> Instance:
    """Round 2 moves the last point, and a centre by less than 0.00005. That moves the first point.

    Both centres start on the last point, O. The other m = 980 points sum to s = (5, 44), and
    |s|² = 2m + 1. The first centre goes to s / (m + 1), loses O to the second, and goes to s / m.
    That moves their bisector across the line s·p = 1, which holds only the first point. In round 4
    half of the other points follow it, and the cap keeps a delayed program from converging too.

    All coordinates exceed 2048, where a 32-bit float cannot represent so small a shift.
    """

    def get_point(level: int, position: int) -> Point:
        """Return the point p at `position` along the line s·p = `level`."""
        return 9 * level - 44 * position, 5 * position - level

    positions = [rng.randint(1, 18) for _ in range(478)]
    bulk = [get_point(2, sign * position) for position in positions for sign in (1, -1)]
    bulk += [get_point(2, 20)] * 20 + [get_point(2, 1)] + [get_point(3, 0)] * 2  # to sum to s
    points = (get_point(1, 0), *rng.shuffle(bulk), (0, 0))
    return transform(Instance(points, ((0, 0), (0, 0)), cap=4), rng.draw_point(2100, 2400))


def generate_hundred_iterations(rng: StableRandom) -> Instance:
    """Maximal n, k and t: a long thin strip, along which the centres spread slowly from one end."""
    strip = []
    for i in range(-LIMITS.n // 2, LIMITS.n // 2):
        dx, dy = rng.draw_point(-4, 4)
        strip.append((dx - 19 * i, dy + 13 * i))
    # Each start lies beside a point, so that all move in round 1. Neighbours have distant labels.
    starts = tuple((strip[i][0] - 1, strip[i][1]) for i in (4, 9, 2, 7, 0, 5, 8, 1, 6, 3))
    return Instance(rng.shuffle(strip), starts, LIMITS.t)


# A name is part of the test's file name and of its random seed, so renaming changes the test.
BUILTIN_TESTS: dict[str, Callable[[StableRandom], Instance]] = {
    "sample": lambda rng: TEMPLATES["sample"],
    "stale-labels": generate_stale_labels,
    "empty-centres": generate_empty_centres,
    "ties": generate_ties,
    "degenerate": generate_degenerate,
    "extreme-coordinates": generate_extreme_coordinates,
    "tiny-shift": generate_tiny_shift,
    "hundred-iterations": generate_hundred_iterations,
}
