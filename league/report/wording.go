package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/sandtable/sandtable/env"
)

// How reports, tables and logs put their figures.

func (t Tally) scoreText() string {
	if t.Games == 0 {
		return "-"
	}
	return percent(t.Score)
}

// countsText lists counts, the greatest first.
func countsText(counts map[string]int) string {
	parts := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], strings.Compare(a, b))
	})
	for i, name := range parts {
		parts[i] = fmt.Sprintf("%s %d", name, counts[name])
	}
	return strings.Join(parts, ", ")
}

// ForfeitText gives a forfeit's cause on one line, with the last that the bot wrote to standard error.
func ForfeitText(f env.Forfeit) string {
	text := fmt.Sprintf("%.200s", f.Detail)
	if stderr := strings.TrimSpace(f.Stderr); stderr != "" {
		text += fmt.Sprintf(", after %.200q", stderr[strings.LastIndexByte(stderr, '\n')+1:])
	}
	return strings.Join(strings.FieldsFunc(text, unicode.IsControl), " ")
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

// Likelihood is a percentage that never claims certainty.
func Likelihood(p float64) string {
	switch {
	case p > 0.999:
		return ">99.9%"
	case p < 0.001:
		return "<0.1%"
	}
	return percent(p)
}

func gamesText(n int) string {
	if n == 1 {
		return "1 game"
	}
	return fmt.Sprintf("%d games", n)
}
