package search_test

import (
	"context"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/search"
)

var methods = map[string]search.Method{"Gumbel": search.Gumbel, "UCT": search.UCT}

// ignorant knows nothing, but for a taste for the last entry.
type ignorant struct {
	taste  float32
	logits []float32
	// after, if set, is called on each evaluation.
	after func()
}

func (e *ignorant) Evaluate(state env.State) ([]float32, float32) {
	e.logits = e.logits[:0]
	for range state.Menu() - 1 {
		e.logits = append(e.logits, 0)
	}
	e.logits = append(e.logits, e.taste)
	if e.after != nil {
		e.after()
	}
	return e.logits, 0.5
}

func newSearcher(rules *env.Rules, settings search.Settings) *search.Searcher {
	return search.New(rules, settings, func(env.Dice) search.Evaluator { return new(ignorant) })
}

func sims(n int) search.Budget { return search.Budget{Simulations: n} }

func forEachMethod(t *testing.T, test func(*testing.T, search.Settings)) {
	for name, method := range methods {
		t.Run(name, func(t *testing.T) { test(t, search.Settings{Method: method}) })
	}
}

func aloneAndWithThreads(t *testing.T, test func(*testing.T, search.Settings)) {
	forEachMethod(t, test)
	for name, method := range methods {
		t.Run(name+"/threads", func(t *testing.T) { test(t, search.Settings{Method: method, Threads: 3}) })
	}
}

func TestAgreesWithExpectimax(t *testing.T) {
	aloneAndWithThreads(t, func(t *testing.T, settings search.Settings) {
		exact, searcher := expectimax{}, newSearcher(raidRules, settings)
		positions := raids(12)
		var regret, miss, blindRegret float64
		reactions := 0
		for _, position := range positions {
			result := searcher.Search(t.Context(), &position, sims(20_000))
			top := 0.0
			for entry := range position.Menu() {
				top = max(top, exact.after(position, entry))
			}
			chosen := exact.after(position, result.Entry)
			regret += (top - chosen) / float64(len(positions))
			miss += math.Abs(float64(result.Value)-chosen) / float64(len(positions))
			blindRegret += (top - exact.after(position, 0)) / float64(len(positions))
			if position.reacting {
				reactions++
			}
		}
		t.Logf("%d positions: regret %.4f (%.4f without search), error of the value %.4f", len(positions), regret, blindRegret, miss)
		if reactions < 3 || blindRegret < 0.02 {
			t.Fatalf("the positions are too easy: %d reactions, and the first entry loses %.3f", reactions, blindRegret)
		}
		if regret > 0.003 || miss > 0.02 {
			t.Errorf("the mean regret is %.4f, and the mean error of the value %.4f", regret, miss)
		}
	})
}

func TestProvesNim(t *testing.T) {
	aloneAndWithThreads(t, func(t *testing.T, settings search.Settings) {
		for stones := 2; stones <= 13; stones++ {
			// One candidate forces Gumbel to look past those that it has proven lost.
			settings.Candidates = 1 + stones%3
			result := newSearcher(nimRules, settings).Search(t.Context(), &nim{stones: stones, seat: env.Seat(stones % 2)}, sims(100_000))
			if !result.Proven || result.Simulations == 100_000 {
				t.Fatalf("%d stones: no proof in %d simulations", stones, result.Simulations)
			}
			if stones%4 == 0 && result.Value != 0 {
				t.Errorf("%d stones lose, but have the value %v", stones, result.Value)
			}
			if want := stones%4 - 1; want >= 0 && (result.Entry != want || result.Value != 1 || result.Policy[want] != 1) {
				t.Errorf("%d stones: got %+v, want a win by entry %d", stones, result, want)
			}
		}
	})
}

func TestReusesTheTreeWithoutDice(t *testing.T) {
	forEachMethod(t, func(t *testing.T, settings search.Settings) {
		searcher, state := newSearcher(nimRules, settings), &nim{stones: 13}
		state.Step(searcher.Search(t.Context(), state, sims(100_000)).Entry, nil, nil)
		state.Step(1, nil, nil)
		if kept := searcher.Search(t.Context(), state, sims(100_000)); kept.Simulations != 0 || !kept.Proven || kept.Entry != 1 {
			t.Errorf("the proof was not kept: %+v", kept)
		}
		searcher.Reset(env.Seed{})
		if fresh := searcher.Search(t.Context(), state, sims(100_000)); fresh.Simulations == 0 {
			t.Error("the tree outlived Reset")
		}
	})
}

func TestSamplesSecrets(t *testing.T) {
	aloneAndWithThreads(t, func(t *testing.T, settings search.Settings) {
		searcher := newSearcher(shellRules, settings)
		// A search of one world would "find" the pea, and never pass.
		if result := searcher.Search(t.Context(), &shells{pea: erased}, sims(2000)); result.Entry != pass || result.Value != 0.5 {
			t.Errorf("a blind guess is worth a quarter, but search gave %+v", result)
		}
		if result := searcher.Search(t.Context(), &shells{pea: erased, mayPeek: true}, sims(5000)); result.Entry != peek || result.Value < 0.85 {
			t.Errorf("a peek wins, but search gave %+v", result)
		}
	})
}

func TestKeepsUnderItsMemoryCap(t *testing.T) {
	aloneAndWithThreads(t, func(t *testing.T, settings search.Settings) {
		for _, game := range []struct {
			rules *env.Rules
			state env.State
		}{{raidRules, &raid{health: [2]int8{9, 9}, turns: 20, actions: 2}}, {nimRules, &nim{stones: 201}}} {
			settings.Memory = 10_000
			result := newSearcher(game.rules, settings).Search(t.Context(), game.state, sims(3000))
			if result.Bytes > 10_000 || result.Bytes < 9000 || result.Simulations != 3000 {
				t.Errorf("%s: %d bytes after %d simulations", game.rules.Name, result.Bytes, result.Simulations)
			}
		}
	})
}

func TestStopsAtAnyMoment(t *testing.T) {
	for stopAt := 1; stopAt < 20; stopAt++ {
		ctx, cancel := context.WithCancel(t.Context())
		evaluations := 0
		evaluator := &ignorant{taste: 4, after: func() {
			if evaluations++; evaluations == stopAt {
				cancel()
			}
		}}
		searcher := search.New(raidRules, search.Settings{}, func(env.Dice) search.Evaluator { return evaluator })
		result := searcher.Search(ctx, &raid{health: [2]int8{50, 50}, turns: 50, actions: 2}, search.Budget{})
		if result.Entry != patchUp || result.Value != 0.5 || evaluations != stopAt {
			t.Errorf("stopped at evaluation %d: %+v after %d", stopAt, result, evaluations)
		}
		cancel()
	}
}

func TestTimeEndsTheSearch(t *testing.T) {
	forEachMethod(t, func(t *testing.T, settings search.Settings) {
		start := time.Now()
		newSearcher(raidRules, settings).Search(t.Context(), &raids(1)[0], search.Budget{Time: 20 * time.Millisecond})
		if spent := time.Since(start); spent < 20*time.Millisecond {
			t.Errorf("it stopped after %s", spent)
		}
	})
}

func TestThreadsRepeatWithTheSeed(t *testing.T) {
	forEachMethod(t, func(t *testing.T, settings search.Settings) {
		settings.Threads = 3
		searcher := newSearcher(raidRules, settings)
		run := func(seed string) search.Result {
			searcher.Reset(env.ParseSeed(seed))
			result := searcher.Search(t.Context(), &raids(1)[0], sims(500))
			result.Policy = slices.Clone(result.Policy)
			return result
		}
		first, other, again := run("1"), run("2"), run("1")
		if first.Simulations != 500 || first.Value != again.Value || !slices.Equal(first.Policy, again.Policy) || first.Value == other.Value {
			t.Errorf("seed 1 gave %+v and then %+v, and seed 2 %+v", first, again, other)
		}
		shared := newSearcher(nimRules, settings)
		for range 2 {
			if result := shared.Search(t.Context(), &nim{stones: 10}, sims(100_000)); !result.Proven || result.Entry != 1 {
				t.Errorf("threads lost the proof: %+v", result)
			}
		}
	})
}

func TestNoiseSamplesThePrior(t *testing.T) {
	settings := search.Settings{Method: search.Gumbel, Noise: true}
	searcher := search.New(raidRules, settings, func(env.Dice) search.Evaluator { return &ignorant{taste: float32(math.Log(2))} })
	last := 0
	for range 2000 {
		if searcher.Search(t.Context(), &raid{health: [2]int8{50, 50}, turns: 50, actions: 2}, sims(6)).Entry == patchUp {
			last++
		}
	}
	if last < 920 || last > 1080 {
		t.Errorf("with equal values, an entry with half the prior was chosen %d times in 2000", last)
	}
}

func TestDoesNotAllocate(t *testing.T) {
	forEachMethod(t, func(t *testing.T, settings search.Settings) {
		for rules, state := range map[*env.Rules]env.State{
			raidRules: &raids(1)[0], nimRules: &nim{stones: 101}, shellRules: &shells{pea: erased, mayPeek: true},
		} {
			searcher, ctx := newSearcher(rules, settings), t.Context()
			searcher.Search(ctx, state, sims(20_000))
			allocations := testing.AllocsPerRun(10, func() {
				searcher.Reset(env.Seed{})
				searcher.Search(ctx, state, sims(300))
			})
			if allocations > 0 {
				t.Errorf("%s: %v allocations in a search", rules.Name, allocations)
			}
		}
	})
}

// erratic has a taste for the last entry, and values that are noise.
type erratic struct{ ignorant }

func (e *erratic) Evaluate(state env.State) ([]float32, float32) {
	logits, _ := e.ignorant.Evaluate(state)
	return logits, 0.4 + 0.02*float32(state.Hash()*0x9e3779b97f4a7c15>>61)
}

func TestAWarySearchOfOneVisitEachKeepsToThePrior(t *testing.T) {
	overruled := map[bool]int{}
	for _, wary := range []bool{false, true} {
		searcher := search.New(raidRules, search.Settings{Wary: wary}, func(env.Dice) search.Evaluator {
			return &erratic{ignorant{taste: 1}}
		})
		for _, position := range raids(12) {
			if searcher.Search(t.Context(), &position, sims(position.Menu())).Entry != position.Menu()-1 {
				overruled[wary]++
			}
		}
	}
	if overruled[true] > 0 || overruled[false] == 0 {
		t.Errorf("by wariness, the prior is overruled %v times", overruled)
	}
}
