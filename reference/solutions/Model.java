// Lloyd's algorithm by the rules, in doubles.
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.util.Arrays;
import java.util.Locale;

public class Model {
    static final StreamTokenizer IN =
            new StreamTokenizer(new InputStreamReader(new BufferedInputStream(System.in)));

    static int next() throws IOException {
        IN.nextToken();
        return (int) IN.nval;
    }

    static double[][] readPoints(int count) throws IOException {
        double[][] points = new double[count][];
        for (int i = 0; i < count; i++) points[i] = new double[] {next(), next()};
        return points;
    }

    static double distance(double[] a, double[] b) {
        return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]);
    }

    static int nearest(double[] p, double[][] centres) {
        int best = 0;
        for (int j = 1; j < centres.length; j++) {
            // Strictly less, so that the lowest-numbered centre keeps a tie.
            if (distance(p, centres[j]) < distance(p, centres[best])) best = j;
        }
        return best;
    }

    public static void main(String[] args) throws IOException {
        int n = next(), k = next(), t = next();
        double[][] points = readPoints(n), centres = readPoints(k);

        int[] previous = null;
        int iterations = 0;
        for (; iterations < t; iterations++) {
            int[] labels = new int[n], counts = new int[k];
            double[][] sums = new double[k][2];
            for (int i = 0; i < n; i++) {
                int label = labels[i] = nearest(points[i], centres);
                sums[label][0] += points[i][0];
                sums[label][1] += points[i][1];
                counts[label]++;
            }
            if (Arrays.equals(labels, previous)) break;
            for (int j = 0; j < k; j++) {
                if (counts[j] > 0) {
                    centres[j] = new double[] {sums[j][0] / counts[j], sums[j][1] / counts[j]};
                }
            }
            previous = labels;
        }

        double inertia = 0;
        for (double[] p : points) inertia += distance(p, centres[nearest(p, centres)]);
        System.out.println(iterations);
        for (double[] c : centres) System.out.printf(Locale.ROOT, "%.6f %.6f%n", c[0], c[1]);
        System.out.printf(Locale.ROOT, "%.6f%n", inertia);
    }
}
