//go:build cgo

package league_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/league"
	"github.com/sandtable/sandtable/league/store"
)

func ExampleMatch() {
	game, _ := games.New().Open("pig", nil)
	a, _ := agents.New("scripted", game.Rules, agents.Options{})
	b, _ := agents.New("random", game.Rules, agents.Options{})
	summary, err := league.Match{Game: game, A: a, B: b, Games: 40, Seed: env.ParseSeed("1")}.Play(context.Background())
	if err != nil {
		panic(err)
	}
	fmt.Println(summary.Games, "games; A is surely the stronger:", summary.Score-summary.ScoreError > 0.5)
	// Output: 40 games; A is surely the stronger: true
}

func ExampleRun() {
	dir, _ := os.MkdirTemp("", "ladder")
	defer os.RemoveAll(dir)
	db, err := store.Open(filepath.Join(dir, "league.db"))
	if err != nil {
		panic(err)
	}
	defer db.Close()
	_ = db.Add(store.Entry{Name: "yardstick", Spec: "scripted"})
	_ = db.Add(store.Entry{Name: "dice", Spec: "random"})

	game, _ := games.New().Open("pig", nil)
	pool, _ := db.OpenPool(game, bot.Clock{})
	run := league.Run{Games: 20, Seed: env.ParseSeed("1")}
	if err := run.Play(context.Background(), pool); err != nil {
		panic(err)
	}
	table, _ := pool.Table("")
	for _, row := range table.Entrants {
		fmt.Println(row.Name, row.Games)
	}
	// Output:
	// yardstick 20
	// dice 20
}
