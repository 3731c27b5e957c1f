import sys

import numpy as np

n, k, t = map(int, sys.stdin.readline().split())
rows = np.loadtxt(sys.stdin, ndmin=2)
X, C = rows[:n], rows[n:]
old, count = None, 0
while count < t:
    z = ((X**2).sum(1)[:, None] - 2 * X @ C.T + (C**2).sum(1)).argmin(1)
    if old is not None and not (z != old).any():
        break
    hot = np.eye(k)[z]
    size = hot.sum(0)[:, None]
    C = np.where(size > 0, hot.T @ X / np.maximum(size, 1), C)
    old, count = z, count + 1
print(count)
np.savetxt(sys.stdout, C, fmt="%.8f")
print(float(((X[:, None] - C) ** 2).sum(2).min(1).sum()))
