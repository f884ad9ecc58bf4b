package blitzkrieg

import "github.com/sandtable/sandtable/env"

// Units lists the detachments. Bunkers are no part of an army.
func (s *state) Units() []env.Unit {
	units := make([]env.Unit, s.sides[defender].end)
	for d := range units {
		r := &s.rosters[d]
		units[d] = env.Unit{Seat: r.seat, Name: r.name, Points: r.points}
	}
	return units
}

// noteHarm tells the log, if there is one, of the Damage Capacity that a detachment, or none, has taken off a unit.
func (s *state) noteHarm(u, capacity, by int) {
	if d, armies := s.owners[u], s.sides[defender].end; s.log != nil && capacity > 0 && d < armies {
		s.log.Harm = append(s.log.Harm, env.Harm{By: either(by < armies, by, none), On: d, Share: float64(capacity) / float64(s.rosters[d].strength)})
	}
}
