package battle

import "github.com/sandtable/sandtable/env"

// Units lists the units that have been deployed, by number. A card in reserve is no unit yet.
func (s *state) Units() []env.Unit {
	units := make([]env.Unit, len(s.units))
	for i, u := range s.units {
		units[i] = env.Unit{Seat: u.side(), Name: u.Name, Points: u.Cost}
	}
	return units
}

// wound takes hit points off a unit, as many as it has at most (B7).
func (u *unit) wound(by *unit, damage int, log *env.Log) {
	lost := min(int(u.hp), damage)
	u.hp -= int16(lost)
	if log != nil {
		log.Harm = append(log.Harm, env.Harm{By: int(by.id), On: int(u.id), Share: float64(lost) / float64(u.HitPoints)})
	}
}
