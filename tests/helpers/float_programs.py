"""Correct programs in doubles, one for each usual distance, mean and comparison formula."""

import math
from fractions import Fraction
from itertools import product


def compute_square(x, y, a, b):
    return (x - a) * (x - a) + (y - b) * (y - b)


def compute_go_hypot(x, y, a, b):
    small, large = sorted([abs(x - a), abs(y - b)])
    return large and large * math.sqrt(1 + (small / large) * (small / large))


def sum_naively(values):
    """Add in a plain loop, because sum() compensates for rounding since Python 3.12."""
    result = 0.0
    for value in values:
        result += value
    return result


def compute_running_mean(values):
    mean = 0.0
    for count, value in enumerate(values, 1):
        mean += (value - mean) / count
    return mean


DISTANCES = {
    "squared": compute_square,
    "sqrt": lambda *coordinates: math.sqrt(compute_square(*coordinates)),
    "hypot": lambda x, y, a, b: math.hypot(x - a, y - b),
    "Go's hypot": compute_go_hypot,
    "expanded": lambda x, y, a, b: (x * x + y * y) - 2 * (x * a + y * b) + (a * a + b * b),
}
MEANS = {
    "sum / m": lambda values: sum_naively(values) / len(values),
    "sum * (1 / m)": lambda values: sum_naively(values) * (1 / len(values)),
    "dividing first": lambda values: sum_naively(value / len(values) for value in values),
    "running": compute_running_mean,
}
COMPARISONS = {
    "plain": lambda d, minimum: d < minimum,
    "epsilon": lambda d, minimum: d < minimum - 1e-9,
    "isclose": lambda d, minimum: d < minimum and not math.isclose(d, minimum),
}
FORMULA_COMBINATIONS = list(product(DISTANCES, MEANS, COMPARISONS))


def solve(instance, formulas):
    points, centres, cap = instance
    distance, mean, is_nearer = DISTANCES[formulas[0]], MEANS[formulas[1]], COMPARISONS[formulas[2]]
    centres, old_labels, iterations = [(float(x), float(y)) for x, y in centres], None, 0
    while iterations < cap:
        labels = []
        for x, y in points:
            best_label, minimum = 0, math.inf
            for j, (a, b) in enumerate(centres):
                if is_nearer(d := distance(x, y, a, b), minimum):
                    best_label, minimum = j, d
            labels.append(best_label)
        if labels == old_labels:
            break
        for j in set(labels):
            cluster = [point for point, label in zip(points, labels) if label == j]
            centres[j] = tuple(map(mean, zip(*cluster)))
        old_labels, iterations = labels, iterations + 1
    inertia = sum_naively(
        min(compute_square(*point, *centre) for centre in centres) for point in points
    )
    return iterations, centres, inertia


def is_accepted(instance, exact, formulas):
    """Return whether the program with these formulas prints `exact` within the tolerance."""
    iterations, centres, inertia = solve(instance, formulas)
    pairs = [*zip(sum(centres, ()), sum(exact[1], ())), (inertia, exact[2])]
    return iterations == exact[0] and all(
        abs(Fraction(f"{actual:.6f}") - expected) <= max(Fraction(1, 10**6), abs(expected) / 10**12)
        for actual, expected in pairs
    )


def generate_small_grid(rng):
    """Return (points, starts, cap) on a 7 by 7 grid, where float traps are common."""
    n, k = rng.randint(1, 30), rng.randint(1, 5)
    points = [(rng.randint(0, 6), rng.randint(0, 6)) for _ in range(n + k)]
    return tuple(points[:n]), tuple(points[n:]), rng.choice([1, 2, 100, 100])
