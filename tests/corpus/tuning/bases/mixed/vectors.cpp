#include <iomanip>
#include <iostream>
#include <vector>
using namespace std;

struct P { double x, y; };

double sq(P a, P b) { return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y); }

int nearest(P p, const vector<P>& c) {
    int id = 0;
    double best = 1e18;
    for (int j = 0; j < (int)c.size(); j++)
        if (sq(p, c[j]) < best) { best = sq(p, c[j]); id = j; }
    return id;
}

int main() {
    int n, k, t;
    cin >> n >> k >> t;
    vector<P> p(n), c(k);
    for (auto& q : p) cin >> q.x >> q.y;
    for (auto& q : c) cin >> q.x >> q.y;
    vector<int> label(n, -1);
    int it = 0;
    while (it < t) {
        bool changed = false;
        for (int i = 0; i < n; i++) {
            int j = nearest(p[i], c);
            if (j != label[i]) changed = true;
            label[i] = j;
        }
        if (!changed) break;
        vector<double> sx(k), sy(k);
        vector<int> m(k);
        for (int i = 0; i < n; i++) { sx[label[i]] += p[i].x; sy[label[i]] += p[i].y; m[label[i]]++; }
        for (int j = 0; j < k; j++)
            if (m[j]) c[j] = {sx[j] / m[j], sy[j] / m[j]};
        it++;
    }
    double total = 0;
    for (int i = 0; i < n; i++) total += sq(p[i], c[nearest(p[i], c)]);
    cout << fixed << setprecision(6);
    cout << it << "\n";
    for (auto& q : c) cout << q.x << " " << q.y << "\n";
    cout << total << "\n";
}
