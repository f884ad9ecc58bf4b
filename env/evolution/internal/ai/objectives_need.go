package ai

import (
	"slices"

	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
)

// distances are the inches from a point to each objective.
type distances [rules.MostObjectives]float32

func (s *State) distancesFrom(p table.Point) (d distances) {
	for i, at := range s.Objectives {
		d[i] = feature.Distance(p, at)
	}
	return d
}

// toObjective returns the inches from a point to the nearest objective, or 0 without any.
func (s *State) toObjective(p table.Point) float32 {
	all := s.distancesFrom(p)
	return slices.Min(all[:max(len(s.Objectives), 1)])
}

// An objectiveNeeds holds what each objective means to one unit.
type objectiveNeeds struct {
	// radius is the inches within which an objective is held.
	radius float32
	// need falls from 1 as nearer friends are enough to take the objective.
	need [rules.MostObjectives]float32
	// lead is the side's lead in models there, without the unit.
	lead [rules.MostObjectives]float32
	now  objectiveValue
}

// An objectiveValue is how a place stands to the objectives.
type objectiveValue struct {
	pull, control, holds, distance float32
}

func (s *State) setNeeds(c *objectiveNeeds, u *rules.Unit) {
	const march = 16
	var friends, foes [rules.MostObjectives]float32
	own := s.Summary(u).distances[:len(s.Objectives)]
	clear(c.lead[:])
	c.radius = s.ObjectiveRange.Inches()
	for j := range s.Units {
		other := &s.Units[j]
		if other == u || !other.Present() {
			continue
		}
		models, side := float32(other.Alive), feature.Side(other.Side, u.Side)
		weight := models + 2*feature.Flag(other.Armoured())
		for i, distance := range s.Summary(other).distances[:len(own)] {
			c.lead[i] += models * c.share(distance) * side
			if other.Side == u.Side {
				friends[i] += weight * feature.Share(0.5+(own[i]-distance)/4) * feature.Share(2-distance/march)
			} else {
				foes[i] += weight * feature.Max(1-distance/march, 0)
			}
		}
	}
	for i := range own {
		c.need[i] = 1 / (1 + friends[i]/(4+foes[i]))
	}
	c.now = c.read(own, u.Alive*cond.Int(u.Present()))
}

// share estimates how much of a unit is at an objective, from the distance to its centre.
func (c *objectiveNeeds) share(distance float32) float32 {
	return feature.Share((c.radius + 1.2 - distance) / 2)
}

// read returns the bearing of some of the unit's models at some distances from the objectives.
func (c *objectiveNeeds) read(from []float32, models int) (b objectiveValue) {
	for i, distance := range from {
		holds := c.share(distance) * feature.Flag(models > 0)
		pull := c.need[i] - feature.Max(distance-2, 0)/24
		if i == 0 {
			b.pull, b.distance = pull, distance
		}
		b.pull = feature.Max(b.pull, pull)
		b.holds = feature.Max(b.holds, holds)
		b.distance = feature.Min(distance, b.distance)
		lead := c.lead[i] + holds*float32(models)
		b.control += lead / (0.5 + feature.Abs(lead))
	}
	return b
}
