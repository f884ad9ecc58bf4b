package blitzkrieg

const commandRadius = 30 * cm

// checkCommand marks the units of a detachment that are too far from its HQ (C4).
func (s *state) checkCommand(d int) {
	r, hq := &s.rosters[d], s.detachments[d].hq
	for u := r.first; u < r.end && r.class != flyer; u++ {
		unit := &s.units[u]
		radius := either(s.cards[u].has(infiltrators), 2*commandRadius, commandRadius)
		unit.flags &^= outOfCommand
		if hq == none || !unit.at.Within(s.units[hq].at, radius) {
			unit.flags |= outOfCommand
		}
	}
}

// succeed passes a lost HQ's command to the next unit that is in command.
func (s *state) succeed(d int) {
	s.detachments[d].hq = none
	for u := s.rosters[d].first; u < s.rosters[d].end; u++ {
		if s.units[u].place != lost && !s.units[u].is(outOfCommand) {
			s.detachments[d].hq = int16(u)
			return
		}
	}
}

// leadership returns the roll that a detachment needs for a Leadership test, and how many tries it has (C4, C14).
func (s *state) leadership(d int) (needs, tries int) {
	r, det, size := &s.rosters[d], &s.detachments[d], 0
	for u := r.first; u < r.end; u++ {
		if s.units[u].place != lost {
			size += s.cards[u].capacity
		}
	}
	needs = int(det.blast) + either(size >= 15, 0, 1)
	rerolls := r.class == engine || det.hq != none && s.cards[det.hq].has(stubborn)
	return min(needs, 6), either(rerolls, 2, 1)
}

// leads takes a Leadership test, if a detachment has Blast markers, and reports whether it may act.
func (s *state) leads(d int) bool {
	if s.detachments[d].blast == 0 {
		return true
	}
	needs, tries := s.leadership(d)
	passed := false
	for ; tries > 0 && !passed; tries-- {
		passed = s.d6("leadership") >= needs
	}
	if s.log != nil {
		s.tell("leadership", "%s %s a Leadership test of %d+", s.rosters[d].id, either(passed, "passes", "fails"), needs)
	}
	return passed
}

// chanceToLead is the chance that leads returns true.
func (s *state) chanceToLead(d int) float64 {
	if s.detachments[d].blast == 0 {
		return 1
	}
	needs, tries := s.leadership(d)
	return chanceOf(needs, tries == 2)
}

// chanceToMove is the chance that a detachment may make its move: it has passed its test, needs none, or passes it now.
func (s *state) chanceToMove(d int) float64 {
	return either(s.detachments[d].is(tested|broken), 1, s.chanceToLead(d))
}

// chanceOf returns the chance that a D6 shows a number or more.
func chanceOf(needs int, reroll bool) float64 {
	miss := float64(min(max(needs, 1), 7)-1) / 6
	return 1 - either(reroll, miss*miss, miss)
}
