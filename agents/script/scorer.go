package script

import (
	"math"

	"github.com/sandtable/sandtable/env"
)

// A Scorer applies a script to states, on one goroutine. What it returns is
// valid until the same method is called again.
type Scorer struct {
	Weights
	// MenuTerms are the rows behind the last scores, and EvaluationTerms the row behind the last value.
	MenuTerms, EvaluationTerms []float32

	scores []float32
	obs    env.Observation
}

// Score returns the weighted sum of each menu entry.
func (s *Scorer) Score(state env.State) []float32 {
	if scripter, ok := state.(env.Scripter); ok {
		s.MenuTerms = scripter.MenuTerms(s.MenuTerms[:0])
	} else {
		state.Observe(&s.obs)
		s.MenuTerms = append(s.MenuTerms[:0], s.obs.Menu...)
	}
	s.scores = s.scores[:0]
	for entry := range state.Menu() {
		s.scores = append(s.scores, dot(s.Menu, s.MenuTerms[entry*len(s.Menu):]))
	}
	return s.scores
}

// Value returns the evaluation's estimate of the deciding seat's score.
func (s *Scorer) Value(state env.State) float32 {
	if scripter, ok := state.(env.Scripter); ok {
		s.EvaluationTerms = scripter.EvaluationTerms(s.EvaluationTerms[:0])
	} else {
		state.Observe(&s.obs)
		s.EvaluationTerms = append(s.EvaluationTerms[:0], s.obs.Globals...)
	}
	s.EvaluationTerms = append(s.EvaluationTerms, 1)
	return float32(1 / (1 + math.Exp(-float64(dot(s.Evaluation, s.EvaluationTerms)))))
}

// dot keeps four sums, so that each addition need not wait for the last.
func dot(weights, terms []float32) float32 {
	terms = terms[:len(weights)]
	var a, b, c, d float32
	for len(weights) >= 4 && len(terms) >= 4 {
		a += weights[0] * terms[0]
		b += weights[1] * terms[1]
		c += weights[2] * terms[2]
		d += weights[3] * terms[3]
		weights, terms = weights[4:], terms[4:]
	}
	for i, w := range weights {
		a += w * terms[i]
	}
	return a + b + c + d
}

// Best returns the index of the first of the highest scores.
func Best(scores []float32) int {
	top := 0
	for i, score := range scores {
		if score > scores[top] {
			top = i
		}
	}
	return top
}
