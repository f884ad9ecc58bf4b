package wild

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sandtable/sandtable/env/battle/internal/rules"
	"github.com/sandtable/sandtable/env/internal/wild"
	"github.com/sandtable/sandtable/env/kit/phrase"
)

// A price list has so many cards, of which the first few are infantry.
const leastCards, mostCards, infantryCards = 4, 9, 2

// A mould holds the figures from which one type's cards are drawn. Defence is for the rulebook's attack roll.
type mould struct {
	kind, noun                                string
	hitPoints, defence, speed, seats, weapons []int
}

var (
	infantry = mould{
		kind: "infantry", noun: "troop",
		hitPoints: []int{1, 4, 8, 12, 12, 16, 24, 40}, defence: []int{3, 5, 6, 7, 7, 8, 9, 11},
		speed: []int{1, 2, 3, 3, 4, 4, 5, 6, 9}, seats: []int{0}, weapons: []int{1, 1, 1, 2},
	}
	vehicle = mould{
		kind: "vehicle", noun: "vehicle",
		hitPoints: []int{6, 12, 20, 30, 45, 70, 120}, defence: []int{5, 7, 8, 9, 10, 11, 12, 13},
		speed: []int{1, 3, 4, 5, 6, 8, 11, 16}, seats: []int{1, 2, 2, 3, 3, 4, 6, 12},
		weapons: []int{0, 1, 1, 1, 1, 2, 2, 3},
	}
	hovering = mould{
		kind: "hovering", noun: "hoverer",
		hitPoints: []int{4, 10, 16, 25, 35, 60}, defence: []int{5, 7, 8, 9, 10, 11},
		speed: []int{2, 4, 6, 8, 12, 20}, seats: []int{0, 0, 1, 2, 4, 8}, weapons: []int{0, 1, 1, 1, 1, 1, 2},
	}
	flyby = mould{
		kind: "flyby", noun: "plane",
		hitPoints: []int{4, 10, 20, 25, 35, 60}, defence: []int{6, 8, 9, 10, 11, 13},
		speed: []int{0}, seats: []int{0, 0, 0, 2, 4, 10}, weapons: []int{0, 1, 1, 1, 1, 2},
	}
)

// drawLists returns two price lists whose cards all have the usual price.
// Red's is Blue's with none, a few or all of its cards drawn again.
func drawLists(rng *rand.Rand, options *rules.Options) [2]*rules.Army {
	n := wild.Between(rng, leastCards, mostCards)
	blue, red := &rules.Army{Name: "Blue's list"}, &rules.Army{Name: "Red's list"}
	order, unlike := rng.Perm(n), wild.Pick(rng, 0, 0, 1, 1, 1, 1, 1, 2, 2, n)
	for i := range n {
		m := &infantry
		if i >= infantryCards {
			m = wild.Pick(rng, &infantry, &infantry, &vehicle, &vehicle, &vehicle, &hovering, &flyby, &flyby)
		}
		c := m.drawCard(rng, i, options)
		blue.Units = append(blue.Units, c)
		c.Weapons = slices.Clone(c.Weapons)
		if order[i] < unlike {
			c = m.drawCard(rng, n+i, options)
		}
		red.Units = append(red.Units, c)
	}
	antiAir := wild.Pick(rng, "rocket", "machine gun")
	for _, list := range [2]*rules.Army{blue, red} {
		// Some troop can always answer an aircraft.
		answer := &list.Units[0].Weapons[0]
		answer.Type, answer.Power, list.Money = antiAir, max(answer.Power, 2), usualMoney
		if err := options.ApplyTo(list); err != nil {
			panic(err)
		}
	}
	return [2]*rules.Army{blue, red}
}

func (m *mould) drawCard(rng *rand.Rand, index int, options *rules.Options) rules.Card {
	c := rules.Card{
		Type: m.kind, Cost: usualPrice, HitPoints: wild.Pick(rng, m.hitPoints...),
		Defence: max(wild.Pick(rng, m.defence...)+defenceShift(options), 0),
		Speed:   wild.Pick(rng, m.speed...), Seats: wild.Pick(rng, m.seats...),
		Sight: wild.Pick(rng, 3, 4, 6, 6, 8, 10, 15, 15),
	}
	for i := range wild.Pick(rng, m.weapons...) {
		c.Weapons = append(c.Weapons, drawWeapon(rng, i))
	}
	if len(c.Weapons) == 0 {
		c.Seats = max(c.Seats, 4) // It is a transport.
	}
	// A unit's label ends in its own number, so its card has a letter.
	c.Name = fmt.Sprintf("%s %c", phrase.Title(m.noun), 'A'+index)
	return c
}

// defenceShift is how much higher than the rulebook's the attack roll comes on average.
func defenceShift(options *rules.Options) int {
	return int(rules.MeanOf(options.AttackRoll) - rules.MeanOf(rules.DefaultOptions().AttackRoll))
}

// blastPercent is how many weapons in a hundred are blasts.
const blastPercent = 20

func drawWeapon(rng *rand.Rand, index int) rules.Weapon {
	return rules.Weapon{
		Name:  [...]string{"Main weapon", "Second weapon", "Third weapon"}[index],
		Type:  wild.Pick(rng, "other", "other", "rocket", "machine gun"),
		Range: wild.Pick(rng, 1, 2, 3, 4, 5, 5, 6, 6, 7, 9, 12, 15),
		Power: wild.Pick(rng, 0, 1, 1, 2, 2, 3, 4, 5, 7, 12),
		Blast: wild.Percent(rng, blastPercent),
	}
}

// setLimits lets a side spend only a part of its money on each card, so that forces are mixed.
func setLimits(rng *rand.Rand, lists [2]*rules.Army) {
	for i := range lists[0].Units {
		percent := wild.Pick(rng, 100, 120, 150, 200) / len(lists[0].Units)
		for _, list := range lists {
			list.Units[i].Limit = 1 + list.Money*percent/100/list.Units[i].Cost
		}
	}
}

// guessedPercent is how often both sides have one list whose prices are only a player's guess.
const guessedPercent = 33

// shareGuessedList gives both sides Blue's list, with prices that are well off and with few limits.
// The game is still fair, and it is won by whoever sees the bargains.
func shareGuessedList(rng *rand.Rand, lists [2]*rules.Army) {
	const limitedPercent = 25
	for i := range lists[0].Units {
		c := &lists[0].Units[i]
		c.Cost = max(c.Cost*wild.Pick(rng, 55, 70, 85, 100, 100, 120, 145, 180)/100, lowestPrice)
		if !wild.Percent(rng, limitedPercent) {
			c.Limit = 0
		}
		lists[1].Units[i] = *c
	}
}
