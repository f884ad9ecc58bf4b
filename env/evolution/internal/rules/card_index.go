package rules

import (
	"maps"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env/kit/sheet"
)

// A cardIndex is the cards of one kind by name, blind to letter case and spacing.
type cardIndex[T any] struct {
	kind   string
	sheets map[string]T
	// names maps each folded name to its spelling.
	names map[string]string
}

// newCardIndex returns an army's own cards, and those of the stock that they do not replace.
func newCardIndex[T interface {
	Errorf(string, ...any) error
}](kind string, own, stock map[string]T) (cardIndex[T], error) {
	s := cardIndex[T]{kind, map[string]T{}, map[string]string{}}
	for layer, sheets := range []map[string]T{own, stock} {
		for _, name := range slices.Sorted(maps.Keys(sheets)) {
			twin, taken := s.names[sheet.Fold(name)]
			switch {
			case taken && layer == 0:
				return s, sheets[name].Errorf("the %ss %q and %q have the same name", kind, twin, name)
			case sheet.Fold(name) == "" || sheet.Fold(name) == "none" ||
				len(name) > 60 || strings.ContainsAny(name, ":;,\n"):
				return s, sheets[name].Errorf(
					"a %s's name has 1 to 60 letters, no colon, semicolon or comma, and is not \"none\"", kind)
			case !taken:
				s.sheets[name], s.names[sheet.Fold(name)] = sheets[name], name
			}
		}
	}
	return s, nil
}

// spelling returns a card's name as its index has it.
func (s cardIndex[T]) spelling(name string, at sheet.Mark) (string, error) {
	if spelt, ok := s.names[sheet.Fold(name)]; ok {
		return spelt, nil
	}
	_, err := sheet.Pick(s.kind, name, slices.Sorted(maps.Keys(s.sheets)))
	return "", at.Errorf("%w", err)
}
