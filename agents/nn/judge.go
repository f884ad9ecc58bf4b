package nn

import "github.com/sandtable/sandtable/env"

// A Judge evaluates states rather than observations, which makes it an evaluator
// for package search. It is for one goroutine.
type Judge struct {
	evaluator *Evaluator
	obs       env.Observation
}

// Judge returns a judge for a model that reads exactly the game's features, as [Model.For] gives.
func (m *Model) Judge() *Judge { return &Judge{evaluator: m.Evaluator()} }

// Evaluate is [Evaluator.Evaluate] on the state's observation.
func (j *Judge) Evaluate(state env.State) (logits []float32, value float32) {
	state.Observe(&j.obs)
	return j.evaluator.Evaluate(&j.obs)
}
