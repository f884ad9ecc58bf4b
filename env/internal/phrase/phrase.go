// Package phrase words the events and refusals of a game.
package phrase

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
)

// Tell adds an event that both seats see. Callers test for a nil log first, so
// that search does not pay for the arguments.
func Tell(log *env.Log, kind string, data map[string]any, format string, args ...any) {
	log.Add(env.Event{Kind: kind, Text: fmt.Sprintf(format, args...), Data: data})
}

// Refuse returns an [*env.Refusal] by a rule, whose reason is formatted as by fmt.Sprintf.
func Refuse(rule, format string, args ...any) error {
	return &env.Refusal{Rule: rule, Reason: fmt.Sprintf(format, args...)}
}

// Count writes a number of things whose plural ends in s, such as "2 squares".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
