def main():
    n, k, t = map(int, input().split())
    pts = [list(map(int, input().split())) for _ in range(n)]
    cs = [list(map(float, input().split())) for _ in range(k)]
    owner, steps = [k] * n, 0
    while steps != t:
        same = True
        for i, (x, y) in enumerate(pts):
            low = 1e9
            for j, (a, b) in enumerate(cs):
                d = ((x - a) ** 2 + (y - b) ** 2) ** 0.5
                if d < low:
                    low, at = d, j
            same &= owner[i] == at
            owner[i] = at
        if same:
            break
        seen = [0] * k
        for (x, y), j in zip(pts, owner):
            if not seen[j]:
                cs[j] = [0.0, 0.0]
            seen[j] += 1
            cs[j][0] += (x - cs[j][0]) / seen[j]
            cs[j][1] += (y - cs[j][1]) / seen[j]
        steps += 1
    print(steps)
    for a, b in cs:
        print(f"{a:.9f}\t{b:.9f}")
    print(f"{sum(min((x - a) ** 2 + (y - b) ** 2 for a, b in cs) for x, y in pts):.9f}")


main()
