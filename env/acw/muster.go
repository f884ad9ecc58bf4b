package acw

import (
	"cmp"

	"github.com/sandtable/sandtable/env"
)

// Units lists both armies, and then the zombies that have risen, in the order in which they did.
func (s *state) Units() []env.Unit {
	var units []env.Unit
	slots := s.field.start().units
	for _, u := range slots {
		units = append(units, env.Unit{Seat: u.seat, Name: cmp.Or(u.card.name, u.card.title()), Points: u.card.points})
	}
	for _, i := range s.raised {
		u := &slots[i]
		u.seat, u.card = u.seat.Other(), risenCard(u.card)
		units = append(units, env.Unit{Seat: u.seat, Name: "risen " + u.card.title()})
	}
	return units
}

// mustered returns the index among Units of the unit that is now in a slot, or none for none.
func (s *state) mustered(i int) int {
	index := i
	for k, slot := range s.raised {
		if slot == i {
			index = len(s.units) + k
		}
	}
	return index
}

// spent returns the share of a unit that some damage stands for. A unit fights
// at full strength until it routs, so this only shares out the credit: half
// is given by the time that a test is likely to rout it.
func (c *card) spent(damage int16) float64 {
	return float64(damage) / float64(int(damage)+c.nerve+3)
}

// noteDamage tells a log that is not nil of damage that a unit has just taken.
func (s *state) noteDamage(by, on int, before int16, log *env.Log) {
	if u := &s.units[on]; u.damage > before {
		log.Harm = append(log.Harm, env.Harm{By: s.mustered(by), On: s.mustered(on), Share: u.card.spent(u.damage) - u.card.spent(before)})
	}
}

// noteRout tells a log that is not nil of a unit that is about to rout. What is
// left of it goes to its chargers, or else to the last unit whose fire hurt it.
func (s *state) noteRout(on int, log *env.Log) {
	u := &s.units[on]
	var victors []int
	for i := range s.units {
		if s.units[i].charges(on) {
			victors = append(victors, i)
		}
	}
	if len(victors) == 0 {
		victors = []int{int(u.shotBy) - 1}
	}
	for _, by := range victors {
		log.Harm = append(log.Harm, env.Harm{By: s.mustered(by), On: s.mustered(on), Share: (1 - u.card.spent(u.damage)) / float64(len(victors))})
	}
}
