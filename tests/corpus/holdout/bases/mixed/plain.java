import java.util.*;

public class Main {
    static double sq(double[] a, double[] b) {
        return Math.pow(a[0] - b[0], 2) + Math.pow(a[1] - b[1], 2);
    }

    static int nearest(double[] p, double[][] cs) {
        int best = 0;
        for (int j = 1; j < cs.length; j++) if (sq(p, cs[j]) < sq(p, cs[best])) best = j;
        return best;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), k = in.nextInt(), t = in.nextInt();
        double[][] ps = new double[n][], cs = new double[k][];
        for (int i = 0; i < n; i++) ps[i] = new double[] {in.nextInt(), in.nextInt()};
        for (int j = 0; j < k; j++) cs[j] = new double[] {in.nextInt(), in.nextInt()};
        int[] before = null;
        int rounds = 0;
        while (rounds < t) {
            int[] now = new int[n];
            for (int i = 0; i < n; i++) now[i] = nearest(ps[i], cs);
            if (Arrays.equals(now, before)) break;
            before = now;
            for (int j = 0; j < k; j++) {
                double x = 0, y = 0, size = 0;
                for (int i = 0; i < n; i++) if (now[i] == j) { x += ps[i][0]; y += ps[i][1]; size++; }
                if (size > 0) cs[j] = new double[] {x / size, y / size};
            }
            rounds++;
        }
        double inertia = 0;
        for (double[] p : ps) inertia += sq(p, cs[nearest(p, cs)]);
        System.out.println(rounds);
        for (double[] c : cs) System.out.printf(Locale.US, "%.6f %.6f%n", c[0], c[1]);
        System.out.printf(Locale.US, "%.6f%n", inertia);
    }
}
