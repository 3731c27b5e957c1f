// Lloyd's algorithm by the rules, in doubles.
#include <cstdio>
#include <vector>

struct Point {
    double x = 0, y = 0;
};

static double distance(Point a, Point b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static int nearest(Point p, const std::vector<Point> &centres) {
    int best = 0;
    for (int j = 1; j < int(centres.size()); j++)
        // Strictly less, so that the lowest-numbered centre keeps a tie.
        if (distance(p, centres[j]) < distance(p, centres[best])) best = j;
    return best;
}

static std::vector<Point> read_points(int count) {
    std::vector<Point> points(count);
    for (Point &p : points)
        if (std::scanf("%lf %lf", &p.x, &p.y) != 2) break;
    return points;
}

int main() {
    int n, k, t;
    if (std::scanf("%d %d %d", &n, &k, &t) != 3) return 1;
    const std::vector<Point> points = read_points(n);
    std::vector<Point> centres = read_points(k);

    std::vector<int> previous;
    int iterations = 0;
    for (; iterations < t; iterations++) {
        std::vector<int> labels, counts(k);
        std::vector<Point> sums(k);
        for (Point p : points) {
            int label = nearest(p, centres);
            labels.push_back(label);
            sums[label].x += p.x;
            sums[label].y += p.y;
            counts[label]++;
        }
        if (labels == previous) break;
        for (int j = 0; j < k; j++)
            if (counts[j] > 0) centres[j] = {sums[j].x / counts[j], sums[j].y / counts[j]};
        previous = labels;
    }

    double inertia = 0;
    for (Point p : points) inertia += distance(p, centres[nearest(p, centres)]);
    std::printf("%d\n", iterations);
    for (Point c : centres) std::printf("%.6f %.6f\n", c.x, c.y);
    std::printf("%.6f\n", inertia);
}
