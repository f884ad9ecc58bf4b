package scene

import (
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

// A Correction says where a piece really stands.
type Correction struct {
	// Piece is a [Piece.ID] as it was typed.
	Piece string
	// At is in the scene's coordinates. On a grid, a square is a [table.Inch].
	At table.Point
	// Facing is from 0 to 359, and is set only if Turned.
	Facing table.Angle
	Turned bool
}

// ParseCorrection reads "place PIECE X,Y [FACING]". Its error is an [*env.Refusal].
func ParseCorrection(text string) (Correction, error) {
	before, after, _ := strings.Cut(text, ",")
	words := strings.Fields(strings.TrimSpace(before) + "," + strings.TrimSpace(after))
	if len(words) < 3 || len(words) > 4 || !strings.EqualFold(words[0], "place") {
		return Correction{}, &env.Refusal{Reason: "a correction is place PIECE X,Y and perhaps a facing"}
	}
	at, err := table.ParsePoint(words[2])
	c := Correction{Piece: words[1], At: at, Turned: len(words) == 4}
	if err == nil && c.Turned {
		c.Facing, err = table.ParseAngle(words[3])
	}
	if err != nil {
		return Correction{}, &env.Refusal{Reason: err.Error()}
	}
	c.Facing = c.Facing.Normal()
	return c, nil
}
