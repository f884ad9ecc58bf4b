package acw

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

// going is a set of things that lie in a unit's way, or in that of its sight.
type going uint8

const (
	difficult going = 1 << iota
	obstacle
	impassable
	// tall terrain blocks sight.
	tall
	enemies

	barred = impassable | enemies
)

// The kinds of terrain, and what each does.
var (
	terrainKinds = []string{"wood", "field", "fence", "wall", "building", "pond"}
	terrainGoing = []going{difficult | tall, difficult, obstacle, obstacle, impassable | tall, impassable}
)

// A piece is terrain on the table. All of it is within radius of centre.
type piece struct {
	kind   string
	going  going
	shape  table.Polygon
	bounds table.Box
	centre table.Point
	radius table.Length
}

// A field is all that stays the same through a game. States share it.
type field struct {
	bounds     table.Box
	pieces     []piece
	objectives []objective
	armies     [2]*army
	// screens are the pieces that block sight.
	screens []piece
	turns   int
	// cost is that of the dearer army, against which a lead is measured.
	cost            int
	chargeStopsFire bool
	hash            uint64
	// perPoint turns points into the worth of estimates, in which an average unit has 0.75.
	perPoint float32
}

// under returns which of some kinds of going a block stands on.
func (f *field) under(b table.Block, kinds going) (met going) {
	bounds := b.Bounds()
	for i := range f.pieces {
		if p := &f.pieces[i]; p.going&kinds&^met != 0 && p.bounds.Meets(bounds) && b.Enters(p.shape) {
			met |= p.going & kinds
		}
	}
	return met
}

// seenBy turns a point between the table's frame and a seat's own, in which its edge is the south one.
func (f *field) seenBy(seat env.Seat, p table.Point) table.Point {
	if seat == 0 {
		return p
	}
	return f.bounds.Max.Sub(p)
}

// zone returns a seat's side of the table, up to a distance short of the centre line.
func (f *field) zone(seat env.Seat, short table.Length) table.Box {
	zone := f.bounds
	if depth := zone.Max.Y/2 - short; seat == 0 {
		zone.Max.Y = depth
	} else {
		zone.Min.Y = zone.Max.Y - depth
	}
	return zone
}

// fingerprint tells fields apart, so that the hashes of their states differ.
func (f *field) fingerprint() uint64 {
	h := mix(packed(f.bounds.Max), uint64(f.turns))
	for _, p := range f.pieces {
		h = mix(mix(h, packed(p.bounds.Min)), packed(p.bounds.Max)<<8|uint64(p.going))
	}
	for _, o := range f.objectives {
		h = mix(h, packed(o.At)|uint64(o.Points)<<32)
	}
	for _, a := range f.armies {
		for _, c := range a.cards {
			h = mix(h, packed(table.Point{X: c.speed, Y: c.reach})|uint64(c.points)<<32)
		}
		h = mix(h, uint64(len(a.Allegiance)))
	}
	return h
}

// start returns the state before the roll-off.
func (f *field) start() *state {
	s := &state{
		field: f, position: position{actor: none},
		units: make([]unit, 0, len(f.armies[0].cards)+len(f.armies[1].cards)), menu: make([]action, 0, maxMenu),
	}
	for seat := range env.Seat(2) {
		for _, c := range f.armies[seat].cards {
			s.units = append(s.units, unit{Block: c.block(table.Point{}, 0), card: c, seat: seat})
		}
	}
	s.raised = make([]int, 0, mostRisings*len(s.units))
	return s
}
