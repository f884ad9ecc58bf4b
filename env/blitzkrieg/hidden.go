package blitzkrieg

import "github.com/sandtable/sandtable/env"

// A marker is a detachment or a dummy (C11). It holds nothing that says which.
type marker struct {
	at    point
	blast int16
	// tripper is the enemy unit that has come within 15 cm, or none.
	tripper int16
	// up is on the table, and dummy was revealed as one.
	up, dummy bool
	// targeted has been shot at by the detachment that is shooting, and warned has had an enemy come near this turn.
	targeted, warned bool
}

// offerRange is how near to a marker an enemy ends its move for a reveal to be offered.
const offerRange = 30 * cm

func (s *state) markersUp() (n int) {
	for i := range s.markers {
		if s.markers[i].up {
			n++
		}
	}
	return n
}

// markerWithin returns a marker within a distance of a point, or none.
func (s *state) markerWithin(p point, distance length) int {
	for i := range s.markers {
		if s.markers[i].up && s.markers[i].at.Within(p, distance) {
			return i
		}
	}
	return none
}

// trippedMarker returns a marker that must be revealed, or none.
func (s *state) trippedMarker() int {
	for i := range s.markers {
		m := &s.markers[i]
		if m.up && m.tripper == none {
			m.tripper = int16(s.nearest(attacker, m.at, near))
		}
		if m.up && m.tripper != none {
			return i
		}
	}
	return none
}

// warn offers the Defender a reveal when an enemy detachment is the turn's first to end its move near a marker.
func (s *state) warn(d int) {
	for i := range s.markers {
		m := &s.markers[i]
		if u := s.nearestOf(d, m.at); m.up && !m.warned && u != none && s.units[u].at.Within(m.at, offerRange) {
			m.warned, s.offered = true, true
		}
	}
}

// markerApproached reports whether one of the Attacker's units is within a distance of a marker.
func (s *state) markerApproached(distance length) bool {
	for i := range s.markers {
		if s.markers[i].up && s.nearest(attacker, s.markers[i].at, distance) != none {
			return true
		}
	}
	return false
}

func (s *state) checkMarker(at point) *env.Refusal {
	if !s.inZone(at) {
		return errZone
	}
	return unless(s.vacant(none, at, smallBase), errNoRoom)
}

var (
	errUnhidden    = refuse("C11", "a detachment has yet to be hidden")
	errNotToHide   = refuse("Z6", "that detachment is not waiting to be hidden")
	errTaken       = refuse("C11", "a marker hides one detachment")
	errNotNow      = refuse("C11", "the Defender reveals a marker, and not in the middle of a move or a volley")
	errOtherMarker = refuse("C11", "the marker that the enemy has come near is revealed first")
	errDummy       = refuse("C11", "a dummy takes no orders and has no units")
	errAmbush      = refuse("C11", "one unit stands on the marker, and the rest within 15 cm of it and more than 15 cm from the enemy")
)

func (s *state) checkHiding(a *action) *env.Refusal {
	if !s.isUnplaced(int(a.who)) {
		return errNotToHide
	}
	return unless(s.under(int(a.target)) == none, errTaken)
}

func (s *state) checkReveal(a *action) *env.Refusal {
	switch m := int(a.target); {
	case s.ask == askReveal && m != s.actor:
		return errOtherMarker
	case s.seat != defender || s.ask != askReveal && s.active != none:
		return errNotNow
	}
	d := s.under(int(a.target))
	if d == none {
		return unless(order(a.word) == advance && !a.unitByUnit(), errDummy)
	}
	if refusal := s.checkSuits(d, order(a.word)); refusal != nil || !a.unitByUnit() {
		return refusal
	}
	trial, at := s.clone(), s.markers[a.target].at
	trial.markers[a.target].up = false
	if refusal := trial.placeEach(d, a.clauses, func(t *state, _ int, p point) *env.Refusal {
		return unless(p == at || t.ambushes(at, p), errAmbush)
	}); refusal != nil {
		return refusal
	}
	first := trial.nearestOf(d, at)
	return unless(first != none && trial.units[first].at == at, errAmbush)
}

// ambushes reports whether a unit may be revealed at a point, other than on its marker.
func (s *state) ambushes(marker, at point) bool {
	return at.Within(marker, near) && s.nearest(attacker, at, near) == none
}

// onLair reports whether a point is the vacant place of a detachment's marker, where a unit may stand on any ground.
func (s *state) onLair(d, u int, at point) bool {
	lair := s.detachments[d].lair
	return lair >= 0 && s.markers[lair].at == at && s.vacant(u, at, s.cards[u].radius)
}

func (s *state) reveal(a *action) {
	m, d := &s.markers[a.target], s.under(int(a.target))
	m.up = false
	if d == none {
		s.revealDummy(int(a.target))
		return
	}
	det := &s.detachments[d]
	det.status, det.blast, s.accounted = fielded, m.blast, true
	if s.log != nil {
		s.tell("reveal", "%s is %s, %s", markerID(int(a.target)), s.rosters[d].id, s.rosters[d].name).Data = map[string]any{"detachment": s.rosters[d].id}
	}
	if a.unitByUnit() {
		_ = s.placeEach(d, a.clauses, nil) // It has passed on a copy.
	} else {
		s.spreadOut(d, m.at)
	}
	det.lair = noLair
	if det.status == fielded {
		s.giveOrder(d, order(a.word))
	}
}

// spreadOut stands a detachment's first unit on its marker, and the others in formation round it.
func (s *state) spreadOut(d int, marker point) {
	r := &s.rosters[d]
	s.put(r.first, marker)
units:
	for u := r.first + 1; u < r.end; u++ {
		for places := s.formationAt(marker); places.rank < len(honeycomb); {
			if at := places.next(s.cards[u]); s.ambushes(marker, at) && s.fits(u, at) {
				s.put(u, at)
				continue units
			}
		}
		s.lose(u, "finds no room and is lost", none)
	}
}

func (s *state) revealDummy(i int) {
	m := &s.markers[i]
	m.dummy = true
	if m.tripper != none && s.d6("dummy") >= 4 {
		s.trap = i
	}
	if s.log != nil {
		s.tell("dummy", "%s is a dummy%s", markerID(i), either(s.trap == i, ", and trapped", ""))
	}
}

// trapNeeds is the roll with which a booby trap hits.
const trapNeeds = 2

func (s *state) springTrap() {
	u := int(s.markers[s.trap].tripper)
	s.trap = none
	hits := s.d6("booby trap") >= trapNeeds
	if s.log != nil {
		s.tell("trap", "A booby trap %s %s", either(hits, "hits", "misses"), s.unitID(u))
	}
	if hits {
		s.hit(u, bare, none)
	}
}
