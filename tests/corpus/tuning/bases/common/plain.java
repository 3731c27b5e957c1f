import java.util.*;

public class Main {
    static double d2(double[] p, double[] c) { return Math.pow(p[0] - c[0], 2) + Math.pow(p[1] - c[1], 2); }
    static int nearest(double[] p, double[][] c) {
        int best = 0;
        for (int j = 1; j < c.length; j++) if (d2(p, c[j]) < d2(p, c[best])) best = j;
        return best;
    }
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), k = in.nextInt(), t = in.nextInt(), it = 0;
        double[][] p = new double[n][], c = new double[k][];
        for (int i = 0; i < n; i++) p[i] = new double[] {in.nextInt(), in.nextInt()};
        for (int j = 0; j < k; j++) c[j] = new double[] {in.nextInt(), in.nextInt()};
        for (int[] prev = null; it < t; it++) {
            int[] labels = new int[n], count = new int[k];
            double[][] sum = new double[k][2];
            for (int i = 0; i < n; i++) {
                int j = labels[i] = nearest(p[i], c);
                sum[j][0] += p[i][0]; sum[j][1] += p[i][1]; count[j]++;
            }
            if (Arrays.equals(labels, prev)) break;
            for (int j = 0; j < k; j++)
                if (count[j] > 0) c[j] = new double[] {sum[j][0] / count[j], sum[j][1] / count[j]};
            prev = labels;
        }
        double inertia = 0;
        for (double[] q : p) inertia += d2(q, c[nearest(q, c)]);
        System.out.println(it);
        for (double[] q : c) System.out.printf(Locale.ROOT, "%.6f %.6f%n", q[0], q[1]);
        System.out.printf(Locale.ROOT, "%.6f%n", inertia);
    }
}
