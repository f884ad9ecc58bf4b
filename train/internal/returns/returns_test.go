package returns

import (
	"testing"

	"github.com/sandtable/sandtable/env"
)

func TestReturnsBlendTheResultWithLaterEstimates(t *testing.T) {
	// Seat 0 wins. From the end: it estimates 0.5, seat 1 estimates 0.75, and it decides again.
	seats, estimates := []env.Seat{0, 1, 0}, []float64{0.5, 0.75, 0}
	for _, c := range []struct {
		lambda  float64
		secrets bool
		want    [3]float64
	}{
		{1, false, [3]float64{1, 0, 1}},
		{0, false, [3]float64{1, 0.5, 0.25}},
		{0.5, false, [3]float64{1, 0.25, 0.5}},
		{0.5, true, [3]float64{1, 0, 0.75}},
	} {
		returns := New(env.Result{Scores: [2]float64{1, 0}}, c.lambda, c.secrets)
		var got [3]float64
		for i, seat := range seats {
			got[i] = returns.Back(seat, estimates[i])
		}
		if got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
