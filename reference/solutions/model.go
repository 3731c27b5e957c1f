// Lloyd's algorithm by the rules, in doubles.
package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
)

type point struct{ x, y float64 }

func nearest(p point, centres []point) (int, float64) {
	best, least := 0, math.Inf(1)
	for j, c := range centres {
		dx, dy := p.x-c.x, p.y-c.y
		// Strictly less, so that the lowest-numbered centre keeps a tie.
		if distance := dx*dx + dy*dy; distance < least {
			best, least = j, distance
		}
	}
	return best, least
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, k, t int
	fmt.Fscan(in, &n, &k, &t)
	all := make([]point, n+k)
	for i := range all {
		fmt.Fscan(in, &all[i].x, &all[i].y)
	}
	points, centres := all[:n], all[n:]

	labels := make([]int, n)
	iterations := 0
	for iterations < t {
		changed := iterations == 0
		sums, counts := make([]point, k), make([]float64, k)
		for i, p := range points {
			label, _ := nearest(p, centres)
			changed = changed || label != labels[i]
			labels[i] = label
			sums[label].x += p.x
			sums[label].y += p.y
			counts[label]++
		}
		if !changed {
			break
		}
		for j, count := range counts {
			if count > 0 {
				centres[j] = point{sums[j].x / count, sums[j].y / count}
			}
		}
		iterations++
	}

	inertia := 0.0
	for _, p := range points {
		_, distance := nearest(p, centres)
		inertia += distance
	}
	fmt.Println(iterations)
	for _, c := range centres {
		fmt.Printf("%.6f %.6f\n", c.x, c.y)
	}
	fmt.Printf("%.6f\n", inertia)
}
