package evolution

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
)

func TestHarmIsSharedByPointsAndHits(t *testing.T) {
	p := arrange(t, "", "hunter@20,10", "tank@20,30").play("shoot 1 at 20,30", 7, 1)
	equal(t, "the tank", p.Units()[2], env.Unit{Seat: 1, Name: "unit", Points: 90})
	equal(t, "one Hit of two", slices.Equal(p.log.Harm, []env.Harm{{By: 0, On: 2, Share: 0.5}}), true)

	p = arrange(t, "", "20,10", "gunner@20,30 20,32").play("shoot 1 at 20,30", 6)
	equal(t, "30 points of 40", slices.Equal(p.log.Harm, []env.Harm{{By: 0, On: 2, Share: 0.75}}), true)

	p = arrange(t, "", "carrier@20,10|24,10 20,14", "hunter@20,40").play("board 2 in 1.1").passes().play("shoot 4 at 20,10", 10, 5, 4)
	equal(t, "a transport and a passenger", slices.Equal(p.log.Harm, []env.Harm{{By: 3, On: 0, Share: 1}, {By: 3, On: 1, Share: 0.5}}), true)
}

func TestHarmAddsUpToADestroyedUnit(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	dice, dead := env.RandomDice(rng), 0
	for _, scenario := range everyScenario(t) {
		s, log := scenario.Draw(rng).Start().(*state), new(env.Log)
		for s.Phase != rules.Over {
			// Attacks come first on the menu.
			s.Step(rng.IntN(s.Menu())*rng.IntN(2), dice, log)
		}
		lost := make([]float64, len(s.State.Units))
		for _, h := range log.Harm {
			lost[h.On] += h.Share
		}
		for i, share := range lost {
			equal(t, "a unit is destroyed just when it has lost all", share > 1-1e-9, s.State.Units[i].Alive == 0)
			dead += cond.Int(s.State.Units[i].Alive == 0)
		}
	}
	equal(t, "some unit is destroyed", dead > 0, true)
}
