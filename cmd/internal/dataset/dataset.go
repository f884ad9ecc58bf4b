// Package dataset plays games and writes their decisions as arrays, for offline
// learning. docs/datasets.md describes the file.
package dataset

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/atomicfile"
)

// A Job is the games of one file, which is the same with any number of workers.
type Job struct {
	Game env.Game
	// The first of the players has seat 0 in the even games, and seat 1 in the odd.
	Players        [2]*agents.Player
	Games, Workers int
	// Seed is the text of the run's seed.
	Seed string
	// Replace lets the whole data set take the place of a file. A part never does.
	Replace bool
	// Progress is told the number of games played, from one goroutine.
	Progress func(games int)
}

// A Summary says what a file holds.
type Summary struct {
	File      string `json:"file"`
	Games     int    `json:"games"`
	Decisions int    `json:"decisions"`
	Forfeits  int    `json:"forfeits"`
	// Bytes is the size of the arrays once they are loaded.
	Bytes int64 `json:"bytes"`
}

// Write plays the games and writes the file. If a game fails or ctx ends, the file has
// the games before the first unfinished one, unless there are none. Where it may not
// replace what is at the path, it takes a name beside it, which the summary gives.
func (j Job) Write(ctx context.Context, path string) (Summary, error) {
	f, err := newFile(j, filepath.Dir(path))
	if err != nil {
		return Summary{}, fmt.Errorf("%s cannot be written: %w", path, err)
	}
	defer f.close()
	var spoolErr error
	playErr := j.play(ctx, func(g *game) error {
		spoolErr = f.add(g)
		j.Progress(f.Games)
		return spoolErr
	})
	if f.Games == 0 || spoolErr != nil {
		return Summary{}, playErr
	}
	if err := f.save(path, j.Replace && f.Games == j.Games); err != nil {
		return Summary{}, errors.Join(playErr, err)
	}
	return f.Summary, playErr
}

func (f *file) save(path string, replace bool) error {
	f.File = path
	if !replace {
		f.File = freeName(path)
	}
	out, err := atomicfile.Create(f.File, 0o666)
	if err != nil {
		return err
	}
	defer out.Discard()
	if err := f.finish(out); err != nil {
		return err
	}
	if replace {
		return out.Commit()
	}
	return out.CommitNew()
}

// freeName returns the first of games.npz, games.part1.npz, games.part2.npz and so on that no file has.
func freeName(path string) string {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension)
	for n := 1; ; n++ {
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			return path
		}
		path = fmt.Sprintf("%s.part%d%s", stem, n, extension)
	}
}

// A game is the decisions of both seats, in order, and its result.
type game struct {
	decisions []decision
	env.Result
}

type decision struct {
	env.Observation
	agents.Choice
	seat   env.Seat
	player int
}

// play hands the games to keep, in order. Each worker takes every nth game.
func (j Job) play(ctx context.Context, keep func(*game) error) error {
	// backlog lets a worker run ahead of one that has a long game.
	const backlog = 4
	group, ctx := errgroup.WithContext(ctx)
	lanes := make([]chan *game, min(j.Workers, j.Games))
	for worker := range lanes {
		lanes[worker] = make(chan *game, backlog)
		group.Go(func() error {
			defer close(lanes[worker])
			return j.work(ctx, worker, len(lanes), lanes[worker])
		})
	}
	group.Go(func() error {
		for n := range j.Games {
			g, played := <-lanes[n%len(lanes)]
			if !played {
				break
			}
			if err := keep(g); err != nil {
				return err
			}
		}
		return nil
	})
	return group.Wait()
}

func (j Job) work(ctx context.Context, first, stride int, played chan<- *game) error {
	var decisions []decision
	var players [2]agents.Player
	for i, player := range j.Players {
		players[i] = *player
		players[i].New = func() agents.Agent { return &watched{player.New(), i, &decisions} }
	}
	table := agents.NewArena(j.Game, &players[0], &players[1])
	defer table.Close()
	for n := first; n < j.Games; n += stride {
		decisions = nil
		// No set-up is played twice: without dice, like agents would repeat the game.
		outcome, err := table.Play(ctx, env.ParseSeed(j.Seed).Deal(n), env.Seat(n%2), false)
		if err != nil {
			return err
		}
		select {
		case played <- &game{decisions, outcome.Referee.Result()}:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// watched is an agent whose decisions are noted.
type watched struct {
	agents.Agent
	player    int
	decisions *[]decision
}

func (w *watched) Act(ctx context.Context, asked agents.Decision) (agents.Choice, error) {
	d := decision{seat: asked.View.Seat(), player: w.player}
	asked.View.Observe(&d.Observation)
	asked.Appraise = true
	choice, err := w.Agent.Act(ctx, asked)
	if err != nil {
		return choice, err
	}
	d.Choice = choice
	switch {
	case choice.Action != "":
		d.Entry = offMenu
	case choice.Policy != nil:
		d.Policy = slices.Clone(choice.Policy)
	default:
		d.Policy = append(make([]float32, choice.Entry), 1)
	}
	*w.decisions = append(*w.decisions, d)
	return choice, nil
}

// offMenu is the entry of an action that the menu lacks.
const offMenu = -1
