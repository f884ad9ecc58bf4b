package env_test

import (
	"fmt"
	"log"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

func ExampleEnv() {
	game, err := games.New().Open("connect4/empty-board", nil)
	if err != nil {
		log.Fatal(err)
	}
	e := env.NewEnv(game, env.Options{})
	now := e.Reset(env.ParseSeed("7"))
	for !now.Done() {
		// A policy would read now.Observation and now.ActionMask. Here each seat keeps to a column.
		if now, err = e.Step(int(now.Seat)); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(now.Rewards, now.Terminated, now.Truncated)
	// Output: [1 -1] true false
}

func ExampleReferee() {
	game, err := games.New().Open("connect4/empty-board", nil)
	if err != nil {
		log.Fatal(err)
	}
	referee := env.NewReferee(game, env.ParseSeed("7").Deal(0), env.Options{Recording: true})
	for _, action := range []string{"4", "9", "1", "4", "1", "4", "1", "4"} {
		if err := referee.Play(action); err != nil {
			fmt.Println("refused:", err)
		}
	}
	record, err := referee.Record([2]string{"one", "two"})
	if err != nil {
		log.Fatal(err)
	}
	last, err := env.Replay(game.Rules, record)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(record.Entries), last.Result())
	// Output:
	// refused: an action is a column, from 1 to 7
	// 7 {[1 0] four in a line}
}

func ExampleBatch() {
	game, err := games.New().Open("pig", nil)
	if err != nil {
		log.Fatal(err)
	}
	batch, err := env.NewBatch(game, 3, 2)
	if err != nil {
		log.Fatal(err)
	}
	batch.Reset(env.ParseSeed("7"))
	const hold = 1
	if err := batch.Step([]int{hold, hold, hold}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(batch.Seats, len(batch.Globals), batch.ActionMask)
	// Output: [1 1 1] 9 [true true true true true true]
}
