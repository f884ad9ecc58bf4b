package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/notation"
	"github.com/sandtable/sandtable/env/kit/table"
)

// Correct puts a unit where it stands on the real table. It may be nearer
// others than a move could take it, and it keeps its order and its combat.
func (s *State) Correct(text string, log *env.Log) error {
	c, err := notation.ReadCorrection(text)
	if err != nil {
		return err
	}
	i, err := s.Named(c.Piece)
	if err != nil || !s.Units[i].Fielded() {
		return env.Refuse("", "there is no unit %.40q on the table", c.Piece)
	}
	u := &s.Units[i]
	to := u.Block
	to.Centre = c.At
	if c.Turned {
		to.Facing = c.Facing
	}
	if why := s.checkCorrection(i, to); why != nil {
		return new(*why)
	}
	u.Block = to
	if log != nil {
		log.Tell("corrected", map[string]any{"unit": s.Name(i)},
			"%s stands at %v, facing %d.", s.Label(i), to.Centre, to.Facing)
	}
	s.Settle(log)
	return nil
}

func (s *State) checkCorrection(i int, to table.Block) *env.Refusal {
	switch {
	case s.Phase == Over:
		return errOver
	case s.chargersWait && s.Units[i].Is(WaitingToCharge|Attacked):
		return ErrChargeWaits
	case s.barsCharge(to):
		return ErrChargersWay
	}
	return s.checkFooting(i, to)
}
