package ai

import (
	"github.com/sandtable/sandtable/env/battle/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
)

// mostRivals bounds the other aircraft that one menu offers to send first.
const mostRivals = 3

// offerFlights offers an aircraft's flights: two for each of its best shots, and
// those that take its seats where they are wanted. Other aircraft may go before it.
func (s *State) offerFlights(u *rules.Unit) {
	s.workspace()
	s.here = spot{}
	shots := s.listShots(u, 0)
	for _, sh := range shots[:min(len(shots), mostAttacks)] {
		safest, surest := s.flightsAt(u, sh)
		s.offer(safest, &s.here)
		s.offer(surest, &s.here)
	}
	if u.Seats > 0 {
		s.offerAirlifts(u)
	}
	if len(s.Entries) == 0 {
		o, ends := rules.NewAction(rules.Fly, u.ID), s.rowOrColumn(0)
		o.Entry, o.To = ends[0], ends[1]
		s.offer(o, &s.here)
	}
	s.offerRivals(u)
	s.offer(rules.NewAction(rules.Hold, u.ID), &s.here)
}

// flightsAt returns the flight for a shot that draws the least fire, and the one that draws the least before it.
func (s *State) flightsAt(u *rules.Unit, sh shot) (safest, surest rules.Action) {
	var best [2]rules.Action
	var least [2]float32
	for _, ends := range s.linesPast(s.Units[sh.target].At, u.Weapons[sh.weapon].Reach) {
		for way := range ends {
			o := attackAction(u, ends[1-way], sh)
			o.Verb, o.Entry = rules.Fly, ends[way]
			o.From = s.EarliestAttack(o)
			if o.From == rules.Nowhere {
				break
			}
			early, total := s.FlakOn(u, o)
			for i, cost := range [2]float32{total.mean + early.mean/4, early.mean + total.mean/8} {
				if best[i].Verb != rules.Fly || cost < least[i] {
					best[i], least[i] = o, cost
				}
			}
		}
	}
	return best[0], best[1]
}

// follows reports whether a unit is another aircraft of the same side that has yet to fly this turn.
func follows(other, aircraft *rules.Unit) bool {
	return other.Place == rules.Circling && other.Seat == aircraft.Seat && other != aircraft && other.CanMove()
}

// offerRivals offers to send a different aircraft first, since the first to pass draws the
// free attacks (B12). It flies at its own best target or, with none, along the menu's first line.
func (s *State) offerRivals(u *rules.Unit) {
	for i, offered := 0, 0; i < len(s.Units) && offered < mostRivals; i++ {
		rival := &s.Units[i]
		if !follows(rival, u) || rival.Card == u.Card && rival.HP == u.HP && rival.Riders == u.Riders {
			continue
		}
		o := rules.NewAction(rules.Fly, rival.ID)
		o.Entry, o.To = s.Entries[0].Entry, s.Entries[0].To
		shots := s.listShots(rival, 0)
		if len(shots) > 0 {
			o, _ = s.flightsAt(rival, shots[0])
		}
		if s.drawnFire(rival, o, u) > 0 {
			s.offer(o, &s.here)
			offered++
		}
	}
}

// drawnFire returns the damage that a follower is spared, from the guns that spend their last free attack on a flight.
func (s *State) drawnFire(u *rules.Unit, o rules.Action, follower *rules.Unit) (spared float32) {
	f := o.Flight()
	for i := range s.Units {
		gun := &s.Units[i]
		if !gun.Guards(u) || gun.FreeAttacksMade+1 < gun.FreeAttacks {
			continue
		}
		_, fires := f.FirstWithin(gun.At, gun.AirReach)
		spared += feature.Flag(fires) * s.harm(gun, follower)
	}
	return spared
}

// linesPast returns the ends of the rows and columns that pass as far from a
// square as a reach allows, and of the diagonals that cross the whole map.
func (s *State) linesPast(q rules.Square, reach int) [][2]rules.Square {
	right, bottom := int8(s.Width-1), int8(s.Height-1)
	lines := s.work.lines[:0]
	for _, offset := range [2]int8{-int8(reach), int8(reach)} {
		x, y := min(max(q.X+offset, 0), right), min(max(q.Y+offset, 0), bottom)
		lines = append(lines, [2]rules.Square{{X: 0, Y: y}, {X: right, Y: y}},
			[2]rules.Square{{X: x, Y: 0}, {X: x, Y: bottom}})
	}
	length := min(right, bottom)
	for x := range right - length + 1 {
		for y := range bottom - length + 1 {
			lines = append(lines, [2]rules.Square{{X: x, Y: y}, {X: x + length, Y: y + length}},
				[2]rules.Square{{X: x, Y: y + length}, {X: x + length, Y: y}})
		}
	}
	return lines
}

// FlakOn returns the free attacks on a flight: those before its own attack, and all.
func (s *State) FlakOn(u *rules.Unit, o rules.Action) (early, total DamageEstimate) {
	f, attackStep := o.Flight(), o.Entry.Distance(o.From)
	for i := range s.Units {
		if gun := &s.Units[i]; gun.Guards(u) {
			if step, ok := f.FirstWithin(gun.At, gun.AirReach); ok {
				total.add(s.damageOf(gun, u))
				if step <= attackStep && o.Target != rules.NoUnit {
					early.add(s.damageOf(gun, u))
				}
			}
		}
	}
	return early, total
}
