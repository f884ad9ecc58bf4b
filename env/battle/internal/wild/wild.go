// Package wild draws the scenarios of battle/wild: two price lists of new cards, a map, a length and options.
package wild

import (
	"math/rand/v2"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/battle/internal/ai"
	"github.com/sandtable/sandtable/env/battle/internal/rules"
	"github.com/sandtable/sandtable/env/internal/wild"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

const (
	// usualMoney is that of the shipped price lists.
	usualMoney = 1000
	// mostUnits is what three times that buys at the lowest price.
	mostUnits  = 3 * usualMoney / lowestPrice
	mostRounds = 30
)

// Generator draws the scenarios.
var Generator = wild.Generator{
	Draw: Draw,
	Most: env.Info{
		MaxEntities: 2 * (mostUnits + mostCards),
		MaxMenu:     ai.MaxMenu,
		MaxSteps:    2 * rules.MostSteps(mostUnits, mostRounds),
	},
}

// Draw returns the keys of a scenario. Its "armies" is a [2]*rules.Army.
func Draw(rng *rand.Rand) wild.Keys {
	options, size := drawOptions(rng), wild.ArmySize(rng)
	lists := drawLists(rng, &options)
	setPrices(lists)
	for _, list := range lists {
		list.Money = usualMoney * size / 100
	}
	setLimits(rng, lists)
	if wild.Percent(rng, guessedPercent) {
		shareGuessedList(rng, lists)
	}
	width, height := drawSize(rng, size)
	// There is time for troops on foot to meet and fight.
	rounds := max(wild.Pick(rng, 6, 8, 10, 12, 15, 15, 20, mostRounds), width/2)
	return wild.Keys{"rounds": rounds, "options": options, "map": drawMap(rng, width, height), "armies": lists}
}

// houseRulePercent is how often each option is drawn, and not left as in the rulebook.
const houseRulePercent = 25

func drawOptions(rng *rand.Rand) rules.Options {
	o := rules.DefaultOptions()
	roll := func(count, sides int) sheet.Dice { return sheet.Dice{Times: 1, Count: count, Sides: sides} }
	vary(rng, &o.DeploymentPercent, 25, 34, 75, 100)
	vary(rng, &o.AttackRoll, roll(3, 6), roll(1, 12), roll(1, 20), roll(2, 4), roll(2, 10))
	vary(rng, &o.EqualHits, true)
	vary(rng, &o.DamageRoll, roll(1, 6), roll(3, 6), roll(1, 12), roll(2, 4), roll(4, 6))
	vary(rng, &o.FullCrew, 1, 1, 3)
	vary(rng, &o.FreeAttacks, 0, 2, 2, 9)
	vary(rng, &o.BlastRadius, 2, 2, 3)
	return o
}

func vary[T any](rng *rand.Rand, option *T, others ...T) {
	if wild.Percent(rng, houseRulePercent) {
		*option = wild.Pick(rng, others...)
	}
}
