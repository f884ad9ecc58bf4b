package rules

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/phrase"
)

func (s *State) roll(sides int, label string) int {
	n := s.Dice.Roll(sides, label)
	if s.Log != nil {
		s.Rolls = append(s.Rolls, strconv.Itoa(n))
	}
	return n
}

func (s *State) d6(label string) int { return s.roll(6, label) }

func (s *State) rollHits(dice, needs int, label string) (hits int) {
	for range dice {
		if s.d6(label) >= needs {
			hits++
		}
	}
	return hits
}

// pick returns an index at random.
func (s *State) pick(among int, label string) int {
	if among == 1 {
		return 0
	}
	return s.roll(among, label) - 1
}

// tell adds an event, which ends with the dice rolled since the last one. The
// caller tests for a log first, so that search pays nothing for the arguments.
func (s *State) tell(kind, format string, args ...any) *env.Event {
	text := fmt.Sprintf(format, args...)
	if len(s.Rolls) > 0 {
		text += " [" + strings.Join(s.Rolls, " ") + "]"
		s.Rolls = s.Rolls[:0]
	}
	s.Log.Add(env.Event{Kind: kind, Text: text})
	return &s.Log.Events[len(s.Log.Events)-1]
}

func BlastMarkers(n int) string { return phrase.Count(n, "Blast marker") }
