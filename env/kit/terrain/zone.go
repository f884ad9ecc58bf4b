package terrain

import (
	"slices"

	"github.com/sandtable/sandtable/env/kit/table"
)

// A Zone is a convex part of the table in which units are set down.
type Zone struct {
	Shape  table.Polygon
	Bounds table.Box
	// Centre is the mean of its corners, and Facing the direction of the enemy.
	Centre table.Point
	Facing table.Angle
	// slanted is set unless it is all of its Bounds.
	slanted bool
}

// BoxZone returns a zone that is all of a box.
func BoxZone(b table.Box, facing table.Angle) Zone {
	return newZone(table.Polygon{b.Min, {X: b.Max.X, Y: b.Min.Y}, b.Max, {X: b.Min.X, Y: b.Max.Y}}, facing)
}

func newZone(shape table.Polygon, facing table.Angle) Zone {
	z := Zone{Shape: shape, Bounds: shape.Bounds(), Facing: facing}
	for i, corner := range shape {
		edge := shape.Edge(i)
		z.Centre, z.slanted = z.Centre.Add(corner), z.slanted || edge.A.X != edge.B.X && edge.A.Y != edge.B.Y
	}
	z.Centre = z.Centre.Scale(1, int64(len(shape)))
	return z
}

// Holds reports whether a round base lies wholly in the zone.
func (z *Zone) Holds(at table.Point, radius table.Length) bool {
	if !z.Bounds.Grow(-radius).Contains(at) {
		return false
	}
	for i := 0; z.slanted && i < len(z.Shape); i++ {
		edge := z.Shape.Edge(i)
		along := edge.B.Sub(edge.A)
		inward := along.Cross(at.Sub(edge.A))
		if inward < 0 || inward*inward < radius.Squared()*along.Dot(along) {
			return false
		}
	}
	return true
}

// Clamp returns a point close to another at which the zone holds a round base, or its Centre if it finds none.
func (z *Zone) Clamp(at table.Point, radius table.Length) table.Point {
	if !z.slanted {
		return z.Bounds.Grow(-radius).Clamp(at)
	}
	if z.Holds(at, radius) {
		return at
	}
	const halvings = 12
	outside, inside := z.Shape.Closest(at), z.Centre
	for range halvings {
		middle := outside.Add(inside).Scale(1, 2)
		if z.Holds(middle, radius) {
			inside = middle
		} else {
			outside = middle
		}
	}
	return inside
}

// Front returns the ith of n points, from 0, that are evenly spread along the side of the zone that faces the enemy.
func (z *Zone) Front(i, n int) table.Point {
	// The extent is measured from the centre, with X towards the enemy.
	var extent table.Box
	for _, corner := range z.Shape {
		extent = extent.With((-z.Facing).Rotate(corner.Sub(z.Centre)))
	}
	left := extent.Max.Y - (extent.Max.Y-extent.Min.Y)*table.Length(i+1)/table.Length(n+1)
	return z.Centre.Add(z.Facing.Rotate(table.Point{X: extent.Max.X, Y: left}))
}

// Zones has a zone for each seat.
type Zones [2]Zone

// Meet reports whether a piece lies in or against either zone.
func (z *Zones) Meet(p Piece) bool {
	return slices.ContainsFunc(z[:], func(zone Zone) bool { return zone.Shape.NearerPolygon(p.Shape, 1) })
}

// Gap returns the distance between the zones.
func (z *Zones) Gap() table.Length {
	gap := 2 * table.MaxLength
	for seat := range z {
		for _, corner := range z[seat].Shape {
			gap = min(gap, corner.Dist(z[1-seat].Shape.Closest(corner)))
		}
	}
	return gap
}

// Midline returns the line across a table that runs halfway between the zones, from seat 0's left to its right.
func (z *Zones) Midline(area table.Box) table.Segment {
	middle, left := z[0].Centre.Add(z[1].Centre).Scale(1, 2), z[0].Facing+90
	var half table.Point
	for reach := table.Inch; ; reach += table.Inch {
		step := left.Step(reach)
		if !area.Contains(middle.Add(step)) || !area.Contains(middle.Sub(step)) {
			return table.Segment{A: middle.Add(half), B: middle.Sub(half)}
		}
		half = step
	}
}
