package terrain

import (
	"iter"
	"math/bits"

	"github.com/sandtable/sandtable/env/kit/table"
)

// Traits is a set of things that terrain does, such as blocking sight. Each game names its own bits.
type Traits uint16

// Any is all the traits.
const Any = ^Traits(0)

// A Kind is a kind of terrain that a scenario may name. It has one trait or more.
type Kind struct {
	Name   string
	Traits Traits
}

// A Piece is terrain on the table.
type Piece struct {
	Kind
	// Index is its place among [Ground.Pieces].
	Index int
	Shape table.Polygon
	// All of it lies in Bounds, and within Radius of Centre.
	Bounds table.Box
	Centre table.Point
	Radius table.Length
}

func newPiece(kind Kind, index int, shape table.Polygon) Piece {
	p := Piece{Kind: kind, Index: index, Shape: shape, Bounds: shape.Bounds(), Centre: shape.Bounds().Centre()}
	for _, corner := range shape {
		p.Radius = max(p.Radius, corner.Dist(p.Centre))
	}
	return p
}

// Is reports whether the kind has any of some traits.
func (k *Kind) Is(traits Traits) bool { return k.Traits&traits != 0 }

// Contains reports whether a point is in the piece or on its edge.
func (p *Piece) Contains(at table.Point) bool { return p.Bounds.Contains(at) && p.Shape.Contains(at) }

// Nearer reports whether a point is in the piece or less than a distance from it.
func (p *Piece) Nearer(at table.Point, distance table.Length) bool {
	return at.Within(p.Centre, p.Radius+distance) && p.Shape.Nearer(at, distance)
}

// Cuts reports whether a line passes through the piece.
func (p *Piece) Cuts(line table.Segment) bool {
	// Most pieces lie wholly to one side of it.
	along := line.B.Sub(line.A)
	aside := along.Cross(p.Centre.Sub(line.A))
	return aside*aside <= p.Radius.Squared()*along.Dot(along) && p.Shape.Cuts(line)
}

// Screens reports whether the piece is in the way of a line of sight. It is not if either end is inside it.
func (p *Piece) Screens(line table.Segment) bool {
	return p.Cuts(line) && !p.Shape.Contains(line.A) && !p.Shape.Contains(line.B)
}

// The Ground is a table and its terrain, indexed by where that lies. It never changes, so states share it.
type Ground struct {
	Table  table.Box
	Pieces []Piece
	index  []strips
}

const (
	stripShift = 8
	stripCount = int(table.MaxLength>>stripShift) + 1
)

// strips indexes 64 pieces by strips of the table: for each strip, a bit for each
// piece that reaches it or further on, and for each that starts in it or before.
type strips struct {
	fromX, upToX, fromY, upToY [stripCount]uint64
	// traits are those of all its pieces.
	traits Traits
}

func strip(l table.Length) int { return min(max(int(l>>stripShift), 0), stripCount-1) }

// Ground returns a table of a size, with the pieces that have a place. Those still to scatter are left out.
func (l Layout) Ground(kinds []Kind, size table.Point) Ground {
	g := Ground{Table: table.Box{Max: size}, Pieces: l.pieces(kinds, size)}
	g.index = make([]strips, (len(g.Pieces)+63)/64)
	for i, p := range g.Pieces {
		s, bit := &g.index[i/64], uint64(1)<<(i%64)
		s.traits |= p.Traits
		s.fromX[strip(p.Bounds.Max.X)] |= bit
		s.fromY[strip(p.Bounds.Max.Y)] |= bit
		s.upToX[strip(p.Bounds.Min.X)] |= bit
		s.upToY[strip(p.Bounds.Min.Y)] |= bit
	}
	for i := range g.index {
		s := &g.index[i]
		for up, down := 1, stripCount-2; up < stripCount; up, down = up+1, down-1 {
			s.fromX[down] |= s.fromX[down+1]
			s.fromY[down] |= s.fromY[down+1]
			s.upToX[up] |= s.upToX[up-1]
			s.upToY[up] |= s.upToY[up-1]
		}
	}
	return g
}

func (s *strips) meeting(box table.Box) uint64 {
	return s.fromX[strip(box.Min.X)] & s.upToX[strip(box.Max.X)] & s.fromY[strip(box.Min.Y)] & s.upToY[strip(box.Max.Y)]
}

// Near yields, in order, every piece with any of some traits that may meet a box, and a few that only come close.
func (g *Ground) Near(box table.Box, traits Traits) iter.Seq[*Piece] {
	return func(yield func(*Piece) bool) {
		for i := range g.index {
			if g.index[i].traits&traits == 0 {
				continue
			}
			for set := g.index[i].meeting(box); set != 0; set &= set - 1 {
				if p := &g.Pieces[i*64+bits.TrailingZeros64(set)]; p.Is(traits) && !yield(p) {
					return
				}
			}
		}
	}
}

// TraitsAt returns the traits of the terrain at a point.
func (g *Ground) TraitsAt(at table.Point) (found Traits) {
	for p := range g.Near(at.Around(0), Any) {
		if p.Contains(at) {
			found |= p.Traits
		}
	}
	return found
}

// TraitsUnder returns which of some traits a block stands on.
func (g *Ground) TraitsUnder(b table.Block, traits Traits) (found Traits) {
	bounds := b.Bounds()
	for p := range g.Near(bounds, traits) {
		if p.Is(traits&^found) && p.Bounds.Meets(bounds) && b.Enters(p.Shape) {
			found |= p.Traits & traits
		}
	}
	return found
}

// Touches reports whether terrain with any of some traits is less than a distance from a point.
func (g *Ground) Touches(at table.Point, distance table.Length, traits Traits) bool {
	for p := range g.Near(at.Around(distance), traits) {
		if p.Nearer(at, distance) {
			return true
		}
	}
	return false
}

// Crosses reports whether a line passes through terrain with any of some traits.
func (g *Ground) Crosses(line table.Segment, traits Traits) bool {
	for p := range g.Near(line.Bounds(), traits) {
		if p.Cuts(line) {
			return true
		}
	}
	return false
}

// Sees reports whether no terrain with any of some traits [Piece.Screens] one point from another.
func (g *Ground) Sees(from, to table.Point, traits Traits) bool {
	line := table.Segment{A: from, B: to}
	for p := range g.Near(line.Bounds(), traits) {
		if p.Screens(line) {
			return false
		}
	}
	return true
}

// Barrier returns the first terrain with any of some traits that a round base would hit along a line, or nil.
func (g *Ground) Barrier(line table.Segment, radius table.Length, traits Traits) *Piece {
	for p := range g.Near(line.Bounds().Grow(radius), traits) {
		if line.Nearer(p.Centre, p.Radius+radius+1) && p.Shape.Stops(line, radius) {
			return p
		}
	}
	return nil
}
