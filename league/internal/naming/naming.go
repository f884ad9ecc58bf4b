// Package naming holds the rules for the names of entrants and pools.
package naming

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const maxNameLength = 100

// MaxEntrants bounds a pool, whose intervals take time by the cube of its entrants.
const MaxEntrants = 2000

// ErrCrowded is the refusal of one entrant too many.
var ErrCrowded = fmt.Errorf("a pool may have at most %d entrants", MaxEntrants)

// Check says what is wrong with a name for an entrant or a pool.
func Check(name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return errors.New("a name cannot be empty")
	case name == "?":
		return errors.New(`a name cannot be "?", which in results stands for an unknown player`)
	case utf8.RuneCountInString(name) > maxNameLength:
		return fmt.Errorf("a name may have at most %d characters", maxNameLength)
	case !utf8.ValidString(name):
		return fmt.Errorf("the name %q is not in UTF-8", name)
	case strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf("the name %q has a control character", name)
	case strings.TrimSpace(name) != name:
		return fmt.Errorf("the name %q starts or ends with a space", name)
	}
	return nil
}

// Fold returns what is left of a name without its letter case and typography.
// Names that fold alike cannot be told apart in imported results.
func Fold(name string) string {
	return strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(name))), " ")
}
