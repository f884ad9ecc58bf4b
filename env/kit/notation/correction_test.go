package notation

import (
	"testing"

	"github.com/sandtable/sandtable/env/kit/table"
)

func TestReadCorrection(t *testing.T) {
	at := table.Point{X: 1450, Y: 2200}
	for text, want := range map[string]Correction{
		"place 3.2 14.5,22":        {Piece: "3.2", At: at},
		" Place  B 14.5 , 22 -90 ": {Piece: "B", At: at, Facing: 270, Turned: true},
		"place 3.2":                {},
		"place 3.2 14.5 22":        {},
		"place 3.2 NaN,22":         {},
		"place 3.2 14.5,22 north":  {},
		"place 3.2 14.5,22 90 1":   {},
		"move 3.2 14.5,22":         {},
	} {
		if got, err := ReadCorrection(text); got != want || (err == nil) != (want.Piece != "") {
			t.Errorf("%q gives %+v and %v", text, got, err)
		}
	}
}
