package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A Marker is a detachment or a dummy (C11). It holds nothing that says which.
type Marker struct {
	At    table.Point
	Blast int16
	// Tripper is the enemy unit that has come near enough to reveal it, or none.
	Tripper int16
	// Up is on the table, and Dummy was revealed as one.
	Up, Dummy bool
	// targeted has been shot at by the detachment that is shooting, and warned has had an enemy come near this turn.
	targeted, warned bool
}

// offerMargin is how far short of revealing a marker an enemy may end its move, for a reveal to be offered.
const offerMargin = 15 * Cm

func (s *State) MarkersUp() (n int) {
	for i := range s.Markers {
		if s.Markers[i].Up {
			n++
		}
	}
	return n
}

// MarkerWithin returns a marker within a distance of a point, or none.
func (s *State) MarkerWithin(p table.Point, distance table.Length) int {
	for i := range s.Markers {
		if s.Markers[i].Up && s.Markers[i].At.Within(p, distance) {
			return i
		}
	}
	return None
}

// trippedMarker returns a marker that must be revealed, or none.
func (s *State) trippedMarker() int {
	for i := range s.Markers {
		m := &s.Markers[i]
		if m.Up && m.Tripper == None {
			m.Tripper = int16(s.Nearest(Attacker, m.At, s.RevealRange))
		}
		if m.Up && m.Tripper != None {
			return i
		}
	}
	return None
}

// warn offers the Defender a reveal when an enemy detachment is the turn's first to end its move near a marker.
func (s *State) warn(d int) {
	for i := range s.Markers {
		m := &s.Markers[i]
		if !m.Up || m.warned {
			continue
		}
		if u := s.NearestOf(d, m.At); u != None && s.Units[u].At.Within(m.At, s.RevealRange+offerMargin) {
			m.warned, s.Offered = true, true
		}
	}
}

// markerApproached reports whether one of the Attacker's units is within a distance of a marker.
func (s *State) markerApproached(distance table.Length) bool {
	for i := range s.Markers {
		if s.Markers[i].Up && s.Nearest(Attacker, s.Markers[i].At, distance) != None {
			return true
		}
	}
	return false
}

// barred reports whether vehicles cannot enter the ground at a point.
func (s *State) barred(at table.Point) bool { return s.GroundAt(at)&barsVehicles != 0 }

func (s *State) barredMarkers() (n int) {
	for i := range s.Markers {
		n += cond.Int(s.barred(s.Markers[i].At))
	}
	return n
}

// checkMarker leaves open ground under enough markers for the detachments of vehicles, if the zone has any.
func (s *State) checkMarker(at table.Point) *env.Refusal {
	switch {
	case !s.InZone(at):
		return errZone
	case !s.Vacant(None, at, SmallBase):
		return errNoRoom
	case !s.barred(at) || s.barredMarkers() < s.footMarkers:
		return nil
	}
	open := s.Search(func(p table.Point) bool { return s.InZone(p) && !s.barred(p) && s.Vacant(None, p, SmallBase) })
	return unless(!open, errMarkerGround)
}

var (
	errUnhidden     = env.Refuse("C11", "a detachment has yet to be hidden")
	errNotToHide    = env.Refuse("Z6", "that detachment is not waiting to be hidden")
	errMarkerGround = env.Refuse("C11", "each detachment needs a marker on ground that one of its units can enter")
	errTaken        = env.Refuse("C11", "a marker hides one detachment")
	errNotNow       = env.Refuse("C11", "the Defender reveals a marker, and not in the middle of a move or a volley")
	errOtherMarker  = env.Refuse("C11", "the marker that the enemy has come near is revealed first")
	errDummy        = env.Refuse("C11", "a dummy takes no orders and has no units")
	errAmbush       = env.Refuse("C11",
		"one unit stands on the marker, and the rest within 15 cm of it and no nearer the enemy than reveals it")
)

func (s *State) checkHiding(a *Action) *env.Refusal {
	if !s.IsUnplaced(int(a.Who)) {
		return errNotToHide
	}
	if s.Under(int(a.Target)) != None {
		return errTaken
	}
	// Each free marker is the dummy of a detachment that is under none, and those of vehicles need open ground.
	open, shut, vehicles := 0, 0, 0
	for m := range s.Markers {
		if s.Under(m) == None {
			barred := s.barred(s.Markers[m].At)
			open, shut = open+cond.Int(!barred), shut+cond.Int(barred)
		}
	}
	for d := s.Sides[Defender].First; d < s.Sides[Defender].End; d++ {
		r := &s.Rosters[d]
		vehicles += cond.Int(r.Class == Troops && !r.onFoot && s.Detachments[d].HiddenUnder < 0)
	}
	if barred := s.barred(s.Markers[a.Target].At); s.Rosters[a.Who].onFoot {
		return unless(barred || open > vehicles || shut == 0, errMarkerGround)
	} else if barred {
		return unless(open == 0, errMarkerGround)
	}
	return nil
}

func (s *State) checkReveal(a *Action) *env.Refusal {
	switch m := int(a.Target); {
	case s.Ask == AskReveal && m != s.Actor:
		return errOtherMarker
	case s.ToPlay != Defender || s.Ask != AskReveal && s.Active != None:
		return errNotNow
	}
	d := s.Under(int(a.Target))
	if d == None {
		return unless(Order(a.Word) == Advance && !a.unitByUnit(), errDummy)
	}
	if refusal := s.CheckSuits(d, Order(a.Word)); refusal != nil || !a.unitByUnit() {
		return refusal
	}
	trial, at := s.Clone(), s.Markers[a.Target].At
	trial.Markers[a.Target].Up = false
	if refusal := trial.placeEach(d, a.clauses, func(t *State, _ int, p table.Point) *env.Refusal {
		return unless(p == at || t.ambushes(at, p), errAmbush)
	}); refusal != nil {
		return refusal
	}
	first := trial.NearestOf(d, at)
	return unless(first != None && trial.Units[first].At == at, errAmbush)
}

// ambushes reports whether a unit may be revealed at a point, other than on its marker.
func (s *State) ambushes(marker, at table.Point) bool {
	return at.Within(marker, Near) && s.Nearest(Attacker, at, s.RevealRange) == None
}

// onOwnMarker reports whether a point is the vacant place of a detachment's
// marker, where a unit may stand on any ground if none of them can enter it.
func (s *State) onOwnMarker(d, u int, at table.Point) bool {
	lair := s.Detachments[d].HiddenUnder
	return lair >= 0 && s.Markers[lair].At == at && !s.Rosters[d].onFoot && s.Vacant(u, at, s.Cards[u].Radius)
}

func (s *State) reveal(a *Action) {
	m, d := &s.Markers[a.Target], s.Under(int(a.Target))
	m.Up = false
	if d == None {
		s.revealDummy(int(a.Target))
		return
	}
	det := &s.Detachments[d]
	det.Status, det.Blast, s.Accounted = Fielded, m.Blast, true
	if s.Log != nil {
		s.tell("reveal", "%s is %s, %s", MarkerID(int(a.Target)), s.Rosters[d].ID,
			s.Rosters[d].Name).Data = map[string]any{"detachment": s.Rosters[d].ID}
	}
	if a.unitByUnit() {
		_ = s.placeEach(d, a.clauses, nil) // It has passed on a copy.
	} else {
		s.spreadOut(d, m.At)
	}
	det.HiddenUnder = NoMarker
	if det.Status == Fielded {
		s.GiveOrder(d, Order(a.Word))
	}
}

// spreadOut stands a detachment's first unit that can be there on its marker, and the others in formation round it.
func (s *State) spreadOut(d int, marker table.Point) {
	r := &s.Rosters[d]
	first := r.First
	for u := r.End - 1; u >= r.First; u-- {
		first = cond.If(s.Fits(u, marker), u, first)
	}
	s.Put(first, marker)
units:
	for u := r.First; u < r.End; u++ {
		if u == first {
			continue
		}
		for places := s.formationAt(marker); places.rank < len(FormationOffsets); {
			if at := places.next(s.Cards[u]); s.ambushes(marker, at) && s.Fits(u, at) {
				s.Put(u, at)
				continue units
			}
		}
		s.Lose(u, "finds no room and is lost", None)
	}
}

func (s *State) revealDummy(i int) {
	m := &s.Markers[i]
	m.Dummy = true
	if m.Tripper != None && s.d6("dummy") >= 4 {
		s.Trap = i
	}
	if s.Log != nil {
		s.tell("dummy", "%s is a dummy%s", MarkerID(i), cond.If(s.Trap == i, ", and trapped", ""))
	}
}

// TrapNeeds is the roll with which a booby trap hits.
const TrapNeeds = 2

func (s *State) springTrap() {
	u := int(s.Markers[s.Trap].Tripper)
	s.Trap = None
	hits := s.d6("booby trap") >= TrapNeeds
	if s.Log != nil {
		s.tell("trap", "A booby trap %s %s", cond.If(hits, "hits", "misses"), s.UnitID(u))
	}
	if hits {
		s.Hit(u, Bare, None)
	}
}
