package acw

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/scene"
	"github.com/sandtable/sandtable/env/internal/table"
)

// Correct puts a unit where it stands on the real table. It may be nearer
// others than a move could take it, and it keeps its order and its combat.
func (s *state) Correct(text string, log *env.Log) error {
	c, err := scene.ParseCorrection(text)
	if err != nil {
		return err
	}
	i, err := s.named(c.Piece)
	if err != nil || !s.units[i].fielded() {
		return phrase.Refuse("", "there is no unit %.40q on the table", c.Piece)
	}
	u := &s.units[i]
	to := u.Block
	if to.Centre = c.At; c.Turned {
		to.Facing = c.Facing
	}
	if why := s.checkCorrection(i, to); why != nil {
		return new(*why)
	}
	u.Block = to
	if log != nil {
		phrase.Tell(log, "corrected", map[string]any{"unit": s.name(i)}, "%s stands at %v, facing %d.", s.called(i), to.Centre, to.Facing)
	}
	s.settle(log)
	return nil
}

func (s *state) checkCorrection(i int, to table.Block) *env.Refusal {
	switch {
	case s.phase == over:
		return errOver
	case s.chargersWait && s.units[i].is(poised|attacked):
		return errChargeWaits
	case s.barsCharge(to):
		return errChargersWay
	}
	return s.checkFooting(i, to)
}
