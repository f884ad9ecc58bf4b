package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

var (
	errNoInterceptors = env.Refuse("C13", "that detachment is not waiting to intercept")
	errNotAloft       = env.Refuse("C13", "a flyer attacks one of the enemy's in its own interception")
)

func (s *State) CanIntercept(d int) bool {
	det := &s.Detachments[d]
	return det.Order == Intercept && det.quarry == None && s.ReadyFlyers(d) != 0
}

// intercept sends flyers up against the latest to have taken to the air. They may be intercepted in their turn (C13).
func (s *State) intercept(d int) {
	// They are shown a little way behind their quarry, though distance means nothing in the air.
	const astern = 3 * Spacing
	lead, _ := s.airborne(s.Sortie.latest)
	quarry, ready := s.Units[lead], s.ReadyFlyers(d)
	for n := range MostFlyers {
		if ready.Has(n) {
			offset := quarry.Facing.Rotate(table.Point{X: -astern, Y: 2 * Spacing * table.Length(n-1)})
			s.takeOff(s.Rosters[d].First+n, s.Table.Clamp(quarry.At.Add(offset)), quarry.Facing)
		}
	}
	s.Detachments[d].quarry, s.Sortie.latest = int16(s.Sortie.latest), d
}

// declineInterception lets the latest flyers carry out their mission.
func (s *State) declineInterception() {
	if s.Sortie.latest == s.Active {
		s.Sortie.intercepted = true
	} else {
		s.Sortie.dogfight = true
	}
}

// asksOfInterception fights the interceptions, the latest first, until one needs a decision or all are over.
func (s *State) asksOfInterception() bool {
	for !s.Sortie.intercepted {
		latest := s.Sortie.latest
		if _, aloft := s.airborne(latest); !s.Sortie.dogfight {
			if aloft > 0 && s.asksAbout(s.Rosters[latest].Seat.Other(), AskIntercept, s.CanIntercept) {
				return true
			}
			s.declineInterception()
			continue
		}
		gunner := s.Gunner()
		if gunner == None {
			s.endDogfight()
			continue
		}
		foe, foes := s.airborne(s.foesOf(gunner))
		if foes > 1 {
			return s.asks(s.SeatOf(gunner), AskGunnery, s.Owners[gunner])
		}
		s.attackFlyer(foe)
	}
	return false
}

// foesOf returns the detachment that a flyer is fighting in the dogfight.
func (s *State) foesOf(flyer int) int {
	latest := s.Sortie.latest
	return cond.If(s.Owners[flyer] == latest, int(s.Detachments[latest].quarry), latest)
}

// Gunner returns the flyer whose turn it is in the dogfight, or none. They go in falling order of Intercept.
// Among equals the interceptors go first or, if both sides are, each in turn from the holder of the initiative.
func (s *State) Gunner() int {
	latest, last := s.Sortie.latest, s.Sortie.lastGunner
	quarry := int(s.Detachments[latest].quarry)
	chaser, chased := s.nextGunner(latest, quarry), s.nextGunner(quarry, latest)
	if chaser == None || chased == None {
		return max(chaser, chased)
	}
	rating := s.Cards[chaser].Intercept
	if rating != s.Cards[chased].Intercept || quarry == s.Active {
		return cond.If(rating >= s.Cards[chased].Intercept, chaser, chased)
	}
	turn := s.Holder
	if last != None && s.Cards[last].Intercept == rating {
		turn = s.SeatOf(last).Other()
	}
	return cond.If(s.SeatOf(chaser) == turn, chaser, chased)
}

// nextGunner returns a detachment's best flyer that has yet to attack, if any of its foes is in the air, or none.
func (s *State) nextGunner(d, foes int) int {
	best := None
	_, targets := s.airborne(foes)
	for u := s.Rosters[d].First; u < s.Rosters[d].End && targets > 0; u++ {
		if s.Units[u].Place == Flying && !s.Units[u].Is(attacked) && s.Cards[u].Gunnery > 0 &&
			(best == None || s.Cards[u].Intercept > s.Cards[best].Intercept) {
			best = u
		}
	}
	return best
}

func (s *State) attackFlyer(foe int) {
	gunner := s.Gunner()
	s.Units[gunner].Flags |= attacked
	s.Sortie.lastGunner = gunner
	s.fireAtDescent(foe, s.Cards[gunner].Gunnery, "gunnery", s.Owners[gunner])
}

// endDogfight sends the latest interceptors home.
func (s *State) endDogfight() {
	for u := range s.Units {
		s.Units[u].Flags &^= attacked
	}
	det := &s.Detachments[s.Sortie.latest]
	s.land(s.Sortie.latest)
	s.Sortie.latest, s.Sortie.dogfight, s.Sortie.lastGunner = int(det.quarry), false, None
	det.quarry = None
}
