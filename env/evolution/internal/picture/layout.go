package picture

import (
	"slices"

	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// An Editor lays out a scenario's table in the page.
type Editor struct{ *rules.Scenario }

var woodSized = scene.Point{8, 6}

// terrainLooks says how each kind of terrain is drawn and described.
var terrainLooks = []scene.Kind{
	{Name: "wood", Style: "wood", About: deepCover, Size: woodSized, Round: true},
	{Name: "ruin", Style: "ruin", About: deepCover, Size: woodSized},
	{Name: "wall", Style: "wall", About: lowCover, Size: scene.Point{6, 0.3}},
	{Name: "hedge", Style: "hedge", About: lowCover, Size: scene.Point{6, 0.5}},
	{Name: "scrub", Style: "scrub", About: areaCover, Size: woodSized, Round: true},
	{Name: "rough", Style: "rough", About: areaCover, Size: woodSized, Round: true},
	{Name: "ford", Style: "marsh", About: "halves Move", Size: scene.Point{8, 3}},
	{Name: "building", Style: "building", About: "impassable, and blocks sight", Size: scene.Point{5, 4}},
	{Name: "rock", Style: "rock", About: "impassable, and blocks sight", Size: scene.Point{4, 3}},
	{Name: "water", Style: "water", About: "impassable", Size: woodSized, Round: true},
	{Name: "hill", Style: "hill", About: "hides what is behind it; sees over low cover and models", Size: scene.Point{12, 8}, Round: true},
	{Name: "road", Style: "road", About: "speeds a move along it, and bridges water", Size: scene.Point{24, 3}},
}

const (
	deepCover = "cover, blocks sight beyond its edge, halves Move"
	areaCover = "cover, obscures what is beyond it, halves Move"
	lowCover  = "cover for those behind it, halves Move"
)

func (s Editor) Kinds() []scene.Kind {
	return append(slices.Clip(terrainLooks), scene.Kind{
		Name: "objective", Style: scene.Objective, Radius: scene.Span(s.ObjectiveRange()),
		About: "held by the side with more models within " + s.ObjectiveRange().String() + `"`,
	})
}

func (s Editor) Layout() scene.Layout {
	layout := scene.LayoutOf(s.Terrain, s.Table.Point())
	for _, at := range s.Objectives.At {
		layout.Items = append(layout.Items, scene.Item{Kind: "objective", At: new(scene.At(at.Point()))})
	}
	return layout
}

func (s Editor) Keys(layout scene.Layout) map[string]any {
	objectives, pieces := layout.Split("objective")
	var points []*scene.Point
	for _, o := range objectives {
		points = append(points, o.At)
	}
	return map[string]any{"table": layout.Size, "terrain": pieces, "objectives": points}
}
