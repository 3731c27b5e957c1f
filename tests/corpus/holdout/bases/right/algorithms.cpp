#include <algorithm>
#include <complex>
#include <iomanip>
#include <iostream>
#include <vector>
using namespace std;
using Z = complex<double>;

int main() {
    ios::sync_with_stdio(false);
    int n, k, t, done = 0;
    cin >> n >> k >> t;
    vector<Z> p(n), c(k);
    for (auto* v : {&p, &c}) for (Z& z : *v) { double x, y; cin >> x >> y; z = {x, y}; }
    auto pick = [&](Z z) -> int {
        return min_element(c.begin(), c.end(), [&](Z a, Z b) { return norm(z - a) < norm(z - b); }) - c.begin();
    };
    for (vector<int> old, now(n); done < t; done++, old = now) {
        transform(p.begin(), p.end(), now.begin(), pick);
        if (now == old) break;
        vector<Z> sum(k);
        for (int i = 0; i < n; i++) sum[now[i]] += p[i];
        for (int j = 0; j < k; j++) if (double m = count(now.begin(), now.end(), j)) c[j] = sum[j] / m;
    }
    double total = 0;
    for (Z z : p) total += norm(z - c[pick(z)]);
    cout << done << '\n' << setprecision(17);
    for (Z z : c) cout << z.real() << ' ' << z.imag() << '\n';
    cout << total << '\n';
}
