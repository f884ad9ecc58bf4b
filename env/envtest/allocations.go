package envtest

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/sandtable/sandtable/env"
)

// checkAllocations plays the playout again as search would, once for each
// method under test, on memory that has seen the same game before.
func (p *playout) checkAllocations(drawn env.Scenario) error {
	var (
		start, dice, source = drawn.Start(), new(env.FixedDice), new(rand.PCG)
		rng                 = rand.New(source)
		state, spare        env.State
		obs                 env.Observation
		terms               []float32
	)
	for _, method := range []struct {
		name string
		call func()
	}{
		{"Copy, Menu or Step", func() { spare = state.Copy(spare) }},
		{"Hash", func() { state.Hash() }},
		{"Observe", func() { state.Observe(&obs) }},
		{"MenuTerms or EvaluationTerms", func() {
			if scripter, ok := state.(env.Scripter); ok {
				terms = scripter.EvaluationTerms(scripter.MenuTerms(terms[:0]))
			}
		}},
		{"Hide or Sample", func() {
			if p.rules.Secrets {
				spare = state.Copy(spare)
				spare.(env.Secretive).Hide(state.Seat())
				spare.(env.Secretive).Sample(rng)
			}
		}},
	} {
		play := func() {
			source.Seed(0, 0)
			state, *dice = start.Copy(state), env.FixedDice{Rolls: p.rolls}
			for _, entry := range p.entries {
				state.Menu()
				method.call()
				state.Step(entry, dice, nil)
			}
		}
		// The runtime fills the cache of each type assertion at a random call. Two runs
		// round one such allocation down, and more of them do not come again.
		allocations := testing.AllocsPerRun(2, play)
		if allocations > 0 {
			allocations = testing.AllocsPerRun(2, play)
		}
		if allocations > 0 {
			return fmt.Errorf("%s allocates when warm: %v times in a game of %d steps", method.name, allocations, len(p.entries))
		}
	}
	return nil
}
