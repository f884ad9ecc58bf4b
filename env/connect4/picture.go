package connect4

import (
	"strings"

	"github.com/sandtable/sandtable/env/kit/scene"
)

// Cells names the columns for the page, and lights the winning lines.
func (s *state) Cells() scene.Cells {
	marks := scene.Cells{Columns: strings.Split(actions, "")}
	var winning cells
	for _, step := range []uint{up, across, falling, rising} {
		first := (s.all ^ s.own).lines(step)
		winning |= first | first<<step | first<<(2*step) | first<<(3*step)
	}
	for ; winning != 0; winning &= winning - 1 {
		column, row := winning.place()
		marks.Lit = append(marks.Lit, [2]int{rows - 1 - row, column})
	}
	return marks
}
