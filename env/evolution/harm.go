package evolution

import "github.com/sandtable/sandtable/env"

// byNobody is the cause of a loss that no unit inflicted.
const byNobody = -1

func (s *state) Units() []env.Unit {
	units := make([]env.Unit, len(s.units))
	for i, u := range s.units {
		units[i] = env.Unit{Seat: u.side, Name: u.name, Points: u.points}
	}
	return units
}

// hurt takes Hits from a model. A unit's strength is its points, which each model shares evenly among its Hits.
func (s *state) hurt(m *model, hits int8, by int, log *env.Log) {
	m.left -= hits
	if log != nil {
		share := float64(int(hits)*m.points) / float64(m.hits*s.unitOf(m).points)
		log.Harm = append(log.Harm, env.Harm{By: by, On: int(m.unit), Share: share})
	}
}
