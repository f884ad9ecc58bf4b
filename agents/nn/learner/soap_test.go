package learner

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sandtable/sandtable/agents/nn/internal/network"
)

// A line is fitted to two inputs that are nearly equal, and the answer is in their
// difference. A side too long for a basis leaves the same problem to plain Adam.
func TestSoapFindsANarrowDirection(t *testing.T) {
	miss := func(length int) float64 {
		tensor := &network.Tensor{Rows: length, Cols: 1, Vector: true}
		s := newSoap(&network.Layout{Tensors: []*network.Tensor{tensor}, Len: length})
		weights, gradient, rng := make([]float32, length), make([]float32, length), rand.New(rand.NewPCG(1, 2))
		for range 600 {
			clear(gradient)
			for range 16 {
				common, apart := float32(rng.NormFloat64()), 0.02*float32(rng.NormFloat64())
				x, y := common+apart, common-apart
				wrong := weights[0]*x + weights[1]*y - (x - y) + 0.05*float32(rng.NormFloat64())
				gradient[0], gradient[1] = gradient[0]+wrong*x, gradient[1]+wrong*y
			}
			s.blocks[0].take(new(s.next(weights, gradient, 1.0/16, Hyper{Rate: 0.01})), s.newScratch())
		}
		if weights[2] != 0 {
			t.Errorf("a weight without a gradient has moved to %v", weights[2])
		}
		return math.Hypot(float64(weights[0]-1), float64(weights[1]+1))
	}
	if soap, adam := miss(3), miss(maxSide+1); soap > 0.3 || adam < 0.9 {
		t.Errorf("with a basis the fit is off by %.2f, and without by %.2f", soap, adam)
	}
}
