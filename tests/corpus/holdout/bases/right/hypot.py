import sys
from math import fsum, hypot

read = iter(sys.stdin.read().split())
n, k, t = (int(next(read)) for _ in range(3))
rest = [(float(x), float(y)) for x, y in zip(read, read)]
pts, cs = rest[:n], rest[n:]
old, count = None, 0
for _ in range(t):
    groups = [[] for _ in cs]
    for x, y in pts:
        ds = [hypot(x - a, y - b) for a, b in cs]
        groups[ds.index(min(ds))].append((x, y))
    if groups == old:
        break
    old, count = groups, count + 1
    cs = [tuple(fsum(v) / len(g) for v in zip(*g)) if g else c for g, c in zip(groups, cs)]
print(count)
for c in cs:
    print("%.12e %.12e" % c)
print("%.15e" % fsum(min((x - a) ** 2 + (y - b) ** 2 for a, b in cs) for x, y in pts))
