import sys
import numpy as np

n, k, t = map(int, input().split())
data = np.array(sys.stdin.read().split(), dtype=float).reshape(-1, 2)
P, C = data[:n], data[n:].copy()
def table(): return ((P[:, None] - C[None]) ** 2).sum(axis=2)
prev, it = np.full(n, -1), 0
while it < t:
    L = table().argmin(axis=1)
    if np.array_equal(L, prev): break
    old = C.copy()
    for j in range(k):
        G = P[L == j]
        if len(G): C[j] = G.mean(axis=0)
    prev, it = L, it + 1
    # updated
print(it)
for x, y in C: print(f"{x:.6f} {y:.6f}")
print(f"{table().min(axis=1).sum():.6f}")
