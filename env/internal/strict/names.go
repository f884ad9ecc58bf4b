package strict

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

const (
	// longestName is how much of a name is compared with others, or shown.
	longestName = 60
	// mostListed is how many known names an error lists.
	mostListed = 20
)

// Fold returns the form in which names are compared: in lower case, with accents
// composed and apostrophes straight, and without spaces, hyphens or underscores.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r) || r == '-' || r == '_':
			return -1
		case r == '’' || r == '‘':
			return '\''
		}
		return unicode.ToLower(r)
	}, norm.NFC.String(name))
}

// Pick returns the index of a name among the known ones, as [Fold] compares
// them. The error says what kind of thing is unknown, and gives the nearest.
func Pick(kind, name string, known []string) (int, error) {
	folded := Fold(name)
	for i, candidate := range known {
		if Fold(candidate) == folded {
			return i, nil
		}
	}
	if len(known) == 0 {
		return -1, fmt.Errorf("unknown %s %s; there are none", kind, quote(name))
	}
	nearest, least := "", 0
	for i, candidate := range known {
		if distance := levenshtein.ComputeDistance(shorten(folded), shorten(Fold(candidate))); i == 0 || distance < least {
			nearest, least = candidate, distance
		}
	}
	message := fmt.Sprintf("unknown %s %s; did you mean %s?", kind, quote(name), quote(nearest))
	if least > 2 && len(known) > 1 && len(known) <= mostListed {
		message += " (known: " + strings.Join(known, ", ") + ")"
	}
	return -1, errors.New(message)
}

func shorten(text string) string { return fmt.Sprintf("%.*s", longestName, text) }

func quote(text string) string { return fmt.Sprintf("%q", shorten(text)) }
