#include <stdio.h>

int n, k, t, px[1000], py[1000], owner[1000];
double cx[10], cy[10];

double dist(int i, int j) {
    double dx = px[i] - cx[j], dy = py[i] - cy[j];
    return dx * dx + dy * dy;
}

int pick(int i) {
    int at = 0;
    double low = 1e30;
    for (int j = 0; j < k; j++)
        if (dist(i, j) < low) { low = dist(i, j); at = j; }
    return at;
}

int main(void) {
    int it;
    scanf("%d %d %d", &n, &k, &t);
    for (int i = 0; i < n; i++) { scanf("%d %d", &px[i], &py[i]); owner[i] = -1; }
    for (int j = 0; j < k; j++) scanf("%lf %lf", &cx[j], &cy[j]);
    for (it = 0; it < t; it++) {
        int moved = 0;
        for (int i = 0; i < n; i++) {
            int j = pick(i);
            if (j != owner[i]) moved++;
            owner[i] = j;
        }
        if (moved == 0) break;
        for (int j = 0; j < k; j++) {
            int sx = 0, sy = 0, m = 0;
            for (int i = 0; i < n; i++)
                if (owner[i] == j) { sx += px[i]; sy += py[i]; m++; }
            if (m > 0) { cx[j] = 1.0 * sx / m; cy[j] = 1.0 * sy / m; }
        }
    }
    double sse = 0;
    for (int i = 0; i < n; i++) sse += dist(i, pick(i));
    printf("%d\n", it);
    for (int j = 0; j < k; j++) printf("%f %f\n", cx[j], cy[j]);
    printf("%f\n", sse);
    return 0;
}
