package evolution

import (
	"encoding/json"
	"math/rand/v2"

	"github.com/sandtable/sandtable/env/internal/sheet"
	"github.com/sandtable/sandtable/env/internal/table"
	"github.com/sandtable/sandtable/env/internal/terrain"
)

// mostObjectives bounds a scenario's objectives.
const mostObjectives = 12

// objectives is a scenario's "objectives": a list of points, or a number to draw (E23).
type objectives struct {
	at    []terrain.Pair
	count int
}

// UnmarshalSheet reads either form.
func (o *objectives) UnmarshalSheet(at sheet.Mark) (err error) {
	if at.IsList() {
		err = at.Decode(&o.at)
	} else {
		err = at.Decode(&o.count)
	}
	if err == nil && (o.count < 0 || max(o.count, len(o.at)) > mostObjectives) {
		return at.Errorf("objectives: a scenario has from 0 to %d", mostObjectives)
	}
	return err
}

// IsZero leaves an empty list out of a scenario, which then loads back as itself.
func (o objectives) IsZero() bool { return len(o.at) == 0 && o.count == 0 }

// MarshalJSON writes the form that was read.
func (o objectives) MarshalJSON() ([]byte, error) {
	if len(o.at) == 0 {
		return json.Marshal(o.count)
	}
	return json.Marshal(o.at)
}

// draw spreads the objectives across the ground between the zones, in pairs that
// are half a turn apart, with an odd one in the middle.
func (o objectives) draw(setup *rand.Rand, ground table.Box) objectives {
	if o.count == 0 {
		return o
	}
	middle, drawn := ground.Centre(), objectives{at: make([]terrain.Pair, o.count)}
	spacing, stagger := ground.Max.X/length(o.count+1), (ground.Max.Y-ground.Min.Y)/6
	jitter := func(most length) length { return length(setup.IntN(int(2*most)+1)) - most }
	drawn.at[o.count/2] = terrain.PairOf(middle)
	for i := range o.count / 2 {
		at := ground.Clamp(point{X: spacing*length(i+1) + jitter(spacing/4), Y: middle.Y + jitter(stagger)}.Snap(inch))
		drawn.at[i], drawn.at[o.count-1-i] = terrain.PairOf(at), terrain.PairOf(ground.Clamp(middle.Add(middle).Sub(at)))
	}
	return drawn
}
