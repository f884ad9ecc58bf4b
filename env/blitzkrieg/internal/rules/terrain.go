package rules

import (
	"iter"

	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// The kinds of terrain (C4).
const (
	woods terrain.Traits = 1 << iota
	Ruins
	Building
	Hill
	Marsh
	river
	Road
	Fortification
	Razorwire
	Minefield

	BlocksFire   = woods | Building | Hill
	GivesCover   = woods | Ruins | Building | Fortification
	barsVehicles = Fortification | Building | river
)

// TerrainKinds are those that a scenario may place.
var TerrainKinds = []terrain.Kind{
	{Name: "woods", Traits: woods}, {Name: "ruins", Traits: Ruins}, {Name: "building", Traits: Building},
	{Name: "hill", Traits: Hill}, {Name: "marsh", Traits: Marsh}, {Name: "river", Traits: river},
	{Name: "road", Traits: Road}, {Name: "fortification", Traits: Fortification},
}

// isRounded reports whether a kind's pieces have their corners cut off, where the game gives them their shape.
func isRounded(kind string) bool { return kind == "woods" || kind == "hill" || kind == "marsh" }

// Going returns the ground that a unit cannot enter, and that which is dangerous to it.
func (c *Card) Going() (impassable, dangerous terrain.Traits) {
	switch {
	case c.Class == Infantry || c.Has(walker) && c.Class == Vehicle:
		return 0, Marsh | river
	case c.Class == Vehicle:
		return barsVehicles, woods | Ruins | Marsh
	}
	return Fortification | Building, woods | Ruins | Marsh | river
}

// leaps reports whether a unit passes over terrain, so that only where it starts and lands matters (C15).
func (c *Card) leaps() bool { return c.Has(JumpPacks | Skimmer) }

// A Landscape is the table with the scenario's terrain.
type Landscape struct {
	terrain.Ground
	// Roads are among its pieces too.
	Roads []terrain.Piece
	// halves is the half sides of the rim.
	halves [HalfSides]table.Box
	// raised says, for each piece, that it is a hill or that its middle is on one.
	raised []bool
}

func newLandscape(layout terrain.Layout, size table.Point) Landscape {
	l := Landscape{Ground: layout.Ground(TerrainKinds, size)}
	for p := range l.Near(l.Table, Road) {
		l.Roads = append(l.Roads, *p)
	}
	for _, p := range l.Pieces {
		l.raised = append(l.raised, p.Is(Hill) || l.OnHill(p.Centre))
	}
	for i := range l.halves {
		l.halves[i] = l.HalfSide(i).Bounds()
	}
	return l
}

// TerrainAt returns the scenario's terrain at a point. A road takes the place of what it runs through.
func (l *Landscape) TerrainAt(at table.Point) terrain.Traits {
	kinds := l.TraitsAt(at)
	return cond.If(kinds&Road != 0, Road, kinds)
}

// OnRoad reports whether all of a leg is on one road.
func (l *Landscape) OnRoad(leg table.Segment) bool {
	for i := range l.Roads {
		if l.Roads[i].Contains(leg.A) && l.Roads[i].Contains(leg.B) {
			return true
		}
	}
	return false
}

// searchStep is the pitch at which the table is searched for room.
const searchStep = 5 * Cm

// Search tries the points of a grid over the table until one passes a test, and reports whether any does.
func (l *Landscape) Search(passes func(table.Point) bool) bool {
	for x := searchStep; x < l.Table.Max.X; x += searchStep {
		for y := searchStep; y < l.Table.Max.Y; y += searchStep {
			if passes(table.Point{X: x, Y: y}) {
				return true
			}
		}
	}
	return false
}

func (l *Landscape) hasRoomFor(c *Card) bool {
	impassable, _ := c.Going()
	return l.Search(func(p table.Point) bool { return l.TerrainAt(p)&impassable == 0 })
}

// GroundAt returns all the terrain at a point.
func (s *State) GroundAt(at table.Point) terrain.Traits {
	kinds := s.TerrainAt(at)
	for i := range s.Works {
		if w := &s.Works[i]; w.contains(at) {
			kinds |= w.Kind
		}
	}
	return kinds
}

// A Crossing is where a leg of a path meets a piece.
type Crossing struct {
	kind terrain.Traits
	// after is the distance along the leg, and inside says that the leg starts in the piece.
	after  table.Length
	inside bool
	// lands says that it ends there.
	lands bool
	// work is the piece's index among the works, or none.
	work int16
}

// Crossings yields those of a leg with pieces of some kinds.
func (s *State) Crossings(leg table.Segment, kinds terrain.Traits) iter.Seq[Crossing] {
	return func(yield func(Crossing) bool) { s.eachCrossing(leg, kinds, yield) }
}

func (s *State) eachCrossing(leg table.Segment, kinds terrain.Traits, yield func(Crossing) bool) {
	goesOn := func(kind terrain.Traits, shape table.Polygon, work int16) bool {
		after, meets := shape.Entry(leg)
		return !meets || yield(Crossing{kind, after, shape.Contains(leg.A), shape.Contains(leg.B), work})
	}
	bounds := leg.Bounds()
	if !s.OnRoad(leg) {
		for p := range s.Near(bounds, kinds) {
			if p.Bounds.Meets(bounds) && !goesOn(p.Traits, p.Shape, None) {
				return
			}
		}
	}
	for i := range s.Works {
		if w := &s.Works[i]; w.Kind&kinds != 0 && w.bounds.Meets(bounds) && !goesOn(w.Kind, w.Corners[:], int16(i)) {
			return
		}
	}
}

// ShelterOf returns the Armour that ground gives to infantry. Any at all is cover.
func ShelterOf(g terrain.Traits) int8 {
	switch {
	case g&Fortification != 0:
		return 2
	case g&GivesCover != 0:
		return 1
	}
	return 0
}
