package main

import (
    "bufio"
    "fmt"
    "math"
    "os"
)

type point struct{ x, y float64 }

func nearest(p point, cs []point) (int, float64) {
    at, best := 0, math.Inf(1)
    for j, c := range cs {
        if d := math.Pow(p.x-c.x, 2) + math.Pow(p.y-c.y, 2); d < best {
            at, best = j, d
        }
    }
    return at, best
}

func main() {
    in := bufio.NewReader(os.Stdin)
    var n, k, t int
    fmt.Fscan(in, &n, &k, &t)
    all := make([]point, n+k)
    for i := range all {
        fmt.Fscan(in, &all[i].x, &all[i].y)
    }
    ps, cs := all[:n], all[n:]
    labels := make([]int, n)
    done := 0
    for done < t {
        changed := done == 0
        sums, sizes := make([]point, k), make([]float64, k)
        for i, p := range ps {
            j, _ := nearest(p, cs)
            changed = changed || j != labels[i]
            labels[i] = j
            sums[j].x += p.x
            sums[j].y += p.y
            sizes[j]++
        }
        if !changed {
            break
        }
        for j := range cs {
            if sizes[j] == 0 {
                continue
            }
            cs[j] = point{sums[j].x / sizes[j], sums[j].y / sizes[j]}
        }
        done++
    }
    total := 0.0
    for _, p := range ps {
        _, d := nearest(p, cs)
        total += d
    }
    fmt.Println(done)
    for _, c := range cs {
        fmt.Printf("%.6f %.6f\n", c.x, c.y)
    }
    fmt.Printf("%.6f\n", total)
}
