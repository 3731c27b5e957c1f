#include <stdio.h>

int n, k, t, it, v[1010][2], tag[1000];
double c[10][2], total;

int sweep(void) {
    int moved = 0;
    total = 0;
    for (int i = 0; i < n; i++) {
        double low = -1;
        int at = 0;
        for (int j = 0; j < k; j++) {
            double a = v[i][0] - c[j][0], b = v[i][1] - c[j][1], d = a * a + b * b;
            if (low < 0 || d + 1e-9 < low) low = d, at = j;
        }
        moved += tag[i] != at;
        tag[i] = at;
        total += low;
    }
    return moved;
}

int main(void) {
    scanf("%d%d%d", &n, &k, &t);
    for (int i = 0; i < n + k; i++) scanf("%d%d", v[i], v[i] + 1);
    for (int j = 0; j < k; j++) c[j][0] = v[n + j][0], c[j][1] = v[n + j][1];
    sweep();
    do {
        int s[10][3] = {{0}};
        for (int i = 0; i < n; i++) s[tag[i]][0] += v[i][0], s[tag[i]][1] += v[i][1], s[tag[i]][2]++;
        for (int j = 0; j < k; j++)
            for (int a = 0; a < 2 && s[j][2]; a++) c[j][a] = s[j][a] * (1.0 / s[j][2]);
        it++;
    } while (sweep() && it < t);
    printf("%d\n", it);
    for (int j = 0; j < k; j++) printf("%.8f %.8f\n", c[j][0], c[j][1]);
    printf("%.8f\n", total);
    return 0;
}
