package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

const (
	// Apart is the gap between units that are not in the same combat (A5).
	Apart = inch
	// WidestPivot bounds the pivot of an Advance or a Charge (A3).
	WidestPivot table.Angle = 90
)

// CheckOrder judges one of the six orders (A3).
func (s *State) CheckOrder(a *Action) *env.Refusal {
	u := &s.Units[a.Unit]
	hasty := a.Verb == Double || a.Verb == Charge
	switch {
	case !u.Fielded():
		return ErrAbsent
	case u.Order != NoOrder:
		return ErrOrdered
	case hasty && u.Card.Arm == WarEngine:
		return ErrEngine
	case a.Verb == Double && u.Card.Shambling:
		return ErrShambling
	case hasty && u.Is(Wavering):
		return ErrWavering
	case a.Verb == Halt:
		a.End = u.Block
		return nil
	case a.Verb == Face:
		a.End = u.Turned(a.Pivot)
		return s.checkPlace(a.Unit, a.End)
	case Degrees(a.Pivot) > WidestPivot:
		return ErrPivot
	case a.Verb == Charge:
		return s.checkCharge(a)
	}
	return s.checkMove(a)
}

// Allowance returns how far an order may take its unit (A3, A4, A7).
func (s *State) Allowance(a *Action, slowed bool) table.Length {
	speed := s.Units[a.Unit].Card.Speed
	if slowed {
		speed /= 2
	}
	switch a.Verb {
	case Double, Charge:
		return 2 * speed
	case Sidestep, Back:
		return speed / 2
	}
	return speed
}

func (s *State) checkMove(a *Action) *env.Refusal {
	if a.Distance() > s.Allowance(a, false) {
		return ErrTooFar
	}
	u := &s.Units[a.Unit]
	halfway := u.Moved(a.Ahead, a.Left)
	if a.Pivot != 0 && !inside(s.Field.Table, halfway) {
		return ErrOffTable
	}
	turned := halfway.Turned(a.Pivot)
	a.End = turned.Moved(a.Onward, 0)
	if refusal := s.checkPlace(a.Unit, a.End); refusal != nil {
		return refusal
	}
	switch met := s.along(a.Unit, u.Block, a.Ahead, a.Left) | s.along(a.Unit, turned, a.Onward, 0); {
	case met&enemies != 0:
		return ErrEnemyInWay
	case met&Impassable != 0:
		return ErrImpassable
	case met&Obstacle != 0 && a.Verb == Double:
		return ErrObstacle
	case met&Difficult != 0 && a.Distance() > s.Allowance(a, true):
		return ErrSlowed
	}
	return nil
}

// along returns the terrain and the enemies that a unit meets on one straight leg.
func (s *State) along(i int, from table.Block, ahead, left table.Length) terrain.Traits {
	if ahead == 0 && left == 0 {
		return 0
	}
	leg := from.Swept(ahead, left)
	met := s.Field.TraitsUnder(leg, Difficult|Obstacle|Impassable)
	if s.overlapsUnit(leg, func(j int) bool { return s.Units[j].Seat != s.Units[i].Seat }) {
		met |= enemies
	}
	return met
}

// overlapsUnit reports whether a block overlaps one of the units that count, once the chargers have moved.
func (s *State) overlapsUnit(b table.Block, counts func(j int) bool) bool {
	radius := b.Radius()
	for j := range s.Units {
		v := &s.Units[j]
		if at := v.EndBlock(); at.Centre.Within(b.Centre, radius+v.Card.radius) &&
			v.Fielded() && counts(j) && b.Overlaps(*at) {
			return true
		}
	}
	return false
}

// UnitNear returns one of the units that count which is less than a distance from a block, or none.
func (s *State) UnitNear(b table.Block, distance table.Length, counts func(j int) bool) int {
	radius := b.Radius() + distance
	for j := range s.Units {
		if v := &s.Units[j]; v.Centre.Within(b.Centre, radius+v.Card.radius) &&
			v.Fielded() && counts(j) && b.Nearer(v.Block, distance) {
			return j
		}
	}
	return None
}

// checkPlace returns why a unit may not come to rest as a block.
func (s *State) checkPlace(i int, b table.Block) *env.Refusal {
	switch {
	case !inside(s.Field.Table, b):
		return ErrOffTable
	case s.Crowded(i, b):
		return ErrCrowded
	case s.Field.TraitsUnder(b, Impassable) != 0:
		return ErrImpassable
	case s.chargersWait && s.barsCharge(b):
		return ErrChargersWay
	}
	return nil
}

func (s *State) Crowded(i int, b table.Block) bool {
	return s.UnitNear(b, Apart, func(j int) bool { return j != i }) != None
}

func inside(box table.Box, b table.Block) bool {
	bounds := b.Bounds()
	return box.Contains(bounds.Min) && box.Contains(bounds.Max)
}

// checkFooting returns why a block is no place at all for a unit, however it came there.
func (s *State) checkFooting(i int, b table.Block) *env.Refusal {
	switch {
	case !s.Field.Table.Contains(b.Centre) || !inside(s.Field.Table, b):
		return ErrOffTable
	case s.Field.TraitsUnder(b, Impassable) != 0:
		return ErrImpassable
	case s.UnitNear(b, inch, func(j int) bool { return j != i && b.Overlaps(s.Units[j].Block) }) != None:
		return ErrOverlap
	}
	return nil
}

func ClampPivot(pivot table.Angle) table.Angle { return min(max(pivot, -WidestPivot), WidestPivot) }

// Degrees returns the size of a turn to either hand.
func Degrees(turn table.Angle) table.Angle { return max(turn, -turn) }
