import java.util.*;
public class Main {
  static double sq(double v) { return v * v; }
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    int n = in.nextInt(), k = in.nextInt(), t = in.nextInt();
    int[] x = new int[n], y = new int[n], lab = new int[n];
    double[] cx = new double[k], cy = new double[k];
    Arrays.fill(lab, -1);
    for (int i = 0; i < n; i++) { x[i] = in.nextInt(); y[i] = in.nextInt(); }
    for (int j = 0; j < k; j++) { cx[j] = in.nextInt(); cy[j] = in.nextInt(); }
    int it = 0;
    while (it < t) {
        int changed = 0;
        int[] sx = new int[k], sy = new int[k], cnt = new int[k];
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
        for (int j = 0; j < k; j++) low = Math.min(low, sq(x[i] - cx[j]) + sq(y[i] - cy[j]));
        total += low;
    }
    System.out.println(it);
    for (int j = 0; j < k; j++) System.out.println(cx[j] + " " + cy[j]);
    System.out.println(total);
  }
}
