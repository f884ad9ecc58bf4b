package rules

import (
	"cmp"

	"github.com/sandtable/sandtable/env"
)

// Roster lists both armies, and then the zombies that have risen, in the order in which they did.
func (s *State) Roster() []env.Unit {
	var units []env.Unit
	slots := s.Field.start().Units
	for _, u := range slots {
		units = append(units, env.Unit{Seat: u.Seat, Name: cmp.Or(u.Card.Name, u.Card.Title()), Points: u.Card.Points})
	}
	for _, i := range s.raised {
		u := &slots[i]
		u.Seat, u.Card = u.Seat.Other(), risenCard(u.Card)
		units = append(units, env.Unit{Seat: u.Seat, Name: "risen " + u.Card.Title()})
	}
	return units
}

// RosterIndex returns the index in the roster of the unit that is now in a slot, or none for none.
func (s *State) RosterIndex(i int) int {
	index := i
	for k, slot := range s.raised {
		if slot == i {
			index = len(s.Units) + k
		}
	}
	return index
}

// spent returns the share of a unit that some damage stands for. A unit fights
// at full strength until it routs, so this only shares out the credit: half
// is given by the time that a test is likely to rout it.
func (s *State) spent(c *Card, damage int16) float64 {
	const averageRoll = 7
	return float64(damage) / float64(int(damage)+max(c.Nerve+s.Field.RoutsOn-averageRoll, 1))
}

// noteDamage tells a log that is not nil of damage that a unit has just taken.
func (s *State) noteDamage(by, on int, before int16, log *env.Log) {
	if u := &s.Units[on]; u.Damage > before {
		log.Harm = append(log.Harm, env.Harm{
			By: s.RosterIndex(by), On: s.RosterIndex(on), Share: s.spent(u.Card, u.Damage) - s.spent(u.Card, before),
		})
	}
}

// noteRout tells a log that is not nil of a unit that is about to rout. What is
// left of it goes to its chargers, or else to the last unit whose fire hurt it.
func (s *State) noteRout(on int, log *env.Log) {
	u := &s.Units[on]
	var victors []int
	for i := range s.Units {
		if s.Units[i].Charges(on) {
			victors = append(victors, i)
		}
	}
	if len(victors) == 0 {
		victors = []int{int(u.shotBy) - 1}
	}
	for _, by := range victors {
		log.Harm = append(log.Harm, env.Harm{
			By: s.RosterIndex(by), On: s.RosterIndex(on),
			Share: (1 - s.spent(u.Card, u.Damage)) / float64(len(victors)),
		})
	}
}
