package blitzkrieg_test

import (
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/envtest"
	"github.com/sandtable/sandtable/env/games"
)

func TestContract(t *testing.T) {
	catalogue := games.New()
	var all []env.Game
	for _, name := range []string{"blitzkrieg/outpost", "blitzkrieg/air-assault", "blitzkrieg/wild"} {
		game, err := catalogue.Open(name, nil)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, game)
	}
	if err := envtest.Check(1, all...); err != nil {
		t.Error(err)
	}
}
