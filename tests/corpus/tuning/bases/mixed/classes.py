class Point:
    def __init__(self, x, y):
        self.x = x
        self.y = y
        self.cluster = None

    def distance2(self, other):
        return (self.x - other.x) ** 2 + (self.y - other.y) ** 2


class Cluster:
    def __init__(self, centre):
        self.centre = centre
        self.members = []

    def recentre(self):
        if not self.members:
            return
        size = len(self.members)
        x = sum(p.x for p in self.members) / size
        y = sum(p.y for p in self.members) / size
        self.centre = Point(x, y)


class KMeans:
    def __init__(self, starts, limit):
        self.clusters = [Cluster(s) for s in starts]
        self.limit = limit
        self.iterations = 0

    def assign(self, points):
        for c in self.clusters:
            c.members = []
        changes = 0
        for p in points:
            best = min(self.clusters, key=lambda c: p.distance2(c.centre))
            if best is not p.cluster:
                changes += 1
            p.cluster = best
            best.members.append(p)
        return changes

    def fit(self, points):
        while self.iterations < self.limit:
            if self.assign(points) == 0:
                break
            for c in self.clusters:
                c.recentre()
            self.iterations += 1

    def inertia(self, points):
        return sum(min(p.distance2(c.centre) for c in self.clusters) for p in points)


def read_point():
    x, y = input().split()
    return Point(float(x), float(y))


n, k, t = [int(word) for word in input().split()]
data = [read_point() for _ in range(n)]
model = KMeans([read_point() for _ in range(k)], t)
model.fit(data)
print(model.iterations)
for cluster in model.clusters:
    print(round(cluster.centre.x, 7), round(cluster.centre.y, 7))
print(round(model.inertia(data), 7))
