package blitzkrieg

import "github.com/sandtable/sandtable/env"

// ambushRange is how near the enemy must be to a marker for its owner to be asked at a turn to shoot.
const ambushRange = 60 * cm

// asksToShoot has the sides shoot in turn, until both pass. A side with nothing to shoot at passes unasked.
func (s *state) asksToShoot() bool {
	if s.active != none {
		if s.canShoot(s.active) {
			return s.asks(s.mover, askShoot, s.active)
		}
		s.ceaseFire()
	}
	for !s.passed[attacker] || !s.passed[defender] {
		if s.find(s.mover, s.canShoot) != none || s.stage == shooting && s.mover == defender && s.markerApproached(ambushRange) {
			return s.asks(s.mover, askShoot, none)
		}
		s.ceaseFire()
	}
	return false
}

// asksToBombard lets the side that is not moving fire its Preparatory Bombardments.
func (s *state) asksToBombard() bool {
	seat := s.mover.Other()
	if s.active != none && !s.canShoot(s.active) {
		s.ceaseFire()
	}
	return !s.passed[seat] && s.find(seat, s.canShoot) != none && s.asks(seat, askShoot, s.active)
}

// ceaseFire ends the active detachment's shooting or, if there is none, passes.
func (s *state) ceaseFire() {
	switch {
	case s.active != none:
		s.detachments[s.active].flags |= done
		if s.sortie.flying {
			s.land(s.active)
			s.sortie = sortie{}
		}
		s.active, s.passed = none, [2]bool{}
		for d := range s.detachments {
			s.detachments[d].flags &^= targeted
		}
		for m := range s.markers {
			s.markers[m].targeted = false
		}
	case s.stage < shooting:
		s.passed[s.mover.Other()] = true
	default:
		s.passed[s.mover] = true
	}
	if s.stage >= shooting {
		s.mover = s.mover.Other()
	}
}

// mayShoot reports whether it is a detachment's time to shoot.
func (s *state) mayShoot(d int) bool {
	det, class := &s.detachments[d], s.rosters[d].class
	switch {
	case det.status != fielded || det.is(done|broken) || det.order == march || s.active != none && s.active != d:
		return false
	case s.stage == shooting:
		return class == troops
	case s.stage == enginesShooting:
		return class == engine
	case s.stage == moving:
		return class == flyer
	}
	return det.order == bombard
}

func (s *state) canFire(u int) bool {
	unit := &s.units[u]
	bombarding := s.stage == bombardingBefore || s.stage == bombardingAfter
	return (unit.place == standing || unit.place == flying) && !unit.is(fired|outOfCommand) && s.posted(u) == bombarding
}

// eachShot calls yield with a plain shot by a detachment at each enemy detachment and marker, until it returns false.
func (s *state) eachShot(d int, yield func(action) bool) {
	a := action{verb: doShoot, who: int16(d)}
	for e := range s.rosters {
		a.target = int16(e)
		if s.rosters[e].seat != s.rosters[d].seat && s.detachments[e].status == fielded && !yield(a) {
			return
		}
	}
	for m := range s.markers {
		a.target, a.atMarker = int16(m), true
		if s.rosters[d].seat == attacker && s.markers[m].up && !yield(a) {
			return
		}
	}
}

func (s *state) canShoot(d int) (can bool) {
	if s.mayShoot(d) {
		s.eachShot(d, func(a action) bool {
			a.style = either(s.rosters[d].abilities&skimmer != 0, poppingUp, 0)
			can = s.volleyOf(&a, true).firers != 0
			return !can
		})
	}
	return can
}

var (
	errCannotShoot = refuse("C5", "that detachment may not shoot now")
	errNoTarget    = refuse("C5", "none of the units has range and a line of fire to an enemy there that the detachment has not shot at")
	errBlindUnit   = refuse("C5", "one of the units named has shot, or has no range or line of fire")
)

func (s *state) checkShot(a *action) *env.Refusal {
	if !s.mayShoot(int(a.who)) {
		return errCannotShoot
	}
	if s.targetSeat(a) == s.seat {
		return errNoTarget
	}
	v := s.volleyOf(a, false)
	if v.firers == 0 {
		return errNoTarget
	}
	return unless(a.firers == 0 || a.firers == v.firers, errBlindUnit)
}
