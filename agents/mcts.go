package agents

import (
	"fmt"

	"github.com/sandtable/sandtable/agents/script"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/search"
)

const defaultMCTSSimulations = 1000

// A script's prior is sharper than it is right, and without these would drown the values.
const (
	scriptValueScale = 3
	scriptExplore    = 0.3
)

func newMCTS(s *spec, rules *env.Rules) (*Player, error) {
	budget, settings := s.searchOptions(defaultMCTSSimulations)
	if budget == (search.Budget{}) {
		s.failf("it needs at least 1 simulation")
	}
	if s.word("rollout", "scripted", "scripted", "random") == "random" {
		settings.Method = search.UCT
		return s.player(searchIdentity("mcts rollout=random", budget, settings), rules, func() Agent {
			return &searching{searcher: search.New(rules, settings, nil), budget: budget}
		})
	}
	settings.Method, settings.ValueScale, settings.Explore = search.Gumbel, scriptValueScale, scriptExplore
	weights, digest, err := s.script(rules)
	if err != nil {
		return nil, err
	}
	s.evaluator = func(dice env.Dice) search.Evaluator {
		return &rollout{Scorer: script.Scorer{Weights: weights}, dice: dice}
	}
	agent := fmt.Sprintf("mcts script=%s lookahead=%d", digest, weights.Lookahead)
	return s.player(searchIdentity(agent, budget, settings), rules, func() Agent {
		return &searching{budget: budget, searcher: search.New(rules, settings, s.evaluator)}
	})
}

// A rollout judges a leaf without a network: the script is the prior, and the
// value is the evaluation's after a few scripted steps.
type rollout struct {
	script.Scorer
	dice   env.Dice
	ahead  env.State
	logits []float32
}

func (r *rollout) Evaluate(state env.State) ([]float32, float32) {
	r.logits = append(r.logits[:0], r.Score(state)...)
	seat := state.Seat()
	r.ahead = state.Copy(r.ahead)
	for step := 0; step < r.Lookahead && r.ahead.Seat() != env.Nobody; step++ {
		entry := 0
		if step == 0 {
			entry = script.Best(r.logits)
		} else if r.ahead.Menu() > 1 {
			entry = script.Best(r.Score(r.ahead))
		}
		r.ahead.Step(entry, r.dice, nil)
	}
	switch r.ahead.Seat() {
	case env.Nobody:
		return r.logits, float32(r.ahead.Result().Scores[seat])
	case seat:
		return r.logits, r.Value(r.ahead)
	}
	return r.logits, 1 - r.Value(r.ahead)
}
