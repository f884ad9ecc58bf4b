// Package nntest gives the network's tests made-up games and positions, and a
// slow forward pass in float64 that follows docs/models.md line by line.
package nntest

import (
	"fmt"
	"math/rand/v2"

	"github.com/sandtable/sandtable/env"
)

// Rules returns a rule set that has only a name and so many features of each kind.
func Rules(globals, entities, menu int) *env.Rules {
	names := func(prefix string, n int) (list []string) {
		for i := range n {
			list = append(list, fmt.Sprint(prefix, i))
		}
		return list
	}
	features := env.Features{Globals: names("g", globals), Entities: names("e", entities), Menu: names("m", menu)}
	if entities > 0 {
		features.Entities[0] = "side"
	}
	return &env.Rules{Name: "toy", Features: features}
}

// Observation returns a random position. A third of its features are zero, and
// some of its links point at nothing.
func Observation(rng *rand.Rand, f env.Features, entities, entries int) env.Observation {
	values := func(n int) []float32 {
		list := make([]float32, n)
		for i := range list {
			if rng.IntN(3) > 0 {
				list[i] = 2*rng.Float32() - 1
			}
		}
		return list
	}
	if len(f.Entities) == 0 {
		entities = 0
	}
	obs := env.Observation{
		Globals: values(len(f.Globals)), Entities: values(entities * len(f.Entities)),
		Menu: values(entries * len(f.Menu)),
	}
	for range entries {
		actor, target := rng.IntN(entities+1)-1, rng.IntN(entities+1)-1
		obs.Links = append(obs.Links, env.Link{Actor: int32(actor), Target: int32(target)})
	}
	return obs
}

// Shake adds noise to every weight, so that none is zero and the outputs vary.
func Shake(rng *rand.Rand, weights []float32) {
	for i := range weights {
		weights[i] += float32(0.1 * rng.NormFloat64())
	}
}
