package acw

// What can be laid out in the page.

import "github.com/sandtable/sandtable/env/internal/scene"

// Planner is how the page finds the layout.
func (s *scenario) Planner() any { return scene.Plan(s) }

func (s *scenario) Kinds() (kinds []scene.Kind) {
	for i, name := range terrainKinds {
		kind := scene.Kind{Name: name, Style: name, About: goingWords[terrainGoing[i]], Size: scene.Point{8, 6}, Round: name == "wood" || name == "pond"}
		switch {
		case terrainGoing[i] == obstacle:
			kind.Size[1] = 0.5
		case name == "building":
			kind.Size = scene.Point{4, 3}
		}
		kinds = append(kinds, kind)
	}
	return append(kinds, scene.Kind{
		Name: "objective", Style: scene.Objective, Radius: scene.Span(holding), Points: 60, About: "worth its points to the side that holds it at the end",
	})
}

func (s *scenario) Layout() scene.Layout {
	size := s.file.Table.Point()
	layout := scene.Layout{Size: scene.At(size), Items: s.file.Terrain.Items(size)}
	for _, o := range s.field.objectives {
		layout.Items = append(layout.Items, scene.Item{Kind: "objective", At: new(scene.At(o.At)), Points: o.Points})
	}
	return layout
}

func (s *scenario) Keys(layout scene.Layout) map[string]any {
	objectives, pieces := layout.Split("objective")
	var sites []map[string]any
	for _, o := range objectives {
		sites = append(sites, map[string]any{"at": o.At, "points": o.Points})
	}
	return map[string]any{"table": layout.Size, "terrain": pieces, "objectives": sites}
}
