package ai

import (
	"github.com/sandtable/sandtable/env/battle/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
)

// flakAversions holds, for each flight that an aircraft with seats is offered, how
// many squares of a worse berth it accepts so as not to lose all its hit points.
var flakAversions = [...]float32{4, 40}

// offerAirlifts offers the rows and columns that end nearest to where an aircraft's seats are wanted.
func (s *State) offerAirlifts(u *rules.Unit) {
	var best [len(flakAversions)]rules.Action
	var least [len(flakAversions)]float32
	for line := range s.Width + s.Height {
		ends := s.rowOrColumn(line)
		o := rules.NewAction(rules.Fly, u.ID)
		o.Entry, o.To = ends[0], ends[1]
		gap, otherGap := s.berthGap(u, ends[1]), s.berthGap(u, ends[0])
		if otherGap < gap {
			o.Entry, o.To, gap = ends[1], ends[0], otherGap
		}
		if gap == rules.MaxSide {
			return
		}
		_, flak := s.FlakOn(u, o)
		for i, aversion := range flakAversions {
			cost := float32(gap) + aversion*(flak.mean/float32(u.HP))
			if best[i].Verb != rules.Fly || cost < least[i] {
				best[i], least[i] = o, cost
			}
		}
	}
	for _, o := range best {
		s.offer(o, &s.here)
	}
}

// rowOrColumn returns the ends of a line. The rows are numbered first, and then the columns.
func (s *State) rowOrColumn(line int) [2]rules.Square {
	if line < s.Height {
		return [2]rules.Square{{X: 0, Y: int8(line)}, {X: int8(s.Width - 1), Y: int8(line)}}
	}
	x := int8(line - s.Height)
	return [2]rules.Square{{X: x, Y: 0}, {X: x, Y: int8(s.Height - 1)}}
}

// berthGap returns how far a berth is from the nearest enemy or, for an empty
// aircraft, from the nearest of its side's troops on foot. With none, it is MaxSide.
func (s *State) berthGap(aircraft *rules.Unit, berth rules.Square) int {
	gap := rules.MaxSide
	for i := range s.Units {
		u := &s.Units[i]
		wanted := u.Seat != aircraft.Seat
		if aircraft.Riders == 0 {
			wanted = !wanted && u.Kind == rules.Infantry
		}
		if wanted && u.Place == rules.OnMap {
			gap = min(gap, u.At.Distance(berth))
		}
	}
	return gap
}

// takesTroops reports whether the menu lets a troop board a carrier of the deciding
// seat: it has a seat, and the side would still have a unit that keeps it in the game (B14).
func (s *State) takesTroops(carrier *rules.Unit) bool {
	return carrier.HasSeat() && (carrier.Kind != rules.Flyby || s.ownFighters() > 1)
}

// ownFighters counts the units that keep the deciding seat in the game, its reserve included.
func (s *State) ownFighters() (n int) {
	for i := range s.Units {
		if u := &s.Units[i]; u.Side() == s.ToPlay && s.KeepsInGame(u) {
			n++
		}
	}
	for i := range s.Armies[s.ToPlay].Units {
		if s.Armies[s.ToPlay].Units[i].Fights() {
			n += int(s.Sides[s.ToPlay].Reserve[i])
		}
	}
	return n
}

// describeBerth describes what an aircraft with seats can do next turn at a berth.
func (s *State) describeBerth(r *row, aircraft *rules.Unit, berth rules.Square) {
	gap := float32(s.berthGap(aircraft, berth)) / 16
	r.pickupGap, r.dropGap = gap*feature.Flag(aircraft.Riders == 0), gap*feature.Flag(aircraft.Riders > 0)
	r.dropProspect = min(2*s.dropProspect(aircraft, berth), 3)
}

// dropProspect sums the gains of the attacks that an aircraft's troops could make after leaving at a berth.
func (s *State) dropProspect(aircraft *rules.Unit, berth rules.Square) (sum float32) {
	for i := range s.Units {
		if troop := &s.Units[i]; troop.Carrier == aircraft.ID {
			sum += s.prospectFrom(troop, berth, 1+troop.Speed)
		}
	}
	return sum
}
