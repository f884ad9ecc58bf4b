package picture

import (
	"slices"

	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// An Editor lays out a scenario's table in the page.
type Editor struct{ *rules.Scenario }

// terrainLooks says how each kind of terrain is drawn and described.
var terrainLooks = []scene.Kind{
	{Name: "wood", Style: "wood", About: "halves Sp, gives cover, blocks sight", Size: scene.Point{8, 6}, Round: true},
	{Name: "field", Style: "field", About: "halves Sp, gives cover", Size: scene.Point{8, 6}},
	{Name: "fence", Style: "fence", About: "gives cover, bars At the Double", Size: scene.Point{8, 0.5}},
	{Name: "wall", Style: "wall", About: "gives cover, bars At the Double", Size: scene.Point{8, 0.5}},
	{Name: "building", Style: "building", About: "impassable, blocks sight", Size: scene.Point{4, 3}},
	{Name: "pond", Style: "pond", About: "impassable", Size: scene.Point{8, 6}, Round: true},
	{Name: "hill", Style: "hill", About: "blocks sight, and sees over units", Size: scene.Point{12, 8}, Round: true},
}

func (s Editor) Kinds() []scene.Kind {
	return append(slices.Clip(terrainLooks), scene.Kind{
		Name: "objective", Style: scene.Objective, Radius: scene.Span(s.File.ObjectiveRadius()),
		Points: 60, About: "worth its points to the side that holds it at the end",
	})
}

func (s Editor) Layout() scene.Layout {
	layout := scene.LayoutOf(s.File.Terrain, s.File.Table.Point())
	for _, o := range s.Field.Objectives {
		layout.Items = append(layout.Items, scene.Item{Kind: "objective", At: new(scene.At(o.At)), Points: o.Points})
	}
	return layout
}

func (s Editor) Keys(layout scene.Layout) map[string]any {
	objectives, pieces := layout.Split("objective")
	var sites []map[string]any
	for _, o := range objectives {
		sites = append(sites, map[string]any{"at": o.At, "points": o.Points})
	}
	return map[string]any{"table": layout.Size, "terrain": pieces, "objectives": sites}
}
