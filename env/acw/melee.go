package acw

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/table"
)

// multiplier returns what a charger's At is multiplied by, against a side of a target (A13).
func multiplier(target *card, side table.Arc) int {
	switch {
	case target.arm == warEngine:
		return 3
	case target.arm == hero || side == table.Front:
		return 1
	case side == table.Rear:
		return 3
	}
	return 2
}

// blow returns the attack of a charger on a side of its target.
func blow(c, target *card, side table.Arc, isHindered bool) attack {
	a := attack{card: c, times: multiplier(target, side), toHit: c.melee, toDamage: target.defence - c.crushing}
	if isHindered {
		a.toHit++
	}
	return a
}

// blowOf returns the attack of a unit that is charging.
func (s *state) blowOf(u *unit) attack {
	return blow(u.card, s.units[u.target].card, u.side, u.is(hindered))
}

// fight resolves one combat: every charger strikes, and then the target tests (A13, A14).
func (s *state) fight(target int, dice env.Dice, log *env.Log) {
	t := &s.units[target]
	for i := range s.units {
		if u := &s.units[i]; u.charges(target) {
			result := s.strike(s.blowOf(u), i, target, dice, log)
			if log != nil {
				s.tellBlow(i, result, log)
			}
		}
	}
	t.marks = t.marks&^attacked | separating
	s.testNerve(target, true, dice, log)
	var facing table.Angle
	for i := range s.units {
		if u := &s.units[i]; u.charges(target) {
			u.marks = u.marks&^(charging|hindered) | separating
			if t.place == routed {
				u.marks |= victorious
			}
			u.target, u.side, u.approach, facing = 0, 0, 0, u.Facing
		}
	}
	if t.place == routed && s.field.armies[s.seat].Allegiance == zombie {
		s.raise(target, facing, log)
	}
	s.phase = regrouping
}

func (s *state) tellBlow(i int, result tally, log *env.Log) {
	u := &s.units[i]
	blow := s.blowOf(u)
	var modifiers []string
	if blow.times > 1 {
		modifiers = append(modifiers, fmt.Sprintf("%v, dice x%d", u.side, blow.times))
	}
	if u.is(hindered) {
		modifiers = append(modifiers, "hindered -1")
	}
	if u.card.crushing > 0 {
		modifiers = append(modifiers, fmt.Sprint("Crushing ", u.card.crushing))
	}
	phrase.Tell(log, "melee", nil, "%s strikes%s", s.called(i), blow.told(result, modifiers))
}

// regroup moves a charger whose target has routed: D6" forwards, or D3" back (A14).
func (s *state) regroup(a action, dice env.Dice, log *env.Log) {
	u := &s.units[a.unit]
	u.marks &^= victorious
	if a.verb == stay {
		return
	}
	sides, way := 6, table.Length(1)
	if a.verb == retire {
		sides, way = 3, -1
	}
	rolled := dice.Roll(sides, "regroup")
	ahead := s.furthest(a.unit, way*table.Length(rolled)*inch)
	u.Block = u.Moved(ahead, 0)
	if log != nil {
		phrase.Tell(log, "regroup", nil, "%s rolls %d and moves %v\".", s.called(a.unit), rolled, ahead.Abs())
	}
}

// furthest returns as much of a straight move as there is room for, in quarter inches.
func (s *state) furthest(i int, ahead table.Length) table.Length {
	u, step := &s.units[i], inch/4
	if ahead < 0 {
		step = -step
	}
	for ahead != 0 && (s.checkPlace(i, u.Moved(ahead, 0)) != nil || s.along(i, u.Block, ahead, 0)&barred != 0) {
		ahead -= step
	}
	return ahead
}

// separate ends a combat with its units 1" apart (A14). The chargers draw off,
// in two passes since one may need another's room; failing that, the target does.
func (s *state) separate(log *env.Log) {
	for _, seat := range [...]env.Seat{s.seat, s.seat, s.seat.Other(), s.seat} {
		for i := range s.units {
			if u := &s.units[i]; u.is(separating) && u.seat == seat {
				s.giveWay(i, log)
			}
		}
	}
	for i := range s.units {
		s.units[i].marks &^= separating
	}
}
