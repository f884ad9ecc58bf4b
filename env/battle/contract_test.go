package battle_test

import (
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/envtest"
	"github.com/sandtable/sandtable/env/games"
)

func open(t testing.TB, catalogue *games.Catalogue, name string) env.Game {
	t.Helper()
	game, err := catalogue.Open(name, nil)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestContract(t *testing.T) {
	catalogue := games.New()
	all := []env.Game{open(t, catalogue, "testdata/crowded.yaml")}
	for _, name := range games.Scenarios(all[0].Rules) {
		all = append(all, open(t, catalogue, "battle/"+name))
	}
	if err := envtest.Check(1, all...); err != nil {
		t.Error(err)
	}
}

func TestWildContract(t *testing.T) {
	if err := envtest.Check(3, open(t, games.New(), "battle/wild")); err != nil {
		t.Error(err)
	}
}
