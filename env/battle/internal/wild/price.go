package wild

import (
	"math"

	"github.com/sandtable/sandtable/env/battle/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
)

// Products are converted before they are added to, so that no processor fuses the two and draws another price.

const (
	// usualPrice is about that of a middling card.
	usualPrice  = 100
	lowestPrice = 30
	// leastShare of a unit is taken to be lost to any attack, which keeps a price finite.
	leastShare = 0.02
	// settlingRounds is how often each list is priced against the other's last prices.
	settlingRounds = 3
)

// A Trait is something besides its blows that bears on a card's price.
type Trait struct {
	Name string
	// Weight is the share by which the price rises with each 1 of the trait. BenchmarkPriceFit fits it to played games.
	Weight float64
	// Of returns how much of it a card has, from -1 to 1.
	Of func(c *rules.Card) float64
}

// Traits correct the price that a card's blows alone would give.
var Traits = []Trait{
	{"vehicle", -0.06, func(c *rules.Card) float64 { return flag(c.Kind == rules.Vehicle) }},
	{"hovering", -0.12, func(c *rules.Card) float64 { return flag(c.Kind == rules.Hovering) }},
	{"flyby", -0.13, func(c *rules.Card) float64 { return flag(c.Kind == rules.Flyby) }},
	{"reach", 0.74, func(c *rules.Card) float64 { return flag(c.Kind != rules.Flyby) * above(c.GroundReach, 5) }},
	{"flyby reach", 0.88, func(c *rules.Card) float64 { return flag(c.Kind == rules.Flyby) * above(c.GroundReach, 4) }},
	{"speed", 0.66, func(c *rules.Card) float64 { return flag(c.Kind != rules.Flyby) * above(c.Speed, 4) }},
	{"hit points", 0.3, func(c *rules.Card) float64 { return above(c.HitPoints, 16) }},
	{"power", 0.32, func(c *rules.Card) float64 { return above(c.Power+2, 5) }},
	{"blast", 0.14, func(c *rules.Card) float64 { return flag(c.Blast) }},
	{"short of seats", -0.5, func(c *rules.Card) float64 { return flag(c.Seats < c.CrewNeeded) }},
	{"size", 0.51, func(c *rules.Card) float64 { return above(c.Cost, usualPrice) }},
}

func flag(holds bool) float64 { return float64(feature.Flag(holds)) }

// above returns how far a figure is above a usual one, from -1 to 1.
func above(figure, usual int) float64 { return float64(figure-usual) / float64(figure+usual) }

// setPrices prices each list against the other by Lanchester's square law, and then by its cards' traits.
func setPrices(lists [2]*rules.Army) {
	for range settlingRounds {
		worths := [2][]float64{worthsAgainst(lists[0], lists[1]), worthsAgainst(lists[1], lists[0])}
		setCosts(lists, worths)
	}
	var worths [2][]float64
	for seat, list := range lists {
		for i := range list.Units {
			c := &list.Units[i]
			worth := float64(c.Cost)
			for _, t := range Traits {
				worth *= 1 + float64(t.Weight*t.Of(c))
			}
			worths[seat] = append(worths[seat], worth)
		}
	}
	setCosts(lists, worths)
	for _, list := range lists {
		for i := range list.Units {
			list.Units[i].Cost = max(list.Units[i].Cost, lowestPrice)
		}
	}
}

// worthsAgainst returns what each card is worth: the price at which it destroys as much of the enemy's
// money as it loses of its own, halfway from its last so that the two lists' prices settle.
func worthsAgainst(list, enemy *rules.Army) (worths []float64) {
	for i := range list.Units {
		c := &list.Units[i]
		var dealt, taken float64
		for j := range enemy.Units {
			e := &enemy.Units[j]
			dealt += float64(shareTaken(c, e) * float64(e.Cost))
			taken += shareTaken(e, c) / float64(e.Cost)
		}
		worths = append(worths, math.Sqrt(math.Sqrt(dealt/taken)*float64(c.Cost)))
	}
	return worths
}

// shareTaken returns how much of a target a card's best attack is expected to take.
func shareTaken(attacker, target *rules.Card) float64 {
	share := leastShare
	if target.Kind == rules.Flyby && attacker.FreeAttacks == 0 {
		return share
	}
	for i := range attacker.Weapons {
		if w := &attacker.Weapons[i]; w.Harms(target) {
			share = max(share, w.Chance(target, target.HitPoints).Damage/float64(target.HitPoints))
		}
	}
	return share
}

// setCosts gives the cards prices in proportion to their worths, around the usual price.
func setCosts(lists [2]*rules.Army, worths [2][]float64) {
	var roots, count float64
	for _, listed := range worths {
		for _, worth := range listed {
			roots, count = roots+math.Sqrt(worth), count+1
		}
	}
	// The mean of the roots is swayed less than the plain mean by one huge card.
	middling := (roots / count) * (roots / count)
	for seat, list := range lists {
		for i := range list.Units {
			list.Units[i].Cost = max(int(usualPrice*worths[seat][i]/middling), 1)
		}
	}
}
