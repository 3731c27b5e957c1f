n, k, t = map(int, input().split())
points = []
for i in range(n):
    x, y = map(int, input().split())
    points.append([x, y])
centers = []
for i in range(k):
    x, y = map(int, input().split())
    centers.append([x, y])


def closest(p):
    best = 0
    best_d = float("inf")
    for j in range(len(centers)):
        d = (p[0] - centers[j][0]) ** 2 + (p[1] - centers[j][1]) ** 2
        if d < best_d:
            best = j
            best_d = d
    return best


old = [-1] * n
count = 0
while count < t:
    labels = [closest(p) for p in points]
    if labels == old:
        break
    old = labels
    for j in range(k):
        xs = [points[i][0] for i in range(n) if labels[i] == j]
        ys = [points[i][1] for i in range(n) if labels[i] == j]
        if len(xs) > 0:
            centers[j] = [sum(xs) / len(xs), sum(ys) / len(ys)]
    count += 1

total = 0
for i in range(n):
    c = centers[closest(points[i])]
    total += (points[i][0] - c[0]) ** 2 + (points[i][1] - c[1]) ** 2
print(count)
for c in centers:
    print("%.6f %.6f" % (c[0], c[1]))
print("%.6f" % total)
