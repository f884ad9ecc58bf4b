//go:build cgo

package league_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/league"
)

func ExampleMatch() {
	game, _ := games.New().Open("pig", nil)
	a, _ := agents.New("scripted", game.Rules, agents.Options{})
	b, _ := agents.New("random", game.Rules, agents.Options{})
	report, err := league.Match{Game: game, A: a, B: b, Games: 40, Seed: env.ParseSeed("1")}.Play(context.Background())
	if err != nil {
		panic(err)
	}
	fmt.Println(report.Games, "games; A is surely the stronger:", report.Score-report.ScoreError > 0.5)
	// Output: 40 games; A is surely the stronger: true
}

func ExampleStore() {
	dir, _ := os.MkdirTemp("", "ladder")
	defer os.RemoveAll(dir)
	store, err := league.Open(filepath.Join(dir, "league.db"))
	if err != nil {
		panic(err)
	}
	defer store.Close()
	_ = store.Add(league.Entry{Name: "yardstick", Spec: "scripted"})
	_ = store.Add(league.Entry{Name: "dice", Spec: "random"})

	game, _ := games.New().Open("pig", nil)
	pool, _ := store.OpenPool(game, agents.Clock{})
	if err := pool.Run(context.Background(), league.Run{Games: 20, Seed: env.ParseSeed("1")}); err != nil {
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
