package blitzkrieg

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

// screens is what may block the lines of fire within a box (C4).
type screens struct {
	pieces, engines []int16
}

func (s *state) screensIn(rooms *[2]crowd, box table.Box) screens {
	found := screens{pieces: rooms[0][:0]}
	for i := range s.pieces {
		if p := &s.pieces[i]; p.kind&blocksFire != 0 && p.bounds.Meets(box) {
			found.pieces = append(found.pieces, int16(i))
		}
	}
	found.engines = rooms[1][:0]
	for _, u := range s.standingIn(&rooms[1], env.Nobody, box.Grow(largeBase)) {
		if s.cards[u].class >= engine {
			found.engines = append(found.engines, u)
		}
	}
	return found
}

// sees reports whether a line of fire, from centre to centre, is clear.
func (s *state) sees(line table.Segment, between screens) bool {
	for _, i := range between.pieces {
		if s.pieces[i].screens(line) {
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
