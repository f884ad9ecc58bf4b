package rules

import (
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// What terrain does.
const (
	// difficult halves Move (E5).
	difficult terrain.Traits = 1 << iota
	// GivesCover protects those in or behind it (E9). It is either Low or Deep.
	GivesCover
	// Low obscures sight, and Deep blocks it, beyond what a model sees through (E10).
	Low
	Deep
	// Linear is cover to stand behind rather than in.
	Linear
	// Solid always blocks sight.
	Solid
	Impassable
	// Hill hides what is behind it, and lets those on it see over Low terrain and models.
	Hill
	// Road speeds a move, and carries it through other terrain and over water.
	Road
)

var TerrainKinds = []terrain.Kind{
	{Name: "wood", Traits: difficult | GivesCover | Deep},
	{Name: "ruin", Traits: difficult | GivesCover | Deep},
	{Name: "wall", Traits: difficult | GivesCover | Low | Linear},
	{Name: "hedge", Traits: difficult | GivesCover | Low | Linear},
	{Name: "scrub", Traits: difficult | GivesCover | Low},
	{Name: "rough", Traits: difficult | GivesCover | Low},
	{Name: "ford", Traits: difficult},
	{Name: "building", Traits: Impassable | Solid},
	{Name: "rock", Traits: Impassable | Solid},
	{Name: "water", Traits: Impassable},
	{Name: "hill", Traits: Hill},
	{Name: "road", Traits: Road},
}

// Slows reports whether a model whose centre follows a line crosses terrain, other than on a road (E5).
func (b *field) Slows(line table.Segment) bool {
	const slowing = difficult | Impassable
	if !b.Crosses(line, slowing) {
		return false
	}
	return !b.meetsRoad(line) || b.offRoad(line, func(at table.Point) bool { return b.TraitsAt(at)&slowing != 0 })
}

// Obstacle returns impassable terrain that a base would hit along a line, or nil. A road bridges water (E5).
func (b *field) Obstacle(line table.Segment, radius table.Length) *terrain.Piece {
	p := b.Barrier(line, radius, Impassable)
	if p == nil || !b.meetsRoad(line) {
		return p
	}
	if b.offRoad(line, func(at table.Point) bool { return b.Touches(at, radius, Impassable) }) {
		return p
	}
	return b.Barrier(line, radius, Solid)
}

func (b *field) barred(line table.Segment, radius table.Length) bool {
	return b.Obstacle(line, radius) != nil
}

func (b *field) roadAt(at table.Point) bool {
	for p := range b.Near(at.Around(0), Road) {
		if p.Contains(at) {
			return true
		}
	}
	return false
}

func (b *field) meetsRoad(line table.Segment) bool {
	return b.hasRoads && (b.roadAt(line.A) || b.Crosses(line, Road))
}

// offRoad reports whether a test holds at some point of a line that is on no road.
func (b *field) offRoad(line table.Segment, test func(table.Point) bool) bool {
	// The points are closer together than the thinnest piece of terrain is wide.
	const spacing = inch / 6
	steps, along := int64(line.Length()/spacing)+1, line.B.Sub(line.A)
	for n := range steps + 1 {
		at := line.A.Add(along.Scale(n, steps))
		if !b.roadAt(at) && test(at) {
			return true
		}
	}
	return false
}

// OnRoad reports whether all of a line is on roads.
func (b *field) OnRoad(line table.Segment) bool {
	return b.hasRoads && b.roadAt(line.A) && b.roadAt(line.B) && !b.offRoad(line, func(table.Point) bool { return true })
}

// RoadMove returns how far a Move goes on roads. A model that cannot move gains nothing.
func (b *field) RoadMove(move table.Length) table.Length {
	if !b.hasRoads || move == 0 {
		return move
	}
	return move + b.RoadBonus
}

// TouchesCover reports whether a base at a point is in cover, or against it (E9).
func (b *field) TouchesCover(at table.Point, radius table.Length) bool {
	return b.Touches(at, radius+WallReach, GivesCover)
}
