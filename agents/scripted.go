package agents

import (
	"context"

	"github.com/sandtable/sandtable/agents/script"
	"github.com/sandtable/sandtable/env"
)

func newScripted(s *spec, rules *env.Rules) (*Player, error) {
	weights, digest, err := s.script(rules)
	if err != nil {
		return nil, err
	}
	return s.player("scripted script="+digest, rules, func() Agent {
		return &scripted{Scorer: script.Scorer{Weights: weights}}
	})
}

// scripted takes the entry that its script scores highest, with no look-ahead.
type scripted struct {
	builtIn
	script.Scorer
}

func (a *scripted) Start(context.Context, Seating) error { return nil }

func (a *scripted) Act(_ context.Context, decision Decision) (Choice, error) {
	choice := Choice{Entry: script.Best(a.Score(decision.View)), Value: 0.5}
	if decision.Appraise {
		choice.Value = float64(a.Value(decision.View))
	}
	return choice, nil
}
