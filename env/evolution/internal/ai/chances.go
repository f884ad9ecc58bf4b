package ai

import (
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
)

// commonTargets are a soft and an armoured target, for comparing weapons.
var commonTargets = [2]rules.Card{{Target: 4, Save: 5, Kill: 6, Hits: 1}, {Target: 6, Save: 4, Kill: 11, Hits: 2}}

// reciprocals spare a division for each chance.
var reciprocals = func() (r [21]float32) {
	for sides := 1; sides < len(r); sides++ {
		r[sides] = 1 / float32(sides)
	}
	return r
}()

// dieChance returns how likely one die is to reach a score. A natural 1 never does.
func dieChance(r rules.Roll, score int) float32 {
	return float32(max(r.Sides+1-max(score-r.Bonus, 2), 0)) * reciprocals[r.Sides]
}

// failsSave returns how likely a save is to fail.
func failsSave(c *rules.Card, piercing int) float32 {
	return float32(rules.SaveNeeded(c, piercing)-1) * (1.0 / 6)
}

// hitsPerDie returns the Hits that one die is expected to take from a model that has some left (E13).
func hitsPerDie(r rules.Roll, toHit, toKill int, fails float32, left int) float32 {
	kill := dieChance(r, toKill)
	return kill*float32(left) + feature.Max(dieChance(r, toHit)-kill, 0)*fails
}

// expectedHits returns the Hits that some dice of a weapon take from a card in the open.
func expectedHits(w *rules.Weapon, r rules.Roll, c *rules.Card) float32 {
	return float32(r.Count) * hitsPerDie(r, c.Target, c.Kill, failsSave(c, w.Piercing), c.Hits)
}

// fireRate is the share of Shoot actions in which a weapon fires.
func fireRate(w *rules.Weapon) float32 {
	if w.Slow {
		return 0.7
	}
	return 1
}

// chooseFavourites returns the weapons that estimates expect a card to use, on soft and on armoured targets.
func chooseFavourites(c *rules.Card) (favourites [2]*rules.Weapon) {
	for kind := range favourites {
		best := float32(-1)
		for _, w := range c.Weapons {
			if harm := fireRate(w) * expectedHits(w, w.ReadyDice, &commonTargets[kind]); harm > best {
				best, favourites[kind] = harm, w
			}
		}
	}
	return favourites
}

func (s *State) favouritesOf(m *rules.Model) [2]*rules.Weapon {
	return s.favourites[s.UnitOf(m).First+int(m.Number)-1]
}
