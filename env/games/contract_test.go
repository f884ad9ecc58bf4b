package games_test

import (
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/envtest"
	"github.com/sandtable/sandtable/env/games"
)

// The wargames take longer, and run the same check in their own packages.
func TestSolvedGamesKeepTheContract(t *testing.T) {
	var all []env.Game
	for _, name := range []string{"pig", "pig/short", "connect4", "connect4/empty-board"} {
		game, err := games.New().Open(name, nil)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, game)
	}
	if err := envtest.Check(10, all...); err != nil {
		t.Error(err)
	}
}
