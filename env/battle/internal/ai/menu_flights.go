package ai

import "github.com/sandtable/sandtable/env/battle/internal/rules"

// offerFlights offers, for each of an aircraft's best shots, the flight that
// draws the least fire, and the one that draws the least before its attack.
func (s *State) offerFlights(u *rules.Unit) {
	s.workspace()
	s.here = spot{}
	shots := s.listShots(u, 0)
	for _, sh := range shots[:min(len(shots), mostAttacks)] {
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
		s.offer(best[0], &s.here)
		s.offer(best[1], &s.here)
	}
	if len(s.Entries) == 0 {
		o := rules.NewAction(rules.Fly, u.ID)
		o.Entry, o.To = rules.Square{}, rules.Square{X: int8(s.Width - 1), Y: 0}
		s.offer(o, &s.here)
	}
	s.offer(rules.NewAction(rules.Hold, u.ID), &s.here)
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
				if step <= attackStep {
					early.add(s.damageOf(gun, u))
				}
			}
		}
	}
	return early, total
}
