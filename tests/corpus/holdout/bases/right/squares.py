n, k, t = map(int, input().split())
pts = [tuple(map(int, input().split())) for _ in range(n)]
cs = [tuple(map(int, input().split())) for _ in range(k)]


def row(x, y):
    return [(x - a) * (x - a) + (y - b) * (y - b) for a, b in cs]


history = []
while len(history) < t:
    tags = [r.index(min(r)) for r in (row(*p) for p in pts)]
    if tags in history[-1:]:
        break
    history.append(tags)
    for j in set(tags):
        xs, ys = zip(*[p for p, g in zip(pts, tags) if g == j])
        cs[j] = sum(xs) / len(xs), sum(ys) / len(ys)
print(len(history), *(z for c in cs for z in c), sum(min(row(*p)) for p in pts))
