"""A naive solver in Fractions, which shares no code with `reference`."""

from fractions import Fraction


def compute_squared_distances(point, centres):
    """Return the squared distance from `point` to each of `centres`."""
    return [(point[0] - x) ** 2 + (point[1] - y) ** 2 for x, y in centres]


def run_rounds(points, starts, cap):
    """Return each round's (centres, labels), the final centres and the iteration count."""
    centres, history = [(Fraction(x), Fraction(y)) for x, y in starts], []
    for iterations in range(cap):
        labels = [
            row.index(min(row))
            for row in (compute_squared_distances(point, centres) for point in points)
        ]
        history.append((list(centres), labels))
        if iterations and labels == history[-2][1]:
            return history, centres, iterations
        for j in set(labels):
            cluster = [point for point, label in zip(points, labels) if label == j]
            centres[j] = tuple(Fraction(sum(axis), len(cluster)) for axis in zip(*cluster))
    return history, centres, cap


def solve(instance):
    _, centres, iterations = run_rounds(*instance)
    return (
        iterations,
        tuple(centres),
        sum(min(compute_squared_distances(p, centres)) for p in instance[0]),
    )
