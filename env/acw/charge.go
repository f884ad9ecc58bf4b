package acw

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/table"
)

// A route is the way of a charge into contact, and the place where the charger then forms up.
type route struct {
	ahead, onward table.Length
	pivot         table.Angle
	formed        table.Block
}

// legs returns the ground that a charger covers before its pivot, and after it.
func (r *route) legs(from table.Block) [2]table.Block {
	return [2]table.Block{from.Swept(r.ahead, 0), from.Moved(r.ahead, 0).Turned(r.pivot).Swept(r.onward, 0)}
}

// bound returns where a unit will stand once the chargers have moved.
func (u *unit) bound() *table.Block {
	if u.is(poised) {
		return &u.route.formed
	}
	return &u.Block
}

// barsCharge reports whether a block lies on the route of a charger that has yet to move (A4).
func (s *state) barsCharge(b table.Block) bool {
	for j := range s.units {
		if v := &s.units[j]; v.is(poised) {
			if legs := v.route.legs(v.Block); b.Overlaps(v.route.formed) || b.Overlaps(legs[0]) || b.Overlaps(legs[1]) {
				return true
			}
		}
	}
	return false
}

// checkCharge judges a charge along the action's own path (A4).
func (s *state) checkCharge(a *action) *env.Refusal {
	if refusal := s.checkChargeTarget(a); refusal != nil {
		return refusal
	}
	return s.checkChargePath(a)
}

func (s *state) checkChargeTarget(a *action) *env.Refusal {
	u, t := &s.units[a.unit], &s.units[a.target]
	switch {
	case u.is(arrived):
		return errJustArrived
	case t.seat == u.seat || !t.fielded():
		return errNotEnemy
	case !t.Within(champion(u.Block), s.allowance(a, false)):
		return errChargeRange
	}
	if a.sight = s.look(a.unit, a.target); a.sight == unseen {
		return errChargeSight
	}
	a.side = t.Arc(champion(u.Block))
	return nil
}

// checkChargePath follows a charge ahead, through its pivot, on into contact and into line.
func (s *state) checkChargePath(a *action) *env.Refusal {
	u, t := &s.units[a.unit], &s.units[a.target]
	halfway := u.Moved(a.ahead, 0)
	reach, touches := halfway.Turned(a.pivot).Reach(t.Block)
	legs := (&route{ahead: a.ahead, pivot: a.pivot, onward: reach}).legs(u.Block)
	switch {
	case !touches || legs[0].Overlaps(t.Block):
		return errChargeMisses
	case a.ahead+reach > s.allowance(a, false):
		return errTooFar
	case !inside(s.field.bounds, halfway):
		return errOffTable
	}
	// Chargers of one target move together, and so are not in each other's way. Others have gone before.
	inWay := func(j int) bool { return j != a.unit && j != a.target && !s.units[j].charges(a.target) }
	var met going
	for _, leg := range legs {
		if s.overlapsUnit(leg, inWay) {
			return errChargeBlocked
		}
		met |= s.field.under(leg, difficult|obstacle|impassable)
	}
	if met&impassable != 0 {
		return errImpassable
	}
	line, ok := s.formUp(a)
	if !ok {
		return errNoRoom
	}
	a.end = line.blocks[line.newcomer]
	a.hindered = met != 0 || s.field.under(a.end.Swept(behindObstacle, 0), obstacle) != 0
	return nil
}

// behindObstacle is how far inside the struck side an obstacle may lie and still shelter the target (A7).
const behindObstacle = inch

func (u *unit) charges(target int) bool { return u.is(charging) && int(u.target) == target }

// routeCharge finds a path for a charge that names none: straight ahead, or
// with a pivot towards the target at the start or part of the way.
func (s *state) routeCharge(a *action) *env.Refusal {
	refusal := s.check(a)
	if refusal == nil || a.sight == unseen {
		return refusal
	}
	u, t := &s.units[a.unit], &s.units[a.target]
	outline := t.Outline(u.Centre)
	aims := [...]table.Point{champion(t.Side(a.side)), outline.A, outline.B}
	for _, ahead := range [...]table.Length{0, u.card.speed / 2, u.card.speed} {
		from := u.At(ahead, 0)
		for _, aim := range aims {
			try := *a
			try.ahead, try.pivot = ahead, clampPivot(u.Facing.To(table.Bearing(from, aim)))
			switch why := s.checkChargePath(&try); {
			case why == nil:
				*a = try
				return nil
			case why == errNoRoom:
				return why
			case refusal == errChargeMisses:
				refusal = why
			}
		}
	}
	return refusal
}

// charge gives a unit its order, which it carries out when all the others have
// moved. One that fails to see a doubtful target halts.
func (s *state) charge(a action, dice env.Dice, log *env.Log) {
	u := &s.units[a.unit]
	if !s.spots(a, dice, log) {
		u.order = halt
		return
	}
	line, _ := s.formUp(&a)
	reach, _ := u.Moved(a.ahead, 0).Turned(a.pivot).Reach(s.units[a.target].Block)
	u.order, u.target, u.side, u.approach = charge, int16(a.target), a.side, s.approach(&a)
	u.route = route{ahead: a.ahead, pivot: a.pivot, onward: reach}
	u.marks |= charging | poised
	s.chargersWait = true
	if a.hindered {
		u.marks |= hindered
	}
	s.units[a.target].marks |= attacked | mauled
	for k, j := range line.units[:line.count] {
		s.units[j].route.formed = line.blocks[k]
	}
}

// moveChargers ends the Move phase: the chargers go in and form up, and the units that they crowd give way (A5).
func (s *state) moveChargers(log *env.Log) {
	if !s.chargersWait {
		return
	}
	s.chargersWait = false
	for i := range s.units {
		if u := &s.units[i]; u.is(poised) {
			u.Block, u.route, u.marks = u.route.formed, route{}, u.marks&^poised
			if log != nil {
				phrase.Tell(log, "charge", nil, "%s forms up against the %v of %s, at %v.", s.called(i), u.side, s.called(int(u.target)), u.Centre)
			}
		}
	}
	for i := range s.units {
		if u := &s.units[i]; u.fielded() && !u.is(charging|attacked) {
			s.giveWay(i, log)
		}
	}
}
