package kernel

import "time"

type spinning struct{ rounds int }

// spinWidths holds the multiply-adds in a round of each form of spin.
var spinWidths = map[instructionSet]int{portable: 12, avx2: 12 * 8, avx512: 24 * 16, neon: 24 * 4}

// PeakGFLOPS measures how fast one core multiplies and adds in registers, with
// the instructions that the kernels use. It takes the best of many short bursts,
// so that other work on the machine does not lower it.
func PeakGFLOPS() float64 {
	const bursts, rounds = 200, 50_000
	var best float64
	for range bursts {
		start := time.Now()
		spin(&spinning{rounds})
		if elapsed := time.Since(start); elapsed > 0 {
			best = max(best, float64(2*rounds*spinWidths[active])/float64(elapsed.Nanoseconds()))
		}
	}
	return best
}
