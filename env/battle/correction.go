package battle

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/scene"
)

// Correct puts a unit on the square that holds a point. Facing means nothing here.
func (s *state) Correct(text string, log *env.Log) error {
	c, err := scene.ParseCorrection(text)
	if err != nil {
		return err
	}
	u, at := s.unitOf(c.Piece), scene.At(c.At)
	switch {
	case s.phase == over:
		return phrase.Refuse("", "the game is over")
	case u == nil || u.place != onMap:
		return phrase.Refuse("", "there is no unit %.40q on the map", c.Piece)
	case min(at[0], at[1]) < 0 || at[0] >= float64(s.width) || at[1] >= float64(s.height):
		return phrase.Refuse("B4", "%v is off the %d x %d map", c.At, s.width, s.height)
	}
	to := s.squareAt(at)
	if to != u.at {
		if err := s.checkVacant(u.card, to); err != nil {
			return err
		}
	}
	u.at, s.menu = to, s.menu[:0]
	if log != nil {
		phrase.Tell(log, "corrected", map[string]any{"unit": u.id + 1, "square": to.String()}, "%v stands at %v.", u, to)
	}
	return nil
}
