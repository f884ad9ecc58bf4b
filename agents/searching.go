package agents

import (
	"context"

	"github.com/sandtable/sandtable/search"
)

// searchVersion changes whenever search or its settings would choose otherwise.
// It is part of the identity of every agent that searches. Those with several
// threads have a number of their own, which changes with it.
const searchVersion, threadedSearchVersion = 1, 2

// searching decides by tree search. The mcts and neural agents differ only in
// their evaluators and settings.
type searching struct {
	builtIn
	searcher *search.Searcher
	budget   search.Budget
	// varied has it search with noise in the opening.
	varied bool
}

func (a *searching) Start(_ context.Context, seating Seating) error {
	a.searcher.Reset(seating.Seed)
	return nil
}

func (a *searching) Act(ctx context.Context, decision Decision) (Choice, error) {
	if a.budget.Noise = 0; a.varied && decision.Opening {
		a.budget.Noise = openingTemperature
	}
	result := a.searcher.Search(ctx, decision.View, a.budget)
	return Choice{
		Entry: result.Entry, Value: float64(result.Value), Policy: result.Policy,
		Simulations: result.Simulations, TreeBytes: result.Bytes,
	}, nil
}
