package coach_test

import (
	"context"
	"fmt"

	"github.com/sandtable/sandtable/agents/coach"
	"github.com/sandtable/sandtable/env/games"
)

func ExampleCoach_Hint() {
	game, _ := games.New().Open("connect4", nil)
	state := game.Scenario.Start()
	for _, column := range []string{"1", "2", "1", "2", "1", "2"} {
		_ = state.Play(column, nil, nil)
	}
	adviser, _ := coach.New(game.Rules, "")
	options, err := adviser.Hint(context.Background(), state)
	if err != nil {
		panic(err)
	}
	fmt.Printf("Play %s, with a chance of %.0f%%.\n", options[0].Action, 100*options[0].Chance)
	// Output: Play 1, with a chance of 100%.
}
