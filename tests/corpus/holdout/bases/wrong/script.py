import math
n, k, t = map(int, input().split())
pts = [tuple(map(int, input().split())) for _ in range(n)]
cen = [tuple(map(int, input().split())) for _ in range(k)]
old = None
done = 0
while done < t:
    lab = []
    for x, y in pts:
        best, who = math.inf, 0
        for j, (a, b) in enumerate(cen):
            d = (x - a) ** 2 + (y - b) ** 2
            if d < best:
                best, who = d, j
        lab.append(who)
    if lab == old:
        break
    old = lab
    for j in range(k):
        own = [p for p, g in zip(pts, lab) if g == j]
        if own:
            cen[j] = (sum(p[0] for p in own) / len(own), sum(p[1] for p in own) / len(own))
    done += 1
total = sum(min((x - a) ** 2 + (y - b) ** 2 for a, b in cen) for x, y in pts)
print(done)
for a, b in cen:
    print(f"{a:.6f} {b:.6f}")
print(f"{total:.6f}")
