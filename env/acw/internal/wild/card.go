package wild

import (
	"math/rand/v2"

	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/internal/wild"
	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A card is a standard one with its figures changed.
type card struct {
	rules.Card
	kind, size string
}

func drawCard(rng *rand.Rand, kind string) *card {
	c := &card{kind: kind, size: wild.Pick(rng, rules.Sizes(kind)...)}
	c.Card = *rules.StandardCard(kind, c.size)
	for range wild.Pick(rng, 0, 1, 1, 2, 2, 3, 4) {
		wild.Pick(rng, quirks...)(rng, c)
	}
	c.Skirmishers = c.size == rules.Company && !c.Undead() && wild.Percent(rng, 30)
	c.Points = price(&c.Card)
	return c
}

func inches(rng *rand.Rand, choices ...table.Length) table.Length {
	return wild.Pick(rng, choices...) * table.Inch
}

// The largest figures that are drawn.
const mostAttacks, mostAttackDice, mostNerve = 45, 10, 16

// quirks are the ways in which a card may differ from the standard.
var quirks = []func(*rand.Rand, *card){
	// Slow, and fast.
	func(rng *rand.Rand, c *card) { c.Speed = inches(rng, 2, 3, 4) },
	func(rng *rand.Rand, c *card) { c.Speed = inches(rng, 7, 10, 12, 14) },
	// Fragile, and hard.
	func(rng *rand.Rand, c *card) { c.Defence, c.Nerve = wild.Between(rng, 2, 3), c.Nerve/3 },
	func(rng *rand.Rand, c *card) { c.Defence = wild.Between(rng, 5, 6) },
	// Huge, and few.
	func(rng *rand.Rand, c *card) {
		c.Attacks.Count = min(2*c.Attacks.Count, cond.If(c.Attacks.Rolled, mostAttackDice, mostAttacks))
		c.Nerve = min(c.Nerve+wild.Between(rng, 2, 6), mostNerve)
	},
	func(_ *rand.Rand, c *card) { c.Attacks.Count = max(c.Attacks.Count/2, 1) },
	// Melee only, which leaves a war engine as it is.
	func(rng *rand.Rand, c *card) {
		if c.Arm != rules.WarEngine {
			c.Ranged, c.Melee, c.Crushing = 0, wild.Between(rng, 2, 4), wild.Between(rng, 0, 3)
		}
	},
	// Long-ranged, and short-ranged.
	func(rng *rand.Rand, c *card) {
		c.Ranged, c.Reach = wild.Between(rng, 4, 6), inches(rng, 30, 36, 48, 72)
	},
	func(rng *rand.Rand, c *card) { c.Ranged, c.Reach = wild.Between(rng, 3, 5), inches(rng, 8, 12, 18) },
	// Harder shot, and shells.
	func(rng *rand.Rand, c *card) { c.Piercing = wild.Between(rng, 1, 4) },
	func(rng *rand.Rand, c *card) {
		if c.Ranged != 0 && c.Blast.Count == 0 {
			c.Attacks.Count = max(c.Attacks.Count/3, 1)
			c.Blast = wild.Pick(rng, []rules.Amount{{Count: 2}, {Count: 3}, {Count: 1, Rolled: true}}...)
		}
	},
	// The special rules.
	func(_ *rand.Rand, c *card) { c.Elite = true },
	func(_ *rand.Rand, c *card) { c.Inspiring = true },
	func(_ *rand.Rand, c *card) { c.Reload = !c.Reload },
	func(_ *rand.Rand, c *card) { c.Shambling = !c.Shambling },
	// Attacks that are rolled.
	func(_ *rand.Rand, c *card) {
		if !c.Attacks.Rolled && c.Attacks.Count > 2 {
			c.Attacks = rules.Amount{Count: min((2*c.Attacks.Count+3)/7, mostAttackDice), Rolled: true}
		}
	},
}

// keys returns the entry of one such unit in an army file.
func (c *card) keys() wild.Keys {
	keys := wild.Keys{
		"type": c.kind, "count": 1, "points": c.Points,
		"sp": c.Speed, "me": sheet.Need(c.Melee), "ra": sheet.Need(c.Ranged), "de": sheet.Need(c.Defence),
		"at": c.Attacks, "ne": c.Nerve, "crushing": c.Crushing, "piercing": c.Piercing, "blast": c.Blast,
		"skirmish": c.Skirmishers, "elite": c.Elite, "inspiring": c.Inspiring, "reload": c.Reload,
		"shambling": c.Shambling,
	}
	if c.size != "" {
		keys["size"] = c.size
	}
	if c.Ranged != 0 {
		keys["range"] = c.Reach
	}
	return keys
}
