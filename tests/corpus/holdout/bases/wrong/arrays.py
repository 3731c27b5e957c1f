import sys
import numpy as np


class KMeans:
    def __init__(self, start, max_iter):
        self.centers = np.array(start, dtype=float)
        self.max_iter = max_iter
        self.labels = None
        self.n_iter = 0

    def distances(self, X):
        return ((X[:, None, :] - self.centers[None]) ** 2).sum(axis=2)

    def fit(self, X):
        for _ in range(self.max_iter):
            labels = self.distances(X).argmin(axis=1)
            if np.array_equal(labels, self.labels):
                break
            self.labels = labels
            new = self.centers.copy()
            for j in range(len(new)):
                members = X[labels == j]
                if len(members):
                    new[j] = members.mean(axis=0)
            self.centers = new
            self.n_iter += 1


data = np.array(sys.stdin.read().split(), dtype=int)
n, k, t = data[:3]
rows = data[3:].reshape(-1, 2)
model = KMeans(rows[n:], t)
model.fit(rows[:n])
sse = model.distances(rows[:n]).min(axis=1).sum()
print(model.n_iter)
for cx, cy in model.centers:
    print(f"{cx:.8f} {cy:.8f}")
print(f"{sse:.8f}")
