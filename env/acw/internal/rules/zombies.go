package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/table"
)

const (
	// summonRoll is what a reserve needs to come on (A19).
	summonRoll = 5
	// RisingGap is how far from the enemy it must rise.
	RisingGap = 6 * inch
	// mostRisings is how often one unit can be replaced: a brigade, and then its regiment (A18).
	mostRisings = 2
)

// risenCard returns the zombies that replace a routed unit, or nil if it is too small (A18).
func risenCard(fallen *Card) *Card {
	switch fallen.size {
	case brigade:
		return StandardCard(ZombieKind, Regiment)
	case Regiment:
		return StandardCard(ZombieKind, Company)
	}
	return nil
}

// raise replaces a unit that zombies have routed. The new unit faces as its
// makers do or, if it would not fit so, as the fallen did.
func (s *State) raise(i int, facing table.Angle, log *env.Log) {
	u := &s.Units[i]
	c := risenCard(u.Card)
	if c == nil {
		return
	}
	b := c.Block(u.Centre, facing)
	if !inside(s.Field.Table, b) || s.Field.TraitsUnder(b, Impassable) != 0 ||
		s.overlapsUnit(b, func(int) bool { return true }) {
		b.Facing = u.Facing
	}
	*u = Unit{Block: b, Card: c, Seat: s.ToPlay, Place: OnTable, statuses: risen | separating}
	s.raised = append(s.raised, i)
	if log != nil {
		log.Tell("risen", map[string]any{
			"risen": s.Name(i)}, "The fallen rise as %s, %s facing %d.", s.Label(i), c.introduction(), b.Facing)
	}
}

func (s *State) checkReserve(i int) *env.Refusal {
	if !s.Units[i].Card.Undead() {
		return ErrLiving
	}
	held := s.Units[i].Points()
	for j := range s.Units {
		if u := &s.Units[j]; u.Seat == s.ToPlay && u.Place == InReserve {
			held += u.Points()
		}
	}
	if 2*held > s.Field.Armies[s.ToPlay].Cost {
		return ErrReserveFull
	}
	return nil
}

// summon rolls for each of the player's reserves, before orders are given.
func (s *State) summon(dice env.Dice, log *env.Log) {
	for i := range s.Units {
		u := &s.Units[i]
		if u.Seat != s.ToPlay || u.Place != InReserve {
			continue
		}
		rolled, outcome := dice.Roll(6, s.whose(i, log)+"roll to rise"), "stays buried"
		if rolled >= summonRoll {
			u.Place, outcome = Summoned, "may rise"
		}
		if log != nil {
			log.Tell("reserve", nil, "%s rolls %d and %s.", s.Label(i), rolled, outcome)
		}
	}
	s.Phase = Moving
}

func (s *State) checkRising(a *Action) *env.Refusal {
	switch {
	case s.Units[a.Unit].Place != Summoned:
		return ErrNotSummoned
	case a.Verb == Wait:
		return nil
	case !inside(s.Field.Zone(s.ToPlay, 0), a.End):
		return ErrOwnHalf
	case s.UnitNear(a.End, RisingGap, func(j int) bool { return s.Units[j].Seat != s.ToPlay }) != None:
		return ErrEnemyNear
	}
	return s.checkPlace(a.Unit, a.End)
}

// rise brings a reserve on, where it still has its order to come, or leaves it for a later roll.
func (s *State) rise(a Action) {
	u := &s.Units[a.Unit]
	if a.Verb == Wait {
		u.Place = InReserve
		return
	}
	u.Block, u.Place = a.End, OnTable
	u.statuses |= Arrived
}
