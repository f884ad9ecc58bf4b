package ai

import (
	"math"

	"github.com/sandtable/sandtable/env/battle/internal/rules"
)

// A matchup holds what the two price lists can do to each other, by seat and card.
type matchup struct {
	// harm is the expected damage of a card's best weapon on each enemy card.
	harm [2][rules.MaxCards][rules.MaxCards]float32
	// damage holds an attack with that weapon.
	damage [2][rules.MaxCards][rules.MaxCards]DamageEstimate
	// worth is a card's cost, as a share of the dearest card's.
	worth [2][rules.MaxCards]float32
	// bargain is a card's strength against the enemy's list for its cost, less the mean of its own list.
	bargain [2][rules.MaxCards]float32
	// money is the mean of the two armies' money, and dearest the highest price.
	money   float32
	dearest int
	// blasts reports whether a seat's price list has a blast.
	blasts [2]bool
	// options holds the features of the scenario's options.
	options optionRow
}

func (m *matchup) weigh(armies [2]*rules.Army) {
	for seat, a := range armies {
		m.money += float32(a.Money) / 2
		for i := range a.Units {
			m.dearest, m.blasts[seat] = max(m.dearest, a.Units[i].Cost), m.blasts[seat] || a.Units[i].Blast
			for j := range armies[1-seat].Units {
				m.harm[seat][i][j], m.damage[seat][i][j] = bestHarm(&a.Units[i], &armies[1-seat].Units[j])
			}
		}
	}
	for seat, a := range armies {
		mean := float32(0)
		for i := range a.Units {
			m.worth[seat][i] = float32(a.Units[i].Cost) / float32(m.dearest)
			m.bargain[seat][i] = m.strength(seat, &a.Units[i], armies[1-seat])
			mean += m.bargain[seat][i] / float32(len(a.Units))
		}
		for i := range a.Units {
			m.bargain[seat][i] -= mean
		}
	}
}

func bestHarm(attacker, target *rules.Card) (best float32, v DamageEstimate) {
	for i := range attacker.Weapons {
		w := &attacker.Weapons[i]
		if harm := float32(w.Chance(target, target.HitPoints).Damage); w.Harms(target) && harm > best {
			best, v = harm, weaponDamage(w, target)
		}
	}
	return best, v
}

// strength weighs a card against an enemy list by Lanchester's square law, from 0 to 2.
func (m *matchup) strength(seat int, c *rules.Card, enemy *rules.Army) float32 {
	var dealt, taken float64
	for j := range enemy.Units {
		e := &enemy.Units[j]
		dealt += float64(m.harm[seat][c.Index][j]) / float64(e.HitPoints) * float64(e.Cost) / float64(c.Cost)
		taken += float64(m.harm[1-seat][j][c.Index]) / float64(c.HitPoints) * float64(c.Cost) / float64(e.Cost)
	}
	return float32(2 * math.Sqrt(dealt) / (math.Sqrt(dealt) + math.Sqrt(taken) + 1e-9))
}

func (s *State) worth(u *rules.Unit) float32 { return s.matchup.worth[u.Seat][u.Index] }

func (s *State) harm(attacker, target *rules.Unit) float32 {
	return s.matchup.harm[attacker.Seat][attacker.Index][target.Index]
}

// gain returns the worth of the share of a target that one attack is expected to take.
func (s *State) gain(attacker, target *rules.Unit) float32 {
	if harm := s.harm(attacker, target); harm < float32(target.HP) {
		return harm / float32(target.HP) * s.worth(target)
	}
	return s.worth(target)
}

// usefulness is the share of a vehicle's worth that a crew gets out of it.
func usefulness(crew int) float32 {
	return [...]float32{rules.NoCrew: 0, rules.ShortCrew: 0.6, rules.FullCrew: 1}[crew]
}

// usefulnessWith is that of a number of troops, where each that brings a full crew nearer counts for something.
func usefulnessWith(c *rules.Card, troops int) float32 {
	crew := c.CrewOf(troops)
	if crew != rules.ShortCrew {
		return usefulness(crew)
	}
	return usefulness(crew) + (1-usefulness(crew))*float32(troops-1)/float32(c.CrewNeeded-1)
}
