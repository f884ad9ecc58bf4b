package search_test

import (
	"context"
	"math"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/search"
)

// march is a long turn of which only the first order matters: entry 0 adds one to
// the D20 that ends the game. Before that die, each order rolls some that mean
// nothing, and the first decides how many.
type march struct {
	bare
	orders, first, total int
}

const marchOrders = 12

var marchRules = &env.Rules{Name: "march", Dice: true}

func (m *march) Seat() env.Seat {
	if m.orders == marchOrders {
		return env.Nobody
	}
	return 0
}

func (m *march) Menu() int {
	switch m.orders {
	case 0:
		return 2
	case marchOrders:
		return 0
	}
	return 6
}

func (m *march) Step(entry int, dice env.Dice, _ *env.Log) {
	if m.orders++; m.orders == 1 {
		m.first = entry
	}
	for range 1 + 3*m.first {
		dice.Roll(6, "pace")
	}
	if m.orders == marchOrders {
		m.total = dice.Roll(20, "fate") + 1 - m.first
	}
}

func (m *march) Result() env.Result {
	score := float64(m.total) / 21
	return env.Result{Scores: [2]float64{score, 1 - score}}
}
func (m *march) Hash() uint64                  { return uint64(m.orders<<16 | m.first<<8 | m.total) }
func (m *march) Copy(into env.State) env.State { return copyOf(m, into) }

// The prior leans to the worse entry, and the better one is worth a twentieth of
// the die. Only dice that stay aligned show that in every one of these searches.
func TestRolloutsSeeThroughALongTurn(t *testing.T) {
	searcher := search.New(marchRules, search.Settings{Method: search.Rollouts}, func(env.Dice) search.Evaluator { return &ignorant{taste: 1} })
	for n := range 100 {
		searcher.Reset(env.Seed{}.Derive("march", n))
		if result := searcher.Search(t.Context(), new(march), sims(256)); result.Entry != 0 || result.Simulations > 256 || result.Simulations < 224 {
			t.Fatalf("seed %d: %+v", n, result)
		}
	}
}

func TestRolloutsSampleSecrets(t *testing.T) {
	result := newSearcher(shellRules, search.Settings{Method: search.Rollouts}).Search(t.Context(), &shells{pea: erased}, sims(2000))
	if result.Entry != pass || math.Abs(float64(result.Value)-0.5) > 1e-4 {
		t.Errorf("a blind guess is worth a quarter, but search gave %+v", result)
	}
}

func TestRolloutsAnswerOnAnyBudget(t *testing.T) {
	for budget := 1; budget < 200; budget += 1 + budget/4 {
		ctx, cancel := context.WithCancel(t.Context())
		evaluations := 0
		evaluator := &ignorant{taste: 4, after: func() {
			if evaluations++; evaluations == budget {
				cancel()
			}
		}}
		searcher := search.New(raidRules, search.Settings{Method: search.Rollouts}, func(env.Dice) search.Evaluator { return evaluator })
		long := &raid{health: [2]int8{60, 60}, turns: 100, actions: 2}
		if stopped := searcher.Search(ctx, long, search.Budget{}); stopped.Entry != patchUp || evaluations > budget {
			t.Errorf("stopped at evaluation %d: %+v after %d", budget, stopped, evaluations)
		}
		if counted := searcher.Search(t.Context(), long, sims(budget)); counted.Entry != patchUp || counted.Simulations > budget {
			t.Errorf("%d simulations: %+v", budget, counted)
		}
		cancel()
	}
}

func TestRolloutsDoNotAllocate(t *testing.T) {
	searcher, state, ctx := newSearcher(raidRules, search.Settings{Method: search.Rollouts}), &raids(1)[0], t.Context()
	if allocations := testing.AllocsPerRun(10, func() { searcher.Search(ctx, state, sims(300)) }); allocations > 0 {
		t.Errorf("%v allocations in a search", allocations)
	}
}

// truce never ends. Entry 0 gains a point in a hundred, and soon ends the turn. Entry 1 keeps the turn.
type truce struct {
	bare
	steps, first int
}

func (g *truce) Seat() env.Seat {
	if g.steps >= 2 && g.first == 0 {
		return 1
	}
	return 0
}

func (g *truce) Step(entry int, _ env.Dice, _ *env.Log) {
	if g.steps++; g.steps == 1 {
		g.first = entry
	}
}

func (g *truce) Menu() int                     { return 2 }
func (g *truce) Result() env.Result            { return env.Result{} }
func (g *truce) Hash() uint64                  { return uint64(2*g.steps + g.first) }
func (g *truce) Copy(into env.State) env.State { return copyOf(g, into) }

// An optimist gives whichever seat decides ten points too many.
type optimist struct{}

func (optimist) Evaluate(state env.State) ([]float32, float32) {
	chance := float32(0.5)
	if g := state.(*truce); g.steps > 0 && g.first == 0 {
		chance += 0.01
	}
	return []float32{0, 0}, env.ScoreFor(state.Seat(), chance) + 0.1
}

func TestRolloutsDoNotClingToTheTurn(t *testing.T) {
	searcher := search.New(marchRules, search.Settings{Method: search.Rollouts}, func(env.Dice) search.Evaluator { return optimist{} })
	if result := searcher.Search(t.Context(), new(truce), sims(64)); result.Entry != 0 || math.Abs(float64(result.Value)-0.61) > 1e-4 {
		t.Errorf("%+v", result)
	}
}
