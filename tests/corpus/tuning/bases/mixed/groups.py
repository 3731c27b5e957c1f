import math
import random
import sys


def assign(points, centroids):
    clusters = {i: [] for i in range(len(centroids))}
    for p in points:
        distances = [math.dist(p, c) for c in centroids]
        clusters[distances.index(min(distances))].append(p)
    return clusters


def average(members):
    return tuple(sum(axis) / len(members) for axis in zip(*members))


def kmeans(points, centroids, max_iter):
    previous = None
    steps = 0
    for _ in range(max_iter):
        clusters = assign(points, centroids)
        if clusters == previous:
            break
        moved = []
        for i in range(len(centroids)):
            if clusters[i]:
                moved.append(average(clusters[i]))
            else:
                moved.append(centroids[i])
        centroids = moved
        previous = clusters
        steps += 1
    return steps, centroids


def main():
    rows = [tuple(map(int, line.split())) for line in sys.stdin if line.strip()]
    n, k, t = rows[0]
    points = rows[1 : n + 1]
    steps, centroids = kmeans(points, rows[n + 1 :], t)
    sse = sum(min((x - a) ** 2 + (y - b) ** 2 for a, b in centroids) for x, y in points)
    print(steps)
    for x, y in centroids:
        print(f"{x:.6f} {y:.6f}")
    print(f"{sse:.6f}")


if __name__ == "__main__":
    main()
