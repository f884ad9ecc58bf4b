package blitzkrieg

import (
	"math/rand/v2"

	"github.com/sandtable/sandtable/env"
)

// The lairs of detachments that are under no marker.
const (
	noLair = -1
	// unplaced starts on the table, and has yet to be given its marker.
	unplaced = -2
)

// intelligence is what the Attacker has learnt about the unseen detachments.
type intelligence struct {
	// accounted says that a ground detachment is known to have started the game, as one must (Z6).
	accounted bool
	// exhausted says that a turn brought no Reserves, so that there are none (C10).
	exhausted bool
	// erased says that Hide has wiped the lairs.
	erased bool
}

func (s *state) isUnplaced(d int) bool { return s.detachments[d].lair == unplaced }

// under returns the detachment that a marker hides, or none.
func (s *state) under(m int) int {
	for d := s.sides[defender].first; d < s.sides[defender].end; d++ {
		if int(s.detachments[d].lair) == m {
			return d
		}
	}
	return none
}

// Private is true while the Defender says which detachment is under which marker.
func (s *state) Private() bool { return s.seat == defender && s.ask == askHide }

func (s *state) Hide(viewer env.Seat) {
	if viewer == defender {
		return
	}
	for d := range s.detachments {
		s.detachments[d].lair = noLair
	}
	s.erased = true
	if s.seat == defender {
		s.forget()
	}
}

// Sample hides each unseen detachment with the chance that it has, given the
// Reserves rolls that it would otherwise have failed and the dummies found so far.
func (s *state) Sample(rng *rand.Rand) {
	if !s.erased {
		return
	}
	s.erased = false
	if s.seat == defender {
		s.forget()
	}
	var rooms [2]crowd
	unknown, free, dummies := rooms[0][:0], rooms[1][:0], 0
	for d := s.sides[defender].first; d < s.sides[defender].end && s.stage >= placingMarkers; d++ {
		if s.detachments[d].status == unseen {
			unknown = append(unknown, int16(d))
		}
	}
	for m := range s.markerCount {
		if s.stage <= hiding || s.markers[m].up {
			free = append(free, int16(m))
		} else if s.markers[m].dummy {
			dummies++
		}
	}
	shuffle(rng, unknown)
	shuffle(rng, free)
	hidden := 0
	for _, d := range unknown {
		left := len(free) - hidden
		if left > 0 && (s.exhausted || rng.Float32() < s.chanceHidden(int(d), left, dummies)) {
			s.lodge(d, free[hidden])
			hidden++
		}
	}
	if hidden == 0 && !s.accounted && len(unknown) > 0 && len(free) > 0 {
		s.lodge(unknown[0], free[0])
	}
}

func (s *state) lodge(d, m int16) { s.detachments[d].lair = either(s.stage <= hiding, unplaced, m) }

func shuffle(rng *rand.Rand, list []int16) {
	rng.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}

// chanceHidden returns the chance that an unseen detachment is under one of so many markers, of which there is at least one.
func (s *state) chanceHidden(d, markers, dummies int) float32 {
	hidden, delayed := float32(markers)/float32(markers+dummies), float32(5)
	for turn := 2; turn <= s.turn; turn++ {
		delayed *= float32(s.rosters[d].arrivalNeeds(turn)-1) / 6
	}
	return hidden / (hidden + delayed)
}
