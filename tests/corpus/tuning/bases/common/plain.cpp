#include <cmath>
#include <cstdio>
typedef double real;
int n, k, t, it, px[1000], py[1000], label[1000];
real cx[10], cy[10];
real d2(int i, int j) {
    real dx = px[i] - cx[j], dy = py[i] - cy[j];
    return dx * dx + dy * dy;
}
int nearest(int i) {
    int best = 0;
    real least = 1e18;
    for (int j = 0; j < k; j++) {
        real d = d2(i, j);
        if (d < least) least = d, best = j;
    }
    return best;
}
int main() {
    scanf("%d %d %d", &n, &k, &t);
    for (int i = 0; i < n; i++) scanf("%d %d", px + i, py + i), label[i] = -1;
    for (int j = 0, x, y; j < k; j++) scanf("%d %d", &x, &y), cx[j] = x, cy[j] = y;
    while (it < t) {
        int changed = 0, count[10] = {};
        long sx[10] = {}, sy[10] = {};
        for (int i = 0; i < n; i++) {
            int j = nearest(i);
            changed += j != label[i];
            label[i] = j, sx[j] += px[i], sy[j] += py[i], count[j]++;
        }
        if (!changed) break;
        for (int j = 0; j < k; j++)
            if (count[j]) cx[j] = (real)sx[j] / count[j], cy[j] = (real)sy[j] / count[j];
        it++;
    }
    real inertia = 0;
    for (int i = 0; i < n; i++) inertia += d2(i, nearest(i));
    printf("%d\n", it);
    for (int j = 0; j < k; j++) printf("%.6f %.6f\n", (double)cx[j], (double)cy[j]);
    printf("%.6f\n", (double)inertia);
}
