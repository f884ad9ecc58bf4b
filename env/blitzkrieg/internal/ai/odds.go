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
		c := s.forecast(a, &f)
		takesBlast := a.AtMarker || s.Rosters[a.Target].Class != rules.Bunker
		odds := []env.Odds{
			{Label: "firepower", Value: float64(f.Firepower)}, {Label: "dice", Value: c.dice},
			{Label: "expected dice kept", Value: c.dice * c.perDie},
			{Label: "expected anti-tank hits", Value: c.antiTank},
			{Label: "expected blast markers", Value: cond.If(takesBlast, c.blast, 0)},
		}
		if f.Guns[rules.DeathRay]+f.Guns[rules.MegaCannon] > 0 {
			odds = append(odds, env.Odds{Label: "expected ray and cannon hits", Value: c.hits - c.antiTank})
		}
		return odds
	case rules.DoReroll:
		win, tie := s.chancesOnReroll()
		return []env.Odds{{Label: "chance to win the roll", Value: win}, {Label: "chance to tie the roll", Value: tie}}
	case rules.DoFlak:
		return []env.Odds{{Label: "expected hits", Value: s.flakHits(a)}}
	case rules.DoFight:
		win, tie := ChancesInCombat(s.CombatEdge(d))
		return []env.Odds{{Label: "chance to win the roll", Value: win}, {Label: "chance to tie the roll", Value: tie}}
	case rules.DoHold, rules.DoMove, rules.DoBoard, rules.DoCharge, rules.DoClose:
		if a.Verb != rules.DoHold || s.Compelled(d) {
			return []env.Odds{{Label: "chance to move", Value: s.ChanceToMove(d)}}
		}
	case rules.DoReveal:
		if rules.Order(a.Word) == rules.Overwatch {
			return []env.Odds{{Label: "chance to obey", Value: s.Foresee(a).ChanceToLead(s.Under(int(a.Target)))}}
		}
	case rules.DoOrder:
		tested := rules.Order(a.Word) == rules.Overwatch
		return []env.Odds{{Label: "chance to obey", Value: cond.If(tested, s.ChanceToLead(d), 1)}}
	case rules.DoTrap:
		return []env.Odds{{Label: "chance to hit", Value: rules.ChanceOf(rules.TrapNeeds, false)}}
	}
	return nil
}

// combatLead returns by how much the deciding seat is ahead in the combat whose dice have been rolled.
func (s *State) combatLead() int {
	var room rules.UnitBuffer
	return s.Lead(s.Fighters(&room), s.ToPlay)
}

// chancesOnReroll returns the chances that the deciding seat's new die beats and ties the enemy's, as that lies.
func (s *State) chancesOnReroll() (win, tie float64) {
	ties := s.Fight.Dice[s.ToPlay] - s.combatLead()
	win = rules.ChanceOf(ties+1, false)
	return win, rules.ChanceOf(ties, false) - win
}

// flakHits returns the mean hits of a unit's fire on Flak orders.
func (s *State) flakHits(a *rules.Action) float64 {
	dice, guns := s.FlakAt(int(a.Gunner), int(a.Unit))
	if a.FlakDice > 0 {
		dice, guns = int(a.FlakDice), 0
	}
	card, perDie := s.Cards[a.Gunner], rules.ChanceOf(s.Cards[a.Unit].Armour, false)
	hits := float64(dice) * perDie
	for _, g := range card.Guns {
		switch shots := float64(g.Shots); {
		case !guns.Has(g.Weapon):
		case g.Kind == rules.AntiTank:
			hits += shots * rules.ChanceOf(rules.AntiTankNeeds, false)
		case g.Kind == rules.Pulsar:
			hits += meanOf(card.Weapons[g.Weapon].Pulsar) * rules.ChanceOf(rules.AntiTankNeeds, false)
		case g.Kind == rules.DeathRay:
			hits += shots * rules.ChanceOf(rules.DeathRayNeeds, false)
		case g.Kind == rules.MegaCannon:
			hits += shots * perDie
		default:
			hits += float64(g.Salvo()) * perDie
		}
	}
	return hits
}
