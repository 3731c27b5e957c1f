import sys
import threading


class Centre:
    def __init__(self, x, y):
        self.x, self.y = x, y
        self.sx = self.sy = self.size = 0

    def take(self, x, y, sign):
        self.sx += sign * x
        self.sy += sign * y
        self.size += sign

    def gap(self, x, y):
        return (self.x - x) ** 2 + (self.y - y) ** 2


def main():
    n, k, t, *v = map(int, sys.stdin.buffer.read().split())
    rows = list(zip(v[::2], v[1::2]))
    cs, homes, count = [Centre(*r) for r in rows[n:]], [None] * n, 0
    while count < t:
        touched = set()
        for i, (x, y) in enumerate(rows[:n]):
            c = min(cs, key=lambda c: c.gap(x, y))
            if c is not homes[i]:
                if homes[i]:
                    homes[i].take(x, y, -1)
                    touched.add(homes[i])
                c.take(x, y, 1)
                touched.add(c)
                homes[i] = c
        if not touched:
            break
        for c in touched:
            if c.size:
                c.x, c.y = c.sx / c.size, c.sy / c.size
        count += 1
    total = sum(min(c.gap(*p) for c in cs) for p in rows[:n])
    lines = [str(count), *("%.7f %.7f" % (c.x, c.y) for c in cs), "%.7f" % total]
    sys.stdout.write("\n".join(lines))


worker = threading.Thread(target=main)
worker.start()
worker.join()
