class KMeans:
    def __init__(self, centers, max_iter):
        self.centers = centers
        self.max_iter = max_iter
        self.n_iter = 0

    def cost(self, p, j):
        dx, dy = p[0] - self.centers[j][0], p[1] - self.centers[j][1]
        return dx * dx + dy * dy

    def predict(self, p):
        return min(range(len(self.centers)), key=lambda j: self.cost(p, j))

    def fit(self, data):
        owner = [None] * len(data)
        clusters = [[] for _ in self.centers]
        while self.n_iter < self.max_iter:
            for cluster in clusters:
                cluster.clear()
            moved = 0
            for i, p in enumerate(data):
                j = self.predict(p)
                if j != owner[i]:
                    moved += 1
                owner[i] = j
                clusters[j].append(p)
            if moved == 0:
                break
            for j, cluster in enumerate(clusters):
                if not cluster:
                    continue
                size = len(cluster)
                self.centers[j] = (sum(p[0] for p in cluster) / size, sum(p[1] for p in cluster) / size)
            self.n_iter += 1

    def inertia(self, data):
        return sum(self.cost(p, self.predict(p)) for p in data)


def read_point():
    x, y = input().split()
    return float(x), float(y)


n, k, t = [int(s) for s in input().split()]
data = [read_point() for _ in range(n)]
model = KMeans([read_point() for _ in range(k)], t)
model.fit(data)
print(model.n_iter)
for x, y in model.centers:
    print(round(x, 7), round(y, 7))
print(round(model.inertia(data), 7))
