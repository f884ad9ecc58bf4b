package evolution

import (
	"iter"
	"math/bits"

	"github.com/sandtable/sandtable/env/internal/table"
	"github.com/sandtable/sandtable/env/internal/terrain"
)

// A nature is what a kind of terrain does. All that can be entered halves Move (E5).
type nature struct {
	// cover protects those in or behind it (E9).
	cover bool
	// low obscures sight, deep blocks it beyond what a model sees through (E10), and solid always blocks it.
	low, deep, solid bool
	impassable       bool
}

var (
	terrainKinds = []string{"wood", "ruin", "wall", "hedge", "scrub", "rough", "building", "rock", "water"}
	natures      = []nature{
		{cover: true, deep: true}, {cover: true, deep: true}, {cover: true, low: true}, {cover: true, low: true},
		{low: true}, {}, {solid: true, impassable: true}, {solid: true, impassable: true}, {impassable: true},
	}
)

// A piece is terrain on the table, with a circle that holds it.
type piece struct {
	terrain.Piece
	nature
	centre point
	radius length
	// outward is the direction that each edge faces.
	outward []table.Angle
	frame   frame
}

// The ground is a table's terrain, indexed by where it lies.
type ground struct {
	pieces []piece
	bands  []bands
}

const (
	bandShift = 8
	bandCount = int(table.MaxLength>>bandShift) + 1
)

// bands indexes 64 pieces by strips of the table: for each strip, a bit for each
// piece that reaches it or further on, and for each that starts in it or before.
type bands struct {
	fromX, upToX, fromY, upToY [bandCount]uint64
}

func band(l length) int { return min(max(int(l>>bandShift), 0), bandCount-1) }

func newGround(pieces []terrain.Piece) ground {
	g := ground{pieces: make([]piece, len(pieces)), bands: make([]bands, (len(pieces)+63)/64)}
	for i, shape := range pieces {
		p := piece{Piece: shape, nature: natures[shape.Kind], centre: shape.Bounds.Centre(), frame: frameOf(shape.Shape, natures[shape.Kind])}
		p.outward = make([]table.Angle, len(p.Shape))
		for j, corner := range p.Shape {
			p.radius = max(p.radius, corner.Dist(p.centre)+1)
			p.outward[j] = (table.Bearing(corner, p.Shape.Edge(j).B) - 90).Normal()
		}
		g.pieces[i] = p
		b, bit := &g.bands[i/64], uint64(1)<<(i%64)
		b.fromX[band(p.Bounds.Max.X)] |= bit
		b.fromY[band(p.Bounds.Max.Y)] |= bit
		b.upToX[band(p.Bounds.Min.X)] |= bit
		b.upToY[band(p.Bounds.Min.Y)] |= bit
	}
	for i := range g.bands {
		b := &g.bands[i]
		for up, down := 1, bandCount-2; up < bandCount; up, down = up+1, down-1 {
			b.fromX[down] |= b.fromX[down+1]
			b.fromY[down] |= b.fromY[down+1]
			b.upToX[up] |= b.upToX[up-1]
			b.upToY[up] |= b.upToY[up-1]
		}
	}
	return g
}

// near yields every piece that may meet a box, and a few that do not.
func (g *ground) near(box table.Box) iter.Seq[*piece] {
	return func(yield func(*piece) bool) {
		for i := range g.bands {
			for set := g.bands[i].meeting(box); set != 0; set &= set - 1 {
				if !yield(&g.pieces[i*64+bits.TrailingZeros64(set)]) {
					return
				}
			}
		}
	}
}

func (b *bands) meeting(box table.Box) uint64 {
	return b.fromX[band(box.Min.X)] & b.upToX[band(box.Max.X)] & b.fromY[band(box.Min.Y)] & b.upToY[band(box.Max.Y)]
}

// cuts reports whether a line passes through the piece.
func (p *piece) cuts(line table.Segment) bool {
	// Most pieces lie wholly to one side of it.
	along := line.B.Sub(line.A)
	aside := along.Cross(p.centre.Sub(line.A))
	return aside*aside <= p.radius.Squared()*along.Dot(along) && p.Shape.Cuts(line)
}

// slows reports whether a model whose centre follows a line crosses terrain (E5).
func (g *ground) slows(line table.Segment) bool {
	for p := range g.near(line.Bounds()) {
		if p.cuts(line) {
			return true
		}
	}
	return false
}

// barrier returns impassable terrain that a base would hit along a line, or nil (E5).
func (g *ground) barrier(line table.Segment, radius length) *piece {
	for p := range g.near(line.Bounds().Grow(radius)) {
		if p.impassable && line.Nearer(p.centre, p.radius+radius) && p.Shape.Stops(line, radius) {
			return p
		}
	}
	return nil
}

// spot returns the box of a single point.
func spot(p point) table.Box { return table.Box{Min: p, Max: p} }

// shelters reports whether the piece is cover, and less than a distance from a point (E9).
func (p *piece) shelters(at point, distance length) bool {
	return p.cover && at.Within(p.centre, p.radius+distance) && p.Shape.Nearer(at, distance)
}
