package env

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/sandtable/sandtable/env/internal/strict"
)

// A List is an army as cards, and the units that are made of them. It is all that the
// tools which price cards and build armies know of a game's army files.
type List struct {
	Name string
	// Cards has every card that the army file gives or uses.
	Cards []Card
	Units []ListedUnit
	// UnitCost is what each unit costs on top of its cards.
	UnitCost int
	// Money, if set, makes it a price list, from which a player buys during the game.
	// Units then has as many of each card as the money and the card's limit allow.
	Money  int
	Limits Limits
	// Write returns the army file of this list once its name, prices, units, money or limits
	// have been changed. Whether that is legal is for [Rules.LoadArmy] to say.
	Write func(List) (json.RawMessage, error)
}

// A Card is what has a price.
type Card struct {
	Name string
	// Kind, if set, is a name by which limits count it together with others.
	Kind   string
	Points int
	// Class is the same for cards that may share a unit.
	Class string
	// Fewest, Usual and Most are the sizes of a sensible unit of its class, in cards.
	Fewest, Usual, Most int
	// Limit, if set, is the most that the rules or the card itself allow in an army.
	Limit int
	// Leader is set if it can only be the first card of a unit.
	Leader bool
}

// A ListedUnit is one unit of a [List].
type ListedUnit struct {
	Name string
	// Cards holds places in the list's cards, the leader first.
	Cards []int
	// Entry is the entry of the army file that gives it all but its name and cards, or -1.
	Entry int
	// Command is set for a unit of which an army needs just one.
	Command bool
}

// Limits is what an army or a scenario allows, as the keys of its file.
type Limits struct {
	// MaxPoints, if set, caps an army's points.
	MaxPoints int `json:"max_points,omitempty" sheet:"min=1,max=100000000"`
	// MostOf has the most that an army may take of a card or, if no card has the name, of a unit.
	MostOf map[string]int `json:"limits,omitempty" sheet:"max=1000"`
}

// Cost returns what a unit costs.
func (l List) Cost(u ListedUnit) int {
	points := l.UnitCost
	for _, card := range u.Cards {
		points += l.Cards[card].Points
	}
	return points
}

// Points returns what the army costs, or may spend.
func (l List) Points() (points int) {
	if l.Money > 0 {
		return l.Money
	}
	for _, u := range l.Units {
		points += l.Cost(u)
	}
	return points
}

// Counts returns how many the army has of each card.
func (l List) Counts() []int {
	counts := make([]int, len(l.Cards))
	for _, u := range l.Units {
		for _, card := range u.Cards {
			counts[card]++
		}
	}
	return counts
}

// Card returns the place of the card of a name, blind to letter case and spacing, or -1.
func (l List) Card(name string) int {
	name = strict.Fold(name)
	return slices.IndexFunc(l.Cards, func(c Card) bool { return strict.Fold(c.Name) == name })
}

// Named returns the places of the cards that a limit of a name counts.
func (l List) Named(name string) (cards []int) {
	name = strict.Fold(name)
	for card, c := range l.Cards {
		if strict.Fold(c.Name) == name || c.Kind != "" && strict.Fold(c.Kind) == name {
			cards = append(cards, card)
		}
	}
	return cards
}

// Taken returns how many the army has of the cards of a name or, if there are none, of such units.
func (l List) Taken(name string) (count int) {
	cards, counts := l.Named(name), l.Counts()
	for _, card := range cards {
		count += counts[card]
	}
	for _, u := range l.Units {
		if len(cards) == 0 && strict.Fold(u.Name) == strict.Fold(name) {
			count++
		}
	}
	return count
}

// A Breach is a limit that an army exceeds.
type Breach struct {
	Army string
	// Name is the card or unit, or empty for the points.
	Name        string
	Taken, Most int
}

func (b *Breach) Error() string {
	if b.Name == "" {
		return fmt.Sprintf("%s has %d points, which is %d over the cap of %d", b.Army, b.Taken, b.Taken-b.Most, b.Most)
	}
	return fmt.Sprintf("%s can field %d x %s, and the limit is %d", b.Army, b.Taken, b.Name, b.Most)
}

// Breach returns the first of some limits that the army exceeds, or nil.
func (l List) Breach(limits Limits) *Breach {
	if points := l.Points(); limits.MaxPoints > 0 && points > limits.MaxPoints {
		return &Breach{Army: l.Name, Taken: points, Most: limits.MaxPoints}
	}
	for _, name := range slices.Sorted(maps.Keys(limits.MostOf)) {
		if taken := l.Taken(name); taken > limits.MostOf[name] {
			return &Breach{Army: l.Name, Name: name, Taken: taken, Most: limits.MostOf[name]}
		}
	}
	return nil
}
