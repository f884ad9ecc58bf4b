package printout

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/scene"
)

var (
	rosterColumns = []column{
		{title: "Unit", width: 0.27, bold: true},
		{title: "Has", width: 0.41},
		{title: "Points", width: 0.08, align: right},
		{title: "Losses and notes", width: 0.24, align: right},
	}
	priceListColumns = []column{
		{title: "Card", width: 0.3, bold: true},
		{title: "Type", width: 0.26},
		{title: "Cost", width: 0.1, align: right},
		{title: "At most", width: 0.1, align: right},
		{title: "Bought", width: 0.24, align: right},
	}
)

func (d *document) printRosters(b *battle) {
	d.startPart("Rosters", portrait)
	for seat, a := range b.armies {
		lead := slices.Concat(
			d.paragraph(a.title(), d.width(), style{size: 12, bold: true, colour: seatColours[env.Seat(seat)]}),
			d.paragraph(a.summary(), d.width(), style{size: bodySize}),
			block{gap(1.5)},
		)
		columns, row := rosterColumns, rosterRow
		if a.priceList {
			columns, row = priceListColumns, priceListRow
		}
		var rows [][]string
		for _, card := range a.cards {
			rows = append(rows, row(card))
		}
		d.addTable(lead, columns, rows)
	}
}

func rosterRow(card scene.Card) []string {
	var models []string
	for _, profile := range card.Profiles {
		models = append(models, strings.Replace(profile.Name, " × ", "\u00a0×\u00a0", 1))
	}
	return []string{card.Title, join(": ", card.Kind, join(", ", models...)), strconv.Itoa(card.Points), ""}
}

func priceListRow(card scene.Card) []string {
	limit := "any"
	if card.Limit > 0 {
		limit = strconv.Itoa(card.Limit)
	}
	return []string{card.Title, card.Kind, strconv.Itoa(card.Points), limit, ""}
}

// join is [strings.Join] without the empty parts.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), separator)
}

// summary gives an army's totals, and the figures of its file that concern the whole of it.
func (a *army) summary() string {
	var facts []string
	if !a.priceList {
		points := 0
		for _, card := range a.cards {
			points += card.Points
		}
		facts = append(facts, phrase.Count(points, "point")+" in "+phrase.Count(len(a.cards), "unit"))
	}
	for _, key := range slices.Sorted(maps.Keys(a.keys)) {
		switch a.keys[key].(type) {
		case keys, []any:
		default:
			if key != "name" && key != "description" {
				facts = append(facts, fmt.Sprintf("%s: %s", heading(key), words(a.keys[key])))
			}
		}
	}
	return cmp.Or(join(" · ", append(facts, words(a.keys["description"]))...), "A price list")
}
