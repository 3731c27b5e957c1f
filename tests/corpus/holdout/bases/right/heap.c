#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { double x, y; int tag; } Dot;

static int closest(const Dot *p, const Dot *c, int k) {
    int at = 0;
    for (int j = 1; j < k; j++)
        if (hypot(p->x - c[j].x, p->y - c[j].y) < hypot(p->x - c[at].x, p->y - c[at].y)) at = j;
    return at;
}

int main(void) {
    int n, k, t, it;
    if (scanf("%d%d%d", &n, &k, &t) != 3) return 1;
    Dot *p = calloc(n + k, sizeof *p), *c = p + n;
    for (int i = 0; i < n + k; i++) if (scanf("%lf%lf", &p[i].x, &p[i].y) != 2) return 1;
    for (it = 0; it < t; it++) {
        int moved = 0, size[10] = {0};
        for (int i = 0; i < n; i++) {
            int j = closest(p + i, c, k);
            moved |= p[i].tag != j + 1;
            p[i].tag = j + 1;
            size[j]++;
        }
        if (!moved) break;
        for (int j = 0; j < k; j++) if (size[j]) c[j].x = c[j].y = 0;
        for (int i = 0; i < n; i++) {
            int j = p[i].tag - 1;
            c[j].x += p[i].x / size[j];
            c[j].y += p[i].y / size[j];
        }
    }
    double total = 0;
    for (int i = 0; i < n; i++) {
        Dot *q = c + closest(p + i, c, k);
        total += pow(p[i].x - q->x, 2) + pow(p[i].y - q->y, 2);
    }
    printf("%d\n", it);
    for (int j = 0; j < k; j++) printf("%lf %lf\n", c[j].x, c[j].y);
    printf("%lf\n", total);
    free(p);
    return 0;
}
