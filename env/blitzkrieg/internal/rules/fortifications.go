package rules

import (
	"math"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

const (
	ShortestWork     = 5 * Cm
	LongestMinefield = 15 * Cm
	// Unlimited is the stock of a work for which the scenario sets no length. Even so it ends at mostWorks pieces.
	Unlimited      table.Length = math.MaxInt32
	mostWorks                   = 500
	pointsPerShare              = 500
)

// allowance returns how much of a work may be laid, given a length for each share of the points limit, or none (Z7).
func allowance(perShare *measure, points int) table.Length {
	if perShare == nil {
		return Unlimited
	}
	return table.Length(*perShare) * table.Length(CeilDiv(points, pointsPerShare))
}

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
	w := Work{Kind: kind, Centre: a.At, bearing: a.Bearing.Normal(), Length: a.Length}
	w.Corners = table.Rectangle(a.At, width, a.Length, a.Bearing)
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
	if left == Unlimited {
		return cond.If(len(s.Works) < mostWorks, left, 0)
	}
	for i := range s.Works {
		if s.Works[i].Kind == kind {
			left -= s.Works[i].Length
		}
	}
	return left
}

func (s *State) canFortify() bool {
	return max(s.Stock(Fortification), s.Stock(Razorwire)) >= ShortestWork
}

var (
	errShortWork = env.Refuse("C12", "a piece is 5 cm long or more")
	errStock     = env.Refuse("Z7", "that is more than the scenario has left to lay")
	errLoneWire  = env.Refuse("C12", "both ends of razorwire are within 15 cm of a marker or a deployed unit")
	errMinefield = env.Refuse("C11", "a minefield is up to 15 cm long, and covers the place of the dummy")
)

func (s *State) checkWork(a *Action) *env.Refusal {
	if a.Length < ShortestWork {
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
		switch {
		case w.Kind == Fortification && !s.InZone(end):
			return errZone
		case !s.Table.Contains(end):
			return errOffTable
		case w.Kind == Razorwire && s.MarkerWithin(end, Near) == None && s.Nearest(Defender, end, Near) == None:
			return errLoneWire
		}
	}
	return unless(w.Kind != Fortification || !s.shutsOutVehicles(&w), errMarkerGround)
}

// shutsOutVehicles reports whether a trench would leave too few markers for the detachments that cannot enter it (C11).
func (s *State) shutsOutVehicles(trench *Work) bool {
	more := 0
	for i := range s.Markers {
		more += cond.Int(trench.contains(s.Markers[i].At) && !s.barred(s.Markers[i].At))
	}
	return more > 0 && s.barredMarkers()+more > s.footMarkers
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
