// Package label finds room on a map for the names of what is on it.
package label

import (
	"math"
	"slices"
)

// A Box is an upright rectangle about its centre. Y runs down the page.
type Box struct{ X, Y, Width, Height float64 }

// Base returns the bounds of a model's base, which faces so many degrees from east. One without depth is round.
func Base(x, y, width, depth, facing float64) Box {
	if depth == 0 {
		return Box{x, y, width, width}
	}
	sin, cos := math.Sincos(facing * math.Pi / 180)
	sin, cos = math.Abs(sin), math.Abs(cos)
	return Box{x, y, depth*cos + width*sin, depth*sin + width*cos}
}

// Overlaps reports whether two boxes share any area.
func (a Box) Overlaps(b Box) bool {
	return 2*math.Abs(a.X-b.X) < a.Width+b.Width && 2*math.Abs(a.Y-b.Y) < a.Height+b.Height
}

func (a Box) holds(b Box) bool {
	return 2*math.Abs(a.X-b.X) < a.Width-b.Width && 2*math.Abs(a.Y-b.Y) < a.Height-b.Height
}

// A Map is where labels go.
type Map struct {
	Bounds Box
	// A label is moved from Nearest to Furthest away, in steps of Step.
	Nearest, Step, Furthest float64
	// Taken holds what a label must not cover.
	Taken []Box
}

// Place moves a label to the nearest free place, above for choice, and takes that. Without room, it stays and ok is false.
func (m *Map) Place(label Box) (placed Box, ok bool) {
	var near []Box
	for radius := m.Nearest; radius < m.Furthest; radius += m.Step {
		reach := Box{label.X, label.Y, label.Width + 2*radius, label.Height + 2*radius}
		near = slices.DeleteFunc(append(near[:0], m.Taken...), func(b Box) bool { return !b.Overlaps(reach) })
		for arc := 0.0; arc < 2*math.Pi*radius; arc += m.Step {
			sin, cos := math.Sincos(arc / radius)
			placed = Box{label.X + radius*sin, label.Y - radius*cos, label.Width, label.Height}
			if !m.Bounds.holds(placed) {
				continue
			}
			i := slices.IndexFunc(near, placed.Overlaps)
			if i < 0 {
				m.Taken = append(m.Taken, placed)
				return placed, true
			}
			// What is in the way here will most likely be so at the next step.
			near[0], near[i] = near[i], near[0]
		}
	}
	return label, false
}
