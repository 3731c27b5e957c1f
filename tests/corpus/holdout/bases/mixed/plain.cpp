#include <iomanip>
#include <iostream>
#include <vector>
using namespace std;
struct P { double x, y; };
double d2(P a, P b) { return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y); }
int main() {
    int n, k, t;
    cin >> n >> k >> t;
    vector<P> p(n), c(k);
    for (auto &q : p) cin >> q.x >> q.y;
    for (auto &q : c) cin >> q.x >> q.y;
    vector<int> lab(n, -1);
    int it = 0;
    while (it < t) {
        bool changed = false;
        vector<double> sx(k), sy(k), cnt(k);
        for (int i = 0; i < n; i++) {
            int b = 0;
            for (int j = 1; j < k; j++)
                if (d2(p[i], c[j]) < d2(p[i], c[b])) b = j;
            if (b != lab[i]) changed = true;
            lab[i] = b;
            sx[b] += p[i].x; sy[b] += p[i].y; cnt[b]++;
        }
        if (!changed) break;
        for (int j = 0; j < k; j++)
            if (cnt[j] > 0) c[j] = {sx[j] / cnt[j], sy[j] / cnt[j]};
        it++;
    }
    double sum = 0;
    for (int i = 0; i < n; i++) {
        double best = 1e18;
        for (P q : c) best = min(best, d2(p[i], q));
        sum += best;
    }
    cout << fixed << setprecision(6);
    cout << it << endl;
    for (P q : c) cout << q.x << " " << q.y << endl;
    cout << sum << endl;
}
