import java.util.*;
import java.util.stream.*;

public class Main {
    record P(double x, double y) {
        double gap(P o) { return (x - o.x) * (x - o.x) + (y - o.y) * (y - o.y); }
        int among(P[] c) { return IntStream.range(0, c.length).reduce((a, b) -> gap(c[b]) < gap(c[a]) ? b : a).getAsInt(); }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), k = in.nextInt(), t = in.nextInt(), it = 0;
        List<P> p = new ArrayList<>();
        P[] c = new P[k];
        while (p.size() < n) p.add(new P(in.nextInt(), in.nextInt()));
        Arrays.setAll(c, j -> new P(in.nextInt(), in.nextInt()));
        for (Map<Integer, List<P>> old = null; it < t; it++) {
            Map<Integer, List<P>> now = p.stream().collect(Collectors.groupingBy(q -> q.among(c)));
            if (now.equals(old)) break;
            old = now;
            now.forEach((j, own) -> c[j] = new P(
                own.stream().mapToDouble(P::x).average().getAsDouble(),
                own.stream().mapToDouble(P::y).average().getAsDouble()));
        }
        System.out.println(it);
        for (P q : c) System.out.println(q.x + " " + q.y);
        System.out.println(p.stream().mapToDouble(q -> q.gap(c[q.among(c)])).sum());
    }
}
