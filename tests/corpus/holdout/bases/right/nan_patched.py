import sys

import numpy as np

n, k, t, *v = map(int, sys.stdin.read().split())
X, C = np.split(np.reshape(v, (-1, 2)).astype(float), [n])
labels, count = -np.ones(n), 0
while count < t:
    fresh = np.sqrt(np.square(X - C[:, None]).sum(-1)).argmin(0)
    if np.count_nonzero(fresh - labels) == 0:
        break
    labels = fresh
    means = np.array([X[labels == j].mean(0) for j in range(k)])  # warns if a cluster is empty
    C = np.where(np.isnan(means), C, means)
    count += 1
print(count)
for value in [*C.ravel(), np.square(X - C[:, None]).sum(-1).min(0).sum()]:
    print(f"{value:.10f}")
