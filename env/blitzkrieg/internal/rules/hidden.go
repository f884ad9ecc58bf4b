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
	// Tripper is the enemy unit that has come within 15 cm, or none.
	Tripper int16
	// Up is on the table, and dummy was revealed as one.
	Up, Dummy bool
	// targeted has been shot at by the detachment that is shooting, and warned has had an enemy come near this turn.
	targeted, warned bool
}

// offerRange is how near to a marker an enemy ends its move for a reveal to be offered.
const offerRange = 30 * Cm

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
			m.Tripper = int16(s.Nearest(Attacker, m.At, Near))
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
		if u := s.NearestOf(d, m.At); m.Up && !m.warned && u != None && s.Units[u].At.Within(m.At, offerRange) {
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

func (s *State) checkMarker(at table.Point) *env.Refusal {
	if !s.InZone(at) {
		return errZone
	}
	return unless(s.Vacant(None, at, SmallBase), errNoRoom)
}

var (
	errUnhidden    = env.Refuse("C11", "a detachment has yet to be hidden")
	errNotToHide   = env.Refuse("Z6", "that detachment is not waiting to be hidden")
	errTaken       = env.Refuse("C11", "a marker hides one detachment")
	errNotNow      = env.Refuse("C11", "the Defender reveals a marker, and not in the middle of a move or a volley")
	errOtherMarker = env.Refuse("C11", "the marker that the enemy has come near is revealed first")
	errDummy       = env.Refuse("C11", "a dummy takes no orders and has no units")
	errAmbush      = env.Refuse("C11",
		"one unit stands on the marker, and the rest within 15 cm of it and more than 15 cm from the enemy")
)

func (s *State) checkHiding(a *Action) *env.Refusal {
	if !s.IsUnplaced(int(a.Who)) {
		return errNotToHide
	}
	return unless(s.Under(int(a.Target)) == None, errTaken)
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
	return at.Within(marker, Near) && s.Nearest(Attacker, at, Near) == None
}

// onOwnMarker reports whether a point is the vacant place of a detachment's
// marker, where a unit may stand on any ground.
func (s *State) onOwnMarker(d, u int, at table.Point) bool {
	lair := s.Detachments[d].HiddenUnder
	return lair >= 0 && s.Markers[lair].At == at && s.Vacant(u, at, s.Cards[u].Radius)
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
		s.giveOrder(d, Order(a.Word))
	}
}

// spreadOut stands a detachment's first unit on its marker, and the others in formation round it.
func (s *State) spreadOut(d int, marker table.Point) {
	r := &s.Rosters[d]
	s.Put(r.First, marker)
units:
	for u := r.First + 1; u < r.End; u++ {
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
