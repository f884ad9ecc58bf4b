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
	futile, armed := s.futileAttack(u)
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
	free := standing != nil && standing.value > 0
	s.offerMoves(u, spots, shots, free && u.crew() == fullCrew)
	if len(s.menu) == 0 && armed {
		s.offer(attackOrder(u, nowhere, futile), &s.here)
	}
	// A menu of one entry must mean that there is no choice.
	if len(s.menu) == 1 || len(s.menu) > 1 && !free {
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
	posts := s.all.within(target.at, w.reach)
	if !u.flies() && !target.flies() {
		for y, screened := range s.screenedFrom(target.at)[:s.height] {
			posts[y] &^= screened
		}
	}
	p := snipe.best(spots, &posts)
	if p == nil || u.crew() < fullCrew {
		return false
	}
	s.offer(attackOrder(u, p.at, sh), p)
	return true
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

// futileAttack returns any attack that a unit may make from where it stands, however poor.
func (s *state) futileAttack(u *unit) (sh shot, ok bool) {
	for i := 0; u.canAttack() && i < len(s.units); i++ {
		target := &s.units[i]
		for k := 0; target.seat != u.seat && target.place == onMap && k < len(u.Weapons); k++ {
			if w := &u.Weapons[k]; w.harms(target.card) && s.canStrike(u, u.at, w, target) {
				return shot{target: target.id, weapon: uint8(k)}, true
			}
		}
	}
	return shot{}, false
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
