package evolution

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/scene"
)

// Correct puts a model where it stands on the real table. It stays Ready, and its
// command is checked only after its unit's next action, so that a whole unit can
// be corrected a model at a time.
func (s *state) Correct(text string, log *env.Log) error {
	c, err := scene.ParseCorrection(text)
	if err != nil {
		return err
	}
	m := s.modelOf(c.Piece)
	switch {
	case s.phase == over:
		return phrase.Refuse("", "the game is over")
	case s.volley.waiting:
		return phrase.Refuse("", "the dice that wait must be given out first")
	case m == nil || !s.unitOf(m).present():
		return phrase.Refuse("", "there is no model %.40q on the table", c.Piece)
	case !s.table.Grow(-m.radius).Contains(c.At):
		return phrase.Refuse("E5", "the base of %v would leave the table at %v", m.ref(), c.At)
	}
	u := s.unitOf(m)
	if s.stand(u, spot(c.At).Grow(m.radius)); !s.standable(u, s.indexOf(m.ref()), c.At, s.table) {
		return phrase.Refuse("E5", "%v would stand on another base or in impassable terrain", m.ref())
	}
	if m.at = c.At; c.Turned {
		m.facing = c.Facing
	}
	s.measure(u)
	s.menu = s.menu[:0]
	s.survey.forget()
	if log != nil {
		phrase.Tell(log, "corrected", map[string]any{"model": m.ref()}, "%v stands at %v, facing %d", m.ref(), m.at, m.facing)
	}
	return nil
}
