package rules

import "github.com/sandtable/sandtable/env/kit/table"

const inch = table.Inch

// A Roll is some dice that are each read on their own, such as 4x(D6+1).
type Roll struct {
	Count, Sides, Bonus int
}

// A Weapon is a weapon's card.
type Weapon struct {
	Name string
	// label names its dice for whoever rolls them.
	label string
	Reach table.Length
	// Dice is rolled, and ReadyDice in its place while the model is Ready (E6).
	Dice, ReadyDice Roll
	Piercing        int
	// Arcs has a bit for each arc that the weapon fires into (E19).
	Arcs                     uint8
	NeedsReady, Slow, Double bool
}

const (
	AllArcs = 0b1111
	// NoSave is a Save that no D6 reaches.
	NoSave = 7
	// MostHits bounds a card's Hits, as its sheet does.
	MostHits = 20
)

// A Card is what all models of one kind have in common.
type Card struct {
	Name                             string
	Size                             int
	Radius, Move                     table.Length
	Melee                            Roll
	Target, Save, Kill, Hits, Points int
	Armoured, Unshakeable            bool
	// Seats is how many models it carries (E22).
	Seats   int
	Weapons []*Weapon
	// Readies is whether a Ready action does anything for it.
	Readies bool
}

// SeeThrough is how far from its centre cover does not hinder a model's sight (E10).
func (c *Card) SeeThrough() table.Length { return c.Radius + table.Length(c.Size)*inch }

// A listing is a unit as its army lists it. The first model is the leader.
type listing struct {
	name    string
	Cards   []*Card
	Command bool
	Points  int
	// Widest is the largest radius among its bases, and Longest the greatest range among its weapons.
	Widest, Longest table.Length
	// tallest is the greatest Size among its models, and shakeable is set unless all are Unshakeable.
	tallest   int
	shakeable bool
}

// Armoured reports whether its models are. They all are, or none is.
func (l *listing) Armoured() bool { return l.Cards[0].Armoured }
