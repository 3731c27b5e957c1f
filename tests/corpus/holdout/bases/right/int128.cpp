#include <array>
#include <cstdio>
using ll = long long;
std::array<ll, 3> p[1000], c[10];
int n, k, t, tag[1000];

__int128 top(int i, int j) {
    ll u = p[i][0] * c[j][2] - c[j][0], v = p[i][1] * c[j][2] - c[j][1];
    return u * u + v * v;
}

int pick(int i) {
    int w = k - 1;
    for (int j = k - 2; j >= 0; j--) if (top(i, j) * c[w][2] * c[w][2] <= top(i, w) * c[j][2] * c[j][2]) w = j;
    return w;
}

int main() {
    scanf("%d%d%d", &n, &k, &t);
    for (int i = 0; i < n + k; i++) {
        auto& q = i < n ? p[i] : c[i - n];
        scanf("%lld%lld", &q[0], &q[1]);
        q[2] = 1;
    }
    int it = 0;
    for (; it < t; it++) {
        std::array<ll, 3> s[10] = {};
        bool same = it > 0;
        for (int i = 0; i < n; i++) {
            int j = pick(i);
            same &= j == tag[i];
            tag[i] = j;
            for (int a = 0; a < 3; a++) s[j][a] += p[i][a];
        }
        if (same) break;
        for (int j = 0; j < k; j++) if (s[j][2]) c[j] = s[j];
    }
    double total = 0;
    for (int i = 0; i < n; i++) { int j = pick(i); total += (double)top(i, j) / c[j][2] / c[j][2]; }
    printf("%d\n", it);
    for (int j = 0; j < k; j++) printf("%.9f %.9f\n", 1.0 * c[j][0] / c[j][2], 1.0 * c[j][1] / c[j][2]);
    printf("%.9f\n", total);
}
