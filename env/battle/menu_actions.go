package battle

// mostAttacks bounds the pairs of target and weapon that one menu offers.
const mostAttacks = 6

// offerActions offers a unit's best attacks, and a move by each taste. A move
// takes with it the best attack that it allows, which saves a decision. What a
// unit can attack from where it stands, it attacks before it moves.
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
	fallback, armed := s.anyShot(u)
	if !u.canMove() && !armed {
		return
	}
	spots := s.survey(u, &squares)
	for i, offered := 0, 0; i < len(shots) && offered < mostAttacks; i++ {
		if s.offerAttack(u, shots[i], spots) {
			offered++
		}
	}
	standing := s.shotFrom(u, u.at, shots)
	worthFiring := standing != nil && standing.value > 0
	s.offerMoves(u, spots, shots, worthFiring && u.crew() == fullCrew)
	if len(s.menu) == 0 && armed {
		s.offer(attackOrder(u, nowhere, fallback), &s.here)
	}
	// A menu of one entry must mean that there is no choice.
	if len(s.menu) == 1 || len(s.menu) > 1 && !worthFiring {
		s.offer(newOrder(hold, u.id), &s.here)
	}
}

// offerMoves offers a move by each taste. For a unit that could fire first,
// it offers only those that bring another attack.
func (s *state) offerMoves(u *unit, spots []spot, shots []shot, couldFireFirst bool) {
	var places [roamingTastes + 1]*spot
	favourites := s.favourites(spots)
	copy(places[:], favourites[:])
	if s.refuge = s.here; len(spots) > 0 && places[0].danger < s.here.danger {
		s.refuge = *places[0]
	}
	if meeting, ok := s.meetingPlaces(u); ok {
		places[roamingTastes] = bold.best(spots, &meeting)
	}
	for _, p := range places {
		if p == nil {
			continue
		}
		chosen := shot{target: noUnit}
		if sh := s.shotFrom(u, p.at, shots); sh != nil && sh.value > 0 && u.crew() == fullCrew {
			chosen = *sh
		}
		if !couldFireFirst || chosen.target != noUnit && !s.canStrike(u, u.at, &u.Weapons[chosen.weapon], &s.units[chosen.target]) {
			s.offer(attackOrder(u, p.at, chosen), p)
		}
	}
}

func attackOrder(u *unit, to square, sh shot) order {
	o := newOrder(act, u.id)
	o.to, o.target, o.weapon = to, sh.target, sh.weapon
	return o
}

// offerAttack offers a shot from where the unit stands, or else from the safest
// square. It reports whether there is any.
func (s *state) offerAttack(u *unit, sh shot, spots []spot) bool {
	w, target := &u.Weapons[sh.weapon], &s.units[sh.target]
	if s.canStrike(u, u.at, w, target) {
		s.offer(attackOrder(u, nowhere, sh), &s.here)
		return true
	}
	if u.crew() < fullCrew {
		return false
	}
	posts := s.all.within(target.at, w.reach)
	if !u.flies() && !target.flies() {
		posts.subtract(s.screenedFrom(target.at))
	}
	p := snipe.best(spots, &posts)
	if p != nil {
		s.offer(attackOrder(u, p.at, sh), p)
	}
	return p != nil
}

// meets reports whether one of two units is a troop on foot, and the other has a seat for it.
func meets(u, friend *unit) bool {
	return friend.place == onMap && friend.seat == u.seat && (u.kind == infantry && friend.hasSeat() || friend.kind == infantry && u.hasSeat())
}

// crewsWith reports whether a unit on a square and a friend could give a vehicle more crew next turn.
func crewsWith(u *unit, q square, friend *unit) bool {
	return friend.at.distance(q) == 1 && meets(u, friend) && min(u.crew(), friend.crew()) < fullCrew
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
