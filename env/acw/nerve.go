package acw

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
)

// A verdict is the result of a nerve test (A15).
type verdict uint8

const (
	steady verdict = iota
	wavers
	routs
)

func (v verdict) String() string { return [...]string{"steady", "wavering", "routed"}[v] }

const (
	// waverAt and routAt are the least totals of a test with those results.
	waverAt = 8
	routAt  = 10
	// inspiring is how far an officer's +1 Ne reaches.
	inspiring = 6 * inch
)

// judge returns the result of a test, for the sum of its two dice and the unit's damage less its Ne.
func judge(c *card, rolled, strain int) verdict {
	switch total := rolled + strain; {
	case rolled == 2:
		return steady
	case total >= routAt:
		return routs
	case total >= waverAt && !c.undead():
		return wavers
	}
	return steady
}

// inspired reports whether a unit has a friendly officer, other than itself, within 6".
func (s *state) inspired(i int) bool {
	return none != s.unitNear(s.units[i].Block, inspiring+1, func(j int) bool {
		return j != i && s.units[j].card.arm == hero && s.units[j].seat == s.units[i].seat
	})
}

// yelledAt reports whether a unit suffers the Rebel Yell in melee (A17).
func (s *state) yelledAt(u *unit) bool {
	return s.field.armies[u.seat.Other()].Allegiance == confederate && !u.card.undead()
}

// nerve returns a unit's Ne with modifiers, for a test after shooting or after melee.
func (s *state) nerve(i int, melee bool) int {
	nerve := s.units[i].card.nerve
	if s.inspired(i) {
		nerve++
	}
	if melee && s.yelledAt(&s.units[i]) {
		nerve--
	}
	return nerve
}

// testShaken ends the Shoot phase (A12). Officers test last, so that all their
// friends have them, which is the order that their player would choose.
func (s *state) testShaken(dice env.Dice, log *env.Log) {
	for _, officers := range [...]bool{false, true} {
		for i := range s.units {
			if u := &s.units[i]; u.is(shaken) && (u.card.arm == hero) == officers {
				u.marks &^= shaken
				s.testNerve(i, false, dice, log)
				u.shotBy = 0
			}
		}
	}
}

func (s *state) testNerve(i int, melee bool, dice env.Dice, log *env.Log) {
	u := &s.units[i]
	label := s.whose(i, log) + "nerve"
	rolled := dice.Roll(6, label) + dice.Roll(6, label)
	result := judge(u.card, rolled, int(u.damage)-s.nerve(i, melee))
	if log != nil {
		s.tellNerve(i, melee, rolled, result, log)
	}
	switch result {
	case wavers:
		u.marks |= wavering
	case routs:
		s.rout(i, log)
	}
}

func (s *state) tellNerve(i int, melee bool, rolled int, result verdict, log *env.Log) {
	u := &s.units[i]
	nerve := fmt.Sprint("Ne ", u.card.nerve)
	if s.inspired(i) {
		nerve += ", officer +1"
	}
	if melee && s.yelledAt(u) {
		nerve += ", Rebel Yell -1"
	}
	total, but := rolled+int(u.damage)-s.nerve(i, melee), ""
	if result == steady && total >= waverAt {
		but = ", but zombies never waver"
		if rolled == 2 {
			but = ", but a double 1"
		}
	}
	var data map[string]any
	if result != steady {
		data = map[string]any{result.String(): s.name(i)}
	}
	phrase.Tell(log, "nerve", data, "%s tests: %d + %d damage - (%s) = %d%s: %v.", s.called(i), rolled, u.damage, nerve, total, but, result)
}

// rout removes a unit and scores it.
func (s *state) rout(i int, log *env.Log) {
	if log != nil {
		s.noteRout(i, log)
	}
	u := &s.units[i]
	s.taken[u.seat.Other()] += u.points()
	u.place, u.marks = routed, u.marks&risen
}
