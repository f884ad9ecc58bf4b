package acw

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

const (
	// apart is the gap between units that are not in the same combat (A5).
	apart = inch
	// widestPivot bounds the pivot of an Advance or a Charge (A3).
	widestPivot table.Angle = 90
)

// checkOrder judges one of the six orders (A3).
func (s *state) checkOrder(a *action) *env.Refusal {
	u := &s.units[a.unit]
	hasty := a.verb == double || a.verb == charge
	switch {
	case !u.fielded():
		return errAbsent
	case u.order != noOrder:
		return errOrdered
	case hasty && u.card.arm == warEngine:
		return errEngine
	case hasty && u.is(wavering):
		return errWavering
	case a.verb == halt:
		a.end = u.Block
		return nil
	case a.verb == face:
		a.end = u.Turned(a.pivot)
		return s.checkPlace(a.unit, a.end)
	case degrees(a.pivot) > widestPivot:
		return errPivot
	case a.verb == charge:
		return s.checkCharge(a)
	}
	return s.checkMove(a)
}

// allowance returns how far an order may take its unit (A3, A4, A7).
func (s *state) allowance(a *action, slowed bool) table.Length {
	speed := s.units[a.unit].card.speed
	if slowed {
		speed /= 2
	}
	switch a.verb {
	case double, charge:
		return 2 * speed
	case sidestep, back:
		return speed / 2
	}
	return speed
}

func (s *state) checkMove(a *action) *env.Refusal {
	if a.distance() > s.allowance(a, false) {
		return errTooFar
	}
	u := &s.units[a.unit]
	halfway := u.Moved(a.ahead, a.left)
	if a.pivot != 0 && !inside(s.field.bounds, halfway) {
		return errOffTable
	}
	turned := halfway.Turned(a.pivot)
	a.end = turned.Moved(a.onward, 0)
	if refusal := s.checkPlace(a.unit, a.end); refusal != nil {
		return refusal
	}
	switch met := s.along(a.unit, u.Block, a.ahead, a.left) | s.along(a.unit, turned, a.onward, 0); {
	case met&enemies != 0:
		return errEnemyInWay
	case met&impassable != 0:
		return errImpassable
	case met&obstacle != 0 && a.verb == double:
		return errObstacle
	case met&difficult != 0 && a.distance() > s.allowance(a, true):
		return errSlowed
	}
	return nil
}

// along returns the terrain and the enemies that a unit meets on one straight leg.
func (s *state) along(i int, from table.Block, ahead, left table.Length) going {
	if ahead == 0 && left == 0 {
		return 0
	}
	leg := from.Swept(ahead, left)
	met := s.field.under(leg, difficult|obstacle|impassable)
	if s.overlapsUnit(leg, func(j int) bool { return s.units[j].seat != s.units[i].seat }) {
		met |= enemies
	}
	return met
}

// overlapsUnit reports whether a block overlaps one of the units that count, once the chargers have moved.
func (s *state) overlapsUnit(b table.Block, counts func(j int) bool) bool {
	radius := b.Radius()
	for j := range s.units {
		v := &s.units[j]
		if at := v.bound(); at.Centre.Within(b.Centre, radius+v.card.radius) && v.fielded() && counts(j) && b.Overlaps(*at) {
			return true
		}
	}
	return false
}

// unitNear returns one of the units that count which is less than a distance from a block, or none.
func (s *state) unitNear(b table.Block, distance table.Length, counts func(j int) bool) int {
	radius := b.Radius() + distance
	for j := range s.units {
		if v := &s.units[j]; v.Centre.Within(b.Centre, radius+v.card.radius) && v.fielded() && counts(j) && b.Nearer(v.Block, distance) {
			return j
		}
	}
	return none
}

// checkPlace returns why a unit may not come to rest as a block.
func (s *state) checkPlace(i int, b table.Block) *env.Refusal {
	switch {
	case !inside(s.field.bounds, b):
		return errOffTable
	case s.crowded(i, b):
		return errCrowded
	case s.field.under(b, impassable) != 0:
		return errImpassable
	case s.chargersWait && s.barsCharge(b):
		return errChargersWay
	}
	return nil
}

func (s *state) crowded(i int, b table.Block) bool {
	return s.unitNear(b, apart, func(j int) bool { return j != i }) != none
}

func inside(box table.Box, b table.Block) bool {
	bounds := b.Bounds()
	return box.Contains(bounds.Min) && box.Contains(bounds.Max)
}

// checkFooting returns why a block is no place at all for a unit, however it came there.
func (s *state) checkFooting(i int, b table.Block) *env.Refusal {
	switch {
	case !s.field.bounds.Contains(b.Centre) || !inside(s.field.bounds, b):
		return errOffTable
	case s.field.under(b, impassable) != 0:
		return errImpassable
	case s.unitNear(b, inch, func(j int) bool { return j != i && b.Overlaps(s.units[j].Block) }) != none:
		return errOverlap
	}
	return nil
}

func clampPivot(pivot table.Angle) table.Angle { return min(max(pivot, -widestPivot), widestPivot) }

// degrees returns the size of a turn to either hand.
func degrees(turn table.Angle) table.Angle { return max(turn, -turn) }
