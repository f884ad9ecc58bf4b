package rules

import (
	"encoding/json"
	"math/rand/v2"

	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// MostObjectives bounds a scenario's objectives.
const MostObjectives = 12

// objectives is a scenario's "objectives": a list of points, or a number to draw (E23).
type objectives struct {
	At    []terrain.Pair
	count int
}

// UnmarshalSheet reads either form.
func (o *objectives) UnmarshalSheet(at sheet.Mark) (err error) {
	if at.IsList() {
		err = at.Decode(&o.At)
	} else {
		err = at.Decode(&o.count)
	}
	if err == nil && (o.count < 0 || max(o.count, len(o.At)) > MostObjectives) {
		return at.Errorf("objectives: a scenario has from 0 to %d", MostObjectives)
	}
	return err
}

// IsZero leaves an empty list out of a scenario, which then loads back as itself.
func (o objectives) IsZero() bool { return len(o.At) == 0 && o.count == 0 }

// MarshalJSON writes the form that was read.
func (o objectives) MarshalJSON() ([]byte, error) {
	if len(o.At) == 0 {
		return json.Marshal(o.count)
	}
	return json.Marshal(o.At)
}

// draw spreads the objectives along the line between the zones, in pairs that
// are half a turn apart, with an odd one in the middle.
func (o objectives) draw(setup *rand.Rand, area table.Box, zones *terrain.Zones) objectives {
	if o.count == 0 {
		return o
	}
	line := zones.Midline(area)
	middle, drawn := line.Bounds().Centre(), objectives{At: make([]terrain.Pair, o.count)}
	spacing, stagger := line.Length()/table.Length(o.count+1), zones.Gap()/6
	jitter := func(most table.Length) table.Length { return table.Length(setup.IntN(int(2*most)+1)) - most }
	drawn.At[o.count/2] = terrain.PairOf(middle)
	for i := range o.count / 2 {
		left := line.Length()/2 - spacing*table.Length(i+1) - jitter(spacing/4)
		offset := zones[0].Facing.Rotate(table.Point{X: jitter(stagger), Y: left}).Snap(inch)
		drawn.At[i] = terrain.PairOf(area.Clamp(middle.Add(offset)))
		drawn.At[o.count-1-i] = terrain.PairOf(area.Clamp(middle.Sub(offset)))
	}
	return drawn
}
