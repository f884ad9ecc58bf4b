package network

import (
	"slices"

	"github.com/sandtable/sandtable/agents/nn/internal/kernel"
	"github.com/sandtable/sandtable/env"
)

// A Wiring says how the rows of some observations, stacked one after another,
// are joined. The zero value holds none.
type Wiring struct {
	// Positions, Entities and Entries count the rows so far.
	Positions, Entities, Entries int
	// Groups gives each entity's group, counted through all positions.
	Groups []int32
	// Context takes each position's row to its menu entries.
	Context []kernel.Move
	// MeanActor takes to each position the mean of its entries' actors, from Actors' picks.
	MeanActor       []kernel.Move
	Actors, Targets Role

	picks []pick // by entity of the latest position
}

// A Role wires one end of the menu's links. Menus name few entities, most of
// them many times, so those are picked out and projected once each.
type Role struct {
	// Pick takes each entity that has the role to a row of its own.
	Pick []kernel.Move
	// Spread takes those rows to the entries that name them.
	Spread []kernel.Move
}

// A pick holds the rows that an entity was picked into, plus one.
type pick struct{ actor, target int32 }

// Reset empties the wiring and keeps its memory.
func (w *Wiring) Reset() {
	w.Positions, w.Entities, w.Entries = 0, 0, 0
	w.Groups, w.Context, w.MeanActor = w.Groups[:0], w.Context[:0], w.MeanActor[:0]
	w.Actors.Pick, w.Actors.Spread = w.Actors.Pick[:0], w.Actors.Spread[:0]
	w.Targets.Pick, w.Targets.Spread = w.Targets.Pick[:0], w.Targets.Spread[:0]
}

// Append adds an observation whose entities have the given number of features.
// It panics if a link points past the entities.
func (w *Wiring) Append(obs *env.Observation, entityFeatures int) {
	context, first, position := w.Context, int32(w.Entries), int32(w.Positions)
	for i := range int32(len(obs.Links)) {
		context = append(context, kernel.Move{To: first + i, From: position, Weight: 1})
	}
	w.Context = context
	if entityFeatures > 0 {
		entities := len(obs.Entities) / entityFeatures
		for i := range entities {
			w.Groups = append(w.Groups, int32(w.Positions*Groups)+group(obs.Entities[i*entityFeatures]))
		}
		w.link(obs.Links, entities)
		w.Entities += entities
	}
	w.Positions++
	w.Entries += len(obs.Links)
}

func group(side float32) int32 {
	switch {
	case side > 0:
		return 0
	case side < 0:
		return 1
	}
	return 2
}

func (w *Wiring) link(links []env.Link, entities int) {
	w.picks = slices.Grow(w.picks[:0], entities)[:entities]
	clear(w.picks)
	firstPick, firstSpread := len(w.Actors.Pick), len(w.Actors.Spread)
	for i, link := range links {
		entry := int32(w.Entries + i)
		if link.Actor >= 0 {
			w.Actors.join(entry, int32(w.Entities)+link.Actor, &w.picks[link.Actor].actor)
		}
		if link.Target >= 0 {
			w.Targets.join(entry, int32(w.Entities)+link.Target, &w.picks[link.Target].target)
		}
	}
	for row := firstPick; row < len(w.Actors.Pick); row++ {
		w.MeanActor = append(w.MeanActor, kernel.Move{To: int32(w.Positions), From: int32(row)})
	}
	acting := w.Actors.Spread[firstSpread:]
	share := 1 / float32(len(acting))
	for _, move := range acting {
		w.MeanActor[move.From].Weight += share
	}
}

func (r *Role) join(entry, entity int32, picked *int32) {
	if *picked == 0 {
		r.Pick = append(r.Pick, kernel.Move{To: int32(len(r.Pick)), From: entity, Weight: 1})
		*picked = int32(len(r.Pick))
	}
	r.Spread = append(r.Spread, kernel.Move{To: entry, From: *picked - 1, Weight: 1})
}
