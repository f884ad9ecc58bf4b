package rules

import (
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// What terrain does.
const (
	// difficult halves Move (E5).
	difficult terrain.Traits = 1 << iota
	// GivesCover protects those in or behind it (E9).
	GivesCover
	// Low obscures sight.
	Low
	// Deep blocks sight beyond what a model sees through (E10).
	Deep
	// Solid always blocks sight.
	Solid
	Impassable
)

var TerrainKinds = []terrain.Kind{
	{Name: "wood", Traits: difficult | GivesCover | Deep},
	{Name: "ruin", Traits: difficult | GivesCover | Deep},
	{Name: "wall", Traits: difficult | GivesCover | Low},
	{Name: "hedge", Traits: difficult | GivesCover | Low},
	{Name: "scrub", Traits: difficult | Low},
	{Name: "rough", Traits: difficult},
	{Name: "building", Traits: Impassable | Solid},
	{Name: "rock", Traits: Impassable | Solid},
	{Name: "water", Traits: Impassable},
}

// Slows reports whether a model whose centre follows a line crosses terrain (E5).
func (b *field) Slows(line table.Segment) bool { return b.Crosses(line, terrain.Any) }

// barred reports whether a base would hit impassable terrain along a line (E5).
func (b *field) barred(line table.Segment, radius table.Length) bool {
	return b.Barrier(line, radius, Impassable) != nil
}

// TouchesCover reports whether a base at a point is in cover, or against it (E9).
func (b *field) TouchesCover(at table.Point, radius table.Length) bool {
	return b.Touches(at, radius+WallReach, GivesCover)
}
