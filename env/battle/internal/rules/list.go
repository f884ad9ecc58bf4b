package rules

import (
	"encoding/json"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

// list returns a checked army as a price list.
func (a *Army) list() env.List {
	list := env.List{Name: a.Name, Money: a.Money, Write: a.write}
	for i, c := range a.Units {
		list.Cards = append(list.Cards,
			env.Card{Name: c.Name, Points: c.Cost, Class: c.Name, Fewest: 1, Usual: 1, Most: 1, Limit: c.Limit})
		most := a.Money / c.Cost
		if !c.Allows(most) {
			most = c.Limit
		}
		unit := env.ListedUnit{Name: c.Name, Cards: []int{i}, Entry: i}
		list.Units = append(list.Units, slices.Repeat([]env.ListedUnit{unit}, most)...)
	}
	return list
}

// write makes a list without money into a price list that buys just its units.
func (a *Army) write(list env.List) (json.RawMessage, error) {
	written := Army{Name: list.Name, Money: list.Points()}
	for i, count := range list.Counts() {
		card := a.Units[i]
		card.Cost = list.Cards[i].Points
		if list.Money == 0 {
			card.Limit = count
		}
		if count > 0 || list.Money > 0 {
			written.Units = append(written.Units, card)
		}
	}
	return json.Marshal(written)
}

// LoadList reads an army file as a list.
var LoadList = sheet.ListLoader(RulesName, (*Army).check, (*Army).list)
