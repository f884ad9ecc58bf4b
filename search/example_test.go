package search_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/search"
)

func ExampleSearcher() {
	game, err := games.New().Open("connect4/empty-board", nil)
	if err != nil {
		log.Fatal(err)
	}
	referee := env.NewReferee(game, env.ParseSeed("7").Deal(0), env.Options{})
	for _, column := range []string{"3", "3", "4", "4"} {
		if err := referee.Play(column); err != nil {
			log.Fatal(err)
		}
	}
	view := referee.View(referee.Seat())
	searcher := search.New(game.Rules, search.Settings{Method: search.UCT}, nil)
	result := searcher.Search(context.Background(), view, search.Budget{Simulations: 100_000})
	fmt.Println("value", result.Value, "proven", result.Proven)
	// Output: value 1 proven true
}
