#include <stdio.h>
#define MAXN 1000
int x[MAXN], y[MAXN], g[MAXN], n, k, t;
double cx[10], cy[10];
double dist(int i, int j) { double a = x[i] - cx[j], b = y[i] - cy[j]; return a * a + b * b; }
int pick(int i) {
    int w = 0;
    double low = 1e18;
    for (int j = 0; j < k; j++)
        if (dist(i, j) < low) { low = dist(i, j); w = j; }
    return w;
}
int main(void) {
    scanf("%d %d %d", &n, &k, &t);
    for (int i = 0; i < n; i++) { scanf("%d %d", &x[i], &y[i]); g[i] = -1; }
    for (int j = 0; j < k; j++) scanf("%lf %lf", &cx[j], &cy[j]);
    int r;
    for (r = 0; r < t; r++) {
        int diff = 0;
        for (int i = 0; i < n; i++) { int w = pick(i); diff += w != g[i]; g[i] = w; }
        if (diff == 0) break;
        for (int j = 0; j < k; j++) {
            int sx = 0, sy = 0, m = 0;
            for (int i = 0; i < n; i++)
                if (g[i] == j) { sx += x[i]; sy += y[i]; m++; }
            if (m == 0) continue;
            cx[j] = (double)sx / m; cy[j] = (double)sy / m;
        }
    }
    double e = 0;
    for (int i = 0; i < n; i++) e += dist(i, pick(i));
    printf("%d\n", r);
    for (int j = 0; j < k; j++) printf("%.6f %.6f\n", cx[j], cy[j]);
    printf("%.6f\n", e);
    return 0;
}
