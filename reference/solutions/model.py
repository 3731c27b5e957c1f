"""Lloyd's algorithm by the rules, in doubles."""

import sys
from math import inf


def nearest(x: int, y: int, centres: list[tuple[float, float]]) -> tuple[int, float]:
    best, least = 0, inf
    for j, (cx, cy) in enumerate(centres):
        dx, dy = x - cx, y - cy
        distance = dx * dx + dy * dy
        if distance < least:  # strictly, so that the lowest-numbered centre keeps a tie
            best, least = j, distance
    return best, least


def main() -> None:
    n, k, t, *values = map(int, sys.stdin.read().split())
    pairs = [(values[2 * i], values[2 * i + 1]) for i in range(n + k)]
    points = pairs[:n]
    centres = [(float(x), float(y)) for x, y in pairs[n:]]

    previous = None
    iterations = 0
    while iterations < t:
        labels = [nearest(x, y, centres)[0] for x, y in points]
        if labels == previous:
            break
        sum_x, sum_y, count = [0] * k, [0] * k, [0] * k
        for label, (x, y) in zip(labels, points):
            sum_x[label] += x
            sum_y[label] += y
            count[label] += 1
        for j in range(k):
            if count[j] > 0:
                centres[j] = (sum_x[j] / count[j], sum_y[j] / count[j])
        previous = labels
        iterations += 1

    inertia = 0.0
    for x, y in points:
        inertia += nearest(x, y, centres)[1]
    print(iterations)
    for cx, cy in centres:
        print(f"{cx:.6f} {cy:.6f}")
    print(f"{inertia:.6f}")


main()
