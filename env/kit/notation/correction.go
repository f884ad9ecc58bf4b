package notation

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A Correction says where a piece stands on a real table: see [env.Corrector].
type Correction struct {
	// Piece is the ID that the piece has in scenes, as it was typed.
	Piece string
	// At is in the scene's coordinates. On a grid, a square is a [table.Inch].
	At table.Point
	// Facing is from 0 to 359, and is set only if Turned.
	Facing table.Angle
	Turned bool
}

// ReadCorrection reads "place PIECE X,Y [FACING]". Its error is an [*env.Refusal].
func ReadCorrection(text string) (Correction, error) {
	r := Read(text)
	if n := len(r.Left()); n < 3 || n > 4 || !r.Accept("place") {
		return Correction{}, env.Refuse("", "a correction is place PIECE X,Y and perhaps a facing")
	}
	c := Correction{Piece: r.Word("a piece"), At: r.Point(), Turned: r.More()}
	if c.Turned {
		c.Facing = r.Angle().Normal()
	}
	if err := r.End(); err != nil {
		return Correction{}, err
	}
	return c, nil
}
