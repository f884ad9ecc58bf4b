package nn

import (
	"math"
	"testing"
)

func TestExpAgreesWithTheLibrary(t *testing.T) {
	for x := float32(0); x > -100; x -= 0.0137 {
		if got, want := float64(exp(x)), math.Exp(float64(x)); math.Abs(got-want) > 1e-5*want+1e-34 {
			t.Fatalf("exp(%v) is %v, not %v", x, got, want)
		}
	}
}
