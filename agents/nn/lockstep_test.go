package nn

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sandtable/sandtable/agents/nn/internal/nntest"
	"github.com/sandtable/sandtable/env"
)

func observations(rng *rand.Rand, m *Model, count int) (batch []*env.Observation) {
	for range count {
		batch = append(batch, new(nntest.Observation(rng, m.Features, rng.IntN(9), 1+rng.IntN(14))))
	}
	return batch
}

// wantAnswers checks a batch's answers against those that each position gets alone.
func wantAnswers(t *testing.T, m *Model, p Predictor, batch []*env.Observation) {
	logits, values := p.Predict(batch)
	if len(logits) != len(batch) || len(values) != len(batch) {
		t.Errorf("%d and %d answers to %d positions", len(logits), len(values), len(batch))
		return
	}
	for i, obs := range batch {
		if want, value := m.Evaluator().Evaluate(obs); !slices.Equal(logits[i], want) || values[i] != value {
			t.Errorf("position %d of %d gets %v and %v, and alone %v and %v", i, len(batch), logits[i], values[i], want, value)
		}
	}
}

func TestABatchChangesNoBit(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, rules := range games {
		m := shaken(t, rules, Shape{32, 96, 48, true})
		e := m.Evaluator()
		for _, size := range []int{64, 0, 2, 7} {
			batch := observations(rng, m, size)
			wantAnswers(t, m, e, batch)
			if n := testing.AllocsPerRun(2, func() { e.Predict(batch) }); n > 0 {
				t.Errorf("%v allocations", n)
			}
		}
	}
}

type counting struct {
	Predictor
	sizes []int
}

func (c *counting) Predict(batch []*env.Observation) ([][]float32, []float32) {
	c.sizes = append(c.sizes, len(batch))
	return c.Predictor.Predict(batch)
}

func TestLockstepGathersTheTasksThatAreLeft(t *testing.T) {
	rng, m := rand.New(rand.NewPCG(3, 4)), shaken(t, wargame, usual)
	network := &counting{Predictor: m.Evaluator()}
	lockstep := NewLockstep(network, 4)
	for _, tasks := range []int{4, 2} {
		// Task i asks i times, about i positions.
		lockstep.Run(tasks, func(i int) {
			for range i {
				wantAnswers(t, m, lockstep.Predictor(i), observations(rng, m, i))
			}
		})
	}
	if want := []int{6, 5, 3, 1}; !slices.Equal(network.sizes, want) {
		t.Errorf("batches of %v, want %v", network.sizes, want)
	}
}
