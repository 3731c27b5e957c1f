import itertools


def states(points, centres):
    before = None
    while True:
        gaps = ([abs(p - c) for c in centres] for p in points)
        labels = [g.index(min(g)) for g in gaps]
        if labels == before:
            return
        before = labels
        parts = [[p for p, g in zip(points, labels) if g == j] for j in range(len(centres))]
        centres = [sum(p / len(part) for p in part) if part else c for part, c in zip(parts, centres)]
        yield centres


n, k, t = map(int, input().split())
zs = [complex(*map(int, input().split())) for _ in range(n + k)]
run = list(itertools.islice(states(zs[:n], zs[n:]), t))
print(len(run))
for c in run[-1]:
    print(f"{c.real:.6f} {c.imag:.6f}")
print(f"{sum(min((p - c).real ** 2 + (p - c).imag ** 2 for c in run[-1]) for p in zs[:n]):.6f}")
