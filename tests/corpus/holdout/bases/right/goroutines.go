package main

import (
    "bufio"
    "fmt"
    "os"
    "strconv"
    "sync"
)

func main() {
    words := bufio.NewScanner(os.Stdin)
    words.Split(bufio.ScanWords)
    next := func() int {
        words.Scan()
        v, _ := strconv.Atoi(words.Text())
        return v
    }
    n, k, t := next(), next(), next()
    x, y := make([]float64, n+k), make([]float64, n+k)
    for i := range x {
        x[i], y[i] = float64(next()), float64(next())
    }
    assign := func() (tags [1000]int, total float64) {
        for i := 0; i < n; i++ {
            low := 1e12
            for j := n; j < n+k; j++ {
                if d := (x[i]-x[j])*(x[i]-x[j]) + (y[i]-y[j])*(y[i]-y[j]); d < low {
                    low, tags[i] = d, j
                }
            }
            total += low
        }
        return
    }
    var old [1000]int
    tags, total := assign()
    it := 0
    for ; it < t && tags != old; it++ {
        var wait sync.WaitGroup
        for j := n; j < n+k; j++ {
            wait.Add(1)
            go func(j int) {
                defer wait.Done()
                var a, b, m float64
                for i := 0; i < n; i++ {
                    if tags[i] == j {
                        a, b, m = a+x[i], b+y[i], m+1
                    }
                }
                if m > 0 {
                    x[j], y[j] = a/m, b/m
                }
            }(j)
        }
        wait.Wait()
        old = tags
        tags, total = assign()
    }
    fmt.Println(it)
    for j := n; j < n+k; j++ {
        fmt.Printf("%f %f\n", x[j], y[j])
    }
    fmt.Printf("%f\n", total)
}
