package scene

import (
	"fmt"
	"math"
	"strconv"
)

// Column names a column of a grid, from 0: a to z, and then aa.
func Column(x int) (name string) {
	for ; x >= 0; x = x/26 - 1 {
		name = string(rune('a'+x%26)) + name
	}
	return name
}

// Place names a square, or measures a point from the two nearest edges.
func (s *Scene) Place(at Point) string {
	if s.Grid {
		return Column(int(at[0])) + strconv.Itoa(int(at[1])+1)
	}
	from := func(axis int, low, high string) string {
		if at[axis] > s.Size[axis]/2 {
			return fmt.Sprintf("%.1f%s from %s", s.Size[axis]-at[axis], s.Unit, high)
		}
		return fmt.Sprintf("%.1f%s from %s", at[axis], s.Unit, low)
	}
	return from(0, "west", "east") + " and " + from(1, "south", "north")
}

// Facing gives a direction from the nearest point of the compass, to follow a place. Pieces on squares have none.
func (s *Scene) Facing(p *Piece) string {
	compass := func(quarter float64) string { return []string{"east", "north", "west", "south"}[int(quarter)&3] }
	quarter := math.Round(p.Facing / 90)
	off := math.Round(p.Facing - 90*quarter)
	switch {
	case s.Grid:
		return ""
	case off == 0:
		return ", facing " + compass(quarter)
	}
	towards := compass(quarter + math.Copysign(1, off))
	return fmt.Sprintf(", facing %.0f° %s of %s", math.Abs(off), towards, compass(quarter))
}
