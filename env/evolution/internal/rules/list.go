package rules

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

// list returns a checked army as its cards and units.
func (a *army) list() env.List {
	list := env.List{Name: a.Name, Limits: a.Limits, Write: a.write}
	for _, c := range a.cards {
		card := env.Card{Name: c.Name, Points: c.Points, Class: "infantry", Fewest: 3, Usual: 6, Most: 10}
		if c.Armoured {
			card.Class, card.Fewest, card.Usual, card.Most = "vehicle", 1, 1, 1
		}
		list.Cards = append(list.Cards, card)
	}
	for entry, written := range a.Units {
		unit := env.ListedUnit{Name: written.Name, Entry: entry, Command: written.Command}
		for _, c := range a.listings[len(list.Units)].Cards {
			unit.Cards = append(unit.Cards, slices.Index(a.cards, c))
		}
		list.Units = append(list.Units, slices.Repeat([]env.ListedUnit{unit}, max(written.Count, 1))...)
	}
	return list
}

func (a *army) write(list env.List) (json.RawMessage, error) {
	written := army{Name: list.Name, Initiative: a.Initiative, Mounted: a.Mounted, Limits: list.Limits}
	written.armoury = armoury{Weapons: a.sheets.Weapons, Models: maps.Clone(a.sheets.Models)}
	for _, card := range list.Cards {
		model := a.sheets.Models[card.Name]
		model.Points = card.Points
		written.armoury.Models[card.Name] = model
	}
	for unit, count := range sheet.Runs(list.Units, sheet.SameUnit) {
		entry := UnitSheet{Name: unit.Name, Command: unit.Command, Models: sheet.CountedCards(list, unit.Cards)}
		if count > 1 {
			entry.Count = count
		}
		written.Units = append(written.Units, entry)
	}
	return json.Marshal(written)
}

// gatherCards notes the cards that the units use, then those that the limits name, and then the rest
// of the army's own. Only the first two kinds stay in its armoury.
func (a *army) gatherCards(f *cardBuilder) error {
	own := slices.Sorted(maps.Keys(a.armoury.Models))
	add := func(names []string) error {
		for _, name := range names {
			if !f.hasModel(name) {
				continue
			}
			if _, err := f.card(name, a.Mark); err != nil {
				return err
			}
		}
		return nil
	}
	if err := add(slices.Sorted(maps.Keys(a.MostOf))); err != nil {
		return err
	}
	a.armoury = armoury{Weapons: maps.Clone(f.used.Weapons), Models: maps.Clone(f.used.Models)}
	err := add(own)
	a.cards, a.sheets = f.made, f.used
	return err
}

func (l *Loader) LoadList(file env.File) (env.List, error) {
	return sheet.ListLoader(l.name, l.checkArmy, (*army).list)(file)
}
