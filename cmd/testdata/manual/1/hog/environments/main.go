// Environments is the examples of the page on Go environments, in one program.
package main

import (
	"fmt"
	"log"
	"runtime"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

func policy(env.Seat, *env.Observation, any) int { return 0 }

func main() {
	game, err := games.New().Open("evolution", nil) // or a scenario file, and two armies
	if err != nil {
		log.Fatal(err)
	}
	e := env.NewEnv(game, env.Options{})
	now := e.Reset(env.ParseSeed("7"))

	view := e.Referee().View(now.Seat)
	text := view.Text(0)           // the text of a menu entry
	preview := env.Try(view, text) // its odds, or why it is refused
	if !preview.Legal {
		log.Fatal(preview)
	}

	for !now.Done() {
		entry := policy(now.Seat, &now.Observation, now.ActionMask) // yours
		if now, err = e.Step(entry); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(now.Rewards)

	batch, err := env.NewBatch(game, 256, runtime.GOMAXPROCS(0))
	if err != nil {
		log.Fatal(err)
	}
	batch.Reset(env.ParseSeed("7"))
	if err = batch.Step(make([]int, 256)); err != nil {
		log.Fatal(err)
	}
}
