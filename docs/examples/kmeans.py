"""K-means as a student might write it, with three mistakes."""


def distance(a, b):
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


n, k, t = map(int, input().split())
points = [tuple(map(int, input().split())) for _ in range(n)]
centres = [tuple(map(int, input().split())) for _ in range(k)]

labels, rounds = None, 0
while rounds < t:
    rounds += 1
    new_labels = [min(range(k), key=lambda j: distance(p, centres[j])) for p in points]
    if new_labels == labels:
        break
    labels = new_labels
    for j in range(k):
        cluster = [p for p, label in zip(points, labels) if label == j]
        centres[j] = [sum(p[axis] for p in cluster) / len(cluster) for axis in (0, 1)]

print(rounds)
for x, y in centres:
    print(f"{x:.6f} {y:.6f}")
print(f"{sum(distance(p, centres[label]) for p, label in zip(points, labels)):.6f}")
