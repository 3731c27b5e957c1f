import struct, sys
from collections import Counter
from math import *

def single(v): return struct.unpack("f", struct.pack("f", v))[0]
def d2(p, c): return (p[0] - c[0]) * (p[0] - c[0]) + (p[1] - c[1]) * (p[1] - c[1])
def mean(G): return sum(x for x, y in G) / len(G), sum(y for x, y in G) / len(G)
def cost(C): return sum(min(d2(p, c) for c in C) for p in P)
def own(C, L): return sum(d2(p, C[j]) for p, j in zip(P, L))
def same(f): return it > 0 and f(L) == f(prev)
def still(f): return f(C) == f(old)
def done(it, C, inertia=None):
    print(it)
    for x, y in C: print(f"{x:.6f} {y:.6f}")
    print(f"{cost(C) if inertia is None else inertia:.6f}")
    sys.exit()

def nearest(i, p):
    best, least = 0, inf
    for j in range(k):
        d = d2(p, C[j])
        if d < least: best, least = j, d
    return best

n, k, t, *v = map(int, sys.stdin.read().split())
pairs = list(zip(v[::2], v[1::2]))
P, S = pairs[:n], pairs[n:]
# read
C, old, prev, size, it, seen = S[:], S[:], [-1] * n, [0] * k, 0, []
while it < t:
    L = []
    for i, p in enumerate(P): L.append(nearest(i, p))
    moves = [(a, b) for a, b in zip(prev, L) if a != b]
    if not moves: break
    # assigned
    old = C[:]
    for j in range(k):
        G = [p for p, label in zip(P, L) if label == j]
        if G: C[j] = mean(G)
        # empty
        size[j] = len(G)
    D = [(c[0] - o[0], c[1] - o[1]) for c, o in zip(C, old)]
    it += 1
    # updated
    prev = L
done(it, C)
