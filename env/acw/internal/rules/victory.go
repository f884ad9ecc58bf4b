package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/table"
)

// MostObjectives bounds those of a scenario, twins included.
const MostObjectives = 24

// An Objective is a place that is worth points at the end of the game.
type Objective struct {
	At     table.Point `json:"at"`
	Points int         `json:"points"`
	// Radius is how near a unit must be to hold or contest it.
	Radius table.Length `json:"radius"`
}

func (u *Unit) Holds(o Objective) bool {
	return u.Fielded() && u.Card.HoldsGround() && u.Centre.Within(o.At, o.Radius+u.Radius()) && u.Within(o.At, o.Radius)
}

// Holder returns the only seat with infantry or cavalry at an objective, or Nobody.
func (s *State) Holder(o Objective) env.Seat {
	holder := env.Nobody
	for i := range s.Units {
		if u := &s.Units[i]; u.Seat != holder && u.Holds(o) {
			if holder != env.Nobody {
				return env.Nobody
			}
			holder = u.Seat
		}
	}
	return holder
}

// Held returns the points of the objectives that each seat holds.
func (s *State) Held() (points [2]int) {
	for _, o := range s.Field.Objectives {
		if seat := s.Holder(o); seat != env.Nobody {
			points[seat] += o.Points
		}
	}
	return points
}

// Lead returns by how many points a seat would be ahead if the game ended now.
func (s *State) Lead(seat env.Seat) int {
	held := s.Held()
	return s.Taken[seat] + held[seat] - s.Taken[seat.Other()] - held[seat.Other()]
}

// WinningLead returns the least lead in points that is not a draw (A2).
func (f *Field) WinningLead() int { return max((f.Cost*f.DrawMargin+99)/100, 1) }

func (s *State) destroyed(seat env.Seat) bool {
	return s.find(func(u *Unit) bool { return u.Seat == seat && u.Place != Routed }) == None
}

func (s *State) Result() env.Result {
	for seat := range env.Seat(2) {
		if s.destroyed(seat.Other()) && !s.destroyed(seat) {
			return env.Win(seat, "destroyed")
		}
	}
	for seat := range env.Seat(2) {
		if s.Lead(seat) >= s.Field.WinningLead() {
			return env.Win(seat, "points")
		}
	}
	return env.Win(env.Nobody, "too close")
}
