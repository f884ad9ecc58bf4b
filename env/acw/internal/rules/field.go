package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/hash"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// What lies in a unit's way, or in that of its sight.
const (
	Difficult terrain.Traits = 1 << iota
	Obstacle
	Impassable
	// Tall terrain blocks sight.
	Tall
	// Hill blocks the sight of those who are off it, and lifts those who are on it (A26).
	Hill
	enemies

	barred = Impassable | enemies
)

var TerrainKinds = []terrain.Kind{
	{Name: "wood", Traits: Difficult | Tall},
	{Name: "field", Traits: Difficult},
	{Name: "fence", Traits: Obstacle},
	{Name: "wall", Traits: Obstacle},
	{Name: "building", Traits: Impassable | Tall},
	{Name: "pond", Traits: Impassable},
	{Name: "hill", Traits: Hill},
}

// A Field is all that stays the same through a game. States share it.
type Field struct {
	terrain.Ground
	Objectives []Objective
	Armies     [2]*army
	Camps      [2]Camp

	Options
	// ReserveGap is how far from the enemy a reserve must rise (A19).
	ReserveGap, InspiringRange table.Length
	// Cost is that of the dearer army, against which a lead is measured.
	Cost int
	hash hash.Sum
}

// fingerprint tells fields apart, so that the hashes of their states differ.
func (f *Field) fingerprint() (h hash.Sum) {
	h.Four(int(f.Table.Max.X), int(f.Table.Max.Y), int(f.ReserveGap), int(f.InspiringRange))
	h.Add(hash.Point(f.Camps[0].Centre) | hash.Point(f.Camps[1].Centre)<<32)
	f.addTo(&h)
	for _, p := range f.Pieces {
		h.Add(hash.Point(p.Bounds.Min) | hash.Point(p.Bounds.Max)<<32)
		h.Add(uint64(p.Traits))
	}
	for _, o := range f.Objectives {
		h.Add(hash.Point(o.At) | uint64(o.Points)<<32 | uint64(o.Radius)<<48)
	}
	for _, a := range f.Armies {
		for _, c := range a.Cards {
			h.Four(int(c.Speed), int(c.Reach), c.Points, len(a.Allegiance))
		}
	}
	return h
}

// start returns the state before the roll-off.
func (f *Field) start() *State {
	s := &State{
		Field: f, position: position{Actor: None},
		Units: make([]Unit, 0, len(f.Armies[0].Cards)+len(f.Armies[1].Cards)),
	}
	for seat := range env.Seat(2) {
		for _, c := range f.Armies[seat].Cards {
			s.Units = append(s.Units, Unit{Block: c.Block(table.Point{}, 0), Card: c, Seat: seat})
		}
	}
	s.raised = make([]int, 0, f.mostRisings())
	return s
}
