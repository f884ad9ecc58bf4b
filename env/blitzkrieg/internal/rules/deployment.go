package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// AwaitsDeployment reports whether a detachment is war engines that start in the open (Z6).
func (s *State) AwaitsDeployment(d int) bool {
	return s.IsDue(d) && s.Rosters[d].Class == Engine && !s.Rosters[d].reserves
}

var (
	errNotAtHand = env.Refuse("Z7", "that detachment is not waiting to be deployed")
	errZone      = env.Refuse("Z2", "that is outside the Defender's zone, too near the Attacker's edge")
	errNoRoom    = env.Refuse("C4",
		"a base may not overlap another or a marker, or stand off the table or on impassable ground")
	errNoUnit   = env.Refuse("C1", "the detachment has no unit of that number")
	errPlaceAll = env.Refuse("Z7", "give one point for each unit of the detachment")
)

// site returns where the nth war engine of a detachment deploys: they stand abreast.
func site(a *Action, n int) table.Point {
	return a.At.Add(a.Bearing.Rotate(table.Point{Y: 2 * Spacing * table.Length(n)}))
}

func (s *State) checkDeployment(a *Action) *env.Refusal {
	d := int(a.Who)
	switch {
	case !s.AwaitsDeployment(d):
		return errNotAtHand
	case a.unitByUnit():
		return s.Clone().placeEach(d, a.clauses, func(_ *State, _ int, at table.Point) *env.Refusal {
			return unless(s.InZone(at), errZone)
		})
	}
	for u := s.Rosters[d].First; u < s.Rosters[d].End; u++ {
		if at := site(a, u-s.Rosters[d].First); !s.InZone(at) {
			return errZone
		} else if !s.Fits(u, at) {
			return errNoRoom
		}
	}
	return nil
}

func (s *State) deploy(a *Action) {
	r := &s.Rosters[a.Who]
	s.Detachments[a.Who].Status = Fielded
	if a.unitByUnit() {
		_ = s.placeEach(int(a.Who), a.clauses, nil) // It has passed on a copy.
		return
	}
	for u := r.First; u < r.End; u++ {
		s.Put(u, site(a, u-r.First))
		s.Units[u].Facing = a.Bearing.Normal()
	}
}

// A placementRule is a rule on where a unit may be placed, beyond there being room.
type placementRule func(s *State, u int, at table.Point) *env.Refusal

// placeEach sets up a detachment as clauses say: each unit at a point, or aboard
// a carrier that is placed. With a rule, it stops at the first refusal.
func (s *State) placeEach(d int, clauses []clause, allowed placementRule) *env.Refusal {
	r := &s.Rosters[d]
	for _, c := range clauses {
		u, carrier := r.First+c.unit, r.First+c.carrier
		switch {
		case max(u, carrier) >= r.End:
			return errNoUnit
		case c.kind == faces:
			s.Units[u].Facing = c.facing.Normal()
		case s.Units[u].Place != Away || c.kind == dismounts || len(c.path) > 1:
			return errPlaceAll
		case c.kind == mounts && (s.Units[carrier].Place != Standing || !s.hasSeatFor(carrier, u)):
			return errNoSeat
		case c.kind == mounts:
			s.Board(u, carrier)
		case allowed != nil && allowed(s, u, c.path[0]) != nil:
			return allowed(s, u, c.path[0])
		case !s.Fits(u, c.path[0]) && !s.onOwnMarker(d, u, c.path[0]):
			return errNoRoom
		default:
			s.Put(u, c.path[0])
		}
	}
	for _, u := range s.Units[r.First:r.End] {
		if u.Place == Away {
			return errPlaceAll
		}
	}
	return nil
}

// LastResort searches the table for a legal place for the objective, marker or war engines at hand.
func (s *State) LastResort() (Action, bool) {
	a := Action{Verb: DoMarker}
	switch s.Ask {
	case AskObjective:
		kind := cond.If(s.ToPlay == Defender, Cleanse, max(s.Drawn, TakeAndHold))
		a = Action{Verb: DoObjective, Word: uint8(kind - 1)}
	case AskDeploy:
		a = Action{Verb: DoDeploy, Who: int16(s.Actor)}
	}
	found := s.Search(func(p table.Point) bool {
		a.At = p
		return s.Check(&a) == nil
	})
	return a, found
}
