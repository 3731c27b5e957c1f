import numpy as np

n, k, t = map(int, input().split())
x, y = np.array([input().split() for _ in range(n)], float).T
a, b = np.array([input().split() for _ in range(k)], float).T
mark, count = b"", 0
for _ in range(t):
    z = np.hypot(np.subtract.outer(x, a), np.subtract.outer(y, b)).argmin(axis=1)
    if z.tobytes() == mark:
        break
    mark = z.tobytes()
    size = np.bincount(z, minlength=k)
    np.divide(np.bincount(z, x, k), size, out=a, where=size > 0)
    np.divide(np.bincount(z, y, k), size, out=b, where=size > 0)
    count += 1
print(count)
for centre in zip(a, b):
    print("%.6f %.6f" % centre)
print("%.6f" % (np.subtract.outer(x, a) ** 2 + np.subtract.outer(y, b) ** 2).min(axis=1).sum())
