"""Random inputs that vary in size, shape and number of iterations, for `--count` and for hacks."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, count, cycle
from math import isqrt

from reference.coverage import list_covered_branches
from reference.fairness import UNIT_ROUNDOFF, find_float_trap
from reference.generator.fixed_instances import generate_rule_checks
from reference.generator.rng import StableRandom
from reference.problem import DECIMALS, LIMITS, TOLERANCE, Instance, Point
from reference.solver import solve

N_RANGES = ((301, LIMITS.n), (11, 50), (51, 300), (2, 10))
CAP_RANGES = ((1, 3), (4, 12), (13, 99), (LIMITS.t, LIMITS.t), (LIMITS.t, LIMITS.t))
COORDINATE_LIMITS = (10, 100, 1000, LIMITS.coordinate, LIMITS.coordinate)
DIRECTIONS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
CANDIDATES_PER_ATTEMPT = 4


def generate_random_tests(seed: int | str) -> Iterator[tuple[str, Instance]]:
    """Yield named tests endlessly. They include the rule checks, which other judges do not run."""
    rng = StableRandom(f"{seed} further")
    rule_checks = list(generate_rule_checks(str(seed)).items())
    # Every k from 2 on occurs once before any is repeated.
    k_values = chain.from_iterable(rng.shuffle(range(2, LIMITS.k + 1)) for _ in count())
    for shape, n_range, k in zip(cycle(SHAPES), cycle(N_RANGES), k_values):
        n = rng.randint(*n_range)
        yield shape, generate_instance(rng, shape, n, k, rng.choice(COORDINATE_LIMITS))
        if rule_checks:
            yield rule_checks.pop()


def generate_instance(rng: StableRandom, shape: str, n: int, k: int, limit: int) -> Instance:
    """Return, of a few candidates within ±`limit`, the safe one that covers the most branches."""
    while True:
        cap = rng.randint(*rng.choice(CAP_RANGES))
        candidates = []
        for _ in range(CANDIDATES_PER_ATTEMPT):
            points = SHAPES[shape](rng, n + k, limit)
            candidates.append(Instance(tuple(points[:n]), draw_starts(rng, k, points, limit), cap))
        candidates.sort(key=lambda candidate: -len(set(list_covered_branches(candidate))))
        if instance := next(filter(is_numerically_safe, candidates), None):
            return instance
        limit = max(limit // 2, 10)  # few distinct points far from (0, 0) are seldom safe


def is_numerically_safe(instance: Instance) -> bool:
    """Return whether the input is fair, and its printed answer is insensitive to rounding."""
    answer = solve(instance)
    # Doubles may lose a small inertia that is computed as a difference of large squares.
    cancellation_error = 8 * UNIT_ROUNDOFF * sum(x * x + y * y for x, y in instance.points)
    return not (
        any(map(is_near_rounding_boundary, answer.reals))
        or cancellation_error > TOLERANCE.get_allowed_error(answer.inertia) / 2
        or find_float_trap(instance)
    )


def is_near_rounding_boundary(value: Fraction) -> bool:
    """Return whether a rounding error could change the last decimal, rounded or truncated."""
    remainder: Fraction = abs(value) * 10**DECIMALS % 1
    margin = Fraction(1, 1000)
    return abs(remainder - Fraction(1, 2)) < margin or 0 < remainder < margin


def draw_starts(rng: StableRandom, k: int, points: list[Point], limit: int) -> tuple[Point, ...]:
    """Return k starts: from all of `points`, from the k leftmost, or from anywhere."""
    population = rng.choice([points, points, sorted(points)[:k], draw_square(rng, 2 * k, limit)])
    return tuple(rng.choice(population) for _ in range(k))


def draw_square(rng: StableRandom, n: int, limit: int) -> list[Point]:
    return [rng.draw_point(-limit, limit) for _ in range(n)]


def draw_line(rng: StableRandom, n: int, limit: int) -> list[Point]:
    """Return points along an axis or a diagonal."""
    dx, dy = rng.choice(DIRECTIONS)
    offsets = (rng.randint(-limit, limit) for _ in range(n))
    return [(dx * offset, dy * offset) for offset in offsets]


def draw_blobs(rng: StableRandom, n: int, limit: int) -> list[Point]:
    radius = limit // rng.randint(3, 12)
    blob_centres = draw_square(rng, rng.randint(2, 12), limit - radius)
    terms = ((rng.choice(blob_centres), rng.draw_point(-radius, radius)) for _ in range(n))
    return [(x + dx, y + dy) for (x, y), (dx, dy) in terms]


def draw_ring(rng: StableRandom, n: int, limit: int) -> list[Point]:
    """Return points on a circle, along which the centres can move for many iterations."""
    xs = (rng.randint(-limit, limit) for _ in range(n))
    return [(x, rng.choice([-1, 1]) * isqrt(limit * limit - x * x)) for x in xs]


def draw_repeats(rng: StableRandom, n: int, limit: int) -> list[Point]:
    population = draw_square(rng, rng.randint(1, isqrt(n) + 1), limit)
    return [rng.choice(population) for _ in range(n)]


def draw_comet(rng: StableRandom, n: int, limit: int) -> list[Point]:
    """Return points in one quadrant, dense at (0, 0) and sparse far from it."""
    sign_x, sign_y = rng.choice([-1, 1]), rng.choice([-1, 1])
    points = (rng.draw_point(0, limit // rng.randint(1, 20)) for _ in range(n))
    return [(sign_x * x, sign_y * y) for x, y in points]


def draw_lattice(rng: StableRandom, n: int, limit: int) -> list[Point]:
    """Return points on a lattice so coarse that ties are common."""
    step_count = min(limit, rng.randint(2, 6))
    spacing = limit // step_count
    return [(x * spacing, y * spacing) for x, y in draw_square(rng, n, step_count)]


# Each function returns n points with coordinates within ±limit. Its key names the test's files.
SHAPES = {
    "blobs": draw_blobs,
    "ring": draw_ring,
    "line": draw_line,
    "comet": draw_comet,
    "lattice": draw_lattice,
    "square": draw_square,
    "repeats": draw_repeats,
}
