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

// doubleOne is the roll that is always steady.
const doubleOne = 2

// judge returns the result of one roll of a test, for the sum of its two dice and the unit's damage less its Ne.
func (o *Options) judge(c *Card, rolled, strain int) Verdict {
	switch total := rolled + strain; {
	case rolled == doubleOne:
		return Steady
	case total >= o.RoutsOn:
		return Routs
	case total >= o.WaversOn && !c.Shambling:
		return Wavers
	}
	return Steady
}

// Inspired reports whether a unit is Inspiring, or has a friend in range that is (A23).
func (s *State) Inspired(i int) bool {
	return None != s.UnitNear(s.Units[i].Block, s.Field.InspiringRange+1, func(j int) bool {
		return s.Units[j].Card.Inspiring && s.Units[j].Seat == s.Units[i].Seat
	})
}

// Yell returns the Ne that the Rebel Yell takes from a unit in melee (A17).
func (s *State) Yell(u *Unit) int {
	if s.Field.Armies[u.Seat.Other()].Allegiance != Confederate || u.Card.Undead() {
		return 0
	}
	return s.Field.RebelYell
}

// strain returns a unit's damage less its Ne with modifiers, for a test after shooting or after melee.
func (s *State) strain(u *Unit, melee bool) int {
	strain := int(u.Damage) - u.Card.Nerve
	if melee {
		strain += s.Yell(u)
	}
	return strain
}

// testDamaged ends the Shoot phase (A12). Inspiring units test last, so that all
// their friends have them, which is the order that their player would choose.
func (s *State) testDamaged(dice env.Dice, log *env.Log) {
	for _, inspiring := range [...]bool{false, true} {
		for i := range s.Units {
			if u := &s.Units[i]; u.Is(TestDue) && u.Card.Inspiring == inspiring {
				u.statuses &^= TestDue
				s.testNerve(i, false, dice, log)
				u.shotBy = 0
			}
		}
	}
}

// testNerve takes a test (A15), and takes it again if it routs a unit that is inspired (A23).
func (s *State) testNerve(i int, melee bool, dice env.Dice, log *env.Log) {
	u := &s.Units[i]
	roll := func(label string) (int, Verdict) {
		rolled := dice.Roll(6, label) + dice.Roll(6, label)
		return rolled, s.Field.judge(u.Card, rolled, s.strain(u, melee))
	}
	rolled, result := roll(s.whose(i, log) + "nerve")
	if result == Routs && s.Inspired(i) {
		if log != nil {
			log.Tell("inspired", nil, "%s, but it is inspired and tests again.", s.testTold(i, melee, rolled))
		}
		rolled, result = roll(s.whose(i, log) + "second nerve")
	}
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

// testTold words the sum of a test.
func (s *State) testTold(i int, melee bool, rolled int) string {
	u := &s.Units[i]
	nerve := fmt.Sprint("Nerve ", u.Card.Nerve)
	if melee && s.Yell(u) > 0 {
		nerve += fmt.Sprintf(" (Rebel Yell -%d)", s.Yell(u))
	}
	return fmt.Sprintf("%s tests its nerve: a roll of %d, plus %d damage, less %s, makes %d",
		s.Label(i), rolled, u.Damage, nerve, rolled+s.strain(u, melee))
}

func (s *State) tellNerve(i int, melee bool, rolled int, result Verdict, log *env.Log) {
	var data map[string]any
	var but string
	switch {
	case result != Steady:
		data = map[string]any{result.String(): s.Name(i)}
	case rolled+s.strain(&s.Units[i], melee) < s.Field.WaversOn:
	case rolled == doubleOne:
		but = ", but a double 1"
	default:
		but = ", but it is Shambling"
	}
	log.Tell("nerve", data, "%s%s: %v.", s.testTold(i, melee, rolled), but, result)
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
