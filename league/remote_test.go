//go:build cgo

package league

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/league/jobs"
)

// A courier is a runner that takes every job to a handler, and its result back.
type courier struct {
	site jobs.Site
	// meddle, if set, sees each result first. If it fails, so does the job.
	meddle func(job jobs.Job, result []byte) error
}

func (c *courier) Run(ctx context.Context, batch jobs.Batch) error {
	if c.site.Rules == nil {
		c.site.Rules = games.New().Rules
	}
	handler := NewHandler(&c.site)
	defer handler.Close()
	for job := batch.Next(3); job != nil; job = batch.Next(3) {
		order := must(job.Order())
		c.site.Fetch = func(_ context.Context, hash string) ([]byte, error) {
			return order.Files[slices.IndexFunc(order.Files, func(f jobs.File) bool { return f.Hash == hash })].Content, nil
		}
		result, err := handler.Handle(ctx, order.Body)
		if err == nil && c.meddle != nil {
			err = c.meddle(job, result)
		}
		if err == nil {
			err = job.Accept(result)
		} else if !errors.Is(err, jobs.ErrUnfit) && !errors.Is(err, jobs.ErrNoBot) {
			err = job.SetAside(err, result)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func TestGamesAreTheSameWhereverTheyArePlayed(t *testing.T) {
	var pools [2]testPool
	for i := range pools {
		s := newLeague(t, "neural:sims=2,model=model.safetensors", "scripted:script=script.json", "exec:sh bot.sh", "level1")
		pools[i] = poolOf(s, "connect4")
		writeBot(t, s, "bot.sh", shellBot)
		files := []string{"model.safetensors", "script.json"}
		for _, name := range files {
			check(os.WriteFile(filepath.Join(s.dir, name), must(fs.ReadFile(pools[i].Game().Rules.Files, name)), 0o666))
		}
		run := Run{Games: 24, Seed: env.ParseSeed("1")}
		if i == 1 {
			// The worker's folder has the bot, which does not travel, but not the files, which do.
			elsewhere := newLeague(t)
			writeBot(t, elsewhere, "bot.sh", shellBot)
			run.Runner = &courier{site: jobs.Site{AllowBots: true, Dir: elsewhere.dir}}
		}
		check(play(t.Context(), pools[i], run))
	}
	if here, there := exported(pools[0]), exported(pools[1]); here != there {
		t.Errorf("here gives\n%s\nand there\n%s", here, there)
	}
	for id := range int64(24) {
		here, there := must(pools[0].store.Record(id+1)), must(pools[1].store.Record(id+1))
		for _, entry := range slices.Concat(here.Entries, there.Entries) {
			if entry.Forfeit != nil {
				entry.Forfeit.Request, entry.Forfeit.Reply = "", "" // They hold the clock, and a count of the bot's requests.
			}
		}
		if !reflect.DeepEqual(here, there) {
			t.Errorf("the records of game %d differ", id+1)
		}
	}
}

func TestForgedResultsAreRefused(t *testing.T) {
	forgeries := map[string]func(s []scoresheet) []scoresheet{
		"games, not 3":        func(s []scoresheet) []scoresheet { return s[1:] },
		"not its result":      func(s []scoresheet) []scoresheet { slices.Reverse(s[2].Result.Scores[:]); return s },
		"do not end the game": func(s []scoresheet) []scoresheet { s[2].Moves = s[2].Moves[:2]; return s },
		"the game is over":    func(s []scoresheet) []scoresheet { s[2].Moves = append(s[2].Moves, move{}); return s },
		"no entry 7":          func(s []scoresheet) []scoresheet { s[2].Moves[0].Entry = 7; return s },
		"more than 8 MiB":     func(s []scoresheet) []scoresheet { s[2].Moves[0].Action = strings.Repeat(" ", maxScoresheet); return s },
		"below zero":          func(s []scoresheet) []scoresheet { s[2].Thinking[1] = -1; return s },
		"cannot have forfeited": func(s []scoresheet) []scoresheet {
			s[2] = scoresheet{Forfeits: [2]*env.Forfeit{{Kind: "crash"}}, Result: env.Win(1, "forfeit")}
			return s
		},
	}
	p := poolOf(newLeague(t, "random", "random"), "pig")
	check(play(t.Context(), p, Run{Games: 6, Runner: &courier{meddle: func(job jobs.Job, result []byte) error {
		for words, forge := range forgeries {
			var sheets []scoresheet
			check(json.Unmarshal(result, &sheets))
			wantError(t, job.Accept(must(json.Marshal(forge(sheets)))), words)
		}
		return nil
	}}}))
	wantGames(t, p, map[string]int{"a": 6, "b": 6})
}

func TestWorkerMustHaveTheSameGameAndEntrants(t *testing.T) {
	altered := func(alter func(*env.Rules)) jobs.Site {
		return jobs.Site{Rules: func(string) (*env.Rules, error) {
			rules := *openGame("connect4").Rules
			alter(&rules)
			return &rules, nil
		}}
	}
	other := newLeague(t)
	writeBot(t, other, "bot.sh", shellBot+"# another")
	model := must(agents.LoadModel("", openGame("connect4").Rules))
	model.Weights[0]++
	check(os.WriteFile(filepath.Join(other.dir, "model.safetensors"), must(model.Bytes()), 0o666))
	for _, c := range []struct {
		spec, words string
		site        jobs.Site
		fault       error
	}{
		{"random", "rules version 99", altered(func(r *env.Rules) { r.Version = 99 }), jobs.ErrUnfit},
		{"random", "menu version 99", altered(func(r *env.Rules) { r.MenuVersion = 99 }), jobs.ErrUnfit},
		{"random", "features", altered(func(r *env.Rules) { r.Features.Globals = []string{"new"} }), jobs.ErrUnfit},
		{"neural", "the coordinator's is [neural model=", altered(func(r *env.Rules) { r.Files = os.DirFS(other.dir) }), jobs.ErrUnfit},
		{"exec:sh bot.sh", "may not run", jobs.Site{}, jobs.ErrNoBot},
		{"exec:sh bot.sh", "the coordinator's is [exec ", jobs.Site{AllowBots: true, Dir: other.dir}, jobs.ErrNoBot},
	} {
		s := newLeague(t, "random", c.spec)
		writeBot(t, s, "bot.sh", shellBot)
		err := play(t.Context(), poolOf(s, "connect4"), Run{Games: 2, Runner: &courier{site: c.site}})
		if wantError(t, err, c.words); !errors.Is(err, c.fault) {
			t.Errorf("%v is not %v", err, c.fault)
		}
	}
}

func TestGamesThatAreSetAsideStayBooked(t *testing.T) {
	whole, p := poolOf(newLeague(t, "random", "random"), "pig"), poolOf(newLeague(t, "random", "random"), "pig")
	check(play(t.Context(), whole, Run{Games: 12}))
	calls := 0
	failing := &courier{meddle: func(jobs.Job, []byte) error {
		if calls++; calls == 2 || calls > 4 {
			return fmt.Errorf("fault %d", calls)
		}
		return nil
	}}
	wantError(t, play(t.Context(), p, Run{Games: 12, Runner: failing}), "3 games were set aside, from game 4 on, and the same command tries them again: fault 2")
	wantGames(t, p, map[string]int{"a": 9, "b": 9})
	if check(play(t.Context(), p, Run{Games: 12})); exported(p) != exported(whole) {
		t.Errorf("a whole run gives\n%s\nand two give\n%s", exported(whole), exported(p))
	}
	wantError(t, play(t.Context(), p, Run{Games: Endless, Runner: failing}), "102 games were set aside")
}

func TestBotThatCannotStartOnWorkers(t *testing.T) {
	s := newLeague(t, "random", "exec:sh bot.sh")
	writeBot(t, s, "bot.sh", "exit 1")
	wantError(t, play(t.Context(), poolOf(s, "pig"), Run{Games: 4, Runner: &courier{site: jobs.Site{AllowBots: true}}}), `"b" cannot play`)
}
