package rules

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// Multiplier returns what a charger's At is multiplied by, against a side of a target (A13).
func (o *Options) Multiplier(target *Card, side table.Arc) int {
	switch {
	case target.Arm == WarEngine:
		return o.RearAttacks
	case target.Arm == Hero || side == table.Front:
		return 1
	case side == table.Rear:
		return o.RearAttacks
	}
	return o.FlankAttacks
}

// Blow returns the attack of a charger on a side of its target (A7, A13, A21).
func (o *Options) Blow(c, target *Card, side table.Arc, isHindered bool) Attack {
	return Attack{
		Card: c, Times: o.Multiplier(target, side),
		ToHit: c.Melee + cond.Int(isHindered) - cond.Int(target.Skirmishers), ToDamage: target.Defence - c.Crushing,
	}
}

// BlowOf returns the attack of a unit that is charging.
func (s *State) BlowOf(u *Unit) Attack {
	return s.Field.Blow(u.Card, s.Units[u.Target].Card, u.StruckSide, u.Is(hindered))
}

// fight resolves one combat: every charger strikes, and then the target tests (A13, A14).
func (s *State) fight(target int, dice env.Dice, log *env.Log) {
	t := &s.Units[target]
	for i := range s.Units {
		if u := &s.Units[i]; u.Charges(target) {
			result := s.BlowOf(u).roll(dice, s.whose(i, log))
			s.recordDamage(i, target, result.damage, log)
			if log != nil {
				s.tellBlow(i, result, log)
			}
		}
	}
	t.statuses = t.statuses&^Attacked | separating
	s.testNerve(target, true, dice, log)
	var facing table.Angle
	for i := range s.Units {
		if u := &s.Units[i]; u.Charges(target) {
			u.statuses = u.statuses&^(Charging|hindered) | separating
			if t.Place == Routed {
				u.statuses |= MayRegroup
			}
			u.Target, u.StruckSide, u.approach, facing = 0, 0, 0, u.Facing
		}
	}
	if t.Place == Routed && s.Field.Armies[s.ToPlay].Allegiance == Zombie {
		s.raise(target, facing, log)
	}
	s.Phase = Regrouping
}

func (s *State) tellBlow(i int, result attackResult, log *env.Log) {
	u := &s.Units[i]
	blow := s.BlowOf(u)
	var modifiers []string
	if blow.Times > 1 {
		modifiers = append(modifiers, fmt.Sprintf("%v, dice x%d", u.StruckSide, blow.Times))
	}
	if u.Is(hindered) {
		modifiers = append(modifiers, "hindered -1")
	}
	if s.Units[u.Target].Card.Skirmishers {
		modifiers = append(modifiers, "skirmishers +1")
	}
	if u.Card.Crushing > 0 {
		modifiers = append(modifiers, fmt.Sprint("Crushing ", u.Card.Crushing))
	}
	log.Tell("melee", nil, "%s strikes%s", s.Label(i), blow.told(result, modifiers))
}

// regroup moves a charger whose target has routed: D6" forwards, or D3" back (A14).
func (s *State) regroup(a Action, dice env.Dice, log *env.Log) {
	u := &s.Units[a.Unit]
	u.statuses &^= MayRegroup
	if a.Verb == Stay {
		return
	}
	sides, way := 6, table.Length(1)
	if a.Verb == Retire {
		sides, way = 3, -1
	}
	rolled := dice.Roll(sides, "regroup")
	ahead := s.Furthest(a.Unit, way*table.Length(rolled)*inch)
	u.Block = u.Moved(ahead, 0)
	if log != nil {
		log.Tell("regroup", nil, "%s rolls %d and moves %v\".", s.Label(a.Unit), rolled, ahead.Abs())
	}
}

// Furthest returns as much of a straight move as there is room for, in quarter inches.
func (s *State) Furthest(i int, ahead table.Length) table.Length {
	u, step := &s.Units[i], inch/4
	if ahead < 0 {
		step = -step
	}
	for ahead != 0 && (!s.mayRegroupAt(i, u.Moved(ahead, 0)) || s.along(i, u.Block, ahead, 0)&barred != 0) {
		ahead -= step
	}
	return ahead
}

// mayRegroupAt reports whether a charger may regroup to a place. It may touch its fellows, which separate afterwards.
func (s *State) mayRegroupAt(i int, b table.Block) bool {
	other := func(j int) bool { return j != i }
	stranger := func(j int) bool { return j != i && !s.Units[j].Is(separating) }
	return inside(s.Field.Table, b) && s.Field.TraitsUnder(b, Impassable) == 0 &&
		!s.overlapsUnit(b, other) && s.UnitNear(b, Apart, stranger) == None
}

// separate ends a combat with its units 1" apart (A14). The chargers draw off,
// in two passes since one may need another's room; failing that, the target does.
func (s *State) separate(log *env.Log) {
	for _, seat := range [...]env.Seat{s.ToPlay, s.ToPlay, s.ToPlay.Other(), s.ToPlay} {
		for i := range s.Units {
			if u := &s.Units[i]; u.Is(separating) && u.Seat == seat {
				s.giveWay(i, log)
			}
		}
	}
	for i := range s.Units {
		s.Units[i].statuses &^= separating
	}
}
