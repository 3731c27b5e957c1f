import sys


def dist2(p, q):
    return (p[0] - q[0]) ** 2 + (p[1] - q[1]) ** 2


def closest(p, centres):
    return min(range(len(centres)), key=lambda j: dist2(p, centres[j]))


def average(group):
    return tuple(sum(axis) / len(group) for axis in zip(*group))


def moved(groups, centres):
    return [average(g) if g else c for g, c in zip(groups, centres)]


def main():
    n, k, t, *rest = map(int, sys.stdin.read().split())
    pairs = list(zip(rest[::2], rest[1::2]))
    points, centres = pairs[:n], pairs[n:]
    previous, steps = [], 0
    for _ in range(t):
        labels = [closest(p, centres) for p in points]
        if labels == previous:
            break
        groups = [[] for c in centres]
        for p, j in zip(points, labels):
            groups[j].append(p)
        before, centres = centres, moved(groups, centres)
        previous = labels
        steps += 1
    inertia = sum(min(dist2(p, c) for c in centres) for p in points)
    print(steps)
    for c in centres:
        print("%.6f %.6f" % tuple(c))
    print("%.6f" % inertia)


if __name__ == "__main__":
    main()
