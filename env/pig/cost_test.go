package pig_test

import (
	"math"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/coach"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/env/pig"
	"github.com/sandtable/sandtable/search"
)

// An oracle is an evaluator that knows the solved game.
type oracle struct{ solved *contender }

// chances returns what rolling and holding are worth to the seat that decides.
func (o oracle) chances(state env.State) (roll, hold float64) {
	own, their, turnTotal := pig.Standing(state)
	var value [goal + 6]float64
	for total := goal - own + 5; total >= turnTotal; total-- {
		if value[total] = 1; own+total < goal {
			roll = (1 - o.solved.wins[their][own] + value[total+2] + value[total+3] + value[total+4] + value[total+5] + value[total+6]) / 6
			hold = 1 - o.solved.wins[their][own+total]
			value[total] = max(roll, hold)
		}
	}
	return roll, hold
}

func (o oracle) Evaluate(state env.State) ([]float32, float32) {
	roll, hold := o.chances(state)
	return []float32{float32(roll), float32(hold)}, float32(max(roll, hold))
}

// TestCoachAgreesWithExactCosts reviews a careless player against a careful one.
func TestCoachAgreesWithExactCosts(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	exact := oracle{&contender{policy: new(policy), adapts: true}}
	solve(exact.solved, &contender{policy: new(policy), adapts: true})
	game, err := games.New().Open("pig", nil)
	must(err)
	careless, err := agents.New("random", game.Rules, agents.Options{})
	must(err)
	careful, err := agents.New("scripted", game.Rules, agents.Options{})
	must(err)
	shipped, err := coach.New(game.Rules, "")
	must(err)
	knowing := &coach.Coach{Rules: game.Rules, Evaluator: func(env.Dice) search.Evaluator { return exact }}

	var decisions, costs, misses, worst float64
	for n := range 6 {
		outcome, err := agents.NewArena(game, careless, careful).Play(t.Context(), env.ParseSeed("costs").Deal(n), env.Seat(n%2), true)
		must(err)
		record, err := outcome.Referee.Record([2]string{})
		must(err)
		byOracle, err := knowing.Review(t.Context(), record, coach.ReviewOptions{Workers: 1})
		must(err)
		byModel, err := shipped.Review(t.Context(), record, coach.ReviewOptions{Workers: 1})
		must(err)
		_, err = env.Walk(game.Rules, record, func(i int, before, _ env.State) error {
			roll, hold := exact.chances(before)
			cost := max(roll, hold) - map[string]float64{"roll": roll, "hold": hold}[record.Entries[i].Action]
			// With exact values, a decision's cost is also all that it changes.
			if s := byOracle.Steps[i]; math.Abs(s.Cost-cost) > 1e-6 || math.Abs(s.Decisions[s.Seat]-cost*float64(2*s.Seat-1)) > 1e-6 {
				t.Errorf("the exact cost is %v, but the review has %+v", cost, s)
			}
			miss := math.Abs(byModel.Steps[i].Cost - cost)
			decisions, costs, misses, worst = decisions+1, costs+cost, misses+miss, max(worst, miss)
			return nil
		})
		must(err)
	}
	t.Logf("%.0f decisions cost %.4f on average; the shipped model is off by %.4f, and by %.4f at most", decisions, costs/decisions, misses/decisions, worst)
	if misses > costs/4 || worst > 0.03 {
		t.Error("that is too far from the exact costs")
	}
}
