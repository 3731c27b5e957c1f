package main

import (
    "bufio"
    "bytes"
    "fmt"
    "math"
    "os"
)

type xy struct{ x, y float64 }

func pick(p xy, cs []xy) (at byte) {
    low := math.MaxFloat64
    for j, c := range cs {
        if d := math.Hypot(p.x-c.x, p.y-c.y); d < low {
            low, at = d, byte(j)
        }
    }
    return
}

func main() {
    in := bufio.NewReader(os.Stdin)
    var n, k, t, it int
    fmt.Fscan(in, &n, &k, &t)
    v := make([]xy, n+k)
    for i := range v {
        fmt.Fscan(in, &v[i].x, &v[i].y)
    }
    ps, cs := v[:n], v[n:]
    for old := []byte{}; it < t; it++ {
        now := make([]byte, n)
        for i, p := range ps {
            now[i] = pick(p, cs)
        }
        if bytes.Equal(now, old) {
            break
        }
        old = now
        means, seen := map[byte]xy{}, map[byte]float64{}
        for i, j := range now {
            seen[j]++
            m := means[j]
            means[j] = xy{m.x + (ps[i].x-m.x)/seen[j], m.y + (ps[i].y-m.y)/seen[j]}
        }
        for j, m := range means {
            cs[j] = m
        }
    }
    total := 0.0
    for _, p := range ps {
        c := cs[pick(p, cs)]
        total += (p.x-c.x)*(p.x-c.x) + (p.y-c.y)*(p.y-c.y)
    }
    fmt.Println(it)
    for _, c := range cs {
        fmt.Println(c.x, c.y)
    }
    fmt.Println(total)
}
