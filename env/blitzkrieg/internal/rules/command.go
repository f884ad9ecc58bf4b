package rules

import "github.com/sandtable/sandtable/env/internal/cond"

// inspiration is how near an HQ must be to a Supreme Commander to be Stubborn (C15).
const inspiration = 30 * Cm

// CheckCommand marks the units of a detachment that are too far from its HQ (C4).
func (s *State) CheckCommand(d int) {
	r, hq := &s.Rosters[d], s.Detachments[d].HQ
	for u := r.First; u < r.End && r.Class != Flyer; u++ {
		unit := &s.Units[u]
		radius := cond.If(s.Cards[u].Has(infiltrators), 2*s.CommandRadius, s.CommandRadius)
		unit.Flags &^= OutOfCommand
		if unit.Place != Away && (hq == None || s.Units[hq].Place == Away || !unit.At.Within(s.Units[hq].At, radius)) {
			unit.Flags |= OutOfCommand
		}
	}
}

// succeed passes a lost HQ's command to the next unit that is in command.
// One that is still to come on is the last choice.
func (s *State) succeed(d int) {
	next := None
	for u := s.Rosters[d].First; u < s.Rosters[d].End; u++ {
		unit := &s.Units[u]
		if unit.Place != Lost && !unit.Is(OutOfCommand) &&
			(next == None || s.Units[next].Place == Away && unit.Place != Away) {
			next = u
		}
	}
	s.Detachments[d].HQ = int16(next)
}

// isStubborn reports whether a detachment's HQ is, by itself or by a Supreme Commander on the table (C15).
func (s *State) isStubborn(d int) bool {
	hq, commander := s.Detachments[d].HQ, s.Sides[s.Rosters[d].Seat].Commander
	if hq == None {
		return false
	}
	return s.Cards[hq].Has(stubborn) || commander != None &&
		(s.Units[commander].Place == Standing || s.Units[commander].Place == Aboard) &&
		s.Units[commander].At.Within(s.Units[hq].At, inspiration)
}

// leadership returns the roll that a detachment needs for a Leadership test, and how many tries it has (C4, C14).
func (s *State) leadership(d int) (needs, tries int) {
	r, det, size := &s.Rosters[d], &s.Detachments[d], 0
	for u := r.First; u < r.End; u++ {
		if s.Units[u].Place != Lost {
			size += s.Cards[u].Capacity
		}
	}
	needs = int(det.Blast) + cond.If(size >= 15, 0, 1)
	rerolls := r.Class == Engine || s.isStubborn(d)
	return min(needs, 6), cond.If(rerolls, 2, 1)
}

// leads takes a Leadership test, if a detachment has Blast markers, and reports whether it may act.
func (s *State) leads(d int) bool {
	if s.Detachments[d].Blast == 0 {
		return true
	}
	needs, tries := s.leadership(d)
	passed := false
	for ; tries > 0 && !passed; tries-- {
		passed = s.d6("leadership") >= needs
	}
	if s.Log != nil {
		s.tell("leadership", "%s %s a Leadership test of %d+",
			s.Rosters[d].ID, cond.If(passed, "passes", "fails"), needs)
	}
	return passed
}

// ChanceToLead is the chance that leads returns true.
func (s *State) ChanceToLead(d int) float64 {
	if s.Detachments[d].Blast == 0 {
		return 1
	}
	needs, tries := s.leadership(d)
	return ChanceOf(needs, tries == 2)
}

// ChanceToMove is the chance that a detachment may make its move: it has passed its test, needs none, or passes it now.
func (s *State) ChanceToMove(d int) float64 {
	return cond.If(s.Detachments[d].Is(tested|Broken), 1, s.ChanceToLead(d))
}

// ChanceOf returns the chance that a D6 shows a number or more.
func ChanceOf(needs int, reroll bool) float64 {
	miss := float64(min(max(needs, 1), 7)-1) / 6
	return 1 - cond.If(reroll, miss*miss, miss)
}
