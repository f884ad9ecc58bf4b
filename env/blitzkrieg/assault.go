package blitzkrieg

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

const (
	// leastAdvance is how much nearer to an enemy an assault move must bring a unit (C6).
	leastAdvance = 5 * cm
	// A unit that closes stops at firefightGap, and one whose charge falls short at chargeGap.
	firefightGap, chargeGap = 12 * cm, 6 * cm
	anyDistance             = 2 * table.MaxLength
)

// assaults reports whether a detachment moves in the Assault phase. With no enemy on the table none does.
func (s *state) assaults(d int) bool {
	det, r := &s.detachments[d], &s.rosters[d]
	if det.status != fielded || r.class != engine && (det.order != assault || det.is(broken)) {
		return false
	}
	for e := range s.rosters {
		if s.rosters[e].seat != r.seat && s.onTable(e) {
			return true
		}
	}
	return false
}

// assaultLooms reports whether the Assault phase has any move or fight in it.
func (s *state) assaultLooms() bool {
	for d := range s.rosters {
		if s.assaults(d) || s.rosters[d].seat == attacker && (s.opposed(d, true) || s.opposed(d, false)) {
			return true
		}
	}
	return false
}

// compelled reports whether a detachment's units must move.
func (s *state) compelled(d int) bool { return s.ask == askAssault && s.rosters[d].class == troops }

func (s *state) chargeAllowance(u int, onRoad bool) length {
	return s.cards[u].charge + either(onRoad, 2*roadBonus, 0)
}

// contacts returns the enemies that a unit at a point would touch.
func (s *state) contacts(room *crowd, u int, at point) []int16 {
	found := s.standingIn(room, s.seatOf(u).Other(), around(at, s.cards[u].radius+largeBase+touching))
	touched := found[:0]
	for _, v := range found {
		if s.touches(u, at, int(v)) {
			touched = append(touched, v)
		}
	}
	return touched
}

func (s *state) engaged(u int, at point) bool {
	var room crowd
	return len(s.contacts(&room, u, at)) > 0
}

// crowds reports whether a unit at a point would be one too many on an enemy (C6, C14).
func (s *state) crowds(u int, at point) bool {
	var rooms [2]crowd
	for _, enemy := range s.contacts(&rooms[0], u, at) {
		room := either(s.cards[enemy].class >= engine, s.cards[enemy].capacity, 2)
		for _, other := range s.contacts(&rooms[1], int(enemy), s.units[enemy].at) {
			if int(other) != u {
				room--
			}
		}
		if room <= 0 {
			return true
		}
	}
	return false
}

var (
	errCrowded = refuse("C6", "at most two units touch one enemy, or a war engine's Damage Capacity")
	errShies   = refuse("C6", "an assault move may not end further from the nearest enemy")
	errDawdles = refuse("C6", "an assault move makes contact, or ends 5 cm nearer to an enemy")
)

// checkAdvance holds the two ends of an assault move to the rules.
func (s *state) checkAdvance(u int, from, to point) *env.Refusal {
	enemy := s.seatOf(u).Other()
	if v := s.nearest(enemy, from, anyDistance); v != none && to.Dist2(s.units[v].at) > from.Dist2(s.units[v].at) {
		return errShies
	}
	if s.engaged(u, to) {
		return unless(!s.crowds(u, to), errCrowded)
	}
	var room crowd
	for _, v := range s.standingIn(&room, enemy, s.table()) {
		if at := s.units[v].at; to.Dist(at)+leastAdvance <= from.Dist(at)+margin {
			return nil
		}
	}
	return errDawdles
}

// chargeOrClose has each unit charge a detachment, or close to within a firefight of it.
func (s *state) chargeOrClose(a *action) {
	for u := s.rosters[a.who].first; u < s.rosters[a.who].end && !s.brokenOff(); u++ {
		if !s.mobile(u) || s.engaged(u, s.units[u].at) || a.verb == doCharge && s.charge(u, int(a.target)) {
			continue
		}
		from := s.units[u].at
		goal := s.units[s.nearestOf(int(a.target), from)].at
		wish := max(from.Dist(goal)-either(a.verb == doCharge, chargeGap, firefightGap), leastAdvance)
		if to, ok := s.approach(u, goal, wish); ok && s.checkAdvance(u, from, to) == nil {
			s.walk(u, []point{from, to})
		}
	}
}

// approach returns where a unit ends if it goes straight at a goal for a distance, or as far as it can without contact.
func (s *state) approach(u int, goal point, wish length) (point, bool) {
	from := s.units[u].at
	budget := s.left(u, table.Segment{A: from, B: goal}) - s.turning(u, table.Bearing(from, goal))
	to, blocked := s.stride(u, from, goal, min(wish, budget))
	if blocked && !from.Within(to, cm) {
		to = to.Towards(from, cm)
	}
	path := s.shorten(u, []point{from, to})
	to = path[len(path)-1]
	return to, !from.Within(to, cm) && !s.engaged(u, to)
}

// contactAngles are the sides of an enemy's base that a charging unit tries, from the nearest.
var contactAngles = [...]table.Angle{0, 65, -65, 32, -32, 85, -85}

// charge takes a unit into contact with the nearest unit of a detachment that it can, and reports whether there is one.
func (s *state) charge(u, target int) bool {
	from, best, found := s.units[u].at, point{}, false
	for v := s.rosters[target].first; v < s.rosters[target].end; v++ {
		at, apart := s.units[v].at, s.cards[u].radius+s.cards[v].radius+touching/2
		if s.units[v].place != standing || !from.Within(at, s.chargeAllowance(u, true)+apart) {
			continue
		}
		facing := at.Towards(from, apart).Sub(at)
		for _, angle := range contactAngles {
			if to := at.Add(angle.Rotate(facing)); (!found || to.Dist2(from) < best.Dist2(from)) && s.canCharge(u, to) {
				best, found = to, true
			}
		}
	}
	if found {
		s.walk(u, []point{from, best})
	}
	return found
}

func (s *state) canCharge(u int, to point) bool {
	unit := &s.units[u]
	leg := table.Segment{A: unit.at, B: to}
	budget := s.chargeAllowance(u, !unit.is(offRoad) && s.onRoad(leg)) - unit.spent
	if s.cards[u].class == engine {
		budget -= s.turning(u, table.Bearing(leg.A, to))
	}
	if budget < 0 || !leg.A.Within(to, budget) || !s.fits(u, to) {
		return false
	}
	_, blocked := s.clearance(u, leg)
	return !blocked && s.checkAdvance(u, leg.A, to) == nil
}

// compel moves each unit that has not moved the least that it must, straight at the nearest enemy.
func (s *state) compel(d int) {
	for u := s.rosters[d].first; u < s.rosters[d].end && !s.brokenOff(); u++ {
		unit := &s.units[u]
		if !s.mobile(u) || unit.is(stirred) || s.engaged(u, unit.at) {
			continue
		}
		if v := s.nearest(s.seatOf(u).Other(), unit.at, anyDistance); v != none {
			if to, ok := s.approach(u, s.units[v].at, leastAdvance); ok {
				s.walk(u, []point{unit.at, to})
			}
		}
	}
}
