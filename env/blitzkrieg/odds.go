package blitzkrieg

import "github.com/sandtable/sandtable/env"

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
	return s.edgeIn(s.link(&room, d, s.stage == closeCombats), s.rosters[d].seat)
}

// edgeIn returns how much more than the enemy a seat adds to its roll in a combat.
func (s *state) edgeIn(c combat, seat env.Seat) int {
	own, enemy := s.tallyOf(c, seat), s.tallyOf(c, seat.Other())
	return own.bonus(enemy) - enemy.bonus(own)
}

func (s *state) Odds(text string) []env.Odds {
	a, refusal := s.read(text)
	if refusal != nil {
		return nil
	}
	switch d := int(a.who); a.verb {
	case doShoot:
		f := s.aim(a, s.volleyOf(a, false))
		perDie, perShot := f.chances()
		return []env.Odds{
			{Label: "firepower", Value: float64(f.firepower)}, {Label: "dice", Value: float64(f.dice)},
			{Label: "expected dice kept", Value: float64(f.dice) * perDie}, {Label: "expected anti-tank hits", Value: float64(f.shots) * perShot},
			{Label: "expected blast markers", Value: either(!a.atMarker && s.rosters[a.target].class == bunker, 0, s.forecast(a, &f).blast)},
		}
	case doFight:
		win, tie := chancesInCombat(s.combatEdge(d))
		return []env.Odds{{Label: "chance to win the roll", Value: win}, {Label: "chance to tie the roll", Value: tie}}
	case doHold, doMove, doCharge, doClose:
		if a.verb != doHold || s.compelled(d) {
			return []env.Odds{{Label: "chance to move", Value: s.chanceToMove(d)}}
		}
	case doReveal:
		if order(a.word) == overwatch {
			return []env.Odds{{Label: "chance to obey", Value: s.foresee(a).chanceToLead(s.under(int(a.target)))}}
		}
	case doOrder:
		return []env.Odds{{Label: "chance to obey", Value: either(order(a.word) == overwatch, s.chanceToLead(d), 1)}}
	case doTrap:
		return []env.Odds{{Label: "chance to hit", Value: chanceOf(trapNeeds, false)}}
	}
	return nil
}

// foresee returns the position that a legal move or placement is meant to give.
func (s *state) foresee(a *action) *state {
	after := s.clone()
	after.dice = luckyDice{}
	after.resolve(a)
	return after
}

// luckyDice let a move go as it is meant to: tests are passed, and the enemy misses.
type luckyDice struct{}

func (luckyDice) Roll(sides int, label string) int {
	return either(label == "leadership" || label == "dangerous terrain", sides, 1)
}
