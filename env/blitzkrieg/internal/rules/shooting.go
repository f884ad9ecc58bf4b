package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
)

// ambushRange is how near the enemy must be to a marker for its owner to be asked at a turn to shoot.
const ambushRange = 60 * Cm

// asksToShoot has the sides shoot in turn, until both pass. A side with nothing to shoot at passes unasked.
func (s *State) asksToShoot() bool {
	if s.Active != None {
		if s.CanShoot(s.Active) {
			return s.asks(s.Mover, AskShoot, s.Active)
		}
		s.ceaseFire()
	}
	for !s.passed[Attacker] || !s.passed[Defender] {
		if s.Find(s.Mover, s.CanShoot) != None ||
			s.Stage == Shooting && s.Mover == Defender && s.markerApproached(ambushRange) {
			return s.asks(s.Mover, AskShoot, None)
		}
		s.ceaseFire()
	}
	return false
}

// asksToBombard lets the side that is not moving fire its Preparatory Bombardments.
func (s *State) asksToBombard() bool {
	seat := s.Mover.Other()
	if s.Active != None && !s.CanShoot(s.Active) {
		s.ceaseFire()
	}
	return s.asksAbout(seat, AskOrders, s.mayWatch) ||
		!s.passed[seat] && s.Find(seat, s.CanShoot) != None && s.asks(seat, AskShoot, s.Active)
}

// ceaseFire ends the active detachment's shooting or, if there is none, passes.
func (s *State) ceaseFire() {
	switch {
	case s.Active != None:
		s.finishFire()
	case s.Stage < Shooting:
		s.passed[s.Mover.Other()] = true
	default:
		s.passed[s.Mover] = true
	}
	if s.Stage >= Shooting {
		s.Mover = s.Mover.Other()
	}
}

// finishFire ends the active detachment's shooting. Cargo that it has landed is the next to be active.
func (s *State) finishFire() {
	det, next := &s.Detachments[s.Active], None
	det.Flags |= Done
	if s.Sortie.flying {
		next = s.endSortie()
	} else if s.Stage < Shooting && s.hasEscort(s.Active) && det.Order == Advance && !det.Is(Stalled) {
		det.Flags |= mayWatch
	}
	s.Active, s.passed = next, [2]bool{}
	for d := range s.Detachments {
		s.Detachments[d].Flags &^= targeted
	}
	for m := range s.Markers {
		s.Markers[m].targeted = false
	}
}

// hasEscort reports whether a detachment of troops has a unit that took no part in its bombardment.
func (s *State) hasEscort(d int) bool {
	for u := s.Rosters[d].First; u < s.Rosters[d].End && s.Rosters[d].Class == Troops; u++ {
		if s.Units[u].Place != Lost && !s.bombards(u) {
			return true
		}
	}
	return false
}

// MayShoot reports whether it is a detachment's time to shoot.
func (s *State) MayShoot(d int) bool {
	det, class := &s.Detachments[d], s.Rosters[d].Class
	switch {
	case det.Status != Fielded || det.Is(Done|Broken) || det.Order == March || s.Active != None && s.Active != d:
		return false
	case s.Stage == Shooting:
		return class == Troops
	case s.Stage == EnginesShooting:
		return class == Engine
	case s.Stage == Moving:
		return class == Flyer
	}
	return det.Is(Bombarding)
}

func (s *State) CanFire(u int) bool {
	unit := &s.Units[u]
	if unit.Place != Standing && unit.Place != Flying || unit.Is(fired|OutOfCommand) || s.Reloading(u) {
		return false
	}
	if s.Stage == BombardingBefore || s.Stage == BombardingAfter {
		return s.bombards(u)
	}
	return !s.posted(u)
}

// EachShot calls yield with a plain shot by a detachment at each enemy detachment and marker, until it returns false.
func (s *State) EachShot(d int, yield func(Action) bool) {
	a := Action{Verb: DoShoot, Who: int16(d)}
	for e := range s.Rosters {
		a.Target = int16(e)
		if s.Rosters[e].Seat != s.Rosters[d].Seat && s.Detachments[e].Status == Fielded && !yield(a) {
			return
		}
	}
	for m := range s.Markers {
		a.Target, a.AtMarker = int16(m), true
		if s.Rosters[d].Seat == Attacker && s.Markers[m].Up && !yield(a) {
			return
		}
	}
}

func (s *State) CanShoot(d int) (can bool) {
	if s.MayShoot(d) {
		s.EachShot(d, func(a Action) bool {
			a.Modifiers = cond.If(s.Rosters[d].Abilities&Skimmer != 0, PoppingUp, 0)
			can = s.InReach(&a) && s.VolleyOf(&a, true).Firers != 0
			return !can
		})
	}
	return can
}

var (
	errCannotShoot = env.Refuse("C5", "that detachment may not shoot now")
	errNoTarget    = env.Refuse("C5",
		"none of the units has range and a line of fire to an enemy there that the detachment has not shot at")
	errBlindUnit = env.Refuse("C5", "one of the units named has shot, or has no range or line of fire")
	errOneTarget = env.Refuse("C14", "only a war engine's weapons take different targets")
	errNoPick    = env.Refuse("C5", "only a Death Ray picks its unit, and one in its range and line of fire")
)

func (s *State) checkShot(a *Action) *env.Refusal {
	if !s.MayShoot(int(a.Who)) {
		return errCannotShoot
	}
	if s.targetSeat(a) == s.ToPlay {
		return errNoTarget
	}
	v := s.VolleyOf(a, false)
	switch {
	case a.Weapons != 0 && s.Rosters[a.Who].Class != Engine:
		return errOneTarget
	case v.Firers == 0:
		return cond.If(len(a.templates()) > 0, errTemplate, errNoTarget)
	case a.Detail != nil && a.firers != 0 && a.firers != v.Firers:
		return errBlindUnit
	case a.Picks&^s.RayTargets(a, &v) != 0:
		return errNoPick
	}
	return s.checkTemplates(a, &v)
}
