package evolution

import "github.com/sandtable/sandtable/env/internal/table"

type (
	length = table.Length
	point  = table.Point
)

const inch = table.Inch

// A roll is some dice that are each read on their own, such as 4x(D6+1).
type roll struct {
	count, sides, bonus int
}

// A weapon is a weapon's card.
type weapon struct {
	name string
	// label names its dice for whoever rolls them.
	label string
	reach length
	// dice is rolled, and readyDice in its place while the model is Ready (E6).
	dice, readyDice roll
	piercing        int
	// arcs has a bit for each arc that the weapon fires into (E19).
	arcs                     uint8
	needsReady, slow, double bool
}

const (
	allArcs = 0b1111
	// noSave is a Save that no D6 reaches.
	noSave = 7
	// mostHits bounds a card's Hits, as its sheet does.
	mostHits = 20
)

// A card is what all models of one kind have in common.
type card struct {
	name                             string
	size                             int
	radius, move                     length
	melee                            roll
	target, save, kill, hits, points int
	armoured                         bool
	// seats is how many models it carries (E22).
	seats   int
	weapons []*weapon
	// readies is whether a Ready action does anything for it.
	readies bool
	// favourite is the weapon that estimates expect it to use, on soft and on armoured targets.
	favourite [2]*weapon
}

// seeThrough is how far from its centre cover does not hinder a model's sight (E10).
func (c *card) seeThrough() length { return c.radius + length(c.size)*inch }

// A muster is a unit as its army lists it. The first model is the leader.
type muster struct {
	name    string
	cards   []*card
	command bool
	points  int
	// widest is the largest radius among its bases, and longest the greatest range among its weapons.
	widest, longest length
}
