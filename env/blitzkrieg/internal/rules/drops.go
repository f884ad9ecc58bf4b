package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/table"
)

var errNoPods = env.Refuse("C16", "that detachment has neither drop pods nor Deep Strike, or is to drop already")

// MayChooseDrop reports whether a detachment can drop, and its owner has not yet said that it will.
func (s *State) MayChooseDrop(d int) bool {
	return s.Rosters[d].MayDrop && !s.Detachments[d].Is(Dropping)
}

// asksWhoDrops has each side, the Attacker first, name its detachments that drop (C16).
func (s *State) asksWhoDrops() bool {
	for seat := range env.Seat(2) {
		if !s.passed[seat] && s.asksAbout(seat, AskDrop, s.MayChooseDrop) {
			return true
		}
	}
	return false
}

func (s *State) chooseDrop(d int) {
	s.Detachments[d].Status = InReserve
	s.Detachments[d].Flags |= Dropping
}

// SafeLanding reports whether a unit survives coming down at a point.
func (s *State) SafeLanding(at table.Point) bool { return s.Table.Contains(at) && !s.barred(at) }

// drop scatters a detachment's units round its point, and has the enemy Snap Fire at them. Flak comes next.
func (s *State) drop(d int) {
	det, r := &s.Detachments[d], &s.Rosters[d]
	det.Flags = det.Flags&^Dropping | Landed
	s.Sortie = sortie{dropping: true}
	for u := r.First; u < r.End; u++ {
		if s.Units[u].Place == Entering {
			s.scatterPod(u)
		}
	}
	for u := r.First; u < r.End; u++ {
		if s.Units[u].Place != Standing {
			continue
		}
		if dice, chief := s.snapFireOn(r.Seat.Other(), s.course(u), false); dice > 0 {
			s.fireAtDescent(u, dice, "snap fire", chief)
		}
	}
}

func (s *State) scatterPod(u int) {
	distance := s.d6("drop distance") + s.d6("drop distance") + s.d6("drop distance")
	bearing := table.Angle(60*s.d6("drop bearing") + 10*s.d6("drop bearing"))
	at := s.Units[u].At.Add(bearing.Step(table.Length(distance) * Cm))
	if s.Log != nil {
		s.tell("drop", "%s comes down at %v", s.UnitID(u), at)
	}
	if s.SafeLanding(at) {
		s.settle(u, at)
	} else {
		s.loseWithCargo(u, "is lost in the landing", None)
	}
}
