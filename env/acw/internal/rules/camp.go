package rules

import (
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// A Camp is a seat's deployment zone, and the table as seen from there. In the seat's
// own frame X runs to its right and Y towards the enemy, from 0 at the table's edges.
type Camp struct {
	terrain.Zone
	// frame is the least block that holds the table and faces the enemy.
	frame table.Block
	// Extent holds the zone, and the seat's half of the table ends at a Y of Halfway. Both are in its own frame.
	Extent  table.Box
	Halfway table.Length
}

func newCamp(own, enemy terrain.Zone, area table.Box) Camp {
	c := Camp{Zone: own, frame: table.Block{Centre: area.Centre(), Facing: own.Facing}}
	for _, corner := range terrain.BoxZone(area, own.Facing).Shape {
		local := c.frame.Local(corner)
		c.frame.Depth, c.frame.Width = max(c.frame.Depth, -2*local.X), max(c.frame.Width, 2*local.Y)
	}
	c.Extent = c.extentOf(own.Shape)
	c.Halfway = (c.Extent.Max.Y + c.extentOf(enemy.Shape).Min.Y) / 2
	return c
}

func (c *Camp) extentOf(shape table.Polygon) table.Box {
	extent := c.Seen(shape[0]).Around(0)
	for _, corner := range shape {
		extent = extent.With(c.Seen(corner))
	}
	return extent
}

// Size returns the table's width and depth in the seat's own frame.
func (c *Camp) Size() table.Point { return table.Point{X: c.frame.Width, Y: c.frame.Depth} }

// Seen returns a point of the table in the seat's own frame.
func (c *Camp) Seen(p table.Point) table.Point {
	local := c.frame.Local(p)
	return table.Point{X: c.frame.Width/2 - local.Y, Y: c.frame.Depth/2 + local.X}
}

// OnTable undoes Seen.
func (c *Camp) OnTable(p table.Point) table.Point {
	return c.frame.At(p.Y-c.frame.Depth/2, c.frame.Width/2-p.X)
}

// Stand returns a card's block at a point of the seat's own frame, facing the enemy.
func (c *Camp) Stand(card *Card, p table.Point) table.Block {
	return card.Block(c.OnTable(p), c.Facing)
}

// Encloses reports whether a block lies wholly in the deployment zone (A1).
func (c *Camp) Encloses(b table.Block) bool {
	for _, corner := range b.Corners() {
		if !c.Holds(corner, 0) {
			return false
		}
	}
	return true
}

// inOwnHalf reports whether no part of a block is past the line midway between the zones (A19).
func (c *Camp) inOwnHalf(b table.Block) bool {
	for _, corner := range b.Corners() {
		if c.Seen(corner).Y > c.Halfway {
			return false
		}
	}
	return true
}
