package env

// Features names the columns of an observation. A model lists those that it
// reads, so a game may add a feature but never changes the meaning of one.
type Features struct {
	Globals []string `json:"globals"`
	// Entities is empty, or starts with "side": 1 for an entity of the deciding
	// seat, -1 for one of the other seat and 0 for the rest.
	Entities []string `json:"entities"`
	// Menu has at least one name.
	Menu []string `json:"menu"`
}

// A Glossary explains a game's [Features] to people.
type Glossary struct {
	// Words explains the game's own terms that the sentences use.
	Words string
	// Each of these is empty, or has a sentence for each feature, in the same order.
	Globals, Entities, Menu []string
}

// An Observation is a position as numbers of about ±1, from the deciding seat's side.
type Observation struct {
	// Globals has one value for each global feature.
	Globals []float32
	// Entities has a row for each unit, objective or the like, one after another.
	Entities []float32
	// Menu has a row for each menu entry, one after another.
	Menu []float32
	// Links has an element for each menu entry.
	Links []Link
	// Reads is the caller's to set, and Observe keeps it.
	Reads Reads
}

// Reads has, for each feature, 1 if the caller of Observe will read it and otherwise 0. A game may
// leave any value in one that is not read. A part that is nil is read whole.
type Reads struct{ Entities, Menu []float32 }

// A Link points from a menu entry to rows of entities, or is [NoEntity].
type Link struct {
	Actor, Target int32
}

// NoEntity marks the end of a [Link] that points at nothing.
const NoEntity = -1

// Reset empties the observation and keeps its memory, for Observe to append to.
func (o *Observation) Reset() {
	o.Globals, o.Entities, o.Menu, o.Links = o.Globals[:0], o.Entities[:0], o.Menu[:0], o.Links[:0]
}
