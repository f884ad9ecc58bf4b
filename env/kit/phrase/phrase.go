// Package phrase words the events of a game, and the reasons for a menu entry.
package phrase

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// SideNames are the seats' names, after their colours on the page.
var SideNames = [2]string{"Blue", "Red"}

// Count writes a number of things whose plural ends in s, such as "2 squares".
func Count(n int, noun string) string { return Plural(n, noun, noun+"s") }

// Plural writes a number of things with any plural, such as "2 dice".
func Plural(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// Title gives a name a capital.
func Title(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return strings.ToUpper(string(first)) + name[size:]
}

// Percent writes a chance as a whole percentage.
func Percent[T float32 | float64](chance T) string { return fmt.Sprintf("%.0f%%", 100*chance) }

// MostReasons is how many phrases are given for a menu entry.
const MostReasons = 3

// Reasons holds the first few different phrases that it is given, so the weightiest are added first.
type Reasons struct {
	Phrases []string
}

// Add adds a phrase, formatted as by fmt.Sprintf, if a condition holds.
func (r *Reasons) Add(holds bool, format string, args ...any) {
	if !holds || len(r.Phrases) == MostReasons {
		return
	}
	if phrase := fmt.Sprintf(format, args...); !slices.Contains(r.Phrases, phrase) {
		r.Phrases = append(r.Phrases, phrase)
	}
}
