package blitzkrieg

// What can be laid out in the page. The players place objectives and works as they set up.

import (
	"strings"

	"github.com/sandtable/sandtable/env/internal/scene"
)

// Planner is how the page finds the layout.
func (s *scenario) Planner() any { return scene.Plan(s) }

func (s *scenario) Kinds() (kinds []scene.Kind) {
	for _, name := range groundNames {
		g := groundOf(name)
		_, about, _ := strings.Cut(groundLooks[g].label, ": ")
		kind := scene.Kind{Name: name, Style: groundLooks[g].style, About: about, Size: scene.Point{20, 15}, Round: g&rounded != 0}
		switch g {
		case river, road:
			kind.Size = scene.Point{40, 6}
		case fortification:
			kind.Size = scene.Point{20, 3}
		}
		kinds = append(kinds, kind)
	}
	return kinds
}

func (s *scenario) Layout() scene.Layout {
	return scene.Layout{Size: scene.At(s.file.size()), Items: s.file.Terrain.Items(s.file.size())}
}

func (s *scenario) Keys(layout scene.Layout) map[string]any {
	return map[string]any{"table": layout.Size, "terrain": layout.Items}
}
