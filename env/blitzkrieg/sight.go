package blitzkrieg

import "github.com/sandtable/sandtable/env/internal/table"

// screens is what may block the lines of fire within a box (C4).
type screens struct {
	pieces, engines []int16
}

func (s *state) screensIn(rooms *[2]crowd, box table.Box) screens {
	found := screens{pieces: rooms[0][:0]}
	for i := range s.blockers {
		if s.blockers[i].bounds.Meets(box) {
			found.pieces = append(found.pieces, int16(i))
		}
	}
	found.engines = rooms[1][:0]
	box = box.Grow(largeBase)
	for d := range s.rosters {
		r := &s.rosters[d]
		for u := r.first; u < r.end && r.class != troops; u++ {
			if s.units[u].place == standing && box.Contains(s.units[u].at) {
				found.engines = append(found.engines, int16(u))
			}
		}
	}
	return found
}

// sees reports whether a line of fire, from centre to centre, is clear.
func (s *state) sees(line table.Segment, between screens) bool {
	for _, i := range between.pieces {
		if s.blockers[i].screens(line) {
			return false
		}
	}
	for _, u := range between.engines {
		if at := s.units[u].at; at != line.A && at != line.B && line.Nearer(at, largeBase) {
			return false
		}
	}
	return true
}

// clearLine reports whether the terrain leaves a line of fire, whatever war engines are in the way.
func (s *state) clearLine(from, to point) bool {
	line := table.Segment{A: from, B: to}
	bounds := line.Bounds()
	for i := range s.blockers {
		if p := &s.blockers[i]; p.bounds.Meets(bounds) && p.screens(line) {
			return false
		}
	}
	return true
}
