package picture

import (
	"regexp"
	"strconv"

	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
)

var (
	// numbered matches a detachment, a unit or a marker, as action text writes it.
	numbered = regexp.MustCompile(`\b([ADM]\d+)(?:\.(\d+))?\b`)
	// thrown matches the dice at the end of an event, which the page draws.
	thrown = regexp.MustCompile(` \[[\d ]+\]$`)
	// glossed matches an event that gives a number, and then its name between commas.
	glossed = regexp.MustCompile(`^([AD]\d+(?:\.\d+)?), [^,]+,|^(M\d+ is D\d+), .*`)
)

// Plain names each detachment, unit and marker that an event or a refusal gives by its number.
func (s *State) Plain(text string) string {
	text = glossed.ReplaceAllString(thrown.ReplaceAllString(text, ""), "$1$2")
	return numbered.ReplaceAllStringFunc(text, func(found string) string {
		parts := numbered.FindStringSubmatch(found)
		d := s.DetachmentNamed(parts[1])
		n, _ := strconv.Atoi(parts[2])
		switch {
		case found[0] == 'M':
			return "marker " + found
		case d == rules.None:
			return found
		case n < 1 || s.Rosters[d].First+n > s.Rosters[d].End:
			return s.called(d)
		}
		return s.unitName(s.Rosters[d].First + n - 1)
	})
}

// unitName is a unit's name for people.
func (s *State) unitName(u int) string {
	return "the " + s.Cards[u].Name + " of " + s.called(s.Owners[u])
}
