// Package wild draws whole scenarios of the American Civil War game: cards far beyond the
// shipped ones, two armies of one price, a table and the options.
package wild

import (
	"math/rand/v2"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/internal/wild"
)

const (
	// usualUnits is the size of a shipped army, and mostUnits that of the largest drawn.
	usualUnits, mostUnits  = 8, 30
	fewestTurns, mostTurns = 4, 12
	mostTwins              = 3
)

// With returns rules that also load wild scenarios. Their menus have at most so many entries.
func With(plain *env.Rules, maxMenu int) *env.Rules {
	most := env.Info{
		MaxEntities: 2*mostUnits + 2*mostTwins + 1, MaxMenu: maxMenu, MaxSteps: rules.MostSteps(2*mostUnits, mostTurns),
	}
	return wild.With(plain, wild.Generator{Draw: draw, Most: most})
}

func draw(rng *rand.Rand) wild.Keys {
	units := max((usualUnits*wild.ArmySize(rng)+50)/100, 2)
	armies := drawArmies(rng, units)
	t := drawTable(rng, max(len(armies[0].cards), len(armies[1].cards)))
	keys := wild.Keys{
		"table":      []int{t.width, t.depth},
		"deployment": t.deployment(rng),
		"terrain":    t.terrain(rng),
		"objectives": t.objectives(rng, armies[0].cost),
		"turns":      wild.Between(rng, fewestTurns, mostTurns),
		"armies":     []wild.Keys{armies[0].keys("blue"), armies[1].keys("red")},
	}
	drawOptions(rng, keys)
	return keys
}

// drawOptions gives half the scenarios some house rules.
func drawOptions(rng *rand.Rand, keys wild.Keys) {
	if wild.Percent(rng, 50) {
		return
	}
	maybe := func(key string, values ...any) {
		if wild.Percent(rng, 30) {
			keys[key] = wild.Pick(rng, values...)
		}
	}
	maybe("draw_margin", 0, 2, 10)
	maybe("objective_range", 2, 4, 6)
	maybe("sight_roll", 2, 3, 5, 6)
	maybe("charge_stops_fire", false)
	maybe("flank_attacks", 1, 3)
	maybe("rear_attacks", 2, 4)
	maybe("rebel_yell", 0, 2)
	maybe("reserve_roll", 3, 4, 6)
	maybe("reserve_gap", 3, 9, 12)
	maybe("inspiring_range", 3, 9, 12)
	if wild.Percent(rng, 40) {
		routs := wild.Between(rng, 8, 12)
		keys["routs_on"], keys["wavers_on"] = routs, routs-wild.Between(rng, 0, 4)
	}
}
