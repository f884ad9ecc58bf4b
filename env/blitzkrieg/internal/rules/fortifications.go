package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

const (
	shortestWork     = 5 * Cm
	LongestMinefield = 15 * Cm
)

// A Work is a trench, a stretch of razorwire (C12) or a minefield (C11).
type Work struct {
	Kind    terrain.Traits
	Centre  table.Point
	bearing table.Angle
	Length  table.Length
	Corners [4]table.Point
	bounds  table.Box
}

func NewWork(a *Action) Work {
	kind, width := Fortification, 3*Cm
	switch a.Verb {
	case DoWire:
		kind, width = Razorwire, 1*Cm
	case DoMinefield:
		kind, width = Minefield, 5*Cm
	}
	w := Work{Kind: kind, Centre: a.At, bearing: a.Bearing.Normal(), Length: a.Length, Corners: table.Rectangle(a.At,
		width, a.Length, a.Bearing)}
	w.bounds = table.Polygon(w.Corners[:]).Bounds()
	return w
}

func (w *Work) contains(at table.Point) bool {
	return w.bounds.Contains(at) && table.Polygon(w.Corners[:]).Contains(at)
}

// along returns a point on the work's centre line.
func (w *Work) along(fromCentre table.Length) table.Point {
	return w.Centre.Add(w.bearing.Step(fromCentre))
}

// Stock returns how much trench or wire the Defender has left (Z7).
func (s *State) Stock(kind terrain.Traits) table.Length {
	left := cond.If(kind == Razorwire, s.Wire, s.trench)
	for i := range s.Works {
		if s.Works[i].Kind == kind {
			left -= s.Works[i].Length
		}
	}
	return left
}

func (s *State) canFortify() bool {
	return max(s.Stock(Fortification), s.Stock(Razorwire)) >= shortestWork
}

var (
	errShortWork = env.Refuse("C12", "a piece is 5 cm long or more")
	errStock     = env.Refuse("Z7", "that is more than the scenario has left to lay")
	errLoneWire  = env.Refuse("C12", "both ends of razorwire are within 15 cm of a marker or a deployed unit")
	errMinefield = env.Refuse("C11", "a minefield is up to 15 cm long, and covers the place of the dummy")
)

func (s *State) checkWork(a *Action) *env.Refusal {
	if a.Length < shortestWork {
		return errShortWork
	}
	w := NewWork(a)
	if w.Kind == Minefield {
		return unless(w.Length <= LongestMinefield && w.contains(s.Markers[s.Trap].At), errMinefield)
	}
	if w.Length > s.Stock(w.Kind) {
		return errStock
	}
	for _, end := range [...]table.Point{w.along(-w.Length / 2), w.Centre, w.along(w.Length / 2)} {
		if !s.InZone(end) {
			return errZone
		}
		if w.Kind == Razorwire && s.MarkerWithin(end, Near) == None && s.Nearest(Defender, end, Near) == None {
			return errLoneWire
		}
	}
	return nil
}

// TrenchAt returns the trench at a point, or nil.
func (s *State) TrenchAt(at table.Point) *Work {
	for i := range s.Works {
		if w := &s.Works[i]; w.Kind == Fortification && w.contains(at) {
			return w
		}
	}
	return nil
}
