package blitzkrieg

func (s *state) asksToRetreat() bool {
	// A trap may have wiped out the detachment that was part of the way through its retreat.
	if s.active != none && s.detachments[s.active].status == wipedOut {
		s.active = none
	}
	retreats := func(d int) bool { return s.detachments[d].is(mustRetreat) && (s.active == none || s.active == d) }
	return s.asksAbout(attacker, askRetreat, retreats) || s.asksAbout(defender, askRetreat, retreats)
}

// rout breaks a detachment that has lost a fight. War engines and bunkers stand their ground.
func (s *state) rout(d int) {
	det, r := &s.detachments[d], &s.rosters[d]
	if det.status != fielded || r.class != troops {
		return
	}
	det.flags |= broken | mustRetreat
	det.order = advance
	s.readyToMove(d)
	if s.log != nil {
		s.tell("broken", "%s is Broken, with %s", r.id, blastMarkers(int(det.blast)))
	}
	s.scatter(d)
}

// scatter destroys the units of a Broken detachment that are out of command.
func (s *state) scatter(d int) {
	for u := s.rosters[d].first; u < s.rosters[d].end && s.detachments[d].is(broken); u++ {
		if s.units[u].place == standing && s.units[u].is(outOfCommand) {
			s.loseWithCargo(u, "is out of command and scatters", none)
		}
	}
}

// cutOff destroys the units that end a retreat within 15 cm of an enemy.
func (s *state) cutOff(d int) {
	r := &s.rosters[d]
	for u := r.first; u < r.end; u++ {
		if v := s.nearest(r.seat.Other(), s.units[u].at, near); s.units[u].place == standing && v != none {
			s.loseWithCargo(u, "is cut off", s.owners[v])
		}
	}
}

func (s *state) loseWithCargo(carrier int, fate string, by int) {
	r := &s.rosters[s.owners[carrier]]
	for u := r.first; u < r.end; u++ {
		if s.rides(u, carrier) {
			s.lose(u, fate, by)
		}
	}
	s.lose(carrier, fate, by)
}
