package main

import (
	"bufio"
	"fmt"
	"os"
)

type vec struct{ x, y float64 }

func find(p vec, cs []vec) (int, float64) {
	at, low := 0, 1e18
	for j, c := range cs {
		if d := (p.x-c.x)*(p.x-c.x) + (p.y-c.y)*(p.y-c.y); d < low {
			at, low = j, d
		}
	}
	return at, low
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, k, t int
	fmt.Fscan(in, &n, &k, &t)
	all := make([]vec, n+k)
	for i := range all {
		fmt.Fscan(in, &all[i].x, &all[i].y)
	}
	ps, cs := all[:n], all[n:]
	tags := make([]int, n)
	done := 0
	for done < t {
		same := done > 0
		sums, sizes := make([]vec, k), make([]float64, k)
		for i, p := range ps {
			j, _ := find(p, cs)
			same = same && tags[i] == j
			tags[i] = j
			sums[j] = vec{sums[j].x + p.x, sums[j].y + p.y}
			sizes[j]++
		}
		if same {
			break
		}
		for j, s := range sums {
			if sizes[j] > 0 {
				cs[j] = vec{s.x / sizes[j], s.y / sizes[j]}
			}
		}
		done++
	}
	total := 0.0
	for _, p := range ps {
		_, d := find(p, cs)
		total += d
	}
	fmt.Println(done)
	for _, c := range cs {
		fmt.Printf("%.6f %.6f\n", c.x, c.y)
	}
	fmt.Printf("%.6f\n", total)
}
