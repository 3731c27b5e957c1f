from math import lcm


def decimal(top, bottom):
    digits = str((2 * abs(top) * 10**6 + bottom) // (2 * bottom)).zfill(7)
    return ("-" if top < 0 else "") + digits[:-6] + "." + digits[-6:]


def assign(pts, cs):
    scale = lcm(*(m for _, _, m in cs))
    big = [(a * scale // m, b * scale // m) for a, b, m in cs]
    tags, total = [], 0
    for x, y in pts:
        x, y = x * scale, y * scale
        ds = [(x - a) * (x - a) + (y - b) * (y - b) for a, b in big]
        low = min(ds)
        tags.append(ds.index(low))
        total += low
    return tags, decimal(total, scale * scale)


n, k, t = map(int, input().split())
pts = [tuple(map(int, input().split())) for _ in range(n)]
cs = [(*map(int, input().split()), 1) for _ in range(k)]
count, old = 0, None
tags, inertia = assign(pts, cs)
while count < t and tags != old:
    sums = {}
    for (x, y), j in zip(pts, tags):
        a, b, m = sums.get(j, (0, 0, 0))
        sums[j] = a + x, b + y, m + 1
    cs = [sums.get(j, c) for j, c in enumerate(cs)]
    count, old = count + 1, tags
    tags, inertia = assign(pts, cs)
print(count)
for a, b, m in cs:
    print(decimal(a, m), decimal(b, m))
print(inertia)
