package main

import ("bufio"; "fmt"; "math"; "os")

func nearest(p [2]float64, centres [][2]float64) (best int, least float64) {
	least = math.MaxFloat64
	for j, c := range centres {
		dx, dy := p[0]-c[0], p[1]-c[1]
		if d := dx*dx + dy*dy; d < least { best, least = j, d }
	}
	return
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, k, t, it int
	fmt.Fscan(in, &n, &k, &t)
	all := make([][2]float64, n+k)
	for i := range all { fmt.Fscan(in, &all[i][0], &all[i][1]) }
	points, centres, labels := all[:n], all[n:], make([]int, n)
	for ; it < t; it++ {
		changed, sums := it == 0, make([][3]float64, k)
		for i, p := range points {
			j, _ := nearest(p, centres)
			changed = changed || j != labels[i]
			labels[i] = j
			sums[j] = [3]float64{sums[j][0] + p[0], sums[j][1] + p[1], sums[j][2] + 1}
		}
		if !changed { break }
		for j, s := range sums {
			if s[2] > 0 { centres[j] = [2]float64{s[0] / s[2], s[1] / s[2]} }
		}
	}
	inertia := 0.0
	for _, p := range points { _, d := nearest(p, centres); inertia += d }
	fmt.Println(it)
	for _, c := range centres { fmt.Printf("%.6f %.6f\n", c[0], c[1]) }
	fmt.Printf("%.6f\n", inertia)
}
