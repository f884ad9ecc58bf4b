// Package terrain is the terrain of a free-measure table: a [Layout] as a scenario
// writes it, and the [Ground] that moves and lines of sight cross. The game says
// which kinds there are, and what they do.
package terrain

import (
	"slices"

	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/env/kit/table"
)

// Length converts a length as written.
func Length(l sheet.Length) table.Length { return table.Length(l.In(int(table.Inch))) }

// A Pair is a point, or a width and a depth, as written: [x, y].
type Pair [2]sheet.Length

// PairOf returns a point as it is written.
func PairOf(p table.Point) Pair {
	const step = sheet.Inch / sheet.Length(table.Inch)
	return Pair{sheet.Length(p.X) * step, sheet.Length(p.Y) * step}
}

// Point converts the pair.
func (p Pair) Point() table.Point { return table.Point{X: Length(p[0]), Y: Length(p[1])} }

// On reports whether the pair is a point on a table of this size.
func (p Pair) On(size table.Point) bool {
	limit := PairOf(size)
	return p[0] >= 0 && p[1] >= 0 && p[0] <= limit[0] && p[1] <= limit[1]
}

// An Entry is one piece, or a number of pieces to scatter.
type Entry struct {
	sheet.Mark
	Kind string `json:"kind" sheet:"required"`
	// At is the middle of a rectangle of Size, turned by Angle. With Round, its corners are cut off.
	At    *Pair `json:"at,omitempty"`
	Size  *Pair `json:"size,omitempty"`
	Angle int   `json:"angle,omitempty" sheet:"min=-360,max=360"`
	Round bool  `json:"round,omitempty"`
	// Corners gives any convex shape, in place of all those.
	Corners []Pair `json:"corners,omitempty" sheet:"max=32"`
	// Count, in place of At, scatters pieces from Size to MaxSize, each up to Turn degrees off Angle.
	Count   int   `json:"count,omitempty" sheet:"min=1,max=500"`
	MaxSize *Pair `json:"max_size,omitempty"`
	Turn    int   `json:"turn,omitempty" sheet:"min=0,max=180"`
	// Within is two opposite corners of the area in which their middles fall.
	Within *[2]Pair `json:"within,omitempty"`
	// Mirrored gives each piece a twin, half a turn round the middle of the table.
	Mirrored bool `json:"mirrored,omitempty"`
}

// A Layout is the "terrain" of a scenario.
type Layout []Entry

// Check holds the layout to the game's kinds and a table's size, and gives each
// kind the game's spelling. The other methods are for a checked layout.
func (l Layout) Check(kinds []Kind, size table.Point) error {
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = kind.Name
	}
	pieces := 0
	for i := range l {
		e := &l[i]
		kind, err := sheet.Pick("kind of terrain", e.Kind, names)
		if err != nil {
			return e.Mark.At("kind").Errorf("%w", err)
		}
		e.Kind = names[kind]
		if err := e.check(size); err != nil {
			return err
		}
		pieces += e.Most()
		if pieces > sheet.MaxTerrain {
			return e.Errorf("a scenario may have at most %d terrain pieces", sheet.MaxTerrain)
		}
	}
	return nil
}

func (e *Entry) check(size table.Point) error {
	scatter := e.MaxSize != nil || e.Turn != 0 || e.Within != nil
	switch {
	case len(e.Corners) > 0:
		if e.At != nil || e.Size != nil || e.Angle != 0 || e.Round || e.Count > 0 || scatter {
			return e.Errorf(`a piece with "corners" takes only "kind" and "mirrored" beside them`)
		}
		return e.checkCorners(size)
	case (e.At == nil) == (e.Count == 0):
		return e.Errorf(`a piece needs one of "at", "corners" and "count"`)
	case e.Size == nil:
		return e.Errorf(`"size" is missing`)
	case e.At != nil && scatter:
		return e.Errorf(`"max_size", "turn" and "within" go with "count", not with "at"`)
	case e.At != nil && !e.At.On(size):
		return e.Mark.At("at").Errorf("at: the point is off the table, which ends at %v", size)
	case e.Within != nil && (!e.Within[0].On(size) || !e.Within[1].On(size)):
		return e.Mark.At("within").Errorf("within: a corner is off the table, which ends at %v", size)
	}
	// The messages name no unit, as a game may measure in centimetres.
	const least, most = sheet.Inch / 5, 100 * sheet.Inch
	if min(e.Size[0], e.Size[1]) < least || max(e.Size[0], e.Size[1]) > most {
		return e.Mark.At("size").Errorf("size: each side is from %v to %v", Length(least), Length(most))
	}
	if m := e.MaxSize; m != nil && (m[0] < e.Size[0] || m[1] < e.Size[1] || max(m[0], m[1]) > most) {
		return e.Mark.At("max_size").Errorf("max_size: each side is from that of \"size\" to %v", Length(most))
	}
	return nil
}

func (e *Entry) checkCorners(size table.Point) error {
	for i, corner := range e.Corners {
		if !corner.On(size) {
			return e.Mark.At("corners", i).Errorf("corners: the point is off the table, which ends at %v", size)
		}
	}
	if _, err := polygonOf(e.Corners); err != nil {
		return e.Mark.At("corners").Errorf("corners: %w", err)
	}
	return nil
}

func polygonOf(written []Pair) (table.Polygon, error) {
	corners := make([]table.Point, len(written))
	for i, corner := range written {
		corners[i] = corner.Point()
	}
	return table.NewPolygon(corners)
}

// halfTurned returns a shape half a turn round the middle of a table.
func halfTurned(shape table.Polygon, size table.Point) table.Polygon {
	twin := make(table.Polygon, len(shape))
	for i, corner := range shape {
		twin[i] = size.Sub(corner)
	}
	return twin
}

// Fixed reports whether nothing is left to scatter.
func (l Layout) Fixed() bool {
	return !slices.ContainsFunc(l, func(e Entry) bool { return e.Count > 0 })
}

// pieces returns the pieces that have a place, and leaves out those still to scatter.
func (l Layout) pieces(kinds []Kind, size table.Point) []Piece {
	pieces := make([]Piece, 0, 2*len(l))
	for i := range l {
		if l[i].Count == 0 {
			pieces = l[i].appendPieces(pieces, kinds, size)
		}
	}
	return pieces
}

func (e *Entry) appendPieces(pieces []Piece, kinds []Kind, size table.Point) []Piece {
	kind := kinds[slices.IndexFunc(kinds, func(k Kind) bool { return k.Name == e.Kind })]
	shape := e.shape()
	pieces = append(pieces, newPiece(kind, len(pieces), shape))
	if e.Mirrored {
		pieces = append(pieces, newPiece(kind, len(pieces), halfTurned(shape, size)))
	}
	return pieces
}

func (e *Entry) shape() table.Polygon {
	if len(e.Corners) > 0 {
		shape, _ := polygonOf(e.Corners)
		return shape
	}
	at, size, angle := e.At.Point(), e.Size.Point(), table.Angle(e.Angle)
	if !e.Round {
		corners := table.Rectangle(at, size.Y, size.X, angle)
		return corners[:]
	}
	x, y := size.X/2, size.Y/2
	shape := make(table.Polygon, 8)
	for i, offset := range [4]table.Point{{X: x, Y: -y / 2}, {X: x, Y: y / 2}, {X: x / 2, Y: y}, {X: -x / 2, Y: y}} {
		offset = angle.Rotate(offset)
		shape[i], shape[i+4] = at.Add(offset), at.Sub(offset)
	}
	return shape
}

// Most returns how many pieces the entry makes, if all find room.
func (e *Entry) Most() int { return max(e.Count, 1) * (1 + cond.Int(e.Mirrored)) }
