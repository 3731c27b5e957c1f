from statistics import mean

n, k, t = [int(w) for w in input().split()]
pts = [[int(w) for w in input().split()] for _ in range(n)]
cs = [[int(w) for w in input().split()] for _ in range(k)]


def go(cs, before, used):
    if used == t:
        return used, cs
    sets = [set() for _ in cs]
    for i, (x, y) in enumerate(pts):
        scores = [x * x + y * y - 2 * (x * a + y * b) + (a * a + b * b) for a, b in cs]
        sets[scores.index(min(scores))].add(i)
    if sets == before:
        return used, cs
    after = [[mean(pts[i][a] for i in s) for a in (0, 1)] if s else c for s, c in zip(sets, cs)]
    return go(after, sets, used + 1)


used, cs = go(cs, None, 0)
print(used, end="\r\n")
for a, b in cs:
    print(f"{a:15.6f} {b:15.6f}", end="\r\n")
print(f"{sum(min((x - a) ** 2 + (y - b) ** 2 for a, b in cs) for x, y in pts):15.6f}", end="\r\n")
