package ai

import "github.com/sandtable/sandtable/env/evolution/internal/rules"

// The cache holds quick estimates of what units can do to each other, unit by unit
// and not model by model. They rank menu candidates and make features, and decide no rule.

// A Cache holds the estimates of one position, each made when it is first needed.
type Cache struct {
	// epoch changes with the position, which outdates all that is stamped with another.
	epoch      uint32
	summaries  []Summary
	estimates  []Estimate
	estimated  uint32
	objectives objectiveForecast
	sideKeys   [2]sideKey
	// The rest is working memory, which stays with its state and is not copied.
	exchanges []exchange
	trial     rules.Volley
	tails     tails
	loads     []float32
	picks     []int
	seen      []uint64
	rows      []int32
}

// copyFrom takes over what building the menu found out, which an observation needs
// again, and much of which holds after the next step.
func (v *Cache) copyFrom(from *Cache) {
	v.epoch, v.estimated, v.summaries = from.epoch, 0, append(v.summaries[:0], from.summaries...)
	v.objectives.made, v.sideKeys = 0, from.sideKeys
}

// stamp marks what has been worked out for the present position. It is never 0.
func (v *Cache) stamp() uint32 { return v.epoch<<1 | 1 }
