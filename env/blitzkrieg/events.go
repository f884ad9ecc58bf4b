package blitzkrieg

// The dice of a step, and the events that tell of them.

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
)

func (s *state) roll(sides int, label string) int {
	n := s.dice.Roll(sides, label)
	if s.log != nil {
		s.rolls = append(s.rolls, strconv.Itoa(n))
	}
	return n
}

func (s *state) d6(label string) int { return s.roll(6, label) }

func (s *state) rollHits(dice, needs int, label string) (hits int) {
	for range dice {
		if s.d6(label) >= needs {
			hits++
		}
	}
	return hits
}

// pick returns an index at random.
func (s *state) pick(among int, label string) int {
	if among == 1 {
		return 0
	}
	return s.roll(among, label) - 1
}

// tell adds an event, which ends with the dice rolled since the last one. The
// caller tests for a log first, so that search pays nothing for the arguments.
func (s *state) tell(kind, format string, args ...any) *env.Event {
	text := fmt.Sprintf(format, args...)
	if len(s.rolls) > 0 {
		text += " [" + strings.Join(s.rolls, " ") + "]"
		s.rolls = s.rolls[:0]
	}
	s.log.Add(env.Event{Kind: kind, Text: text})
	return &s.log.Events[len(s.log.Events)-1]
}

func blastMarkers(n int) string { return phrase.Count(n, "Blast marker") }
