package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/phrase"
)

// Stands reports whether a seat has infantry or a hovering aircraft, deployed or in reserve (B14).
func (s *State) Stands(seat env.Seat) bool {
	for i := range s.Units {
		if u := &s.Units[i]; u.Side() == seat && u.Place != Disabled && u.Fights() {
			return true
		}
	}
	for i := range s.Armies[seat].Units {
		if s.Sides[seat].Reserve[i] > 0 && s.Armies[seat].Units[i].Fights() {
			return true
		}
	}
	return false
}

// endIfBeaten ends the game if a side has nothing left that fights, and reports whether it did.
func (s *State) endIfBeaten(log *env.Log) bool {
	blue, red := s.Stands(0), s.Stands(1)
	if blue && red {
		return false
	}
	s.end(env.Higher([2]int{cond.Int(blue), cond.Int(red)}), "wiped out")
	for seat := range env.Seat(len(s.Sides)) {
		if seat != s.winner && log != nil {
			log.Tell("end", nil, "%s has no infantry, crewed vehicle or hovering aircraft left.",
				phrase.SideNames[seat])
		}
	}
	return true
}

// survivingCost returns the price of all that a seat has bought and not lost.
func (s *State) survivingCost(seat env.Seat) int {
	total := s.Price(seat, &s.Sides[seat].Reserve)
	for i := range s.Units {
		if u := &s.Units[i]; u.Side() == seat && u.Place != Disabled {
			total += u.Cost
		}
	}
	return total
}

func (s *State) endOnCost(log *env.Log) {
	blue, red := s.survivingCost(0), s.survivingCost(1)
	s.end(env.Higher([2]int{blue, red}), "surviving cost")
	if log != nil {
		log.Tell("end", nil, "After %s, Blue's survivors cost %d and Red's %d.",
			phrase.Count(s.Round, "round"), blue, red)
	}
}

func (s *State) end(winner env.Seat, reason string) {
	s.Phase, s.ToPlay, s.winner, s.reason = Over, env.Nobody, winner, reason
}
