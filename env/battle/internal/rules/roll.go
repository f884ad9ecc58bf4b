package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

// pastAnyRoll is a total that no roll reaches.
const pastAnyRoll = mostDice*mostSides + 1

// A roll is the sum of some dice, with its odds.
type roll struct {
	sheet.Dice
	// totals holds, for each n, the chances of n and of n or more, and the mean of the lower of the roll and n.
	totals [pastAnyRoll + 1]totalOdds
}

type totalOdds struct{ exactly, atLeast, cappedMean float64 }

// weaponRolls are the rolls of a strike.
type weaponRolls struct {
	attack, damage roll
	// margin is how far above Defence the attack's total must come.
	margin int
}

func newRoll(d sheet.Dice) roll {
	ways, throws := [pastAnyRoll + 1]int{0: 1}, 1
	for range d.Count {
		before := ways
		ways, throws = [pastAnyRoll + 1]int{}, throws*d.Sides
		for total := range ways {
			for face := 1; face <= min(d.Sides, total); face++ {
				ways[total] += before[total-face]
			}
		}
	}
	r := roll{Dice: d}
	share := func(count int) float64 { return float64(count) / float64(throws) }
	atLeast, cappedSum := throws, 0
	for n := range ways {
		r.totals[n] = totalOdds{share(ways[n]), share(atLeast), share(cappedSum)}
		atLeast -= ways[n]
		cappedSum += atLeast
	}
	return r
}

// odds returns those of any total, however far outside the roll's.
func (r *roll) odds(total int) *totalOdds { return &r.totals[min(max(total, 0), pastAnyRoll)] }

func (r *roll) throw(dice env.Dice, label string) (total int) {
	for range r.Count {
		total += dice.Roll(r.Sides, label)
	}
	return total
}

// MeanOf returns the mean of a roll.
func MeanOf(d sheet.Dice) float32 { return float32(d.Count*(d.Sides+1)) / 2 }

// DamageSpread returns the mean and the variance of the damage of a hit.
func (w *Weapon) DamageSpread() (mean, variance float32) {
	d := w.rolls.damage.Dice
	return MeanOf(d) + float32(w.Power), float32(d.Count*(d.Sides*d.Sides-1)) / 12
}
