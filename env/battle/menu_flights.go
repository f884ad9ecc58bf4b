package battle

// offerFlights offers, for each of an aircraft's best shots, the flight that
// draws the least fire, and the one that draws the least before its attack.
func (s *state) offerFlights(u *unit) {
	s.workspace()
	s.here = spot{}
	shots := s.listShots(u, 0)
	for _, sh := range shots[:min(len(shots), mostAttacks)] {
		var best [2]order
		var least [2]float32
		for _, ends := range s.linesPast(s.units[sh.target].at, u.Weapons[sh.weapon].reach) {
			for way := range ends {
				o := attackOrder(u, ends[1-way], sh)
				o.verb, o.entry = fly, ends[way]
				if o.from = s.earliestAttack(o); o.from == nowhere {
					break
				}
				early, total := s.flakOn(u, o)
				for i, cost := range [2]float32{total.mean + early.mean/4, early.mean + total.mean/8} {
					if best[i].verb != fly || cost < least[i] {
						best[i], least[i] = o, cost
					}
				}
			}
		}
		s.offer(best[0], &s.here)
		s.offer(best[1], &s.here)
	}
	if len(s.menu) == 0 {
		o := newOrder(fly, u.id)
		o.entry, o.to = square{}, square{int8(s.width - 1), 0}
		s.offer(o, &s.here)
	}
	s.offer(newOrder(hold, u.id), &s.here)
}

// linesPast returns the ends of the rows and columns that pass as far from a
// square as a reach allows, and of the diagonals that cross the whole map.
func (s *state) linesPast(q square, reach int) [][2]square {
	right, bottom := int8(s.width-1), int8(s.height-1)
	lines := s.work.lines[:0]
	for _, offset := range [2]int8{-int8(reach), int8(reach)} {
		x, y := min(max(q.x+offset, 0), right), min(max(q.y+offset, 0), bottom)
		lines = append(lines, [2]square{{0, y}, {right, y}}, [2]square{{x, 0}, {x, bottom}})
	}
	length := min(right, bottom)
	for x := range right - length + 1 {
		for y := range bottom - length + 1 {
			lines = append(lines, [2]square{{x, y}, {x + length, y + length}}, [2]square{{x, y + length}, {x + length, y}})
		}
	}
	return lines
}

// flakOn returns the free attacks on a flight: those before its own attack, and all.
func (s *state) flakOn(u *unit, o order) (early, total volley) {
	f, attackStep := o.flight(), o.entry.distance(o.from)
	for i := range s.units {
		if gun := &s.units[i]; gun.guards(u) {
			if step, ok := f.firstWithin(gun.at, gun.airReach); ok {
				if total.add(s.volley(gun, u)); step <= attackStep {
					early.add(s.volley(gun, u))
				}
			}
		}
	}
	return early, total
}
