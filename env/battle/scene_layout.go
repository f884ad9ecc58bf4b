package battle

// What can be laid out in the page.

import (
	"math"

	"github.com/sandtable/sandtable/env/internal/scene"
)

const startKind = "starting square"

// Planner is how the page finds the layout.
func (c *scenario) Planner() any { return scene.Plan(c) }

func (c *scenario) Kinds() []scene.Kind {
	return []scene.Kind{
		{Name: "obstacle", Style: "rock", About: "stops ground movement and fire, whatever it looks like", Size: scene.Point{2, 2}},
		{Name: startKind, Style: scene.Objective, About: "each side chooses one, and deploys round it", Radius: 0.7},
	}
}

func (c *scenario) Layout() scene.Layout {
	layout := scene.Layout{Size: scene.Point{float64(c.Map.Width), float64(c.Map.Height)}}
	for _, b := range c.Map.Obstacles {
		first, last := b.first.centre(), b.last.centre()
		layout.Items = append(layout.Items, scene.Item{
			Kind: "obstacle",
			At:   &scene.Point{(first[0] + last[0]) / 2, (first[1] + last[1]) / 2},
			Size: &scene.Point{last[0] - first[0] + 1, last[1] - first[1] + 1},
		})
	}
	for _, q := range c.Map.Starts {
		layout.Items = append(layout.Items, scene.Item{Kind: startKind, At: new(q.centre())})
	}
	return layout
}

func (c *scenario) Keys(layout scene.Layout) map[string]any {
	// A square beyond this map stays there, for the scenario's reader to name.
	under := func(x, y float64) square {
		return square{int8(min(max(math.Floor(x), 0), maxSide-1)), int8(min(max(math.Floor(y), 0), maxSide-1))}
	}
	marks, obstacles := layout.Split(startKind)
	starts, blocks := []square{}, []block{}
	for _, m := range marks {
		starts = append(starts, under(m.At[0], m.At[1]))
	}
	for _, o := range obstacles {
		if o.At != nil && o.Size != nil {
			x, y := (o.Size[0]-1)/2, (o.Size[1]-1)/2
			blocks = append(blocks, block{under(o.At[0]-x, o.At[1]-y), under(o.At[0]+x, o.At[1]+y)})
		}
	}
	return map[string]any{"map": map[string]any{"width": layout.Size[0], "height": layout.Size[1], "starts": starts, "obstacles": blocks}}
}
