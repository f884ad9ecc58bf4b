package env_test

import (
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

func TestAResumedGameRollsTheDiceThatItWouldHave(t *testing.T) {
	game, err := games.New().Open("pig", nil)
	if err != nil {
		t.Fatal(err)
	}
	whole := played(t, game, "roll", "roll", "roll", "roll", "roll", "roll")
	record := readBack(t, played(t, game, "roll", "roll", "roll"))
	record.Entries[0].Events = nil // As if the rules had told it otherwise then.
	resumed, err := env.Resume(game.Rules, record)
	for i := 0; i < 3 && err == nil; i++ {
		err = resumed.Play("roll")
	}
	if err != nil || recordText(t, resumed) != recordText(t, whole) {
		t.Fatalf("the games differ: %v", err)
	}

	record.Entries[0].Dice[0] = record.Entries[0].Dice[0]%6 + 1
	if _, err := env.Resume(game.Rules, record); err == nil {
		t.Error("a game went on from dice that its seed does not give")
	}
	record.Dice = nil
	if _, err := env.Resume(game.Rules, record); err == nil {
		t.Error("a game went on without a seed")
	}
}
