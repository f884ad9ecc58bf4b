//go:build unix

package learner

import (
	"math/rand/v2"
	"testing"

	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/agents/nn/internal/nntest"
)

func BenchmarkStep(b *testing.B) {
	const size = 256
	for _, w := range nntest.Workloads {
		b.Run(w.Name, func(b *testing.B) {
			rng := rand.New(rand.NewPCG(1, 2))
			model := shaken(b, w.Rules, nn.Shape{Entity: w.Entity, Trunk: w.Trunk, Entry: w.Entry})
			l := newLearner(b, model, Settings{Batch: size, Shards: 4, Workers: 1, MaxEntities: w.Entities[1], MaxMenu: w.Entries[1]})
			samples := make([]*Sample, 16*size)
			for i := range samples {
				samples[i] = &Sample{Observation: w.Observation(rng), Value: rng.Float32(), LogProb: -3, Advantage: float32(rng.NormFloat64())}
			}
			start := nntest.CPUTime()
			for b.Loop() {
				if _, err := l.Step(samples[size*rng.IntN(16):][:size], hyper); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N*size)/(nntest.CPUTime()-start).Seconds(), "samples/cpu-s")
			b.ReportMetric(float64(len(model.Weights)), "weights")
		})
	}
}
