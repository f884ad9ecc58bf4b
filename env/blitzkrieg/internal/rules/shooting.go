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
	return !s.passed[seat] && s.Find(seat, s.CanShoot) != None && s.asks(seat, AskShoot, s.Active)
}

// ceaseFire ends the active detachment's shooting or, if there is none, passes.
func (s *State) ceaseFire() {
	switch {
	case s.Active != None:
		s.Detachments[s.Active].Flags |= Done
		if s.Sortie.flying {
			s.land(s.Active)
			s.Sortie = sortie{}
		}
		s.Active, s.passed = None, [2]bool{}
		for d := range s.Detachments {
			s.Detachments[d].Flags &^= targeted
		}
		for m := range s.Markers {
			s.Markers[m].targeted = false
		}
	case s.Stage < Shooting:
		s.passed[s.Mover.Other()] = true
	default:
		s.passed[s.Mover] = true
	}
	if s.Stage >= Shooting {
		s.Mover = s.Mover.Other()
	}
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
	return det.Order == Bombard
}

func (s *State) CanFire(u int) bool {
	unit := &s.Units[u]
	bombarding := s.Stage == BombardingBefore || s.Stage == BombardingAfter
	return (unit.Place == Standing || unit.Place == Flying) && !unit.Is(fired|OutOfCommand) && s.posted(u) == bombarding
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
			can = s.VolleyOf(&a, true).Firers != 0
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
)

func (s *State) checkShot(a *Action) *env.Refusal {
	if !s.MayShoot(int(a.Who)) {
		return errCannotShoot
	}
	if s.targetSeat(a) == s.ToPlay {
		return errNoTarget
	}
	v := s.VolleyOf(a, false)
	if v.Firers == 0 {
		return errNoTarget
	}
	return unless(a.firers == 0 || a.firers == v.Firers, errBlindUnit)
}
