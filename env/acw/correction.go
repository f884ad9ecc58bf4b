package acw

import (
	"fmt"
	"strings"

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
	i := s.named(strings.ToLower(c.Piece))
	if i == none || !s.units[i].fielded() {
		return refusal("", fmt.Sprintf("there is no unit %.40q on the table", c.Piece))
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

// checkFooting returns why a block is no place at all for a unit, however it came there.
func (s *state) checkFooting(i int, b table.Block) *env.Refusal {
	switch {
	case !s.field.bounds.Contains(b.Centre) || !inside(s.field.bounds, b):
		return errOffTable
	case s.field.under(b, impassable) != 0:
		return errImpassable
	case s.unitNear(b, inch, func(j int) bool { return j != i && b.Overlaps(s.units[j].Block) }) != none:
		return errOverlap
	}
	return nil
}
