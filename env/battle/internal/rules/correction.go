package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/notation"
	"github.com/sandtable/sandtable/env/kit/table"
)

// Correct puts a unit on the square that holds a point. Facing means nothing here.
func (s *State) Correct(text string, log *env.Log) error {
	c, err := notation.ReadCorrection(text)
	if err != nil {
		return err
	}
	u, x, y := s.UnitOf(c.Piece), int(c.At.X/table.Inch), int(c.At.Y/table.Inch)
	switch {
	case s.Phase == Over:
		return env.Refuse("", "the game is over")
	case u == nil || u.Place != OnMap:
		return env.Refuse("", "there is no unit %.40q on the map", c.Piece)
	case min(c.At.X, c.At.Y) < 0 || x >= s.Width || y >= s.Height:
		return env.Refuse("B4", "%v is off the %d x %d map", c.At, s.Width, s.Height)
	}
	to := Square{int8(x), int8(y)}
	if to != u.At {
		if err := s.checkVacant(u.Card, to); err != nil {
			return err
		}
	}
	u.At = to
	if log != nil {
		log.Tell("corrected", map[string]any{"unit": u.ID + 1, "square": to.String()}, "%v stands at %v.", u, to)
	}
	return nil
}
