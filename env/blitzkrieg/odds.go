package blitzkrieg

import "github.com/sandtable/sandtable/env"

// A forecast is what a volley may be expected to do.
type forecast struct {
	// worth is an estimate of the points destroyed, and blast the exact mean of the Blast markers.
	worth, blast float64
}

// chances returns the chance that a die is kept, and that an Anti-Tank shot hits.
func (f *fire) chances() (perDie, perShot float64) {
	return chanceOf(f.needs, f.reroll), chanceOf(antiTankNeeds, f.reroll) * either(f.unsteady, chanceOf(steadyNeeds, false), 1)
}

func (s *state) forecast(a *action, f *fire) (c forecast) {
	perDie, perShot := f.chances()
	noDie, noShot := 1.0, 1.0
	for range f.dice {
		noDie *= 1 - perDie
	}
	// kept is the chance that exactly n dice are kept, and atLeast that more than n are.
	kept, atLeast := noDie, 1-noDie
	for n := 0; n < f.dice; n++ {
		u := int(f.victims.units[n%f.victims.count])
		hurts := atLeast * float64(7-s.armour(u)) / float64(7-f.needs)
		c.worth += hurts * s.worthOfHit(u, n/f.victims.count)
		kept *= float64(f.dice-n) / float64(n+1) * perDie / (1 - perDie)
		atLeast = max(atLeast-kept, 0)
	}
	named := s.quarry(f.victims, a.style&atInfantry != 0)
	for n := range f.shots {
		noShot *= 1 - perShot
		c.worth += perShot * s.worthOfHit(int(named.units[n%named.count]), int(float64(n)*perShot)/named.count)
	}
	least := float64(f.blastFor(false, false))
	c.blast = least + (1-noDie)*(float64(f.blastFor(true, false))-least) + (1-noShot)*(float64(f.blastFor(false, true))-least)
	return c
}

// bunkerWorth stands in for the points of a bunker.
const bunkerWorth = 90

// worthOfHit returns the points that a hit on a unit takes off it, after so many others.
func (s *state) worthOfHit(u, earlier int) float64 {
	c, unit := s.cards[u], &s.units[u]
	if earlier >= int(unit.damage+unit.shields) {
		return 0
	}
	return float64(either(c.class == bunker, bunkerWorth, c.points)) / float64(c.damage+c.shields) * either(c.has(save), 0.5, 1)
}

// chancesInCombat returns the chances that a side with this much more on its roll wins it outright, and ties it.
func chancesInCombat(edge int) (win, tie float64) {
	for difference := -5; difference <= 5; difference++ {
		chance := float64(6-max(difference, -difference)) / 36
		if difference+edge > 0 {
			win += chance
		} else if difference+edge == 0 {
			tie = chance
		}
	}
	return win, tie
}

func (s *state) combatEdge(d int) int {
	var room crowd
	c, seat := s.link(&room, d), s.rosters[d].seat
	own, enemy := s.muster(c, seat), s.muster(c, seat.Other())
	return own.bonus(enemy) - enemy.bonus(own)
}

func (s *state) Odds(text string) []env.Odds {
	a, refusal := s.read(text)
	if refusal != nil {
		return nil
	}
	switch d := int(a.who); a.verb {
	case doShoot:
		f := s.aim(a, s.sight(a, false))
		perDie, perShot := f.chances()
		return []env.Odds{
			{Label: "firepower", Value: float64(f.firepower)}, {Label: "dice", Value: float64(f.dice)},
			{Label: "expected dice kept", Value: float64(f.dice) * perDie}, {Label: "expected anti-tank hits", Value: float64(f.shots) * perShot},
			{Label: "expected blast markers", Value: either(!a.atMarker && s.rosters[a.target].class == bunker, 0, s.forecast(a, &f).blast)},
		}
	case doFight:
		win, tie := chancesInCombat(s.combatEdge(d))
		return []env.Odds{{Label: "chance to win the roll", Value: win}, {Label: "chance to tie the roll", Value: tie}}
	case doMove, doCharge, doClose:
		return []env.Odds{{Label: "chance to move", Value: either(s.detachments[d].is(tested|broken), 1, s.chanceToLead(d))}}
	case doOrder:
		return []env.Odds{{Label: "chance to obey", Value: either(order(a.word) == overwatch, s.chanceToLead(d), 1)}}
	case doTrap:
		return []env.Odds{{Label: "chance to hit", Value: chanceOf(trapNeeds, false)}}
	}
	return nil
}
