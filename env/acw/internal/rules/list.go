package rules

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

// list returns a checked army as its cards and units. Entries that differ in anything but their count are different cards.
func (a *army) list() env.List {
	list := env.List{Name: a.Name, Limits: a.Limits}
	var entries []int
	var cards []Card
	for i, c := range a.Cards {
		place := slices.Index(cards, *c)
		if place < 0 {
			place = len(cards)
			cards, entries = append(cards, *c), append(entries, a.Entries[i])
			name := a.Units[a.Entries[i]].listedName(c)
			for n, stem := 2, name; list.Card(name) >= 0; n++ {
				name = fmt.Sprintf("%s %d", stem, n)
			}
			list.Cards = append(list.Cards,
				env.Card{Name: name, Kind: c.Title(), Points: c.Points, Class: name, Fewest: 1, Usual: 1, Most: 1})
		}
		list.Units = append(list.Units,
			env.ListedUnit{Name: list.Cards[place].Name, Cards: []int{place}, Entry: entries[place]})
	}
	list.Write = func(list env.List) (json.RawMessage, error) {
		written := army{Name: list.Name, Allegiance: a.Allegiance, Limits: list.Limits}
		// An entry that is not taken is not written, so a limit cannot name it.
		written.MostOf = maps.Clone(list.Limits.MostOf)
		maps.DeleteFunc(written.MostOf, func(name string, _ int) bool { return list.Taken(name) == 0 })
		for unit, count := range sheet.Runs(list.Units, sheet.SameUnit) {
			e := a.Units[entries[unit.Cards[0]]]
			e.Count, e.Points = 0, new(list.Cards[unit.Cards[0]].Points)
			if count > 1 {
				e.Count = count
			}
			written.Units = append(written.Units, e)
		}
		return json.Marshal(written)
	}
	return list
}

// listedName is the player's name for an entry's card, or else its title with the choices that it has taken.
func (e *entry) listedName(c *Card) string {
	title := c.Title()
	if e.Zouaves {
		title += " of Zouaves"
	}
	if e.Skirmish {
		title += " in skirmish order"
	}
	return cmp.Or(e.Name, title)
}

// checkLimits holds the army to its own limits, which may name any standard card.
func (a *army) checkLimits() error {
	titles := make([]string, len(standardCards))
	for i := range standardCards {
		titles[i] = standardCards[i].Title()
	}
	return sheet.CheckList(a.Mark, a.list(), titles...)
}
