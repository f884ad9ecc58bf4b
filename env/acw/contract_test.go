package acw_test

import (
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/envtest"
	"github.com/sandtable/sandtable/env/games"
)

var catalogue = games.New()

func open(tb testing.TB, name string) env.Game {
	tb.Helper()
	game, err := catalogue.Open(name, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return game
}

func TestEveryScenarioKeepsTheContract(t *testing.T) {
	var all []env.Game
	for _, name := range games.Scenarios(open(t, "acw").Rules) {
		all = append(all, open(t, "acw/"+name))
	}
	if err := envtest.Check(1, all...); err != nil {
		t.Error(err)
	}
}
