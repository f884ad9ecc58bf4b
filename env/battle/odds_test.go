package battle

import (
	"math"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/battle/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
)

// expectOdds plays an action many times, and compares the mean of each figure with its odds.
func expectOdds(g game, action string, figures map[string]func(after *state) float64) {
	g.t.Helper()
	const trials = 20000
	o, err := g.Read(action)
	if err != nil {
		g.t.Fatal(err)
	}
	sums, squares := map[string]float64{}, map[string]float64{}
	dice, after := env.RandomDice(env.Seed{}.Rand()), g.Copy(nil).(*state)
	for range trials {
		g.Copy(after)
		after.Resolve(o, dice, nil)
		for label, figure := range figures {
			x := figure(after)
			sums[label], squares[label] = sums[label]+x, squares[label]+x*x
		}
	}
	given := map[string]float64{}
	for _, odds := range g.Odds(action) {
		given[odds.Label] = odds.Value
	}
	for label := range figures {
		mean := sums[label] / trials
		if spread := math.Sqrt((squares[label]/trials - mean*mean) / trials); mean == 0 || math.Abs(mean-given[label]) > 4*spread {
			g.t.Errorf("%q: %s is given as %.4f, but comes out as %.4f", action, label, given[label], mean)
		}
	}
}

func lost(g game, n int) func(*state) float64 {
	return func(after *state) float64 { return float64(g.State.Units[n-1].HP - after.State.Units[n-1].HP) }
}

func isDisabled(n int) func(*state) float64 {
	return func(after *state) float64 {
		return float64(feature.Flag(after.State.Units[n-1].Place == rules.Disabled))
	}
}

func TestOddsOfABlast(t *testing.T) {
	g := position(t, "", "tank at a1, rifleman in 1, rifleman at d4", "rifleman at e5, jeep at f5")
	g.State.Units[3].HP = 9
	expectOdds(g, "1 attack 4 with shell", map[string]func(*state) float64{
		"chance to hit":                          func(after *state) float64 { return min(lost(g, 4)(after), 1) },
		"expected damage":                        lost(g, 4),
		"chance to disable":                      isDisabled(4),
		"expected blast damage to other enemies": lost(g, 5),
		"expected blast damage to friends":       lost(g, 3),
	})
}

func TestOddsOfAFlight(t *testing.T) {
	g := position(t, "", "jet, rifleman at a1", "tank at j10, rocketeer at f9, rocketeer at k9, mg-team at c12, rocketeer at r9")
	expectOdds(g, "1 fly a8 t8 attack 3", map[string]func(*state) float64{
		"chance to be shot down, if its attack disables nothing": isDisabled(1),
		"expected damage": lost(g, 3),
	})
}
