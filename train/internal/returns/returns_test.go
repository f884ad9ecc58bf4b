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

func TestACutKeepsTheResultFromEarlierDecisions(t *testing.T) {
	returns := New(env.Result{Scores: [2]float64{1, 0}}, 1.0, false)
	explored := returns.Back(0, 0.25)
	returns.Cut(0, 0.25)
	if other, own := returns.Back(1, 0.5), returns.Back(0, 0.5); explored != 1 || other != 0.75 || own != 0.25 {
		t.Errorf("the returns are %v, %v and %v", explored, other, own)
	}
}
