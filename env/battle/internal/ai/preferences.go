package ai

import (
	"math"

	"github.com/sandtable/sandtable/env/battle/internal/rules"
)

// A preference says how much each quality of a spot counts against it. The menu
// offers the best spot by each of several.
type preference struct{ danger, gap, stray, crowded float32 }

var (
	// edge goes as near as is safe, and bold accepts some danger.
	edge     = preference{danger: 100, gap: 1, stray: 0.15, crowded: 0.5}
	bold     = preference{danger: 5, gap: 1, stray: 0.25, crowded: 1}
	rush     = preference{danger: 0.5, gap: 1, stray: 0.05, crowded: 0.2}
	retreat  = preference{danger: 100, gap: -1, stray: 0.2, crowded: 0.5}
	rally    = preference{danger: 3, gap: 0.1, stray: 1, crowded: 2}
	flanking = preference{danger: 8, gap: 0.7, crowded: 0.5}
	// snipe chooses among the squares from which an attack can be made.
	snipe = preference{danger: 12, gap: -0.4, stray: 0.15, crowded: 1}
)

// movePreferences is how many preferences a unit's moves are chosen by.
const movePreferences = 7

// favourites returns the best of some spots by each preference for a move: those
// above, and two that go round to the left and to the right. With no spots, all are nil.
func (s *State) favourites(spots []spot) (best [movePreferences]*spot) {
	dx, dy := s.Sides[s.ToPlay].Start.To(s.Sides[s.ToPlay.Other()].Start)
	lean := 0.8 / float32(max(rules.Abs(dx), rules.Abs(dy)))
	leanX, leanY := -float32(dy)*lean, float32(dx)*lean
	for k, t := range [movePreferences]preference{edge, bold, rush, retreat, rally, flanking, flanking} {
		side := [movePreferences]float32{5: 1, 6: -1}[k]
		least := float32(math.MaxFloat32)
		for i := range spots {
			p := &spots[i]
			cost := t.against(p)
			if side != 0 {
				cost += side * (leanX*float32(p.at.X) + leanY*float32(p.at.Y))
			}
			if cost < least {
				best[k], least = p, cost
			}
		}
	}
	return best
}

// against returns how much a preference dislikes a spot.
func (t preference) against(p *spot) float32 {
	return (t.danger*p.danger + t.gap*p.gap) + (t.stray*p.stray + t.crowded*p.crowded)
}

// best returns the spot that a preference likes best among those on some squares, or nil.
func (t preference) best(spots []spot, among *rules.Board) (best *spot) {
	var least float32
	for i := range spots {
		if p := &spots[i]; among.Has(p.at) {
			if cost := t.against(p); best == nil || cost < least {
				best, least = p, cost
			}
		}
	}
	return best
}
