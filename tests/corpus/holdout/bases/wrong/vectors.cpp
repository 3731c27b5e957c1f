#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <vector>
using namespace std;
double sq(double v) { return v * v; }
int main() {
    int n, k, t;
    cin >> n >> k >> t;
    vector<int> x(n), y(n), lab(n, -1);
    vector<double> cx(k), cy(k);
    for (int i = 0; i < n; i++) cin >> x[i] >> y[i];
    for (int j = 0; j < k; j++) cin >> cx[j] >> cy[j];
    int it = 0;
    while (it < t) {
        int changed = 0;
        vector<int> sx(k), sy(k), cnt(k);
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
        for (int j = 0; j < k; j++) low = min(low, sq(x[i] - cx[j]) + sq(y[i] - cy[j]));
        total += low;
    }
    cout << fixed << setprecision(6);
    cout << it << endl;
    for (int j = 0; j < k; j++) cout << cx[j] << " " << cy[j] << endl;
    cout << total << endl;
}
