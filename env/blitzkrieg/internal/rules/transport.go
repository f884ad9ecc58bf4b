package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// Transfer is both what it costs to mount or dismount, and how near the carrier that is done (C4).
const Transfer = 5 * Cm

var (
	errNoSeat    = env.Refuse("C4", "infantry mount a carrier of their own detachment that has room")
	errFarSeat   = env.Refuse("C4", "infantry mount and dismount within 5 cm of a carrier that is free to move")
	errNotAboard = env.Refuse("C4", "it is not aboard a carrier that is free to move")
)

func (s *State) Rides(u, carrier int) bool {
	return s.Units[u].Place == Aboard && int(s.Units[u].Carrier) == carrier
}

func (s *State) hasSeatFor(carrier, u int) bool {
	room := s.Cards[carrier].Transport
	if room == 0 || s.Cards[u].Class != Infantry {
		return false
	}
	r := &s.Rosters[s.Owners[u]]
	for v := r.First; v < r.End; v++ {
		if s.Rides(v, carrier) {
			room--
		}
	}
	return room > 0
}

// carrierFor returns the nearest carrier that is free to move and has room for a unit, or none.
func (s *State) carrierFor(u int) int {
	best, at, r := None, s.Units[u].At, &s.Rosters[s.Owners[u]]
	for v := r.First; v < r.End; v++ {
		if s.hasSeatFor(v, u) && s.Mobile(v) && (best == None || s.Units[v].At.Dist2(at) < s.Units[best].At.Dist2(at)) {
			best = v
		}
	}
	return best
}

func (s *State) checkMount(u, carrier int) *env.Refusal {
	if !s.hasSeatFor(carrier, u) {
		return errNoSeat
	}
	return unless(s.Mobile(carrier) && s.Units[u].At.Within(s.Units[carrier].At, Transfer), errFarSeat)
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
}

func (s *State) canDismount(u int) bool {
	return s.Units[u].Place == Aboard && !s.Units[u].Is(stopped) && s.Mobile(int(s.Units[u].Carrier))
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

// mountAll has each infantry unit of a detachment go to the nearest carrier and mount it, if it can.
func (s *State) mountAll(d int) {
	for u := s.Rosters[d].First; u < s.Rosters[d].End && !s.brokenOff(); u++ {
		carrier := s.carrierFor(u)
		if carrier == None || !s.Mobile(u) {
			continue
		}
		from, to := s.Units[u].At, s.Units[carrier].At
		spare := s.leftOffRoad(u) - Transfer
		if spare < 0 || !from.Within(to, Transfer+spare) || !s.canPayToStop(carrier, loading) {
			continue
		}
		if !from.Within(to, Transfer) {
			s.goTowards(u, to.Towards(from, Transfer/2), spare)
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
	r := &s.Rosters[s.Owners[carrier]]
	for u := r.First; u < r.End; u++ {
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
