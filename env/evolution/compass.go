package evolution

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/floats"
)

// distances are the inches from a point to each objective.
type distances [mostObjectives]float32

func (b *battle) distancesFrom(p point) (d distances) {
	for i, at := range b.objectives {
		d[i] = inches(p, at)
	}
	return d
}

// toObjective returns the inches from a point to the nearest objective, or 0 without any.
func (b *battle) toObjective(p point) float32 {
	all := b.distancesFrom(p)
	return slices.Min(all[:max(len(b.objectives), 1)])
}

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
	var friends, foes [mostObjectives]float32
	own := s.outlook(u).distances[:len(s.objectives)]
	clear(c.lead[:])
	for j := range s.units {
		other := &s.units[j]
		if other == u || !other.present() {
			continue
		}
		models, side := float32(other.alive), sign(other.side, u.side)
		weight := models + 2*floats.Flag(s.armoured(other))
		for i, distance := range s.outlook(other).distances[:len(own)] {
			c.lead[i] += models * share(distance) * side
			if other.side == u.side {
				friends[i] += weight * clamp(0.5+(own[i]-distance)/4, 0, 1) * clamp(2-distance/march, 0, 1)
			} else {
				foes[i] += weight * larger(1-distance/march, 0)
			}
		}
	}
	for i := range own {
		c.need[i] = 1 / (1 + friends[i]/(4+foes[i]))
	}
	c.now = c.read(own, u.alive*int(bit(u.present())))
}

// share estimates how much of a unit is at an objective, from the distance to its centre.
func share(distance float32) float32 { return clamp((objectiveRange.Inches()+1.2-distance)/2, 0, 1) }

func sign(side, own env.Seat) float32 { return 2*floats.Flag(side == own) - 1 }

// read returns the bearing of some of the unit's models at some distances from the objectives.
func (c *compass) read(from []float32, models int) (b bearing) {
	for i, distance := range from {
		holds := share(distance) * floats.Flag(models > 0)
		pull := c.need[i] - larger(distance-2, 0)/24
		if i == 0 {
			b.pull, b.distance = pull, distance
		}
		b.pull, b.holds, b.distance = larger(b.pull, pull), larger(b.holds, holds), smaller(distance, b.distance)
		lead := c.lead[i] + holds*float32(models)
		b.control += lead / (0.5 + floats.Abs(lead))
	}
	return b
}
