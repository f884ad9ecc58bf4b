package evolution

// What can be laid out in the page.

import "github.com/sandtable/sandtable/env/internal/scene"

// Planner is how the page finds the layout.
func (s *scenario) Planner() any { return scene.Plan(s) }

func (s *scenario) Kinds() (kinds []scene.Kind) {
	sizes := map[string]scene.Point{"wall": {6, 0.3}, "hedge": {6, 0.5}, "building": {5, 4}, "rock": {4, 3}}
	for i, name := range terrainKinds {
		kind := scene.Kind{Name: name, Style: name, About: natures[i].effect(), Size: sizes[name]}
		if kind.Size == (scene.Point{}) {
			kind.Size, kind.Round = scene.Point{8, 6}, name != "ruin"
		}
		kinds = append(kinds, kind)
	}
	return append(kinds, scene.Kind{
		Name: "objective", Style: scene.Objective, Radius: scene.Span(objectiveRange),
		About: "held by the side with more models within " + objectiveRange.String() + `"`,
	})
}

func (s *scenario) Layout() scene.Layout {
	layout := scene.Layout{Size: scene.At(s.Table.Point()), Items: s.Terrain.Items(s.Table.Point())}
	for _, at := range s.Objectives.at {
		layout.Items = append(layout.Items, scene.Item{Kind: "objective", At: new(scene.At(at.Point()))})
	}
	return layout
}

func (s *scenario) Keys(layout scene.Layout) map[string]any {
	objectives, pieces := layout.Split("objective")
	var points []*scene.Point
	for _, o := range objectives {
		points = append(points, o.At)
	}
	return map[string]any{"table": layout.Size, "terrain": pieces, "objectives": points}
}
