#include <math.h>
#include <stdbool.h>
#include <stdio.h>
int x[1000], y[1000], lab[1000];
double cx[10], cy[10];
static double sq(double v) { return v * v; }
int main(void) {
    int n, k, t;
    scanf("%d %d %d", &n, &k, &t);
    for (int i = 0; i < n; i++) { scanf("%d %d", &x[i], &y[i]); lab[i] = -1; }
    for (int j = 0; j < k; j++) scanf("%lf %lf", &cx[j], &cy[j]);
    int it = 0;
    while (it < t) {
        int changed = 0;
        long sx[10] = {0}, sy[10] = {0}, cnt[10] = {0};
        for (int i = 0; i < n; i++) {
            double best = 1e18;
            int who = 0;
            for (int j = 0; j < k; j++) {
                double d = sq(x[i] - cx[j]) + sq(y[i] - cy[j]);
                if (d < best) { best = d; who = j; }
            }
            if (lab[i] != who) changed++;
            lab[i] = who;
            sx[who] += x[i]; sy[who] += y[i]; cnt[who]++;
        }
        if (changed == 0) { break; }
        for (int j = 0; j < k; j++)
            if (cnt[j] > 0) {
                cx[j] = (double) sx[j] / cnt[j];
                cy[j] = (double) sy[j] / cnt[j];
            }
        it++;
    }
    double total = 0;
    for (int i = 0; i < n; i++) {
        double low = 1e300;
        for (int j = 0; j < k; j++) low = fmin(low, sq(x[i] - cx[j]) + sq(y[i] - cy[j]));
        total += low;
    }
    printf("%d\n", it);
    for (int j = 0; j < k; j++) printf("%f %f\n", cx[j], cy[j]);
    printf("%f\n", total);
    return 0;
}
