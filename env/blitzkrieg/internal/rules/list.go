package rules

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

// ListOf returns a checked army as a list, whose cards are the kinds of unit and whose units are the detachments.
func ListOf(a *army) env.List {
	list := env.List{Name: a.Name, UnitCost: DetachmentCost, Limits: a.Limits, Write: a.write}
	for i := range a.Units {
		list.Cards = append(list.Cards, listedCard(a.Units[i].card()))
	}
	for entry, l := range a.Detachments {
		unit := env.ListedUnit{Name: l.Name, Entry: entry}
		for _, c := range l.cards {
			unit.Cards = append(unit.Cards,
				slices.IndexFunc(list.Cards, func(card env.Card) bool { return card.Name == c.Name }))
		}
		list.Units = append(list.Units, unit)
	}
	return list
}

func listedCard(c *Card) env.Card {
	card := env.Card{Name: c.Name, Points: c.Points}
	switch c.Class.group() {
	case Flyer:
		card.Class, card.Fewest, card.Usual, card.Most = "flyer", 2, 2, MostFlyers
	case Engine:
		card.Class, card.Fewest, card.Usual, card.Most = "war engine", 1, 1, mostEngines
	default:
		card.Class, card.Fewest, card.Usual, card.Most = "troops", 1+fewestMain, 1+mostMain, MostUnits
	}
	if c.Has(SupremeCommander) {
		card.Limit, card.Leader = 1, true
	}
	return card
}

func (a *army) write(list env.List) (json.RawMessage, error) {
	written := army{Name: list.Name, Strategy: a.Strategy, Units: slices.Clone(a.Units), Limits: list.Limits}
	for i, card := range list.Cards {
		written.Units[i].Points = card.Points
	}
	for _, unit := range list.Units {
		written.Detachments = append(written.Detachments, a.listingOf(list, unit))
	}
	// Flyers whose cargo is not in the list, or is another's, fly empty.
	cargo := map[string]int{}
	for _, l := range written.Detachments {
		cargo[sheet.Fold(l.Name)]++
	}
	for i := range written.Detachments {
		l := &written.Detachments[i]
		name := sheet.Fold(l.Carries)
		if cargo[name] <= 0 {
			l.Carries = ""
		}
		cargo[name]--
	}
	return json.Marshal(written)
}

// listingOf keeps an entry that has not changed, and otherwise fills the HQ, the main units and the support in turn.
func (a *army) listingOf(list env.List, unit env.ListedUnit) listing {
	var l listing
	if unit.Entry >= 0 {
		l = a.Detachments[unit.Entry]
	}
	l.Name = unit.Name
	if slices.EqualFunc(l.cards, unit.Cards, func(c *Card, i int) bool { return c.Name == list.Cards[i].Name }) {
		return l
	}
	cards := unit.Cards
	l.HQ, l.Carries = "", ""
	if a.Units[cards[0]].card().Class.group() == Troops {
		l.HQ, cards = list.Cards[cards[0]].Name, cards[1:]
	}
	main := min(len(cards), mostMain)
	l.Main, l.Support = sheet.CountedCards(list, cards[:main]), sheet.CountedCards(list, cards[main:])
	return l
}

// checkLimits holds the army to its own limits. It gains the standard units that they name.
func (a *army) checkLimits(depot *cardFinder) error {
	for _, name := range slices.Sorted(maps.Keys(a.MostOf)) {
		_, _ = depot.card(name, a.Mark) // It may be the name of a detachment.
	}
	return sheet.CheckList(a.Mark, ListOf(a))
}

// limits returns all that the scenario allows an army, with the points of Z1.
func (f *scenarioFile) limits() env.Limits {
	limits := f.Limits
	if limits.MaxPoints == 0 || limits.MaxPoints > f.Points {
		limits.MaxPoints = f.Points
	}
	return limits
}
