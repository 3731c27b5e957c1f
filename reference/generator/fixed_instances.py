"""Every hand-written input: test templates, hack instances, rule checks and probes.

All are written as "points | starts | t". Grading imports this module, so it solves and validates
nothing; the test suite does that.
"""

from __future__ import annotations

from collections.abc import Iterable
from math import gcd
from typing import NamedTuple

from reference.generator.rng import StableRandom
from reference.problem import Instance, Point, Rule

MAX_TINY_POINTS = 6  # the largest n of an input that a student can follow by hand


class Probe(NamedTuple):
    """A public input on which the diagnosis runs a failed program."""

    rule: Rule | None  # the rule that the input targets, or None if it exercises many
    hint: str  # what a student should notice in the input
    instance: Instance


def parse_notation(text: str) -> Instance:
    """Return the instance that `text` denotes.

    >>> parse_notation("1,2 -3,4 | 0,0 | 5")
    Instance(points=((1, 2), (-3, 4)), starts=((0, 0),), cap=5)
    """

    def parse_points(field: str) -> tuple[Point, ...]:
        values = list(map(int, field.replace(",", " ").split()))
        return tuple(zip(values[::2], values[1::2]))

    points, starts, cap = text.split("|")
    return Instance(parse_points(points), parse_points(starts), int(cap))


def parse_table(table: dict[str, str]) -> dict[str, Instance]:
    return {name: parse_notation(text) for name, text in table.items()}


def format_grid(low: int, high: int) -> str:
    """Return every point whose coordinates are both from `low` to `high`, in the notation."""
    return " ".join(f"{x},{y}" for x in range(low, high + 1) for y in range(low, high + 1))


# fmt: off
# The generators transform and extend these. A search found "empty-centres" and "late-ties";
# `lloyd trace` shows their rounds in tests 3 and 4.
TEMPLATES = parse_table({
    "sample": "1,1 2,2 2,1 3,2 8,8 9,10 9,7 8,9 1,8 2,9 2,10 3,8 | 1,1 2,2 2,1 | 100",
    # The starts lie on the dark squares, so the light squares are tied in every direction.
    # The last start repeats the second: it gets no point, yet counts for the inertia.
    "chessboard": f"{format_grid(0, 4)} | 1,1 2,0 0,4 3,1 0,0 4,0 2,2 0,2 1,3 2,0 | 1",
    # Six points take seven iterations.
    #   round 1   one centre gets every point
    #   round 3   two centres that have moved lose their points, and one regains some in round 4
    #   round 5   the first point is left alone with a centre, which moves to (0, 0)
    #   round 6   a centre gets its first point
    "empty-centres":
        "0,0 -18,-32 -37,-22 1,-22 2,-20 -13,-27 | -6,-34 -7,-29 8,-31 -8,-27 -8,-37 | 7",
    # Twelve iterations, most of which change so little that a weak convergence check ends the run.
    #   rounds 1 to 7   ties that the lower centre keeps, whether the other has points or not
    #   round 4         two points swap labels, which keeps every size and the sum of the centres
    #   rounds 5 to 8   one point moves, to a lower centre twice and then to a higher one twice
    #   round 9         a tie of three goes to a centre that has been empty so far
    #   round 10        a tie moves one point, and the centres move down and not sideways
    #   round 11        a tie moves one point, and the centres move right and not up or down
    #   round 12        a tie moves one point, in the last update
    "late-ties":
        "-1,-10 4,1 -2,7 2,-16 16,2 -3,-13 -8,9 -3,-16 -2,-8 -3,-14 -4,5 -7,-2 4,2 12,-16 -3,15"
        " | -3,-12 5,-8 -5,-13 -1,-14 -5,-13 -3,-12 12,0 1,-15 | 13",
    # The first update leaves the centres at (-113, 0) / 114 and (95, 63) / 115. The second is then
    # nearer to (0, 0) by 6e-9 in the square: enough to be fair, but lost to an epsilon of 1e-8, and
    # to centres that are rounded to any of 2 to 8 decimals.
    "near-tie": f"0,0 {'-1,0 ' * 113} {'1,0 ' * 52} {'1,1 ' * 43} {'0,1 ' * 20} | -1,0 1,1 | 100",
    # All four corners of the coordinate range, and one point that unbalances the sum of x.
    "corners": f"-10000,10000 10000,10000 {'-10000,-10000 10000,-10000 ' * 11} -1,9997"
        " | -10000,-10000 | 50",
    # On a diagonal, in negative coordinates. Round 1 has a tie, and moves both centres alike.
    # The cap leaves stale labels.
    "cut-short": "-14,-14 -13,-13 -10,-10 -8,-8 -1,-1 | -10,-10 -16,-16 | 2",
    # Two centres take seven iterations. Six random points seldom take more than three.
    "slow-convergence": "-37,-20 11,27 -23,6 -35,-28 36,-9 -21,-9 | -23,1 -31,9 | 100",
})

HACK_INSTANCES = parse_table({
    # The second start is nearer by 1 in the squared distance, at three magnitudes.
    "near-tie-30": "-30,0 | 30,1 30,0 | 1",
    "near-tie-1000": "-1000,0 | 1000,1 1000,0 | 1",
    "near-tie-10000": "-10000,0 | 10000,1 10000,0 | 1",
    # In round 2 a point changes its label inside the bounding boxes of both clusters.
    "same-bounding-boxes": "0,4 4,0 4,4 3,7 7,3 | 4,4 5,5 | 100",
    # In round 2 a point changes its label, and the other point has the same digits.
    "same-digits": "1,23 12,3 | 1,23 1,24 | 100",
})

FIXED_RULE_CHECKS = parse_table({
    "smallest": "0,0 | 0,0 | 1",
    # Far from every start. Two are tied, and the other is nearer only by |dx| + |dy|.
    "one-point": "9999,9999 | -10000,9999 -4000,-4100 -4100,-4000 | 5",
    # Point i lies on start i, so the first update moves nothing.
    "settled-start": "-1,-1 4,0 0,3 | -1,-1 4,0 0,3 | 100",
    # The first labels are also the last. Then (0, 0) is nearer than 1 to both centres, so that its
    # distances are larger than their squares.
    "one-update": "-1,0 0,1 0,0 1,0 1,0 | -1,1 1,0 | 10",
    # On a horizontal line. The last centre gets both, goes from -1 to 1, and loses one by a tie.
    "two-points": "-1,0 3,0 | -3,0 -1,0 | 3",
    # On a vertical line, with k > n. The first centre gets all five, which take eight iterations.
    "spare-centres": "0,1 0,26 0,0 0,11 0,4 | 0,0 0,-1 0,-1 0,-1 0,-1 0,0 | 100",
    # Two centres move and then lose their points: the first permanently, and the other until the
    # last update, in which it gains a repeated point.
    "emptied": "0,0 -10,3 0,11 4,-10 0,0 -7,9 | -1,-1 -1,-1 2,0 -11,14 | 4",
    # All the points are equal, and the nearest start is neither the first nor the last.
    "equal-points": f"{'-10,20 ' * 5} | -1,1 0,2 -1,2 2,2 | 5",
    # The inertia is below 1 before the last update, and two points differ only in a sign.
    "small-inertia": "1,3 2,3 2,3 1,3 -2,3 5,1 | 2,3 4,3 2,3 0,2 4,-1 6,-5 | 5",
    # Two centres take five iterations, and their sizes are equal in one round. The inertia is 40.
    "slow-pair": "4,-2 0,-2 1,2 4,3 -5,6 -2,4 | 2,6 1,3 | 100",
    # Every start is on a point. In round 2 the changes of label cancel out in a weighted sum.
    "cancelling": "11,-8 6,-10 10,-13 11,-5 | 6,-10 6,-10 10,-13 6,-10 | 100",
})

# Iterations 2 and 3 each relabel one point.
THREE_ITERATIONS = "1,12 1,2 1,10 1,14 | 1,17 1,10"
# Two more clusters, which need a second iteration. With them, a label that is missed in round 2
# does not look like an early stop.
EXTRA_POINTS, EXTRA_STARTS = "20,5 22,6 28,8", "20,5 22,5"
PROBES = [Probe(rule, hint, parse_notation(text)) for rule, hint, text in [
    (Rule.FORM, "", "1,1 3,1 7,4 7,8 | 2,2 6,6 | 7"),
    (Rule.MEAN, "", "1,1 2,1 4,2 2,3 9,8 | 2,2 8,8 | 7"),
    (Rule.MEAN, "a point is repeated", "1,1 1,1 4,1 8,6 | 3,2 7,7 | 7"),
    (Rule.MEAN, "the means are zero or negative", "-1,1 1,-1 -6,-7 -7,-6 | 1,1 -5,-5 | 7"),
    (Rule.PRECISION, "the means are thirds", "9999,1 10000,1 10000,2 1,1 2,1 2,2 | 9999,2 1,2 | 7"),
    (Rule.NEAREST, "", "5,5 2,5 8,11 9,1 | 0,5 5,12 8,2 | 7"),
    (Rule.EMPTY, "centre 2 gets no point", "1,1 3,1 8,2 8,4 | 2,2 4,20 7,3 | 7"),
    (Rule.TIES, "(5, 5) and (9, 9) are as near to centre 1 as to another",
        "5,5 9,9 7,10 1,3 13,11 | 7,7 3,3 11,11 | 7"),
    (Rule.STOP, "one point changes its label in round 2, and one in round 3",
        f"{THREE_ITERATIONS} | 9"),
    (Rule.STOP, "only the last point changes its label in round 2",
        "14,1 18,1 22,1 30,1 20,1 | 21,1 12,1 18,1 | 9"),
    (Rule.STOP, "two points trade labels in round 2", "1,1 7,1 3,3 9,3 | 5,1 5,4 | 9"),
    (Rule.STOP, "in round 1 the centres move by equal steps, in opposite directions",
        "1,1 7,1 3,3 9,3 | 5,1 5,3 | 9"),
    (Rule.NEAREST, "in round 2, (2, 1) is nearer to centre 2, by a little",
        f"1,1 2,1 4,2 {EXTRA_POINTS} | 2,1 1,1 {EXTRA_STARTS} | 7"),
    (Rule.NEAREST, "a point is far from every centre",
        "-10000,-10000 -9000,-9000 10000,10000 | -10000,-10000 -9000,-9000 | 7"),
    (Rule.TIES, "in round 2, (3, 1) is as near to centre 1 as to centre 2",
        f"1,1 3,1 7,1 {EXTRA_POINTS} | 1,1 2,1 {EXTRA_STARTS} | 7"),
    (Rule.TIES, "in round 2, (2, 1) is as near to centre 1 as to centre 2",
        "1,1 2,1 4,1 | 2,1 1,1 | 7"),
    (Rule.EMPTY, "centre 2 moves, and then loses its points",
        "5,1 7,1 17,1 19,1 | 2,1 10,1 26,1 | 7"),
    (Rule.EMPTY, "centre 1 has no points in round 1, and wins one in round 2",
        f"1,1 3,1 5,1 {EXTRA_POINTS} | 6,1 5,1 {EXTRA_STARTS} | 7"),
    (Rule.LIMITS, "k is 1", "1,1 3,5 | 4,4 | 7"),
    (Rule.LIMITS, "k is larger than n", "1,1 5,4 | 2,2 9,1 6,6 | 7"),
    (Rule.STOP, "centre 1 gets all the points in round 1", "1,1 3,1 5,1 | 5,1 6,1 | 9"),
    (Rule.CAP, "t = 2 ends the run early", f"{THREE_ITERATIONS} | 2"),
    (Rule.CAP, "t = 1 ends the run early", "8,8 18,18 6,6 10,10 | 3,3 10,10 | 1"),
    (Rule.COUNT, "the first update moves no centre", "1,1 3,1 7,4 7,8 | 2,1 7,6 | 7"),
    (Rule.COUNT, "the run needs exactly t iterations", f"{THREE_ITERATIONS} | 3"),
    # The last two need more than six points. Here the first mean is 1/124 to the right of
    # (9000, 9000), which makes it the nearest centre of (9100, 9001).
    (Rule.STOP, "in round 1 no centre moves by as much as 0.01, and yet a label changes in round 2",
        f"{format_grid(8995, 9005)} 9006,9000 8995,9006 9000,8994 9100,9001 9300,9001"
        " | 9000,9000 9200,9001 | 7"),
    (Rule.INERTIA, "the inertia is too large for 32 bits",
        " ".join(f"{x},10000 {-x},-10000" for x in range(9995, 10001)) + " | 1,1 | 7"),
]]
# fmt: on
BASELINE_PROBE = PROBES[0]  # one update, with no tie and no empty centre
EMPTY_CENTRE_PROBE = next(probe for probe in PROBES if probe.rule is Rule.EMPTY)
ONE_UPDATE_PROBE = next(probe for probe in PROBES if probe.instance.cap == 1)


def generate_rule_checks(digest: str) -> dict[str, Instance]:
    """Return the checks by name. The last depends on the source's `digest`, to defeat lookups."""
    rng = StableRandom(digest)
    instance = transform(TEMPLATES["cut-short"], rng.draw_point(-500, 0), draw_scale(rng, 40))
    return FIXED_RULE_CHECKS | {"cut-short": instance._replace(points=rng.shuffle(instance.points))}


def generate_random_probe(digest: str) -> Probe:
    """Return a probe like BASELINE_PROBE that depends on `digest`, to defeat a lookup table."""
    rng = StableRandom(f"probe {digest}")
    (a, b), (c, d) = rng.draw_point(10, 400), rng.draw_point(500, 900)
    points = (a - 1, b), (a + 1, b), (c, d - 2), (c, d + 2)
    return Probe(Rule.MEAN, "", Instance(points, ((a, b + 1), (c - 1, d)), cap=7))


def transform(instance: Instance, offset: Point = (0, 0), scale: int = 1) -> Instance:
    """Return `instance` scaled and then translated, which preserves every label and every tie."""

    def map_points(points: Iterable[Point]) -> tuple[Point, ...]:
        return tuple((offset[0] + scale * x, offset[1] + scale * y) for x, y in points)

    return Instance(map_points(instance.points), map_points(instance.starts), instance.cap)


def draw_scale(rng: StableRandom, max_scale: int) -> int:
    """Return a factor coprime to 2, 3, 5 and 7, so that scaled means keep those denominators."""
    scales = range(max_scale // 3, max_scale + 1)
    return rng.choice([scale for scale in scales if gcd(scale, 210) == 1])
