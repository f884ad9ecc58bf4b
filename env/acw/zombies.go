package acw

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/table"
)

const (
	// summonRoll is what a reserve needs to come on (A19).
	summonRoll = 5
	// risingGap is how far from the enemy it must rise.
	risingGap = 6 * inch
	// mostRisings is how often one unit can be replaced: a brigade, and then its regiment (A18).
	mostRisings = 2
)

// risenCard returns the zombies that replace a routed unit, or nil if it is too small (A18).
func risenCard(fallen *card) *card {
	switch fallen.size {
	case brigade:
		return standardCard(zombieKind, regiment)
	case regiment:
		return standardCard(zombieKind, company)
	}
	return nil
}

// raise replaces a unit that zombies have routed. The new unit faces as its
// makers do or, if it would not fit so, as the fallen did.
func (s *state) raise(i int, facing table.Angle, log *env.Log) {
	u := &s.units[i]
	c := risenCard(u.card)
	if c == nil {
		return
	}
	b := c.block(u.Centre, facing)
	if !inside(s.field.bounds, b) || s.field.under(b, impassable) != 0 || s.overlapsUnit(b, func(int) bool { return true }) {
		b.Facing = u.Facing
	}
	*u = unit{Block: b, card: c, seat: s.seat, place: onTable, marks: risen | separating}
	s.raised = append(s.raised, i)
	if log != nil {
		phrase.Tell(log, "risen", map[string]any{"risen": s.name(i)}, "The fallen rise as %s, %s facing %d.", s.called(i), c.introduction(), b.Facing)
	}
}

func (s *state) checkReserve(i int) *env.Refusal {
	if !s.units[i].card.undead() {
		return errLiving
	}
	held := s.units[i].points()
	for j := range s.units {
		if u := &s.units[j]; u.seat == s.seat && u.place == inReserve {
			held += u.points()
		}
	}
	if 2*held > s.field.armies[s.seat].cost {
		return errReserveFull
	}
	return nil
}

// summon rolls for each of the player's reserves, before orders are given.
func (s *state) summon(dice env.Dice, log *env.Log) {
	for i := range s.units {
		u := &s.units[i]
		if u.seat != s.seat || u.place != inReserve {
			continue
		}
		rolled, outcome := dice.Roll(6, s.whose(i, log)+"roll to rise"), "stays buried"
		if rolled >= summonRoll {
			u.place, outcome = summoned, "may rise"
		}
		if log != nil {
			phrase.Tell(log, "reserve", nil, "%s rolls %d and %s.", s.called(i), rolled, outcome)
		}
	}
	s.phase = moving
}

func (s *state) checkRising(a *action) *env.Refusal {
	switch {
	case s.units[a.unit].place != summoned:
		return errNotSummoned
	case a.verb == wait:
		return nil
	case !inside(s.field.zone(s.seat, 0), a.end):
		return errOwnHalf
	case s.unitNear(a.end, risingGap, func(j int) bool { return s.units[j].seat != s.seat }) != none:
		return errEnemyNear
	}
	return s.checkPlace(a.unit, a.end)
}

// rise brings a reserve on, where it still has its order to come, or leaves it for a later roll.
func (s *state) rise(a action) {
	u := &s.units[a.unit]
	if a.verb == wait {
		u.place = inReserve
		return
	}
	u.Block, u.place = a.end, onTable
	u.marks |= arrived
}
