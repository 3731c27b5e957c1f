import sys
import numpy as np

raw = np.array(sys.stdin.read().split(), dtype=int)
n, k, t = raw[:3]
X = raw[3:3 + 2 * n].reshape(n, 2).astype(float)
C = raw[3 + 2 * n:].reshape(k, 2).astype(float)
labels = np.full(n, -1)
n_iter = 0
while n_iter < t:
    D = ((X[:, None] - C[None]) ** 2).sum(axis=2)
    new_labels = D.argmin(axis=1)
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
final = ((X[:, None, :] - C) ** 2).sum(axis=2)
inertia = final.min(axis=1).sum()
print(n_iter)
for row in C:
    print("{:.6f} {:.6f}".format(*row))
print("{:.6f}".format(inertia))
