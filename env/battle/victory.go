package battle

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/scene"
)

// stands reports whether a seat has infantry or a hovering aircraft, deployed or in reserve (B14).
func (s *state) stands(seat env.Seat) bool {
	for i := range s.units {
		if u := &s.units[i]; u.side() == seat && u.place != disabled && u.fights() {
			return true
		}
	}
	for i := range s.armies[seat].Units {
		if s.sides[seat].reserve[i] > 0 && s.armies[seat].Units[i].fights() {
			return true
		}
	}
	return false
}

// endIfBeaten ends the game if a side has nothing left that fights, and reports whether it did.
func (s *state) endIfBeaten(log *env.Log) bool {
	blue, red := s.stands(0), s.stands(1)
	switch {
	case blue && red:
		return false
	case blue:
		s.end(0, "wiped out")
	case red:
		s.end(1, "wiped out")
	default:
		s.end(env.Nobody, "wiped out")
	}
	for seat := range env.Seat(len(s.sides)) {
		if seat != s.winner && log != nil {
			phrase.Tell(log, "end", nil, "%s has no infantry, crewed vehicle or hovering aircraft left.", scene.SideNames[seat])
		}
	}
	return true
}

// survivingCost returns the price of all that a seat has bought and not lost.
func (s *state) survivingCost(seat env.Seat) int {
	total := s.price(seat, &s.sides[seat].reserve)
	for i := range s.units {
		if u := &s.units[i]; u.side() == seat && u.place != disabled {
			total += u.Cost
		}
	}
	return total
}

func (s *state) endOnCost(log *env.Log) {
	blue, red := s.survivingCost(0), s.survivingCost(1)
	winner := env.Nobody
	if blue > red {
		winner = 0
	} else if red > blue {
		winner = 1
	}
	s.end(winner, "surviving cost")
	if log != nil {
		phrase.Tell(log, "end", nil, "After %s, Blue's survivors cost %d and Red's %d.", phrase.Count(s.round, "round"), blue, red)
	}
}

func (s *state) end(winner env.Seat, reason string) {
	s.phase, s.seat, s.winner, s.reason = over, env.Nobody, winner, reason
}
