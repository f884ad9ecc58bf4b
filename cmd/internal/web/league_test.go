package web

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/league"
	"github.com/sandtable/sandtable/league/store"
	"github.com/sandtable/sandtable/train"
)

func TestThePagesStandingsAreThoseOfTheCommand(t *testing.T) {
	b := visit(launch(t), newSite(t))
	// The bot greets, and then quits.
	quitter := `exec:sh -c 'read hello; echo "{\"id\":1,\"name\":\"quitter\"}"'`
	for name, spec := range map[string]string{"script": "scripted", "dice": "random", "quitter": quitter} {
		must(0, b.League.Add(store.Entry{Name: name, Spec: spec}))
	}
	pool := must(b.League.OpenPool(must(catalogue.Open("pig/short", nil)), bot.Clock{}))
	must(0, league.Run{Games: 42, Workers: 1}.Play(t.Context(), pool))
	b.goTo("#/league")
	b.shows(".standings .remark", "forfeits: crash")
	rows := b.text(`[...document.querySelectorAll(".standings tr")]
		.map((row) => [...row.cells].map((cell) => cell.textContent).join(" ")).join(" ")`)
	printed := must(pool.Table("")).String()
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	if !strings.Contains(squeeze(printed), squeeze(rows)) {
		t.Errorf("the page has %s\nand the command %s", rows, printed)
	}
}

func TestTheTrainingCurveIsTheRunsFinalTable(t *testing.T) {
	folder := t.TempDir()
	var status train.Status
	for _, games := range []int{20, 40} {
		game := must(catalogue.Open("connect4", nil))
		settings := train.Settings{Game: game, Dir: folder, Games: games, Workers: 1, Seed: "1", Method: train.PPO}
		status = must(train.Run(t.Context(), settings))
	}
	s := newSite(t, func(c *Config) {
		c.League, c.Metrics = must(store.Open(filepath.Join(folder, "league.db"))), filepath.Join(folder, "metrics.jsonl")
	})
	view, bounds := ask[runView](s, "training", nil), 0
	for _, got := range view.Snapshots {
		want, _ := status.Table.Standing(fmt.Sprint("net-", got.Games))
		if got != (snapshotRating{got.Games, want.Elo, want.Error, want.Bound}) {
			t.Errorf("the page has %+v, and the run's table %+v", got, want)
		}
		if got.Bound != "" {
			bounds++
		}
	}
	if len(view.Snapshots) != 3 || bounds == 0 {
		t.Fatalf("the snapshots are %+v", view.Snapshots)
	}
	b := visit(launch(t), s)
	b.goTo("#/training")
	await[bool](b, `document.querySelectorAll(".chart .bound").length === %d`, bounds)
}
