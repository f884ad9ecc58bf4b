package kernel

import (
	"runtime"
	"time"
)

// PeakGFLOPS measures how fast one core multiplies and adds in registers, with
// the instructions that the kernels use. It takes the best of many short bursts,
// so that other work on the machine does not lower it.
func PeakGFLOPS() float64 {
	const bursts, rounds = 200, 50_000
	var best float64
	for range bursts {
		start := time.Now()
		flops := spin(rounds)
		if elapsed := time.Since(start); elapsed > 0 {
			best = max(best, float64(flops)/float64(elapsed.Nanoseconds()))
		}
	}
	return best
}

// spinPortable runs independent chains of multiply-adds and returns the number of operations.
func spinPortable(rounds int) int {
	var a, b, c, d, e, f, g, h, i, j, k, l float32 = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12
	for range rounds {
		a, b, c, d, e, f = a*0.5+1, b*0.5+1, c*0.5+1, d*0.5+1, e*0.5+1, f*0.5+1
		g, h, i, j, k, l = g*0.5+1, h*0.5+1, i*0.5+1, j*0.5+1, k*0.5+1, l*0.5+1
	}
	runtime.KeepAlive(a + b + c + d + e + f + g + h + i + j + k + l)
	return rounds * 12 * 2
}
