package ai

import (
	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A danger is what the enemy could do to a unit in their next turn.
type danger struct {
	// fire and charge are the mean damage of every enemy that could, and flank the part of charge not from the front.
	fire, charge, flank float32
	// drawnFire and drawnCharge count only those with nothing better to do, and spared
	// is the worth of what they then leave undone.
	drawnFire, drawnCharge, spared float32
	// mass is the worth of the enemies nearby; behind, of those at the unit's flank or rear;
	// and turned, of those whose flank or rear it is at.
	mass, behind, turned float32
	// nearest is the nearest enemy, or nil, and distance is how far its champion is.
	nearest  *unitEstimate
	distance float32
}

// farAway stands for the distance to something that is not there.
const farAway = 48

// nearby is the distance at which a unit no longer counts as part of a local fight.
const nearby = 28

// danger weighs what could come at a unit. PerDamage is the worth of a point of damage to it.
func (s *State) danger(f *unitEstimate, friends, foes []unitEstimate, perDamage float32) danger {
	d, lunge := danger{distance: farAway}, 2*f.Card.Speed.Inches()
	for k := range foes {
		e := &foes[k]
		distance := f.from(e.eyeX, e.eyeY)
		if distance < d.distance || d.nearest == nil {
			d.nearest, d.distance = e, distance
		}
		stands, speed := 1-e.routs, e.Card.Speed.Inches()
		facing, flanked := e.faces(&f.pose), f.arc(&e.pose) != table.Front
		d.mass += stands * e.worth * (1 - ramp(distance, nearby))
		if flanked && e.Card.Arm != rules.WarEngine {
			d.behind += stands * e.worth * (1 - ramp(distance-2*speed, 2*speed))
		}
		if distance < 2*lunge && e.arc(&f.pose) != table.Front && f.faces(&e.pose) {
			d.turned += stands * e.worth * (1 - ramp(distance-lunge, lunge))
		}
		var shot, charge float32
		switch {
		case !e.shoots:
		case facing && distance <= e.Card.Reach.Inches():
			shot = stands * fire(e, f, distance, f.coverFrom(&e.pose))
		case !e.Card.Reload:
			shot = stands * fire(e, f, distance-speed, 1+f.coverFrom(&e.pose)) / 2
		}
		if facing && e.lunges {
			charge = stands * s.clash(e, f, distance)
		}
		if shot+charge == 0 || !s.inSight(e, f) {
			continue
		}
		d.fire += shot
		d.charge += charge
		d.flank += charge * feature.Flag(flanked)
		gain := perDamage * max(shot, charge)
		if gain < e.otherwise/2 {
			continue
		}
		share := clearView(f, e, friends) * ramp(gain-e.otherwise/2, e.otherwise)
		d.spared += share * stands * e.otherwise
		if charge > shot {
			d.drawnCharge += share * charge
		} else {
			d.drawnFire += share * shot
		}
	}
	return d
}
