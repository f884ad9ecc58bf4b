package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// Transfer is both what it costs to mount or dismount, and how near the carrier that is done (C4).
const Transfer = 5 * Cm

var (
	errNoSeat    = env.Refuse("C4", "infantry mount a friendly carrier that has room, and the same orders")
	errFarSeat   = env.Refuse("C4", "infantry mount and dismount within 5 cm of a carrier that is free to move")
	errNotAboard = env.Refuse("C4", "it is not aboard a carrier that is free to move")
)

func (s *State) Rides(u, carrier int) bool {
	return s.Units[u].Place == Aboard && int(s.Units[u].Carrier) == carrier
}

// isGuest reports whether a unit rides in another detachment's carrier.
func (s *State) isGuest(u int) bool {
	return s.Units[u].Place == Aboard && s.Owners[s.Units[u].Carrier] != s.Owners[u]
}

// ridersAmong returns a range of units that takes in all a carrier's passengers.
func (s *State) ridersAmong(carrier int) (first, end int) {
	r := &s.Rosters[s.Owners[carrier]]
	if s.Units[carrier].Is(hosts) {
		return s.unitsOf(r.Seat)
	}
	return r.First, r.End
}

func (s *State) hasSeatFor(carrier, u int) bool {
	room := s.Cards[carrier].Transport
	if room == 0 || s.Cards[u].Class != Infantry {
		return false
	}
	for v, end := s.ridersAmong(carrier); v < end; v++ {
		room -= cond.Int(s.Rides(v, carrier))
	}
	return room > 0
}

// mayHost reports whether a detachment's carriers may take the infantry of another: it has
// the same orders, or has none yet and needs no test to take them.
func (s *State) mayHost(host, d int) bool {
	theirs, own := &s.Detachments[host], &s.Detachments[d]
	if s.Rosters[host].Seat != s.Rosters[d].Seat || s.Rosters[host].Class != Troops ||
		theirs.Is(Broken|Dropping) || own.Is(Broken) {
		return false
	}
	return theirs.Order == own.Order ||
		s.Stage == Moving && s.TakesOrders(host) && (own.Order != Overwatch || theirs.Blast == 0)
}

// shareOrders gives a detachment's orders to each that has none yet and shares a carrier with it.
func (s *State) shareOrders(d int) {
	for u, end := s.unitsOf(s.Rosters[d].Seat); u < end; u++ {
		if !s.isGuest(u) {
			continue
		}
		guest, host := s.Owners[u], s.Owners[s.Units[u].Carrier]
		if other := guest + host - d; (guest == d || host == d) && s.TakesOrders(other) {
			s.GiveOrder(other, s.Detachments[d].Order)
		}
	}
}

// takes reports whether a carrier has room for a unit, and is free to stop for it.
func (s *State) takes(carrier, u int) bool {
	host, d := s.Owners[carrier], s.Owners[u]
	return s.hasSeatFor(carrier, u) && s.Mobile(carrier) &&
		(host == d || s.mayHost(host, d) && s.canPayToStop(carrier, loading))
}

// carrierFor returns a detachment's nearest carrier that takes a unit, or none.
func (s *State) carrierFor(u, host int) int {
	best, at, r := None, s.Units[u].At, &s.Rosters[host]
	for v := r.First; v < r.End; v++ {
		if s.takes(v, u) && (best == None || s.Units[v].At.Dist2(at) < s.Units[best].At.Dist2(at)) {
			best = v
		}
	}
	return best
}

// CanBoard reports whether any of a detachment's infantry is in reach of a seat in another's carriers.
func (s *State) CanBoard(d, host int) bool {
	for u := s.Rosters[d].First; u < s.Rosters[d].End && host != d && s.mayHost(host, d); u++ {
		if s.seatInReach(u, host) != None {
			return true
		}
	}
	return false
}

// seatInReach is carrierFor, if the unit has the move left to get there and mount.
func (s *State) seatInReach(u, host int) int {
	if s.Cards[u].Class != Infantry || !s.Mobile(u) {
		return None
	}
	carrier, left := s.carrierFor(u, host), s.leftOffRoad(u)
	if carrier == None || left < Transfer || !s.Units[u].At.Within(s.Units[carrier].At, left) ||
		!s.canPayToStop(carrier, loading) {
		return None
	}
	return carrier
}

func (s *State) checkMount(u, carrier int) *env.Refusal {
	host, d := s.Owners[carrier], s.Owners[u]
	if !s.hasSeatFor(carrier, u) || host != d && !s.mayHost(host, d) {
		return errNoSeat
	}
	return unless(s.takes(carrier, u) && s.Units[u].At.Within(s.Units[carrier].At, Transfer), errFarSeat)
}

func (s *State) Board(u, carrier int) {
	unit := &s.Units[u]
	unit.At, unit.Place, unit.Carrier = s.Units[carrier].At, Aboard, int16(carrier)
}

// payToStop charges a carrier for stopping to take on or set down, once however many do so at that place.
func (s *State) payToStop(carrier int, doing UnitFlags) {
	if unit := &s.Units[carrier]; !unit.Is(doing) {
		unit.Spent += Transfer
		unit.Flags |= doing
	}
}

func (s *State) mount(u, carrier int) {
	s.payToStop(carrier, loading)
	s.Units[u].Spent += Transfer
	s.Board(u, carrier)
	if s.isGuest(u) {
		s.Units[carrier].Flags |= hosts
		s.shareOrders(s.Owners[u])
	}
}

func (s *State) canDismount(u int) bool {
	carrier := int(s.Units[u].Carrier)
	return s.Units[u].Place == Aboard && !s.Units[u].Is(stopped) && s.Mobile(carrier) &&
		(!s.isGuest(u) || s.canPayToStop(carrier, unloading))
}

// dismount sets a passenger down along a path from its carrier. It stays aboard if it has no room.
func (s *State) dismount(u int, path []table.Point) {
	unit, spent := &s.Units[u], s.Units[u].Spent
	s.payToStop(int(unit.Carrier), unloading)
	s.walk(u, path)
	unit.Spent = spent + Transfer
}

func (s *State) rehearseDismount(u int, points []table.Point) *env.Refusal {
	unit := &s.Units[u]
	switch {
	case !s.canDismount(u):
		return errNotAboard
	case len(points) > 1 || !points[0].Within(unit.At, Transfer):
		return errFarSeat
	}
	spent := unit.Spent
	s.payToStop(int(unit.Carrier), unloading)
	refusal := s.rehearseWalk(u, points)
	unit.Spent = spent + Transfer
	return refusal
}

// mountAll has each infantry unit of a detachment go to a host's nearest carrier and mount it, if it can.
func (s *State) mountAll(d, host int) {
	for u := s.Rosters[d].First; u < s.Rosters[d].End && !s.brokenOff(); u++ {
		carrier := s.seatInReach(u, host)
		if carrier == None {
			continue
		}
		if from, to := s.Units[u].At, s.Units[carrier].At; !from.Within(to, Transfer) {
			s.goTowards(u, to.Towards(from, Transfer/2), s.leftOffRoad(u)-Transfer)
		}
		if s.Mobile(u) && s.checkMount(u, carrier) == nil {
			s.mount(u, carrier)
		}
	}
}

func (s *State) canPayToStop(carrier int, doing UnitFlags) bool {
	unit := &s.Units[carrier]
	return unit.Is(doing) || unit.Spent+Transfer <= s.Allowance(carrier, unit.Is(Moved) && !unit.Is(offRoad))
}

// dismountAll sets each passenger of a detachment down beside its carrier.
func (s *State) dismountAll(d int) {
	for u := s.Rosters[d].First; u < s.Rosters[d].End && !s.brokenOff(); u++ {
		unit := &s.Units[u]
		if !s.canDismount(u) || !s.canPayToStop(int(unit.Carrier), unloading) || s.leftOffRoad(u) < Transfer {
			continue
		}
		for _, offset := range FormationOffsets[1:19] {
			leg := table.Segment{A: unit.At, B: unit.At.Add(offset.Scale(2, 3))}
			if !s.Fits(u, leg.B) {
				continue
			}
			if _, blocked := s.Clearance(u, leg); !blocked {
				s.dismount(u, []table.Point{leg.A, leg.B})
				break
			}
		}
	}
}

// spill throws the passengers out of a lost carrier. Each is hit on 1 to 3.
func (s *State) spill(carrier, by int) {
	for u, end := s.ridersAmong(carrier); u < end; u++ {
		if !s.Rides(u, carrier) {
			continue
		}
		hurt := s.d6("passenger") <= 3
		if s.Log != nil {
			s.tell("passenger", "%s %s", s.UnitID(u), cond.If(hurt, "is hit in the wreck", "scrambles clear"))
		}
		if hurt {
			s.Hit(u, Bare, by)
		}
		if s.Units[u].Place != Lost {
			s.Units[u].Flags |= stopped
			s.settle(u, s.Units[carrier].At)
		}
	}
}
