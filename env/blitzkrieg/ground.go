package blitzkrieg

import (
	"slices"

	"github.com/sandtable/sandtable/env/internal/table"
	"github.com/sandtable/sandtable/env/internal/terrain"
)

// A ground is one or more kinds of terrain (C4).
type ground uint16

const (
	woods ground = 1 << iota
	ruins
	building
	hill
	marsh
	river
	road
	fortification
	razorwire
	minefield

	blocksFire = woods | building | hill
	givesCover = woods | ruins | building | fortification
	// rounded pieces have their corners cut off, where the game gives them their shape.
	rounded = woods | hill | marsh
)

// groundNames are the kinds that a scenario may place.
var groundNames = []string{"woods", "ruins", "building", "hill", "marsh", "river", "road", "fortification"}

func groundOf(name string) ground { return 1 << slices.Index(groundNames, name) }

// going returns the ground that a unit cannot enter, and that which is dangerous to it.
func (c *card) going() (impassable, dangerous ground) {
	switch {
	case c.class == infantry || c.has(walker) && c.class == vehicle:
		return 0, marsh | river
	case c.class == vehicle:
		return fortification | building | river, woods | ruins | marsh
	}
	return fortification | building, woods | ruins | marsh | river
}

// leaps reports whether a unit passes over terrain, so that only where it lands matters (C15).
func (c *card) leaps() bool { return c.has(jumpPacks | skimmer) }

// A piece is terrain, from the scenario or laid during the game.
type piece struct {
	kind   ground
	shape  table.Polygon
	bounds table.Box
}

func (p *piece) contains(at point) bool { return p.bounds.Contains(at) && p.shape.Contains(at) }

// A landscape is the table with the scenario's terrain.
type landscape struct {
	size   point
	pieces []piece
	// roads, and the blockers of fire, are among the pieces too.
	roads, blockers []piece
	// halves is the half sides of the rim.
	halves [halfSides]table.Box
}

func newLandscape(layout terrain.Layout, size point) landscape {
	l := landscape{size: size}
	for _, p := range layout.Pieces(groundNames, size) {
		one := piece{1 << p.Kind, p.Shape, p.Bounds}
		l.pieces = append(l.pieces, one)
		if one.kind == road {
			l.roads = append(l.roads, one)
		} else if one.kind&blocksFire != 0 {
			l.blockers = append(l.blockers, one)
		}
	}
	for i := range l.halves {
		l.halves[i] = l.halfSide(i).Bounds()
	}
	return l
}

func (l *landscape) table() table.Box { return table.Box{Max: l.size} }

// terrainAt returns the scenario's terrain at a point. A road takes the place of what it runs through.
func (l *landscape) terrainAt(at point) (kinds ground) {
	for i := range l.pieces {
		if p := &l.pieces[i]; p.contains(at) {
			kinds |= p.kind
		}
	}
	if kinds&road != 0 {
		return road
	}
	return kinds
}

// onRoad reports whether all of a leg is on one road.
func (l *landscape) onRoad(leg table.Segment) bool {
	for i := range l.roads {
		if l.roads[i].contains(leg.A) && l.roads[i].contains(leg.B) {
			return true
		}
	}
	return false
}

// surveyStep is the pitch at which the table is searched for room.
const surveyStep = 5 * cm

// search tries the points of a grid over the table until one passes a test, and reports whether any does.
func (l *landscape) search(passes func(point) bool) bool {
	for x := surveyStep; x < l.size.X; x += surveyStep {
		for y := surveyStep; y < l.size.Y; y += surveyStep {
			if passes(point{X: x, Y: y}) {
				return true
			}
		}
	}
	return false
}

func (l *landscape) hasRoomFor(c *card) bool {
	impassable, _ := c.going()
	return l.search(func(p point) bool { return l.terrainAt(p)&impassable == 0 })
}

// groundAt returns all the terrain at a point.
func (s *state) groundAt(at point) ground {
	kinds := s.terrainAt(at)
	for i := range s.works {
		if w := &s.works[i]; w.contains(at) {
			kinds |= w.kind
		}
	}
	return kinds
}

// A crossing is where a leg of a path meets a piece.
type crossing struct {
	kind ground
	// after is the distance along the leg, and inside says that the leg starts in the piece.
	after  length
	inside bool
	// lands says that it ends there.
	lands bool
}

// crossings appends those of a leg with pieces of some kinds.
func (s *state) crossings(list []crossing, leg table.Segment, kinds ground) []crossing {
	bounds := leg.Bounds()
	if !s.onRoad(leg) {
		for i := range s.pieces {
			if p := &s.pieces[i]; p.kind&kinds != 0 && p.bounds.Meets(bounds) {
				list = p.cross(list, leg)
			}
		}
	}
	for i := range s.works {
		if w := &s.works[i]; w.kind&kinds != 0 && w.bounds.Meets(bounds) {
			p := w.piece()
			list = p.cross(list, leg)
		}
	}
	return list
}

func (p *piece) cross(list []crossing, leg table.Segment) []crossing {
	if after, meets := p.shape.Entry(leg); meets {
		return append(list, crossing{p.kind, after, p.shape.Contains(leg.A), p.shape.Contains(leg.B)})
	}
	return list
}

// shelter returns the Armour that ground gives to infantry. Any at all is cover.
func (g ground) shelter() int8 {
	switch {
	case g&fortification != 0:
		return 2
	case g&givesCover != 0:
		return 1
	}
	return 0
}

// screens reports whether a piece blocks a line of fire. It does not for a unit inside it.
func (p *piece) screens(line table.Segment) bool {
	return p.bounds.Meets(line.Bounds()) && p.shape.Cuts(line) && !p.shape.Contains(line.A) && !p.shape.Contains(line.B)
}
