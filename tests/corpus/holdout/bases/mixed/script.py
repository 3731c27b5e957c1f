n, k, t = map(int, input().split())
pts = [tuple(map(int, input().split())) for _ in range(n)]
cen = [list(map(int, input().split())) for _ in range(k)]
old = None
steps = 0
while steps < t:
    lab = []
    for x, y in pts:
        best = float("inf")
        who = 0
        for j in range(k):
            d = (x - cen[j][0]) ** 2 + (y - cen[j][1]) ** 2
            if d < best:
                best = d
                who = j
        lab.append(who)
    if lab == old:
        break
    old = lab
    for j in range(k):
        xs = [pts[i][0] for i in range(n) if lab[i] == j]
        ys = [pts[i][1] for i in range(n) if lab[i] == j]
        if len(xs) > 0:
            cen[j] = [sum(xs) / len(xs), sum(ys) / len(ys)]
    steps += 1
total = 0
for i, (x, y) in enumerate(pts):
    total += min((x - a) ** 2 + (y - b) ** 2 for a, b in cen)
print(steps)
for a, b in cen:
    print("%.6f %.6f" % (a, b))
print("%.6f" % total)
