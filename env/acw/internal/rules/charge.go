package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// A route is the way of a charge into contact, and the place where the charger then forms up.
type route struct {
	Ahead, onward table.Length
	pivot         table.Angle
	Formed        table.Block
}

// legs returns the ground that a charger covers before its pivot, and after it.
func (r *route) legs(from table.Block) [2]table.Block {
	return [2]table.Block{from.Swept(r.Ahead, 0), from.Moved(r.Ahead, 0).Turned(r.pivot).Swept(r.onward, 0)}
}

// EndBlock returns where a unit will stand once the chargers have moved.
func (u *Unit) EndBlock() *table.Block {
	if u.Is(WaitingToCharge) {
		return &u.Route.Formed
	}
	return &u.Block
}

// barsCharge reports whether a block lies on the route of a charger that has yet to move (A4).
func (s *State) barsCharge(b table.Block) bool {
	for j := range s.Units {
		if v := &s.Units[j]; v.Is(WaitingToCharge) {
			if legs := v.Route.legs(v.Block); b.Overlaps(v.Route.Formed) || b.Overlaps(legs[0]) || b.Overlaps(legs[1]) {
				return true
			}
		}
	}
	return false
}

// checkCharge judges a charge along the action's own path (A4).
func (s *State) checkCharge(a *Action) *env.Refusal {
	if refusal := s.CheckChargeTarget(a); refusal != nil {
		return refusal
	}
	return s.checkChargePath(a)
}

func (s *State) CheckChargeTarget(a *Action) *env.Refusal {
	u, t := &s.Units[a.Unit], &s.Units[a.Target]
	switch {
	case u.Is(Arrived):
		return ErrJustArrived
	case t.Seat == u.Seat || !t.Fielded():
		return ErrNotEnemy
	case !t.Within(Champion(u.Block), s.Allowance(a, false)):
		return ErrChargeRange
	}
	a.Sight = s.Look(a.Unit, a.Target)
	if a.Sight == Unseen {
		return ErrChargeSight
	}
	a.Side = t.Arc(Champion(u.Block))
	return nil
}

// checkChargePath follows a charge ahead, through its pivot, on into contact and into line.
func (s *State) checkChargePath(a *Action) *env.Refusal {
	u, t := &s.Units[a.Unit], &s.Units[a.Target]
	halfway := u.Moved(a.Ahead, 0)
	reach, touches := halfway.Turned(a.Pivot).Reach(t.Block)
	legs := (&route{Ahead: a.Ahead, pivot: a.Pivot, onward: reach}).legs(u.Block)
	switch {
	case !touches || legs[0].Overlaps(t.Block):
		return ErrChargeMisses
	case a.Ahead+reach > s.Allowance(a, false):
		return ErrTooFar
	case !inside(s.Field.Table, halfway):
		return ErrOffTable
	}
	// Chargers of one target move together, and so are not in each other's way. Others have gone before.
	inWay := func(j int) bool { return j != a.Unit && j != a.Target && !s.Units[j].Charges(a.Target) }
	var met terrain.Traits
	for _, leg := range legs {
		if s.overlapsUnit(leg, inWay) {
			return ErrChargeBlocked
		}
		met |= s.Field.TraitsUnder(leg, Difficult|Obstacle|Impassable)
	}
	if met&Impassable != 0 {
		return ErrImpassable
	}
	line, ok := s.formUp(a)
	if !ok {
		return ErrNoRoom
	}
	a.End = line.blocks[line.newcomer]
	a.Hindered = met != 0 || s.facesObstacle(a.End)
	return nil
}

// facesObstacle reports whether an obstacle shelters the target from a charger that has formed up (A7).
func (s *State) facesObstacle(charger table.Block) bool {
	return s.Field.TraitsUnder(charger.Swept(behindObstacle, 0), Obstacle) != 0
}

// behindObstacle is how far inside the struck side an obstacle may lie and still shelter the target (A7).
const behindObstacle = inch

func (u *Unit) Charges(target int) bool { return u.Is(Charging) && int(u.Target) == target }

// RouteCharge finds a path for a charge that names none: straight ahead, or
// with a pivot towards the target at the start or part of the way.
func (s *State) RouteCharge(a *Action) *env.Refusal {
	refusal := s.Check(a)
	if refusal == nil || a.Sight == Unseen {
		return refusal
	}
	u, t := &s.Units[a.Unit], &s.Units[a.Target]
	outline := t.Outline(u.Centre)
	aims := [...]table.Point{Champion(t.Side(a.Side)), outline.A, outline.B}
	for _, ahead := range [...]table.Length{0, u.Card.Speed / 2, u.Card.Speed} {
		from := u.At(ahead, 0)
		for _, aim := range aims {
			try := *a
			try.Ahead, try.Pivot = ahead, ClampPivot(u.Facing.To(table.Bearing(from, aim)))
			switch why := s.checkChargePath(&try); {
			case why == nil:
				*a = try
				return nil
			case why == ErrNoRoom:
				return why
			case refusal == ErrChargeMisses:
				refusal = why
			}
		}
	}
	return refusal
}

// charge gives a unit its order, which it carries out when all the others have
// moved. One that fails to see a doubtful target halts.
func (s *State) charge(a Action, dice env.Dice, log *env.Log) {
	u := &s.Units[a.Unit]
	if !s.spots(a, dice, log) {
		u.Order = Halt
		return
	}
	line, _ := s.formUp(&a)
	reach, _ := u.Moved(a.Ahead, 0).Turned(a.Pivot).Reach(s.Units[a.Target].Block)
	u.Order, u.Target, u.StruckSide, u.approach = Charge, int16(a.Target), a.Side, s.approach(&a)
	u.Route = route{Ahead: a.Ahead, pivot: a.Pivot, onward: reach}
	u.statuses |= Charging | WaitingToCharge
	s.chargersWait = true
	if a.Hindered {
		u.statuses |= hindered
	}
	s.Units[a.Target].statuses |= Attacked | WasCharged
	for k, j := range line.units[:line.count] {
		s.Units[j].Route.Formed = line.blocks[k]
		if s.facesObstacle(line.blocks[k]) {
			s.Units[j].statuses |= hindered
		}
	}
}

// moveChargers ends the Move phase: the chargers go in and form up, and the units that they crowd give way (A5).
func (s *State) moveChargers(log *env.Log) {
	if !s.chargersWait {
		return
	}
	s.chargersWait = false
	for i := range s.Units {
		if u := &s.Units[i]; u.Is(WaitingToCharge) {
			u.Block, u.Route, u.statuses = u.Route.Formed, route{}, u.statuses&^WaitingToCharge
			if log != nil {
				log.Tell("charge", nil, "%s forms up against the %v of %s, at %v.",
					s.Label(i), u.StruckSide, s.Label(int(u.Target)), u.Centre)
			}
		}
	}
	for i := range s.Units {
		if u := &s.Units[i]; u.Fielded() && !u.Is(Charging|Attacked) {
			s.giveWay(i, log)
		}
	}
}
