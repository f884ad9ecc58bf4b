package blitzkrieg

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

const (
	shortestWork     = 5 * cm
	longestMinefield = 15 * cm
)

// A work is a trench, a stretch of razorwire (C12) or a minefield (C11).
type work struct {
	kind    ground
	centre  point
	bearing table.Angle
	length  length
	corners [4]point
	bounds  table.Box
}

func newWork(a *action) work {
	kind, width := fortification, 3*cm
	switch a.verb {
	case doWire:
		kind, width = razorwire, 1*cm
	case doMinefield:
		kind, width = minefield, 5*cm
	}
	w := work{kind: kind, centre: a.at, bearing: a.bearing.Normal(), length: a.length, corners: table.Rectangle(a.at, width, a.length, a.bearing)}
	w.bounds = table.Polygon(w.corners[:]).Bounds()
	return w
}

func (w *work) piece() piece { return piece{w.kind, w.corners[:], w.bounds} }

func (w *work) contains(at point) bool {
	return w.bounds.Contains(at) && table.Polygon(w.corners[:]).Contains(at)
}

// along returns a point on the work's centre line.
func (w *work) along(fromCentre length) point { return w.centre.Add(w.bearing.Step(fromCentre)) }

// stock returns how much trench or wire the Defender has left (Z7).
func (s *state) stock(kind ground) length {
	left := either(kind == razorwire, s.wire, s.trench)
	for i := range s.works {
		if s.works[i].kind == kind {
			left -= s.works[i].length
		}
	}
	return left
}

func (s *state) canFortify() bool {
	return max(s.stock(fortification), s.stock(razorwire)) >= shortestWork
}

var (
	errShortWork = refuse("C12", "a piece is 5 cm long or more")
	errStock     = refuse("Z7", "that is more than the scenario has left to lay")
	errLoneWire  = refuse("C12", "both ends of razorwire are within 15 cm of a marker or a deployed unit")
	errMinefield = refuse("C11", "a minefield is up to 15 cm long, and covers the place of the dummy")
)

func (s *state) checkWork(a *action) *env.Refusal {
	if a.length < shortestWork {
		return errShortWork
	}
	w := newWork(a)
	if w.kind == minefield {
		return unless(w.length <= longestMinefield && w.contains(s.markers[s.trap].at), errMinefield)
	}
	if w.length > s.stock(w.kind) {
		return errStock
	}
	for _, end := range [...]point{w.along(-w.length / 2), w.centre, w.along(w.length / 2)} {
		if !s.inZone(end) {
			return errZone
		}
		if w.kind == razorwire && s.markerWithin(end, near) == none && s.nearest(defender, end, near) == none {
			return errLoneWire
		}
	}
	return nil
}

// trenchAt returns the trench at a point, or nil.
func (s *state) trenchAt(at point) *work {
	for i := range s.works {
		if w := &s.works[i]; w.kind == fortification && w.contains(at) {
			return w
		}
	}
	return nil
}
