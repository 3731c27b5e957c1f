import java.io.*;
import java.util.Locale;

public class Main {
    static int pick(double[] p, double[][] v, int n) {
        int at = n;
        double low = Double.POSITIVE_INFINITY;
        for (int j = n; j < v.length; j++) {
            double d = Math.sqrt(Math.pow(p[0] - v[j][0], 2) + Math.pow(p[1] - v[j][1], 2));
            if (d < low) { low = d; at = j; }
        }
        return at;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        String[] head = in.readLine().trim().split("\\s+");
        int n = Integer.parseInt(head[0]), k = Integer.parseInt(head[1]), t = Integer.parseInt(head[2]), it = 0;
        double[][] v = new double[n + k][];
        for (int i = 0; i < n + k; i++) {
            String[] w = in.readLine().trim().split("\\s+");
            v[i] = new double[] {Double.parseDouble(w[0]), Double.parseDouble(w[1])};
        }
        int[] tag = new int[n];
        for (; it < t; it++) {
            boolean moved = false;
            double[][] s = new double[n + k][3];
            for (int i = 0; i < n; i++) {
                int j = pick(v[i], v, n);
                moved |= j != tag[i];
                tag[i] = j;
                s[j][0] += v[i][0];
                s[j][1] += v[i][1];
                s[j][2]++;
            }
            if (!moved) break;
            for (int j = n; j < n + k; j++) if (s[j][2] > 0) v[j] = new double[] {s[j][0] / s[j][2], s[j][1] / s[j][2]};
        }
        double total = 0;
        for (int i = 0; i < n; i++) {
            double[] c = v[pick(v[i], v, n)];
            total += Math.pow(v[i][0] - c[0], 2) + Math.pow(v[i][1] - c[1], 2);
        }
        try (PrintWriter out = new PrintWriter(System.out)) {
            out.println(it);
            for (int j = n; j < n + k; j++) out.printf(Locale.ROOT, "%.6f %.6f%n", v[j][0], v[j][1]);
            out.printf(Locale.ROOT, "%.6f%n", total);
        }
    }
}
