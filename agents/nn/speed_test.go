//go:build unix

package nn

import (
	"math/rand/v2"
	"testing"

	"github.com/sandtable/sandtable/agents/nn/internal/nntest"
	"github.com/sandtable/sandtable/env"
)

func BenchmarkEvaluate(b *testing.B) {
	peak := PeakGFLOPS()
	for _, w := range nntest.Workloads {
		b.Run(w.Name, func(b *testing.B) {
			rng := rand.New(rand.NewPCG(1, 2))
			m := shaken(b, w.Rules, Shape{w.Entity, w.Trunk, w.Entry})
			var positions [32]env.Observation
			for i := range positions {
				positions[i] = w.Observation(rng)
			}
			e, flops, start := m.Evaluator(), 0, nntest.CPUTime()
			for b.Loop() {
				e.Evaluate(&positions[rng.IntN(len(positions))])
				flops += e.FLOPs()
			}
			spent := float64(nntest.CPUTime() - start)
			b.ReportMetric(spent/float64(b.N), "cpu-ns/op")
			b.ReportMetric(float64(flops)/spent, "GFLOP/s")
			b.ReportMetric(100*float64(flops)/spent/peak, "%peak")
		})
	}
}
