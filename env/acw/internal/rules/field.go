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
	enemies

	barred = Impassable | enemies
)

var terrainKinds = []terrain.Kind{
	{Name: "wood", Traits: Difficult | Tall},
	{Name: "field", Traits: Difficult},
	{Name: "fence", Traits: Obstacle},
	{Name: "wall", Traits: Obstacle},
	{Name: "building", Traits: Impassable | Tall},
	{Name: "pond", Traits: Impassable},
}

// A Field is all that stays the same through a game. States share it.
type Field struct {
	terrain.Ground
	Objectives []Objective
	Armies     [2]*army

	Turns int
	// Cost is that of the dearer army, against which a lead is measured.
	Cost            int
	ChargeStopsFire bool
	hash            hash.Sum
}

// SeenBy turns a point between the table's frame and a seat's own, in which its edge is the south one.
func (f *Field) SeenBy(seat env.Seat, p table.Point) table.Point {
	if seat == 0 {
		return p
	}
	return f.Table.Max.Sub(p)
}

// Zone returns a seat's side of the table, up to a distance short of the centre line.
func (f *Field) Zone(seat env.Seat, short table.Length) table.Box {
	zone := f.Table
	if depth := zone.Max.Y/2 - short; seat == 0 {
		zone.Max.Y = depth
	} else {
		zone.Min.Y = zone.Max.Y - depth
	}
	return zone
}

// fingerprint tells fields apart, so that the hashes of their states differ.
func (f *Field) fingerprint() (h hash.Sum) {
	h.Add(hash.Point(f.Table.Max) | uint64(f.Turns)<<32)
	for _, p := range f.Pieces {
		h.Add(hash.Point(p.Bounds.Min) | hash.Point(p.Bounds.Max)<<32)
		h.Add(uint64(p.Traits))
	}
	for _, o := range f.Objectives {
		h.Add(hash.Point(o.At) | uint64(o.Points)<<32)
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
	s.raised = make([]int, 0, mostRisings*len(s.Units))
	return s
}
