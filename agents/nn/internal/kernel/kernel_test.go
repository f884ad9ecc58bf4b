package kernel

import (
	"math"
	"slices"
	"testing"
)

// A weight whose gradient has died decays for ever, as do its moments.
func TestAdamLeavesNoDenormals(t *testing.T) {
	const n, leastNormal = Lane + 3, 0x1p-126
	weights, mean, square := slices.Repeat([]float32{-1}, n), slices.Repeat([]float32{1}, n), slices.Repeat([]float32{1}, n)
	gradient := slices.Repeat([]float32{1e-20}, n)
	for step := range 300 {
		Adam(weights, mean, square, gradient, &AdamStep{Scale: 1, Beta1: 0.5, Beta2: 0.5, Rate: 0.1, Epsilon: 1e-8, Keep: 0.5})
		for _, v := range slices.Concat(weights, mean, square) {
			if v != 0 && !(math.Abs(float64(v)) >= leastNormal) {
				t.Fatalf("step %d leaves %v", step, v)
			}
		}
	}
}

func TestReLUKeepsNaN(t *testing.T) {
	x, w, dst := []float32{float32(math.NaN())}, make([]float32, Lane), make([]float32, 2*Lane)
	Affine(dst, x, w, nil, 1, 1, Lane, true)
	AffineRow(dst[Lane:], x, w, w, true)
	for i, v := range dst {
		if !math.IsNaN(float64(v)) {
			t.Fatalf("element %d is %v", i, v)
		}
	}
}
