package rules

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
)

// A Verdict is the result of a nerve test (A15).
type Verdict uint8

const (
	Steady Verdict = iota
	Wavers
	Routs
)

func (v Verdict) String() string { return [...]string{"steady", "wavering", "routed"}[v] }

const (
	// WaverAt and RoutAt are the least totals of a test with those results.
	WaverAt = 8
	RoutAt  = 10
	// Inspiring is how far an officer's +1 Ne reaches.
	Inspiring = 6 * inch
)

// judge returns the result of a test, for the sum of its two dice and the unit's damage less its Ne.
func judge(c *Card, rolled, strain int) Verdict {
	switch total := rolled + strain; {
	case rolled == 2:
		return Steady
	case total >= RoutAt:
		return Routs
	case total >= WaverAt && !c.Undead():
		return Wavers
	}
	return Steady
}

// Inspired reports whether a unit has a friendly officer, other than itself, within 6".
func (s *State) Inspired(i int) bool {
	return None != s.UnitNear(s.Units[i].Block, Inspiring+1, func(j int) bool {
		return j != i && s.Units[j].Card.Arm == Hero && s.Units[j].Seat == s.Units[i].Seat
	})
}

// YelledAt reports whether a unit suffers the Rebel Yell in melee (A17).
func (s *State) YelledAt(u *Unit) bool {
	return s.Field.Armies[u.Seat.Other()].Allegiance == Confederate && !u.Card.Undead()
}

// nerve returns a unit's Ne with modifiers, for a test after shooting or after melee.
func (s *State) nerve(i int, melee bool) int {
	nerve := s.Units[i].Card.Nerve
	if s.Inspired(i) {
		nerve++
	}
	if melee && s.YelledAt(&s.Units[i]) {
		nerve--
	}
	return nerve
}

// testDamaged ends the Shoot phase (A12). Officers test last, so that all their
// friends have them, which is the order that their player would choose.
func (s *State) testDamaged(dice env.Dice, log *env.Log) {
	for _, officers := range [...]bool{false, true} {
		for i := range s.Units {
			if u := &s.Units[i]; u.Is(TestDue) && (u.Card.Arm == Hero) == officers {
				u.statuses &^= TestDue
				s.testNerve(i, false, dice, log)
				u.shotBy = 0
			}
		}
	}
}

func (s *State) testNerve(i int, melee bool, dice env.Dice, log *env.Log) {
	u := &s.Units[i]
	label := s.whose(i, log) + "nerve"
	rolled := dice.Roll(6, label) + dice.Roll(6, label)
	result := judge(u.Card, rolled, int(u.Damage)-s.nerve(i, melee))
	if log != nil {
		s.tellNerve(i, melee, rolled, result, log)
	}
	switch result {
	case Wavers:
		u.statuses |= Wavering
	case Routs:
		s.rout(i, log)
	}
}

func (s *State) tellNerve(i int, melee bool, rolled int, result Verdict, log *env.Log) {
	u := &s.Units[i]
	nerve := fmt.Sprint("Ne ", u.Card.Nerve)
	if s.Inspired(i) {
		nerve += ", officer +1"
	}
	if melee && s.YelledAt(u) {
		nerve += ", Rebel Yell -1"
	}
	total, but := rolled+int(u.Damage)-s.nerve(i, melee), ""
	if result == Steady && total >= WaverAt {
		but = ", but zombies never waver"
		if rolled == 2 {
			but = ", but a double 1"
		}
	}
	var data map[string]any
	if result != Steady {
		data = map[string]any{result.String(): s.Name(i)}
	}
	log.Tell("nerve", data, "%s tests: %d + %d damage - (%s) = %d%s: %v.",
		s.Label(i), rolled, u.Damage, nerve, total, but, result)
}

// rout removes a unit and scores it.
func (s *State) rout(i int, log *env.Log) {
	if log != nil {
		s.noteRout(i, log)
	}
	u := &s.Units[i]
	s.Taken[u.Seat.Other()] += u.Points()
	u.Place, u.statuses = Routed, u.statuses&risen
}
