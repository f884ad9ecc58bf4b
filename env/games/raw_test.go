package games_test

import (
	"slices"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/env/kit/raw"
)

func TestRawTablesKeepToTheirFormsAndBounds(t *testing.T) {
	catalogue, checked := games.New(), 0
	for _, rules := range catalogue.All() {
		for _, name := range games.Scenarios(rules) {
			game, err := catalogue.Open(rules.Name+"/"+name, nil)
			if err != nil {
				t.Fatal(err)
			}
			if form := raw.FormOf(game); form != nil {
				checkRaw(t, game, form)
				checked++
			}
		}
	}
	if checked < 5 {
		t.Errorf("only %d scenarios can be observed raw", checked)
	}
}

// checkRaw plays a game at random, and writes an order with every verb on the way.
func checkRaw(t *testing.T, game env.Game, form *raw.Form) {
	info, rng := game.Scenario.Info(), env.Seed{}.Rand()
	referee := env.NewReferee(game, env.Seed{}.Deal(0), env.Options{})
	for step := 0; referee.Seat() != env.Nobody && step < 250; step++ {
		view := referee.View(referee.Seat())
		var table raw.Table
		view.(raw.Observer).ObserveRaw(&table)
		if n := len(table.Models); n > max(info.MaxModels, info.MaxEntities) || len(table.Cards) != n*len(form.Card) {
			t.Fatalf("%s has %d models and %d figures", game.Name, n, len(table.Cards))
		}
		for _, shape := range table.Terrain {
			if !slices.Contains(form.Terrain, shape.Style) {
				t.Fatalf("%s has terrain of the kind %q", game.Name, shape.Style)
			}
		}
		if len(table.Models) > 0 {
			at := table.Models[rng.IntN(len(table.Models))].At
			at[0], at[1] = max(at[0], 0), max(at[1], 0)
			order := table.Order(rng.IntN(len(table.Models)), form.Verbs[step%len(form.Verbs)].Name, at, 90)
			if view.(raw.Observer).OrderText(order) == "" {
				t.Fatalf("%s has no text for %+v", game.Name, order)
			}
		}
		if err := referee.Step(rng.IntN(view.Menu())); err != nil {
			t.Fatal(err)
		}
	}
}
