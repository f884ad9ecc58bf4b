package nn

import (
	"github.com/sandtable/sandtable/agents/nn/internal/network"
	"github.com/sandtable/sandtable/env"
)

// A Judge evaluates states rather than observations, which makes it a batch
// evaluator for package search. It is for one goroutine.
type Judge struct {
	predictor Predictor
	reads     env.Reads
	// batch holds the observations of the states that are added, and past its length memory to use again.
	batch []*env.Observation
}

// NewJudge returns a judge for a network that reads exactly the game's features.
func NewJudge(p Predictor) *Judge { return &Judge{predictor: p} }

// Judge returns a judge for a model that reads exactly the game's features, as [Model.For] gives.
func (m *Model) Judge() *Judge { return NewJudge(m.Evaluator()) }

// Skipping lets games skip the features that are not read, and returns the judge. It comes before the first state.
func (j *Judge) Skipping(reads env.Reads) *Judge {
	j.reads = reads
	return j
}

// Add observes a state for the next call of Flush.
func (j *Judge) Add(state env.State) {
	n := len(j.batch)
	if n == cap(j.batch) || j.batch[:n+1][n] == nil {
		j.batch = append(j.batch, &env.Observation{Reads: j.reads})
	}
	j.batch = j.batch[:n+1]
	state.Observe(j.batch[n])
}

// Flush is [Predictor.Predict] on the states that were added since the last, in order.
func (j *Judge) Flush() (logits [][]float32, values []float32) {
	batch := j.batch
	j.batch = batch[:0]
	return j.predictor.Predict(batch)
}

// Evaluate judges one state, when none is waiting for Flush.
func (j *Judge) Evaluate(state env.State) (logits []float32, value float32) {
	j.Add(state)
	all, values := j.Flush()
	return all[0], values[0]
}

// Reads returns the features that have a weight other than zero now. Those that [Model.For] has added have none.
func (m *Model) Reads() env.Reads {
	l := m.layout()
	weighed := func(tensors ...*network.Tensor) []float32 {
		part := make([]float32, tensors[0].Rows)
		for _, t := range tensors {
			for i, weight := range t.In(m.Weights) {
				if weight != 0 {
					part[i/t.Cols] = 1
				}
			}
		}
		return part
	}
	reads := env.Reads{Entities: weighed(&l.Entity1), Menu: weighed(&l.EntryMenu, &l.PolicyMenu, &l.AdvantageMenu)}
	if len(reads.Entities) > 0 {
		reads.Entities[0] = 1 // The side chooses the pool.
	}
	return reads
}
