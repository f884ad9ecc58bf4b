package ai

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
)

// ChancesInCombat returns the chances that a side with this much more on its roll wins it outright, and ties it.
func ChancesInCombat(edge int) (win, tie float64) {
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

func (s *State) Odds(text string) []env.Odds {
	a, refusal := s.Read(text)
	if refusal != nil {
		return nil
	}
	switch d := int(a.Who); a.Verb {
	case rules.DoShoot:
		f := s.Aim(a, s.VolleyOf(a, false))
		perDie, perShot := hitChances(&f)
		return []env.Odds{
			{Label: "firepower", Value: float64(f.Firepower)}, {Label: "dice", Value: float64(f.Dice)},
			{Label: "expected dice kept", Value: float64(f.Dice) * perDie},
			{Label: "expected anti-tank hits", Value: float64(f.Shots) * perShot},
			{Label: "expected blast markers", Value: cond.If(!a.AtMarker &&
				s.Rosters[a.Target].Class == rules.Bunker, 0, s.forecast(a, &f).blast)},
		}
	case rules.DoFight:
		win, tie := ChancesInCombat(s.CombatEdge(d))
		return []env.Odds{{Label: "chance to win the roll", Value: win}, {Label: "chance to tie the roll", Value: tie}}
	case rules.DoHold, rules.DoMove, rules.DoCharge, rules.DoClose:
		if a.Verb != rules.DoHold || s.Compelled(d) {
			return []env.Odds{{Label: "chance to move", Value: s.ChanceToMove(d)}}
		}
	case rules.DoReveal:
		if rules.Order(a.Word) == rules.Overwatch {
			return []env.Odds{{Label: "chance to obey", Value: s.Foresee(a).ChanceToLead(s.Under(int(a.Target)))}}
		}
	case rules.DoOrder:
		return []env.Odds{
			{Label: "chance to obey", Value: cond.If(rules.Order(a.Word) == rules.Overwatch, s.ChanceToLead(d), 1)}}
	case rules.DoTrap:
		return []env.Odds{{Label: "chance to hit", Value: rules.ChanceOf(rules.TrapNeeds, false)}}
	}
	return nil
}
