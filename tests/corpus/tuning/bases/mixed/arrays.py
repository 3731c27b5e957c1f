import sys

import numpy as np

values = np.array(sys.stdin.read().split(), dtype=int)
n, k, t = values[:3]
X = values[3 : 3 + 2 * n].reshape(n, 2)
C = values[3 + 2 * n :].reshape(k, 2).astype(float)


def distances(X, C):
    return ((X[:, None, :] - C[None, :, :]) ** 2).sum(axis=2)


labels = np.full(n, -1)
n_iter = 0
while n_iter < t:
    new_labels = distances(X, C).argmin(axis=1)
    if np.array_equal(new_labels, labels):
        break
    labels = new_labels
    new_C = C.copy()
    for j in range(k):
        members = X[labels == j]
        if len(members):
            new_C[j] = members.mean(axis=0)
    C = new_C
    n_iter += 1

inertia = distances(X, C).min(axis=1).sum()
print(n_iter)
for row in C:
    print("{:.6f} {:.6f}".format(*row))
print("{:.6f}".format(inertia))
