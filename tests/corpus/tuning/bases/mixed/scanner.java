import java.util.*;

public class Main {
    static double dist(int[] p, double[] c) {
        return Math.pow(p[0] - c[0], 2) + Math.pow(p[1] - c[1], 2);
    }

    static int closest(int[] p, double[][] cs) {
        int best = 0;
        for (int j = 1; j < cs.length; j++) if (dist(p, cs[j]) < dist(p, cs[best])) best = j;
        return best;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), k = in.nextInt(), t = in.nextInt();
        int[][] ps = new int[n][];
        double[][] cs = new double[k][];
        for (int i = 0; i < n; i++) ps[i] = new int[] {in.nextInt(), in.nextInt()};
        for (int j = 0; j < k; j++) cs[j] = new double[] {in.nextInt(), in.nextInt()};
        int[] before = null;
        int rounds = 0;
        while (rounds < t) {
            int[] now = new int[n];
            for (int i = 0; i < n; i++) now[i] = closest(ps[i], cs);
            if (Arrays.equals(now, before)) break;
            before = now;
            for (int j = 0; j < k; j++) {
                int x = 0, y = 0, size = 0;
                for (int i = 0; i < n; i++) if (now[i] == j) { x += ps[i][0]; y += ps[i][1]; size++; }
                if (size == 0) continue;
                cs[j] = new double[] {(double) x / size, (double) y / size};
            }
            rounds++;
        }
        double sum = 0;
        for (int[] p : ps) sum += dist(p, cs[closest(p, cs)]);
        System.out.println(rounds);
        for (double[] c : cs) System.out.println(c[0] + " " + c[1]);
        System.out.println(sum);
    }
}
