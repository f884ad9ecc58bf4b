package agents

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/search"
)

const defaultMCTSSimulations = 1000

func newMCTS(s *spec, rules *env.Rules) (*Player, error) {
	budget, settings := s.searchOptions(defaultMCTSSimulations)
	if budget == (search.Budget{}) {
		s.failf("it needs at least 1 simulation")
	}
	if s.word("rollout", "scripted", "random") == "random" {
		settings.Method = search.UCT
		return s.player(searchIdentity("mcts rollout=random", budget, settings), rules, func() Agent {
			return &searching{searcher: search.New(rules, settings, nil), budget: budget}
		})
	}
	settings.Method = search.Gumbel
	xp(s, &settings)
	steps := int(xf(s, "steps", 2))
	temp := xf(s, "temp", 1)
	weights, digest, err := s.script(rules)
	if err != nil {
		return nil, err
	}
	return s.player(searchIdentity(fmt.Sprintf("mcts script=%s", digest), budget, settings), rules, func() Agent {
		a := &searching{budget: budget}
		a.searcher = search.New(rules, settings, func() search.Evaluator {
			r := &rollout{scorer: scorer{weights: weights}, steps: steps, temp: temp}
			a.rollouts = append(a.rollouts, r)
			return r
		})
		return a
	})
}

// A rollout judges a leaf without a network: the script is the prior, and the
// value is the evaluation's after a few scripted steps.
type rollout struct {
	scorer
	steps  int
	temp   float32
	dice   env.Dice
	ahead  env.State
	logits []float32
}

func (r *rollout) Evaluate(state env.State) ([]float32, float32) {
	r.logits = append(r.logits[:0], r.score(state)...)
	for i := range r.logits {
		r.logits[i] /= r.temp
	}
	seat := state.Seat()
	r.ahead = state.Copy(r.ahead)
	for step := 0; step < r.steps && r.ahead.Seat() != env.Nobody; step++ {
		entry := 0
		if step == 0 {
			entry = best(r.logits)
		} else if r.ahead.Menu() > 1 {
			entry = best(r.score(r.ahead))
		}
		r.ahead.Step(entry, r.dice, nil)
	}
	switch r.ahead.Seat() {
	case env.Nobody:
		return r.logits, float32(r.ahead.Result().Scores[seat])
	case seat:
		return r.logits, r.value(r.ahead)
	}
	return r.logits, 1 - r.value(r.ahead)
}
