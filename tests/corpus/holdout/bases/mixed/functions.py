import math
import random
import sys


def distance(p, q):
    return math.sqrt((p[0] - q[0]) ** 2 + (p[1] - q[1]) ** 2)


def closest(p, centroids):
    ds = [distance(p, c) for c in centroids]
    return ds.index(min(ds))


def recompute(points, labels, centroids):
    groups = {j: [] for j in range(len(centroids))}
    for p, j in zip(points, labels):
        groups.setdefault(j, []).append(p)
    result = []
    for j in range(len(centroids)):
        g = groups[j]
        if not g:
            result.append(centroids[j])
            continue
        result.append(tuple(sum(v) / len(g) for v in zip(*g)))
    return result


def main():
    data = list(map(int, sys.stdin.read().split()))
    n, k, t = data[:3]
    pairs = list(zip(data[3::2], data[4::2]))
    points, centroids = pairs[:n], pairs[n:]
    previous = []
    iterations = 0
    for _ in range(t):
        labels = [closest(p, centroids) for p in points]
        if labels == previous:
            break
        previous = labels
        updated = recompute(points, labels, centroids)
        iterations += 1
        centroids = updated
    sse = sum(min(math.dist(p, c) for c in centroids) ** 2 for p in points)
    print(iterations)
    for c in centroids:
        print(f"{c[0]:.6f} {c[1]:.6f}")
    print(f"{sse:.6f}")


if __name__ == "__main__":
    main()
