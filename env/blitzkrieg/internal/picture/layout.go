package picture

import (
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// An Editor lays out a scenario's table in the page. The players place objectives and works as they set up.
type Editor struct{ *rules.Scenario }

const trenchEffect = "+2 Armour, infantry only"

var broad, narrow = scene.Point{20, 15}, scene.Point{40, 6}

// terrainLooks says how each kind of terrain is drawn and described.
var terrainLooks = []scene.Kind{
	{Name: "woods", Style: "wood", About: "cover, blocks fire, dangerous to vehicles", Size: broad, Round: true},
	{Name: "ruins", Style: "ruin", About: "cover, dangerous to vehicles", Size: broad},
	{Name: "building", Style: "building", About: "cover, blocks fire, infantry only", Size: broad},
	{Name: "hill", Style: "hill", About: "blocks fire, and is high ground", Size: broad, Round: true},
	{Name: "marsh", Style: "marsh", About: "dangerous", Size: broad, Round: true},
	{Name: "river", Style: "river", About: "dangerous, and impassable to vehicles", Size: narrow},
	{Name: "road", Style: "road", About: "+5 cm for a whole move on it", Size: narrow},
	{Name: "fortification", Style: "trench", About: trenchEffect, Size: scene.Point{20, 3}},
}

func (s Editor) Kinds() []scene.Kind { return terrainLooks }

func (s Editor) Layout() scene.Layout { return scene.LayoutOf(s.File.Terrain, s.File.Size()) }

func (s Editor) Keys(layout scene.Layout) map[string]any {
	return map[string]any{"table": layout.Size, "terrain": layout.Items}
}
