package rules

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/phrase"
)

// Airlifted reports whether a unit is aboard a flyby aircraft.
func (s *State) Airlifted(u *Unit) bool { return u.Place == Aboard && s.Units[u.Carrier].Kind == Flyby }

// KeepsInGame reports whether a deployed unit keeps its side in the game (B14).
func (s *State) KeepsInGame(u *Unit) bool {
	return u.Place != Disabled && u.Fights() && !s.Airlifted(u)
}

// Stands reports whether a seat has a unit that keeps it in the game, deployed or in reserve (B14).
func (s *State) Stands(seat env.Seat) bool {
	for i := range s.Units {
		if u := &s.Units[i]; u.Side() == seat && s.KeepsInGame(u) {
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
			s.tellBeaten(seat, log)
		}
	}
	return true
}

func (s *State) tellBeaten(seat env.Seat, log *env.Log) {
	var aside string
	if slices.ContainsFunc(s.Units, func(u Unit) bool { return u.Side() == seat && s.Airlifted(&u) }) {
		aside = ", but for troops aboard a flyby aircraft"
	}
	log.Tell("end", nil, "%s has no infantry, crewed vehicle or hovering aircraft left%s.",
		phrase.SideNames[seat], aside)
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
