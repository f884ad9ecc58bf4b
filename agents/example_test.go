package agents_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

func ExampleArena() {
	game, err := games.New().Open("evolution", nil)
	if err != nil {
		log.Fatal(err)
	}
	var players [2]*agents.Player
	for i, spec := range []string{"level3", "random"} {
		if players[i], err = agents.New(spec, game.Rules, agents.Options{}); err != nil {
			log.Fatal(err)
		}
	}
	arena := agents.NewArena(game, players[0], players[1])
	outcome, err := arena.Play(context.Background(), env.ParseSeed("7").Deal(0), 0, false)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(outcome.Referee.Result().Scores, arena.Close())
	// Output: [1 0] <nil>
}
