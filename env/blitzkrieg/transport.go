package blitzkrieg

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

// transfer is both what it costs to mount or dismount, and how near the carrier that is done (C4).
const transfer = 5 * cm

var (
	errNoSeat    = refuse("C4", "infantry mount a carrier of their own detachment that has room")
	errFarSeat   = refuse("C4", "infantry mount and dismount within 5 cm of a carrier that is free to move")
	errNotAboard = refuse("C4", "it is not aboard a carrier that is free to move")
)

func (s *state) rides(u, carrier int) bool {
	return s.units[u].place == aboard && int(s.units[u].carrier) == carrier
}

func (s *state) hasSeatFor(carrier, u int) bool {
	room := s.cards[carrier].transport
	if room == 0 || s.cards[u].class != infantry {
		return false
	}
	r := &s.rosters[s.owners[u]]
	for v := r.first; v < r.end; v++ {
		if s.rides(v, carrier) {
			room--
		}
	}
	return room > 0
}

// carrierFor returns the nearest carrier that is free to move and has room for a unit, or none.
func (s *state) carrierFor(u int) int {
	best, at, r := none, s.units[u].at, &s.rosters[s.owners[u]]
	for v := r.first; v < r.end; v++ {
		if s.hasSeatFor(v, u) && s.mobile(v) && (best == none || s.units[v].at.Dist2(at) < s.units[best].at.Dist2(at)) {
			best = v
		}
	}
	return best
}

func (s *state) checkMount(u, carrier int) *env.Refusal {
	if !s.hasSeatFor(carrier, u) {
		return errNoSeat
	}
	return unless(s.mobile(carrier) && s.units[u].at.Within(s.units[carrier].at, transfer), errFarSeat)
}

func (s *state) board(u, carrier int) {
	unit := &s.units[u]
	unit.at, unit.place, unit.carrier = s.units[carrier].at, aboard, int16(carrier)
}

// payToStop charges a carrier for stopping to take on or set down, once however many do so at that place.
func (s *state) payToStop(carrier int, doing unitFlags) {
	if unit := &s.units[carrier]; !unit.is(doing) {
		unit.spent += transfer
		unit.flags |= doing
	}
}

func (s *state) mount(u, carrier int) {
	s.payToStop(carrier, loading)
	s.units[u].spent += transfer
	s.board(u, carrier)
}

func (s *state) canDismount(u int) bool {
	return s.units[u].place == aboard && !s.units[u].is(stopped) && s.mobile(int(s.units[u].carrier))
}

// dismount sets a passenger down along a path from its carrier. It stays aboard if it has no room.
func (s *state) dismount(u int, path []point) {
	unit, spent := &s.units[u], s.units[u].spent
	s.payToStop(int(unit.carrier), unloading)
	s.walk(u, path)
	unit.spent = spent + transfer
}

func (s *state) rehearseDismount(u int, points []point) *env.Refusal {
	unit := &s.units[u]
	switch {
	case !s.canDismount(u):
		return errNotAboard
	case len(points) > 1 || !points[0].Within(unit.at, transfer):
		return errFarSeat
	}
	spent := unit.spent
	s.payToStop(int(unit.carrier), unloading)
	refusal := s.rehearseWalk(u, points)
	unit.spent = spent + transfer
	return refusal
}

// mountAll has each infantry unit of a detachment go to the nearest carrier and mount it, if it can.
func (s *state) mountAll(d int) {
	for u := s.rosters[d].first; u < s.rosters[d].end && !s.brokenOff(); u++ {
		carrier := s.carrierFor(u)
		if carrier == none || !s.mobile(u) {
			continue
		}
		from, to := s.units[u].at, s.units[carrier].at
		spare := s.leftOffRoad(u) - transfer
		if spare < 0 || !from.Within(to, transfer+spare) || !s.canPayToStop(carrier, loading) {
			continue
		}
		if !from.Within(to, transfer) {
			s.goTowards(u, to.Towards(from, transfer/2), spare)
		}
		if s.mobile(u) && s.checkMount(u, carrier) == nil {
			s.mount(u, carrier)
		}
	}
}

func (s *state) canPayToStop(carrier int, doing unitFlags) bool {
	unit := &s.units[carrier]
	return unit.is(doing) || unit.spent+transfer <= s.allowance(carrier, unit.is(stirred) && !unit.is(offRoad))
}

// dismountAll sets each passenger of a detachment down beside its carrier.
func (s *state) dismountAll(d int) {
	for u := s.rosters[d].first; u < s.rosters[d].end && !s.brokenOff(); u++ {
		unit := &s.units[u]
		if !s.canDismount(u) || !s.canPayToStop(int(unit.carrier), unloading) || s.leftOffRoad(u) < transfer {
			continue
		}
		for _, offset := range honeycomb[1:19] {
			leg := table.Segment{A: unit.at, B: unit.at.Add(offset.Scale(2, 3))}
			if !s.fits(u, leg.B) {
				continue
			}
			if _, blocked := s.clearance(u, leg); !blocked {
				s.dismount(u, []point{leg.A, leg.B})
				break
			}
		}
	}
}

// spill throws the passengers out of a lost carrier. Each is hit on 1 to 3.
func (s *state) spill(carrier, by int) {
	r := &s.rosters[s.owners[carrier]]
	for u := r.first; u < r.end; u++ {
		if !s.rides(u, carrier) {
			continue
		}
		hurt := s.d6("passenger") <= 3
		if s.log != nil {
			s.tell("passenger", "%s %s", s.unitID(u), either(hurt, "is hit in the wreck", "scrambles clear"))
		}
		if hurt {
			s.hit(u, bare, by)
		}
		if s.units[u].place != lost {
			s.units[u].flags |= stopped
			s.settle(u, s.units[carrier].at)
		}
	}
}
