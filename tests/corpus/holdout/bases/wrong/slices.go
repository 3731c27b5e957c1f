package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, k, t int
	fmt.Fscan(in, &n, &k, &t)
	x, y, lab := make([]int, n), make([]int, n), make([]int, n)
	cx, cy := make([]float64, k), make([]float64, k)
	for i := range x {
		fmt.Fscan(in, &x[i], &y[i])
		lab[i] = -1
	}
	for j := range cx {
		fmt.Fscan(in, &cx[j], &cy[j])
	}
	dist := func(i, j int) float64 {
		dx, dy := float64(x[i])-cx[j], float64(y[i])-cy[j]
		return dx*dx + dy*dy
	}
	it := 0
	for it < t {
		changed := 0
		var sx, sy, cnt [10]int
		for i := range x {
			best, who := 1e18, 0
			for j := 0; j < k; j++ {
				if d := dist(i, j); d < best {
					best, who = d, j
				}
			}
			if lab[i] != who { changed++ }
			lab[i] = who
			sx[who] += x[i]
			sy[who] += y[i]
			cnt[who]++
		}
		if changed == 0 { break }
		for j := range cx {
			if cnt[j] > 0 {
				cx[j] = float64(sx[j]) / float64(cnt[j])
				cy[j] = float64(sy[j]) / float64(cnt[j])
			}
		}
		it++
	}
	total := 0.0
	for i := range x {
		low := math.Inf(1)
		for j := range cx {
			low = math.Min(low, dist(i, j))
		}
		total += low
	}
	fmt.Println(it)
	for j := range cx {
		fmt.Printf("%.6f %.6f\n", cx[j], cy[j])
	}
	fmt.Printf("%.6f\n", total)
}
