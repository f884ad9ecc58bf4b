package web

import (
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// A keptCorrection was made after a roll that has been taken back. The model still stands where it was
// corrected to, so the correction is made again once the game has it where it had it then.
type keptCorrection struct {
	Action string      `json:"action"`
	Piece  string      `json:"piece"`
	From   scene.Point `json:"from"`
}

// goBack puts in charge a referee that stands earlier in the game, and has the orders that restore a real table.
func (g *liveGame) goBack(referee *env.Referee, keepCorrections bool) error {
	later, viewer, wasOver := g.timeline, g.viewer(), g.Record.Result != nil
	if err := g.seat(referee); err != nil {
		return err
	}
	steps := len(g.timeline.steps)
	g.Automatic = slices.DeleteFunc(g.Automatic, func(i int) bool { return i > steps || i == steps && !g.rolling() })
	if !g.Record.Tabletop {
		return nil
	}
	if wasOver {
		viewer = g.viewer()
	}
	for i := steps; keepCorrections && i < len(later.steps); i++ {
		if st := &later.steps[i]; st.Type == env.CorrectionEntry {
			before := measure(later.view(i, viewer))
			if piece := before.piece(correctedPiece(st.Action)); piece != nil {
				g.Corrections = append(g.Corrections, keptCorrection{st.Action, piece.ID, piece.At})
			}
		}
	}
	back := changes(measure(later.view(len(later.steps), viewer)), measure(g.timeline.view(steps, viewer)))
	back = slices.DeleteFunc(back, func(c change) bool {
		return c.From != nil && c.To != nil && slices.ContainsFunc(g.Corrections, func(k keptCorrection) bool {
			return k.Piece == c.Piece && k.From == *c.To
		})
	})
	g.restoring = &instruction{line: line{Seat: env.Nobody, Words: "Put the table back as it was"}, Changes: back}
	return nil
}

// correctedPiece returns the ID of the piece that a correction places.
func correctedPiece(correction string) string {
	if words := strings.Fields(correction); len(words) > 1 {
		return words[1]
	}
	return ""
}

// correctAgain makes each kept correction whose piece is back where it was corrected from.
func (g *liveGame) correctAgain() error {
	for i := 0; i < len(g.Corrections) && !g.rolling(); i++ {
		kept, shown := g.Corrections[i], measure(g.view())
		if piece := shown.piece(kept.Piece); piece == nil || piece.At != kept.From || g.referee.Correct(kept.Action) != nil {
			continue
		}
		g.Corrections = slices.Delete(g.Corrections, i, i+1)
		i--
		if err := g.catchUp(); err != nil {
			return err
		}
	}
	return nil
}

// settingUp returns the orders that put a scenario's own set-up on the table, if it has one.
func (g *liveGame) settingUp() []instruction {
	start := measure(g.timeline.view(0, g.viewer()))
	bare := start
	bare.Pieces = nil
	if placed := changes(bare, start); len(placed) > 0 {
		return []instruction{{line: line{Seat: env.Nobody, Words: "Set the models up"}, Changes: placed}}
	}
	return nil
}
