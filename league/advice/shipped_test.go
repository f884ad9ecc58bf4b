package advice

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

// These measure the shipped prices, between level3 agents. See docs/army-tools.md.

// fixedListGames returns the wargames whose armies are not bought during the game.
func fixedListGames() []*env.Rules {
	return slices.DeleteFunc(wargames(), func(rules *env.Rules) bool {
		return must(rules.LoadList(must(stockArmies(rules))[0])).Money > 0
	})
}

func measuring(rules *env.Rules, count int) Setting {
	s := realSetting(rules.Name, "level3", count)
	s.Seed = env.ParseSeed("shipped")
	return s
}

// everyCard returns armies that between them have every stock card of a game.
func everyCard(rules *env.Rules) []env.List {
	all := must(rules.LoadList(armyFile(string(must(os.ReadFile("../../docs/cards/" + rules.Name + ".yaml"))))))
	lists := []env.List{all}
	// An army that shares no card with that one is of another allegiance.
	for _, file := range must(stockArmies(rules)) {
		list := must(rules.LoadList(file))
		if !slices.ContainsFunc(list.Cards, func(c env.Card) bool { return all.Card(c.Name) >= 0 }) {
			lists = append(lists, list)
		}
	}
	return lists
}

// singleCardList has as many of a card as some points buy, in units of about the usual size.
func singleCardList(list env.List, card, points int) env.List {
	c := list.Cards[card]
	unitsOf := func(count int) int { return max((count+c.Usual/2)/c.Usual, (count+c.Most-1)/c.Most) }
	count := points / c.Points
	for count*c.Points+unitsOf(count)*list.UnitCost > points {
		count--
	}
	list.Units = nil
	for i, units := 0, unitsOf(count); i < units; i++ {
		list.Units = append(list.Units, env.ListedUnit{Name: c.Name, Cards: slices.Repeat([]int{card}, (count+i)/units), Entry: -1})
	}
	return list
}

// BenchmarkSingleCardLists plays a list of each card b.N times against the default scenario's armies, each at its own points.
func BenchmarkSingleCardLists(b *testing.B) {
	for _, rules := range fixedListGames() {
		for _, list := range everyCard(rules) {
			for card, c := range list.Cards {
				b.Run(rules.Name+"/"+c.Name, func(b *testing.B) { playSingleCard(b, rules, list, card) })
			}
		}
	}
}

func playSingleCard(b *testing.B, rules *env.Rules, list env.List, card int) {
	q := must(newInquiry(measuring(rules, 0), PriceGames))
	f := must(newField(q.Game, Opposition{}))
	var meetings pairings
	for _, o := range f.opponents {
		t, err := f.meet(must(writeArmy(singleCardList(list, card, o.Points()))), o)
		if err != nil {
			b.Skip(err)
		}
		meetings = append(meetings, func() (trial, error) { return t, nil })
	}
	entrants := enter([]pairings{meetings})
	if err := q.finish(compare(b.Context(), q, q.Seed.Derive(list.Cards[card].Name, 0), entrants, b.N)); err != nil {
		b.Fatal(err)
	}
	score := scoreOf(entrants[0].tally)
	b.ReportMetric(100*score.Score, "%score")
	b.ReportMetric(100*score.ScoreError, "%error")
}

// BenchmarkStockArmies plays b.N games among all of a game's stock armies, on its default table. Where that
// gives each seat armies of its own, they are the field.
func BenchmarkStockArmies(b *testing.B) {
	for _, rules := range fixedListGames() {
		b.Run(rules.Name, func(b *testing.B) {
			s := measuring(rules, b.N)
			if pools := must(s.Game.Armies()); string(pools[0][0].Text) == string(pools[1][0].Text) {
				var all []env.File
				for _, name := range games.Armies(rules) {
					all = append(all, env.File{Text: must(games.ArmySheet(rules, name)).JSON})
				}
				s.Game = must(games.New().Load(env.File{Name: rules.Name, Text: must(s.Game.WithPools([2][]env.File{all, all}))}, nil))
			}
			answer := must(Balance{Setting: s, VerdictOnly: true}.Ask(b.Context()))
			for _, army := range answer.Armies {
				if b.N > 1 {
					fmt.Printf("%s: %s scores %s in %d games\n", rules.Name, army.Name, scoreOf(army.Tally).text(), army.Games)
				}
			}
		})
	}
}
