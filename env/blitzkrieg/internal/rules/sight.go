package rules

import "github.com/sandtable/sandtable/env/kit/table"

// screens is what may block the lines of fire within a box (C4).
type screens struct {
	pieces, engines []int16
}

func (s *State) screensIn(rooms *[2]UnitBuffer, box table.Box) screens {
	found := screens{pieces: rooms[0][:0]}
	for p := range s.Near(box, BlocksFire) {
		if p.Bounds.Meets(box) {
			found.pieces = append(found.pieces, int16(p.Index))
		}
	}
	found.engines = rooms[1][:0]
	box = box.Grow(LargeBase)
	for _, u := range s.engines {
		if s.Units[u].Place == Standing && box.Contains(s.Units[u].At) {
			found.engines = append(found.engines, u)
		}
	}
	return found
}

// sees reports whether a line of fire, from centre to centre, is clear.
func (s *State) sees(line table.Segment, between screens) bool {
	overLow := false
	for _, i := range between.pieces {
		if s.Pieces[i].Screens(line) {
			if s.raised[i] || !overLow && !s.fromHighGround(line) {
				return false
			}
			overLow = true
		}
	}
	for _, u := range between.engines {
		at := s.Units[u].At
		if at != line.A && at != line.B && line.Nearer(at, LargeBase) && (!s.fromHighGround(line) || s.OnHill(at)) {
			return false
		}
	}
	return true
}

// InSight reports whether the terrain leaves a line of fire between two points.
func (l *Landscape) InSight(from, to table.Point) bool {
	line := table.Segment{A: from, B: to}
	for p := range l.Near(line.Bounds(), BlocksFire) {
		if p.Screens(line) && (l.raised[p.Index] || !l.fromHighGround(line)) {
			return false
		}
	}
	return true
}

// fromHighGround reports whether either end of a line is on a hill, so that it passes over what is lower (C4).
func (l *Landscape) fromHighGround(line table.Segment) bool {
	return l.OnHill(line.A) || l.OnHill(line.B)
}

// OnHill reports whether a point is on high ground.
func (l *Landscape) OnHill(at table.Point) bool {
	for p := range l.Near(at.Around(0), Hill) {
		if p.Contains(at) {
			return true
		}
	}
	return false
}
