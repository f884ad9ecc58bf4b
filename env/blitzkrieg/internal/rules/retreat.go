package rules

func (s *State) asksToRetreat() bool {
	// A trap may have wiped out the detachment that was part of the way through its retreat.
	if s.Active != None && s.Detachments[s.Active].Status == WipedOut {
		s.Active = None
	}
	retreats := func(d int) bool { return s.Detachments[d].Is(mustRetreat) && (s.Active == None || s.Active == d) }
	return s.asksAbout(Attacker, AskRetreat, retreats) || s.asksAbout(Defender, AskRetreat, retreats)
}

// Rout breaks a detachment that has lost a fight. War engines and bunkers stand their ground.
func (s *State) Rout(d int) {
	det, r := &s.Detachments[d], &s.Rosters[d]
	if det.Status != Fielded || r.Class != Troops {
		return
	}
	det.Flags |= Broken | mustRetreat
	det.Flags &^= OnFlak | Bombarding
	det.Order = Advance
	s.ReadyToMove(d)
	if s.Log != nil {
		s.tell("broken", "%s is Broken, with %s", r.ID, BlastMarkers(int(det.Blast)))
	}
	for u := r.First; u < r.End && r.Abilities&rampage != 0; u++ {
		if s.Cards[u].Has(rampage) && s.Units[u].Place == Standing && s.Engaged(u, s.Units[u].At) {
			s.loseWithCargo(u, "fights to the last", None)
		}
	}
	s.scatter(d)
}

// scatter destroys the units of a Broken detachment that are out of command.
func (s *State) scatter(d int) {
	for u := s.Rosters[d].First; u < s.Rosters[d].End && s.Detachments[d].Is(Broken); u++ {
		if s.Units[u].Place == Standing && s.Units[u].Is(OutOfCommand) {
			s.loseWithCargo(u, "is out of command and scatters", None)
		}
	}
}

// cutOff destroys the units that end a retreat within firefight range of an enemy.
func (s *State) cutOff(d int) {
	r := &s.Rosters[d]
	for u := r.First; u < r.End; u++ {
		v := s.Nearest(r.Seat.Other(), s.Units[u].At, s.FirefightRange)
		if s.Units[u].Place == Standing && v != None {
			s.loseWithCargo(u, "is cut off", s.Owners[v])
		}
	}
}

func (s *State) loseWithCargo(carrier int, fate string, by int) {
	for u, end := s.ridersAmong(carrier); u < end; u++ {
		if s.Rides(u, carrier) {
			s.Lose(u, fate, by)
		}
	}
	s.Lose(carrier, fate, by)
}
