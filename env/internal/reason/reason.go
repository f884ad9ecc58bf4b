// Package reason gathers the phrases with which a wargame explains a menu entry.
package reason

import (
	"fmt"
	"slices"
)

// Most is how many phrases are given for an entry.
const Most = 3

// A List holds the first few different phrases that it is given, so the weightiest are added first.
type List struct {
	Phrases []string
}

// Add adds a phrase, formatted as by fmt.Sprintf, if a condition holds.
func (l *List) Add(holds bool, format string, args ...any) {
	if !holds || len(l.Phrases) == Most {
		return
	}
	if phrase := fmt.Sprintf(format, args...); !slices.Contains(l.Phrases, phrase) {
		l.Phrases = append(l.Phrases, phrase)
	}
}

// Percent writes a chance as a whole percentage.
func Percent[T float32 | float64](chance T) string { return fmt.Sprintf("%.0f%%", 100*chance) }
