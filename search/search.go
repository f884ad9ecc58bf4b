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
	"sync"
	"time"

	"github.com/sandtable/sandtable/env"
)

// An Evaluator judges the leaves of a search. Each is used by one goroutine.
type Evaluator interface {
	// Evaluate returns a logit for each menu entry, valid until its next call, and
	// the deciding seat's expected score. It leaves the state as it was.
	Evaluate(state env.State) (logits []float32, value float32)
}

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
	// Threads is how many trees search each decision at once, each with the whole
	// budget. They are pooled at the root. The default is 1.
	Threads int
	// Memory caps the bytes of nodes and edges over all trees. A full tree stops
	// growing and goes on refining its values. The default is 256 MiB.
	Memory int
	// Explore weighs exploration against values in UCT, and below Gumbel's root
	// in a game with dice or secrets. The default is 1.
	Explore float32
	// Candidates is how many root entries Gumbel considers. The default is 8.
	Candidates int
	// ValueScale is the paper's c_scale: how far values move Gumbel's policy from
	// the prior. The default is 1.
	ValueScale float32
	// Noise has Gumbel sample its candidates and its choice, for self-play.
	Noise bool
}

// A Budget ends a search at whichever of its limits comes first. A limit of
// zero is no limit; with neither, only the context ends the search.
type Budget struct {
	Simulations int
	Time        time.Duration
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
	// Simulations and Bytes are the work done and the size of the trees.
	Simulations, Bytes int
}

// A Searcher makes one decision at a time. Once warm, it does not allocate on a
// single thread.
type Searcher struct {
	trees  []*tree
	policy []float32
}

// New returns a searcher for a rule set. Except under [UCT], it calls evaluator
// once for each thread, with the dice that the evaluator must use if it rolls any.
func New(rules *env.Rules, settings Settings, evaluator func(env.Dice) Evaluator) *Searcher {
	settings.Threads = cmp.Or(settings.Threads, 1)
	settings.Memory = cmp.Or(settings.Memory, 256<<20) / settings.Threads
	settings.Explore = cmp.Or(settings.Explore, 1)
	settings.Candidates = cmp.Or(settings.Candidates, 8)
	settings.ValueScale = cmp.Or(settings.ValueScale, 1)
	s := new(Searcher)
	for range settings.Threads {
		t := newTree(rules, settings)
		if settings.Method != UCT {
			t.evaluator = evaluator(&t.generator)
		}
		s.trees = append(s.trees, t)
	}
	s.Reset(env.Seed{})
	return s
}

// Reset forgets earlier searches, and restarts the dice and samples from a seed.
func (s *Searcher) Reset(seed env.Seed) {
	for i, t := range s.trees {
		t.clear()
		t.generator = newGenerator(seed.Derive("search", i))
	}
}

// Search decides for the seat whose view this is, in a game that is not over.
// When ctx ends, it answers with its best so far.
func (s *Searcher) Search(ctx context.Context, view env.State, budget Budget) Result {
	limit := limit{ctx: ctx, Budget: budget}
	if budget.Time > 0 {
		limit.start = time.Now()
	}
	for _, t := range s.trees {
		t.states[0] = view.Copy(t.states[0])
	}
	first := s.trees[0]
	if len(s.trees) == 1 {
		first.search(limit)
	} else {
		s.growTogether(limit)
	}
	var result Result
	s.policy = append(s.policy[:0], make([]float32, first.nodes[0].count)...)
	if first.Method == UCT {
		result.Entry = first.chooseByVisits(s.policy)
	} else {
		result.Entry = first.chooseByScore(s.policy)
	}
	first.favourProofs(&result.Entry, s.policy)
	chosen := first.rootEdges()[result.Entry]
	result.Value, result.Proven, result.Policy = chosen.value, chosen.proven, s.policy
	if chosen.visits == 0 {
		result.Value = first.nodes[0].value
	}
	for _, t := range s.trees {
		result.Simulations += t.simulations
		result.Bytes += t.bytes()
	}
	return result
}

// growTogether grows each tree on a goroutine, and pools their roots in the first.
func (s *Searcher) growTogether(limit limit) {
	var running sync.WaitGroup
	for _, t := range s.trees {
		running.Go(func() { t.search(limit) })
	}
	running.Wait()
	for _, t := range s.trees[1:] {
		s.trees[0].pool(t)
	}
}

// A limit is a budget being spent.
type limit struct {
	Budget
	ctx   context.Context
	start time.Time
}

// spent returns the share of the budget that is gone, 1 or more at its end.
func (l *limit) spent(simulations int) float64 {
	if l.ctx.Err() != nil {
		return 1
	}
	share := 0.0
	if l.Simulations > 0 {
		share = float64(simulations) / float64(l.Simulations)
	}
	if l.Time > 0 {
		share = max(share, float64(time.Since(l.start))/float64(l.Time))
	}
	return share
}
