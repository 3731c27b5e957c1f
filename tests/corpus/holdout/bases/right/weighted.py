from collections import Counter

n, k, t = map(int, input().split())
weight = Counter(tuple(map(int, input().split())) for _ in range(n))
cs = [tuple(map(int, input().split())) for _ in range(k)]


def best(p):
    return min(((p[0] - a) ** 2 + (p[1] - b) ** 2, j) for j, (a, b) in enumerate(cs))


home, rounds = {}, 0
while rounds < t and home != (home := {p: best(p)[1] for p in weight}):
    for j in set(home.values()):
        own = [p for p in home if home[p] == j]
        mass = sum(weight[p] for p in own)
        cs[j] = tuple(sum(p[axis] * weight[p] for p in own) / mass for axis in (0, 1))
    rounds += 1
print(rounds)
for x, y in cs:
    print(round(x, 8), round(y, 8))
print(round(sum(best(p)[0] * w for p, w in weight.items()), 8))
