// Package search is Monte Carlo search over any [env.State]. It knows no
// game and no network.
//
// Dice are sampled: an entry has a child for each distinct outcome, told apart
// by the state's hash. Secrets are sampled afresh for every simulation. Values
// are expected scores from 0 to 1, each kept for the seat that decides there.
// Where a game has neither dice nor secrets, search also proves results, and
// keeps its tree from one decision to the next.
package search

import (
	"cmp"
	"context"
	"time"

	"github.com/sandtable/sandtable/env"
)

// A Method is a way to choose what to simulate.
type Method int

const (
	// Gumbel halves a set of candidates at the root until one is left (Danihelka
	// et al., 2022). It improves on its prior even with few simulations.
	Gumbel Method = iota
	// UCT has no evaluator: it values a leaf by one random playout (Kocsis and
	// Szepesvári, 2006).
	UCT
	// Rollouts is Gumbel's halving with no tree: it values an entry by following the
	// evaluator's first choices from it (Tesauro and Galperin, 1996). That reaches the
	// other seat's reply where a turn has too many decisions for a tree. Each decision
	// of a rollout counts as a simulation.
	Rollouts
)

// Settings shape a search. A field left at zero takes its default.
type Settings struct {
	Method Method
	// Threads is how many goroutines share the tree and its budget. Under a budget of
	// simulations, a seed repeats a search for each number of them. The default is 1.
	Threads int
	// Memory caps the bytes of nodes and edges. A full tree stops
	// growing and goes on refining its values. The default is 256 MiB.
	Memory int
	// Explore weighs exploration against values in UCT and PUCT. The default is 1.
	Explore float32
	// PUCT has Gumbel choose by that rule below its root in every game, and not only where there
	// are dice or secrets. The paper's rule soon stops going back to an entry that began badly.
	PUCT bool
	// Candidates is how many root entries Gumbel considers. The default is 8.
	Candidates int
	// ValueScale is the paper's c_scale: how far values move Gumbel's policy from
	// the prior. The default is 1.
	ValueScale float32
	// Wary has Gumbel keep to the prior until values rest on several visits. A single
	// value is less sure than a trained prior, so a small search would be worse than none.
	Wary bool
	// Noise has Gumbel sample its candidates and its choice, for self-play.
	Noise bool
}

// A Budget ends a search at whichever of its limits comes first. A limit of
// zero is no limit; with neither, only the context ends the search. The time is kept
// however slow the game's steps are.
type Budget struct {
	Simulations int
	Time        time.Duration
	// Noise is the temperature at which this search samples, where the settings' Noise is off.
	Noise float64
}

// A Result is a decision and what the search learned on the way.
type Result struct {
	Entry int
	// Value is the deciding seat's expected score after that entry.
	Value float32
	// Proven is set if Value is exact.
	Proven bool
	// Policy is the improved policy over the menu, a target for training. It is
	// valid until the next search.
	Policy []float32
	// Simulations and Bytes are the work done and the size of the tree.
	Simulations, Bytes int
}

const (
	defaultMemory     = 256 << 20
	defaultCandidates = 8
)

// A Searcher makes one decision at a time. Once warm, it does not allocate on a
// single thread under a budget of simulations.
type Searcher struct {
	// The second tree is made only if a search overruns its time.
	trees   [2]*tree
	newTree func() *tree
	timer   *time.Timer
	// seed is that of the last Reset, and resets counts them.
	seed   env.Seed
	resets int
}

// New returns a searcher for a rule set. Except under [UCT], it calls evaluator
// for each thread, with the dice that the evaluator must use if it rolls any.
func New(rules *env.Rules, settings Settings, evaluator func(env.Dice) Evaluator) *Searcher {
	settings.Threads = cmp.Or(settings.Threads, 1)
	settings.Memory = cmp.Or(settings.Memory, defaultMemory)
	settings.Explore = cmp.Or(settings.Explore, 1)
	settings.Candidates = cmp.Or(settings.Candidates, defaultCandidates)
	settings.ValueScale = cmp.Or(settings.ValueScale, 1)
	s := &Searcher{newTree: func() *tree { return newTree(rules, settings, evaluator) }, timer: time.NewTimer(0)}
	s.trees[0] = s.newTree()
	s.Reset(env.Seed{})
	return s
}

// Reset forgets earlier searches, and restarts the dice and samples from a seed.
func (s *Searcher) Reset(seed env.Seed) {
	s.seed = seed.Derive("search", 0)
	s.resets++
}

// Search decides for the seat whose view this is, in a game that is not over.
// When ctx ends, it answers with its best so far.
func (s *Searcher) Search(ctx context.Context, view env.State, budget Budget) Result {
	limit := limit{ctx: ctx, Budget: budget}
	if budget.Time > 0 {
		limit.start = time.Now()
	}
	entries := view.Menu() // Built once here, it comes along with every copy.
	t := s.freeTree(limit)
	if t == nil {
		return s.lateResult(answer{}, entries)
	}
	if t.resets != s.resets {
		t.clear()
		t.cache.forget()
		t.gameHandovers = gap{}
		t.generator, t.resets = newGenerator(s.seed), s.resets
	}
	t.limit, t.threads[0].root = limit, view.Copy(t.threads[0].root)
	if budget.Time > 0 {
		return s.searchInTime(t, entries)
	}
	t.search()
	return t.result()
}
