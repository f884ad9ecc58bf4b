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
	for d := range s.Rosters {
		r := &s.Rosters[d]
		for u := r.First; u < r.End && r.Class != Troops; u++ {
			if s.Units[u].Place == Standing && box.Contains(s.Units[u].At) {
				found.engines = append(found.engines, int16(u))
			}
		}
	}
	return found
}

// sees reports whether a line of fire, from centre to centre, is clear.
func (s *State) sees(line table.Segment, between screens) bool {
	for _, i := range between.pieces {
		if s.Pieces[i].Screens(line) {
			return false
		}
	}
	for _, u := range between.engines {
		if at := s.Units[u].At; at != line.A && at != line.B && line.Nearer(at, LargeBase) {
			return false
		}
	}
	return true
}
