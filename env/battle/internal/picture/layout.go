package picture

import (
	"math"

	"github.com/sandtable/sandtable/env/battle/internal/rules"
	"github.com/sandtable/sandtable/env/kit/scene"
)

const startKind = "starting square"

// An Editor lays out a scenario's table in the page.
type Editor struct{ *rules.Scenario }

func (c Editor) Kinds() []scene.Kind {
	return []scene.Kind{
		{
			Name: "obstacle", Style: "rock",
			About: "stops ground movement and fire, whatever it looks like", Size: scene.Point{2, 2},
		},
		{
			Name: startKind, Style: scene.Objective,
			About: "each side chooses one, and deploys round it", Radius: markerRadius,
		},
	}
}

func (c Editor) Layout() scene.Layout {
	layout := scene.Layout{Size: scene.Point{float64(c.Map.Width), float64(c.Map.Height)}}
	for _, b := range c.Map.Obstacles {
		first, last := CentreOf(b.First), CentreOf(b.Last)
		layout.Items = append(layout.Items, scene.Item{
			Kind: "obstacle",
			At:   &scene.Point{(first[0] + last[0]) / 2, (first[1] + last[1]) / 2},
			Size: &scene.Point{last[0] - first[0] + 1, last[1] - first[1] + 1},
		})
	}
	for _, q := range c.Map.Starts {
		layout.Items = append(layout.Items, scene.Item{Kind: startKind, At: new(CentreOf(q))})
	}
	return layout
}

func (c Editor) Keys(layout scene.Layout) map[string]any {
	// A square beyond this map stays there, for the scenario's reader to name.
	under := func(x, y float64) rules.Square {
		return rules.Square{
			X: int8(min(max(math.Floor(x), 0), rules.MaxSide-1)), Y: int8(min(max(math.Floor(y), 0), rules.MaxSide-1)),
		}
	}
	marks, obstacles := layout.Split(startKind)
	starts, blocks := []rules.Square{}, []rules.Block{}
	for _, m := range marks {
		starts = append(starts, under(m.At[0], m.At[1]))
	}
	for _, o := range obstacles {
		if o.At != nil && o.Size != nil {
			x, y := (o.Size[0]-1)/2, (o.Size[1]-1)/2
			blocks = append(blocks, rules.Block{First: under(o.At[0]-x, o.At[1]-y), Last: under(o.At[0]+x, o.At[1]+y)})
		}
	}
	keys := map[string]any{"width": layout.Size[0], "height": layout.Size[1], "starts": starts, "obstacles": blocks}
	return map[string]any{"map": keys}
}
