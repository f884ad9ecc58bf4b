package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/notation"
)

// Correct puts a model where it stands on the real table. It stays Ready, and its
// command is checked only after its unit's next action, so that a whole unit can
// be corrected a model at a time.
func (s *State) Correct(text string, log *env.Log) error {
	c, err := notation.ReadCorrection(text)
	if err != nil {
		return err
	}
	m := s.ModelOf(c.Piece)
	switch {
	case s.Phase == Over:
		return env.Refuse("", "the game is over")
	case s.Volley.Waiting:
		return env.Refuse("", "the dice that wait must be given out first")
	case m == nil || !s.UnitOf(m).Present():
		return env.Refuse("", "there is no model %.40q on the table", c.Piece)
	case !s.Table.Grow(-m.Radius).Contains(c.At):
		return env.Refuse("E5", "the base of %v would leave the table at %v", m.Ref(), c.At)
	}
	u := s.UnitOf(m)
	s.stand(u, c.At.Around(m.Radius))
	if !s.standable(u, s.indexOf(m.Ref()), c.At, &s.whole) {
		return env.Refuse("E5", "%v would stand on another base or in impassable terrain", m.Ref())
	}
	m.At = c.At
	if c.Turned {
		m.Facing = c.Facing
	}
	s.Measure(u)

	if log != nil {
		log.Tell("corrected", map[string]any{"model": m.Ref()}, "%v stands at %v, facing %d", m.Ref(), m.At, m.Facing)
	}
	return nil
}
