package battle

// mostAttacks bounds the pairs of target and weapon that one menu offers.
const mostAttacks = 6

// offerActions offers a unit's best attacks, from where it is and from the
// safest square, and a move by each taste. A move takes with it the best attack
// that it allows, which saves a decision.
func (s *state) offerActions(u *unit) {
	s.workspace()
	var shots []shot
	var squares board
	stride := 0
	if u.canMove() {
		squares, stride = s.destinations(u), u.stride()
	}
	if u.canAttack() {
		shots = s.listShots(u, stride)
	}
	if !u.canMove() && s.shotFrom(u, u.at, shots) == nil {
		s.offerFutileAttack(u)
		if len(s.menu) == 0 {
			return
		}
	}
	spots := s.survey(u, &squares)
	for i, offered := 0, 0; i < len(shots) && offered < mostAttacks; i++ {
		if s.offerAttacks(u, shots[i], spots) {
			offered++
		}
	}
	if u.crew() < fullCrew {
		shots = nil
	}
	for _, p := range s.favourites(spots) {
		s.offerMove(u, p, shots)
	}
	if meeting, ok := s.meetingPlaces(u); ok {
		s.offerMove(u, bold.best(spots, &meeting), shots)
	}
	if len(s.menu) == 0 {
		s.offerFutileAttack(u)
	}
}

func attackOrder(u *unit, to square, sh shot) order {
	o := newOrder(act, u.id)
	o.to, o.target, o.weapon = to, sh.target, sh.weapon
	return o
}

// offerAttacks reports whether there is any square for a shot.
func (s *state) offerAttacks(u *unit, sh shot, spots []spot) bool {
	target := &s.units[sh.target]
	posts := s.all.within(target.at, u.Weapons[sh.weapon].reach)
	if !u.flies() && !target.flies() {
		for y, screened := range s.screenedFrom(target.at)[:s.height] {
			posts[y] &^= screened
		}
	}
	before := len(s.menu)
	if posts.has(u.at) {
		s.offer(attackOrder(u, nowhere, sh), &s.here)
	}
	if p := snipe.best(spots, &posts); p != nil && u.crew() == fullCrew {
		s.offer(attackOrder(u, p.at, sh), p)
	}
	return len(s.menu) > before
}

func (s *state) canStrike(u *unit, from square, w *weapon, target *unit) bool {
	return from.distance(target.at) <= w.reach && !s.screens(u.card, from, target)
}

// shotFrom returns the first of the shots that can be made from a square, or nil.
func (s *state) shotFrom(u *unit, from square, shots []shot) *shot {
	for i := range shots {
		if s.canStrike(u, from, &u.Weapons[shots[i].weapon], &s.units[shots[i].target]) {
			return &shots[i]
		}
	}
	return nil
}

func (s *state) offerMove(u *unit, p *spot, shots []shot) {
	if p == nil {
		return
	}
	chosen := shot{target: noUnit}
	if sh := s.shotFrom(u, p.at, shots); sh != nil && sh.value > 0 {
		chosen = *sh
	}
	s.offer(attackOrder(u, p.at, chosen), p)
}

// offerFutileAttack offers any legal attack to a unit that has nothing else, so
// that a menu of one entry always means that there is no choice.
func (s *state) offerFutileAttack(u *unit) {
	for i := 0; u.canAttack() && i < len(s.units); i++ {
		target := &s.units[i]
		for k := 0; target.seat != u.seat && target.place == onMap && k < len(u.Weapons); k++ {
			if w := &u.Weapons[k]; w.harms(target.card) && s.canStrike(u, u.at, w, target) {
				s.offer(attackOrder(u, nowhere, shot{target: target.id, weapon: uint8(k)}), &s.here)
				return
			}
		}
	}
}

// meets reports whether one of two units is a troop on foot, and the other has a seat for it.
func meets(u, friend *unit) bool {
	return friend.place == onMap && friend.seat == u.seat && (u.kind == infantry && friend.hasSeat() || friend.kind == infantry && u.hasSeat())
}

// meetingPlaces returns the squares from which a unit could board, or be boarded, next turn.
func (s *state) meetingPlaces(u *unit) (places board, found bool) {
	for i := range s.units {
		if friend := &s.units[i]; meets(u, friend) {
			places.add(friend.at)
			found = true
		}
	}
	return places, found && places.spread(&s.all, 0, s.height-1)
}

// offerFlights offers, for each of an aircraft's best shots, the flight that
// draws the least fire, and the one that draws the least before its attack.
func (s *state) offerFlights(u *unit) {
	s.workspace()
	s.here = spot{}
	shots := s.listShots(u, 0)
	for _, sh := range shots[:min(len(shots), mostAttacks)] {
		var best [2]order
		var least [2]float32
		for _, direction := range directions {
			for _, side := range [2]int{-1, 1} {
				o := s.flightPast(u, sh, direction, side)
				if o.entry == o.to {
					continue
				}
				early, total := s.flakOn(u, o)
				for i, cost := range [2]float32{total + early/4, early + total/8} {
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
}

// flightPast returns the flight in a direction that passes as far to one side of a shot's target as its reach allows.
func (s *state) flightPast(u *unit, sh shot, direction square, side int) order {
	over := s.units[sh.target].at.along(square{-direction.y, direction.x}, side*u.Weapons[sh.weapon].reach)
	over = square{min(max(over.x, 0), int8(s.width-1)), min(max(over.y, 0), int8(s.height-1))}
	o := attackOrder(u, s.edgeFrom(over, direction), sh)
	o.verb, o.entry = fly, s.edgeFrom(over, square{-direction.x, -direction.y})
	o.from = s.earliestAttack(o)
	return o
}

// edgeFrom returns the last square of the map in a direction from a square.
func (f *field) edgeFrom(q, direction square) square {
	room := func(at, sign int8, size int) int {
		switch sign {
		case 1:
			return size - 1 - int(at)
		case -1:
			return int(at)
		}
		return maxSide
	}
	return q.along(direction, min(room(q.x, direction.x, f.width), room(q.y, direction.y, f.height)))
}

// flakOn returns the expected damage to a flight, over its aircraft's hit points: before its attack, and in all.
func (s *state) flakOn(u *unit, o order) (early, total float32) {
	f, attackStep := o.flight(), o.entry.distance(o.from)
	for i := range s.units {
		if gun := &s.units[i]; gun.guards(u) {
			if step, ok := f.firstWithin(gun.at, gun.airReach); ok {
				harm := s.harm(gun, u) / float32(u.hp)
				if total += harm; step <= attackStep {
					early += harm
				}
			}
		}
	}
	return early, total
}
