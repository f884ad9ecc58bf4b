package agents

import (
	"context"
	"math/rand/v2"
)

// builtIn gives the agents that run in this process their empty End and Close.
type builtIn struct{}

func (builtIn) End(context.Context, float64) error { return nil }
func (builtIn) Close() error                       { return nil }

// random chooses uniformly from the menu.
type random struct {
	builtIn
	rng *rand.Rand
}

func (a *random) Start(_ context.Context, seating Seating) error {
	a.rng = seating.Seed.Rand()
	return nil
}

func (a *random) Act(_ context.Context, decision Decision) (Choice, error) {
	return Choice{Entry: a.rng.IntN(decision.View.Menu()), Value: 0.5}, nil
}
