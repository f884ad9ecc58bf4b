package blitzkrieg

import "github.com/sandtable/sandtable/env"

// awaitsDeployment reports whether a detachment is war engines that start in the open (Z6).
func (s *state) awaitsDeployment(d int) bool {
	return s.isDue(d) && s.rosters[d].class == engine && !s.rosters[d].reserves
}

var (
	errNotAtHand = refuse("Z7", "that detachment is not waiting to be deployed")
	errZone      = refuse("Z2", "the Defender deploys 20 cm or more from the Attacker's edge")
	errNoRoom    = refuse("C4", "a base may not overlap another or a marker, or stand off the table or on impassable ground")
	errNoUnit    = refuse("C1", "the detachment has no unit of that number")
	errPlaceAll  = refuse("Z7", "give one point for each unit of the detachment")
)

// site returns where the nth war engine of a detachment deploys: they stand abreast.
func site(a *action, n int) point {
	return a.at.Add(a.bearing.Rotate(point{Y: 2 * spacing * length(n)}))
}

func (s *state) checkDeployment(a *action) *env.Refusal {
	d := int(a.who)
	switch {
	case !s.awaitsDeployment(d):
		return errNotAtHand
	case a.unitByUnit():
		return s.clone().placeEach(d, a.clauses, func(_ *state, _ int, at point) *env.Refusal { return unless(s.inZone(at), errZone) })
	}
	for u := s.rosters[d].first; u < s.rosters[d].end; u++ {
		if at := site(a, u-s.rosters[d].first); !s.inZone(at) {
			return errZone
		} else if !s.fits(u, at) {
			return errNoRoom
		}
	}
	return nil
}

func (s *state) deploy(a *action) {
	r := &s.rosters[a.who]
	s.detachments[a.who].status = fielded
	if a.unitByUnit() {
		_ = s.placeEach(int(a.who), a.clauses, nil) // It has passed on a copy.
		return
	}
	for u := r.first; u < r.end; u++ {
		s.put(u, site(a, u-r.first))
		s.units[u].facing = a.bearing.Normal()
	}
}

// A siting is a rule on where a unit may be placed, beyond there being room.
type siting func(s *state, u int, at point) *env.Refusal

// placeEach sets up a detachment as clauses say: each unit at a point, or aboard
// a carrier that is placed. With a siting, it stops at the first refusal.
func (s *state) placeEach(d int, clauses []clause, allowed siting) *env.Refusal {
	r := &s.rosters[d]
	for _, c := range clauses {
		u, carrier := r.first+c.unit, r.first+c.carrier
		switch {
		case max(u, carrier) >= r.end:
			return errNoUnit
		case c.kind == faces:
			s.units[u].facing = c.facing.Normal()
		case s.units[u].place != away || c.kind == dismounts || len(c.path) > 1:
			return errPlaceAll
		case c.kind == mounts && (s.units[carrier].place != standing || !s.hasSeatFor(carrier, u)):
			return errNoSeat
		case c.kind == mounts:
			s.board(u, carrier)
		case allowed != nil && allowed(s, u, c.path[0]) != nil:
			return allowed(s, u, c.path[0])
		case !s.fits(u, c.path[0]) && !s.onLair(d, u, c.path[0]):
			return errNoRoom
		default:
			s.put(u, c.path[0])
		}
	}
	for _, u := range s.units[r.first:r.end] {
		if u.place == away {
			return errPlaceAll
		}
	}
	return nil
}

// lastResort searches the table for a legal place for the objective, marker or war engines at hand.
func (s *state) lastResort() (action, bool) {
	a := action{verb: doMarker}
	switch s.ask {
	case askObjective:
		kind := either(s.seat == defender, cleanse, max(s.drawn, takeAndHold))
		a = action{verb: doObjective, word: uint8(kind - 1)}
	case askDeploy:
		a = action{verb: doDeploy, who: int16(s.actor)}
	}
	found := s.search(func(p point) bool {
		a.at = p
		return s.check(&a) == nil
	})
	return a, found
}
