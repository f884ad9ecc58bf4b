package rules

import (
	"math/rand/v2"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
)

// The lairs of detachments that are under no marker.
const (
	NoMarker = -1
	// Unplaced starts on the table, and has yet to be given its marker.
	Unplaced = -2
)

// intelligence is what the Attacker has learnt about the unseen detachments.
type intelligence struct {
	// Accounted says that a ground detachment is known to have started the game, as one must (Z6).
	Accounted bool
	// Exhausted says that a turn brought no Reserves, so that there are none (C10).
	Exhausted bool
	// Erased says that Hide has wiped the lairs.
	Erased bool
}

func (s *State) IsUnplaced(d int) bool { return s.Detachments[d].HiddenUnder == Unplaced }

// Under returns the detachment that a marker hides, or none.
func (s *State) Under(m int) int {
	for d := s.Sides[Defender].First; d < s.Sides[Defender].End; d++ {
		if int(s.Detachments[d].HiddenUnder) == m {
			return d
		}
	}
	return None
}

// Private is true while the Defender says which detachment is under which marker.
func (s *State) Private() bool { return s.ToPlay == Defender && s.Ask == AskHide }

func (s *State) Hide(viewer env.Seat) {
	if viewer == Defender {
		return
	}
	for d := range s.Detachments {
		s.Detachments[d].HiddenUnder = NoMarker
	}
	s.Erased = true
}

// Sample hides each unseen detachment with the chance that it has, given the
// Reserves rolls that it would otherwise have failed and the dummies found so far.
func (s *State) Sample(rng *rand.Rand) {
	if !s.Erased {
		return
	}
	s.Erased = false

	var rooms [2]UnitBuffer
	unknown, free, dummies := rooms[0][:0], rooms[1][:0], 0
	for d := s.Sides[Defender].First; d < s.Sides[Defender].End && s.Stage >= PlacingMarkers; d++ {
		if s.Detachments[d].Status == Unseen {
			unknown = append(unknown, int16(d))
		}
	}
	for m := range s.markerCount {
		if s.Stage <= Hiding || s.Markers[m].Up {
			free = append(free, int16(m))
		} else if s.Markers[m].Dummy {
			dummies++
		}
	}
	shuffle(rng, unknown)
	shuffle(rng, free)
	if len(unknown) == 0 || len(free) == 0 {
		return
	}
	// Vehicles choose first, as they need the markers on open ground.
	left := free
	for _, onFoot := range [...]bool{false, true} {
		for _, d := range unknown {
			if s.Rosters[d].onFoot == onFoot && len(left) > 0 &&
				(s.Exhausted || rng.Float32() < s.ChanceHidden(int(d), len(left), dummies)) {
				left = s.hideAmong(d, left)
			}
		}
	}
	for i := 0; i < len(unknown) && !s.Accounted && len(left) == len(free); i++ {
		left = s.hideAmong(unknown[i], left)
	}
}

// hideAmong puts a detachment under the first of some markers that it can be under, if any, and returns the others.
func (s *State) hideAmong(d int16, markers []int16) []int16 {
	for i, m := range markers {
		if s.Stage <= Hiding || s.Rosters[d].onFoot || !s.barred(s.Markers[m].At) {
			s.Detachments[d].HiddenUnder = cond.If(s.Stage <= Hiding, Unplaced, m)
			markers[i] = markers[0]
			return markers[1:]
		}
	}
	return markers
}

func shuffle(rng *rand.Rand, list []int16) {
	rng.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}

// ChanceHidden returns the chance that an unseen detachment is under one of so
// many markers, of which there is at least one.
func (s *State) ChanceHidden(d, markers, dummies int) float32 {
	hidden := float32(markers) / float32(markers+dummies)
	delayed := float32(s.StartsOn-1) / float32(7-s.StartsOn)
	for turn := 2; turn <= s.Turn; turn++ {
		delayed *= float32(s.Rosters[d].ArrivalNeeds(turn)-1) / 6
	}
	return hidden / (hidden + delayed)
}

// InTheOpen lists the rolls whose dice the page shows to both seats.
// Those for Z6 and for Reserves would give a secret away.
func (s *State) InTheOpen(label string) bool {
	return slices.Contains([]string{
		"firepower", "anti-tank", "fire on the move", "snap fire",
		"save", "leadership", "Attacker's combat", "Defender's combat",
		"close combat hit", "critical", "critical hit",
		"catastrophic damage", "flyer damage", "minefield", "booby trap",
		"death ray", "mega cannon", "disrupt", "pulsar", "flak", "gunnery",
	}, label)
}
