package rules

import "github.com/sandtable/sandtable/env/kit/hash"

// A Field is all that stays the same through a game. Its states share it.
type Field struct {
	Width, Height, Rounds int
	Terrain               *terrain
	Options               *Options
	// All holds the squares of the map, each of which is open or has an obstacle.
	All, Open, Obstacles Board
	// Screened holds a board for each square; see ScreenedFrom.
	Screened []Board
	Armies   [2]*Army

	// fingerprint tells the hashes of different fields apart.
	fingerprint hash.Sum
}

func newField(c *Scenario) *Field {
	f := &Field{
		Width: c.Map.Width, Height: c.Map.Height, Rounds: c.Rounds, Terrain: &c.Map, Options: &c.Options,
		Armies: [2]*Army{c.Armies.Of(0), c.Armies.Of(1)},
	}
	f.All, f.Open = c.Map.Boards()
	f.Obstacles = f.All
	f.Obstacles.Subtract(&f.Open)
	f.castShadows(max(f.Armies[0].Reach(), f.Armies[1].Reach()))

	for _, row := range f.Open[:f.Height] {
		f.fingerprint.Add(uint64(row))
	}
	for _, a := range f.Armies {
		for _, letter := range a.Name {
			f.fingerprint.Add(uint64(letter))
		}
		for i := range a.Units {
			c := &a.Units[i]
			f.fingerprint.Add(uint64(c.Cost) | uint64(c.HitPoints)<<32 | uint64(c.Defence)<<48 | uint64(c.Speed)<<56)
		}
	}
	return f
}

// MostUnits bounds the units of both sides together.
func (f *Field) MostUnits() int { return f.Armies[0].most + f.Armies[1].most }

func (f *Field) OnMap(q Square) bool { return f.Terrain.inside(q, 0) }

// Footing returns the squares that a unit of a card may cross and stop on (B4, B10).
func (f *Field) Footing(c *Card) *Board {
	if c.Flies() {
		return &f.All
	}
	return &f.Open
}
