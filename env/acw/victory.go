package acw

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

const (
	// holding is how near a unit must be to hold or contest an objective.
	holding = 3 * inch
	// drawShare is the part of an army's cost that a lead must reach to win (A2).
	drawShare = 20
	// mostObjectives bounds those of a scenario, twins included.
	mostObjectives = 24
)

// An objective is a place that is worth points at the end of the game.
type objective struct {
	At     table.Point `json:"at"`
	Points int         `json:"points"`
}

func (u *unit) holds(o objective) bool {
	return u.fielded() && u.card.holdsGround() && u.Centre.Within(o.At, holding+u.Radius()) && u.Within(o.At, holding)
}

// holder returns the only seat with infantry or cavalry at an objective, or Nobody.
func (s *state) holder(o objective) env.Seat {
	holder := env.Nobody
	for i := range s.units {
		if u := &s.units[i]; u.seat != holder && u.holds(o) {
			if holder != env.Nobody {
				return env.Nobody
			}
			holder = u.seat
		}
	}
	return holder
}

// held returns the points of the objectives that each seat holds.
func (s *state) held() (points [2]int) {
	for _, o := range s.field.objectives {
		if seat := s.holder(o); seat != env.Nobody {
			points[seat] += o.Points
		}
	}
	return points
}

// lead returns by how many points a seat would be ahead if the game ended now.
func (s *state) lead(seat env.Seat) int {
	held := s.held()
	return s.taken[seat] + held[seat] - s.taken[seat.Other()] - held[seat.Other()]
}

func (s *state) destroyed(seat env.Seat) bool {
	return s.find(func(u *unit) bool { return u.seat == seat && u.place != routed }) == none
}

func (s *state) Result() env.Result {
	for seat := range env.Seat(2) {
		if s.destroyed(seat.Other()) && !s.destroyed(seat) {
			return env.Win(seat, "destroyed")
		}
	}
	for seat := range env.Seat(2) {
		if drawShare*s.lead(seat) >= s.field.cost {
			return env.Win(seat, "points")
		}
	}
	return env.Win(env.Nobody, "too close")
}
