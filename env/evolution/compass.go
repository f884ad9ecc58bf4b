package evolution

import "github.com/sandtable/sandtable/env"

// A compass holds what each objective means to one unit.
type compass struct {
	// need falls from 1 as nearer friends are enough to take the objective.
	need [mostObjectives]float32
	// lead is the side's lead in models there, without the unit.
	lead [mostObjectives]float32
	now  bearing
}

// A bearing is how a place stands to the objectives.
type bearing struct {
	pull, control, holds, distance float32
}

func (s *state) setCompass(c *compass, u *unit) {
	const march = 16
	o := s.surroundings(u)
	for i, at := range s.objectives {
		own := inches(o.at, at)
		var models [2]float32
		c.lead[i] = 0
		for j := range s.units {
			other := &s.units[j]
			if other == u || !other.present() {
				continue
			}
			distance := inches(other.centre, at)
			c.lead[i] += float32(other.alive) * share(distance) * sign(other.side, u.side)
			weight := float32(other.alive) + 2*flag(s.armoured(other))
			if other.side == u.side {
				models[0] += weight * clamp(0.5+(own-distance)/4, 0, 1) * clamp(2-distance/march, 0, 1)
			} else {
				models[1] += weight * clamp(1-distance/march, 0, 1)
			}
		}
		c.need[i] = 1 / (1 + models[0]/(4+models[1]))
	}
	c.now = c.read(s, o.at, u.alive*int(bit(u.present())))
}

// share estimates how much of a unit is at an objective, from the distance to its centre.
func share(distance float32) float32 { return clamp((objectiveRange.Inches()+1.2-distance)/2, 0, 1) }

func sign(side, own env.Seat) float32 { return 2*flag(side == own) - 1 }

// read returns the bearing of some of the unit's models at a point.
func (c *compass) read(s *state, p point, models int) (b bearing) {
	for i, at := range s.objectives {
		distance := inches(p, at)
		holds := share(distance) * flag(models > 0)
		pull := c.need[i] - larger(distance-2, 0)/24
		if i == 0 {
			b.pull, b.distance = pull, distance
		}
		b.pull, b.holds, b.distance = larger(b.pull, pull), larger(b.holds, holds), clamp(distance, 0, b.distance)
		lead := c.lead[i] + holds*float32(models)
		b.control += lead / (0.5 + magnitude(lead))
	}
	return b
}
