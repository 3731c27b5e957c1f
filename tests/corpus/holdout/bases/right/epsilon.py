import sys

EPS = 1e-9


def nearest(x, y, cs):
    at, low = -1, 0.0
    for j, (a, b) in enumerate(cs):
        d = (x - a) ** 2 + (y - b) ** 2
        if at < 0 or d < low - EPS:
            at, low = j, d
    return at, low


n, k, t = map(int, sys.stdin.readline().split())
rows = [tuple(map(int, sys.stdin.readline().split())) for _ in range(n + k)]
pts, cs = rows[:n], rows[n:]
key = ""
for done in range(t):
    now = "".join(str(nearest(x, y, cs)[0]) for x, y in pts)
    print("round", done, file=sys.stderr)
    if now == key:
        break
    key = now
    for j in range(k):
        own = [p for p, g in zip(pts, key) if g == str(j)]
        if own:
            share = 1 / len(own)
            cs[j] = sum(p[0] for p in own) * share, sum(p[1] for p in own) * share
else:
    done = t
print(done)
for c in cs:
    print("%f %f" % c)
print("%f" % sum(nearest(x, y, cs)[1] for x, y in pts))
sys.exit(0)
