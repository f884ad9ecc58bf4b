package sheet

import (
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/sandtable/sandtable/env"
)

// The keys of [env.Limits].
const (
	maxPointsKey = "max_points"
	limitsKey    = "limits"
)

// CheckList holds an army, which is written at a mark, to its own limits. They may name its
// cards, its units and the other cards given.
func CheckList(at Mark, list env.List, otherCards ...string) error {
	known := slices.Clone(otherCards)
	for _, card := range list.Cards {
		known = append(known, card.Name)
	}
	for _, unit := range list.Units {
		known = append(known, unit.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(list.Limits.MostOf)) {
		if _, err := Pick("card or unit", name, known); err != nil {
			return at.At(limitsKey, name).Errorf("limits: %w", err)
		}
	}
	return holdTo(list.Limits, at, list)
}

// CheckLists holds every army that a seat may field to the limits of the scenario at a mark.
func (a Armies[A]) CheckLists(limits env.Limits, at Mark, list func(*A) env.List) error {
	if limits.MaxPoints == 0 && len(limits.MostOf) == 0 {
		return nil
	}
	for _, army := range slices.Concat(a.Pools[:]...) {
		if err := holdTo(limits, at, list(army)); err != nil {
			return err
		}
	}
	return nil
}

func holdTo(limits env.Limits, at Mark, list env.List) error {
	for _, name := range slices.Sorted(maps.Keys(limits.MostOf)) {
		if most := limits.MostOf[name]; most < 0 {
			return at.At(limitsKey, name).Errorf("limits: %s: a limit is 0 or more, not %d", name, most)
		}
	}
	switch breach := list.Breach(limits); {
	case breach == nil:
		return nil
	case breach.Name == "":
		return at.At(maxPointsKey).Errorf("%s: %w", maxPointsKey, breach)
	default:
		return at.At(limitsKey, breach.Name).Errorf("%s: %w", limitsKey, breach)
	}
}

// ListLoader returns a function for [env.Rules.LoadList]. Its check is as for [Armies.Open].
func ListLoader[A any](rules string, check func(*A) error, list func(*A) env.List) func(env.File) (env.List, error) {
	return func(file env.File) (env.List, error) {
		army, err := readArmy(file, rules, check)
		if err != nil {
			return env.List{}, err
		}
		return list(army), nil
	}
}

// Runs yields each run of equal neighbours among some elements, as its first and its length.
func Runs[T any](elements []T, equal func(a, b T) bool) iter.Seq2[T, int] {
	return func(yield func(T, int) bool) {
		for start, end := 0, 0; start < len(elements); start = end {
			for end < len(elements) && equal(elements[start], elements[end]) {
				end++
			}
			if !yield(elements[start], end-start) {
				return
			}
		}
	}
}

// SameUnit reports whether two units of a list can be written as one entry.
func SameUnit(a, b env.ListedUnit) bool {
	return a.Name == b.Name && a.Entry == b.Entry && slices.Equal(a.Cards, b.Cards)
}

// CountedCards writes some of a list's cards as [Counted] reads them.
func CountedCards(list env.List, cards []int) (entries []string) {
	for card, count := range Runs(cards, func(a, b int) bool { return a == b }) {
		name := list.Cards[card].Name
		// A name that starts with a number would be taken for a count.
		if count > 1 || counted.MatchString(name) {
			name = fmt.Sprintf("%d x %s", count, name)
		}
		entries = append(entries, name)
	}
	return entries
}
