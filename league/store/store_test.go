//go:build cgo

package store_test

import (
	"bytes"
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/rs/zerolog"

	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/league"
	"github.com/sandtable/sandtable/league/store"
)

// newLeague opens a league with entrants called a, b, c and so on.
func newLeague(t testing.TB, specs ...string) *store.Store {
	name := "a league?#%.db"
	if runtime.GOOS == "windows" {
		name = "a league#%.db"
	}
	s := must(store.Open(filepath.Join(t.TempDir(), name)))
	t.Cleanup(func() { check(s.Close()) })
	for i, spec := range specs {
		check(s.Add(store.Entry{Name: string(rune('a' + i)), Spec: spec, Dir: s.Dir()}))
	}
	return s
}

func poolOf(s *store.Store, game string) *store.Pool {
	return must(s.OpenPool(openGame(game), bot.Clock{}))
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got the error %v, want one that says %q", err, words)
	}
}

func openGame(name string) env.Game { return must(games.New().Open(name, nil)) }

func play(ctx context.Context, p *store.Pool, run league.Run) error { return run.Play(ctx, p) }

func exported(p *store.Pool, format store.Format) string {
	var text strings.Builder
	check(p.Export(&text, format, ""))
	return text.String()
}

func wantGames(t *testing.T, p *store.Pool, want map[string]int) {
	t.Helper()
	got := map[string]int{}
	for _, row := range must(p.Table("")).Entrants {
		got[row.Name] = row.Games
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the entrants have played %v, want %v", got, want)
	}
}

const stronger = "mcts:sims=12,rollout=random"

func TestStoreIsDurable(t *testing.T) {
	var mode string
	var synchronous, fullfsync int
	check(newLeague(t).Writer().QueryRow(`SELECT * FROM pragma_journal_mode, pragma_synchronous, pragma_fullfsync`).Scan(&mode, &synchronous, &fullfsync))
	if mode != "wal" || synchronous != 2 || fullfsync != 1 {
		t.Errorf("the journal is %s, synchronous is %d and fullfsync is %d, want wal, 2 (FULL) and 1", mode, synchronous, fullfsync)
	}
}

func TestOpenLeavesOtherFilesAlone(t *testing.T) {
	for words, statements := range map[string]string{
		"newer release":  fmt.Sprintf("PRAGMA journal_mode = WAL; PRAGMA application_id = %d; PRAGMA user_version = 99", store.ApplicationID),
		"not a league":   "CREATE TABLE recipes (name)",
		"not a database": "",
	} {
		path := filepath.Join(t.TempDir(), "other.db")
		if statements == "" {
			check(os.WriteFile(path, []byte("white,black,result\n"), 0o666))
		} else {
			db := must(sql.Open("sqlite3", path))
			must(db.Exec(statements))
			check(db.Close())
		}
		before := must(os.ReadFile(path))
		_, err := store.Open(path)
		wantError(t, err, words)
		if files := must(os.ReadDir(filepath.Dir(path))); len(files) != 1 || !bytes.Equal(before, must(os.ReadFile(path))) {
			t.Errorf("%s: the file was changed, or there are others: %v", words, files)
		}
	}
}

func TestManyCanCreateALeagueAtOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "league.db")
	var group errgroup.Group
	for i := range 6 {
		group.Go(func() error {
			s, err := store.Open(path)
			if err != nil {
				return err
			}
			defer s.Close()
			return s.Add(store.Entry{Name: fmt.Sprint(i), Spec: "random"})
		})
	}
	if err := group.Wait(); err != nil {
		t.Error(err)
	}
}

func TestEntries(t *testing.T) {
	s := newLeague(t, "random", "random")
	check(s.Add(store.Entry{Name: "a", Spec: "random", Dir: s.Dir()}))
	wantError(t, s.Add(store.Entry{Name: "a", Spec: stronger}), "retire it first")
	wantError(t, s.Add(store.Entry{Name: "A", Spec: "random"}), "letter case")
	wantError(t, s.Add(store.Entry{Name: "x\ny", Spec: "random"}), "control character")
	wantError(t, s.Retire("z"), `no entrant "z"`)
	check(s.Add(store.Entry{Name: "b", Spec: stronger, Game: "connect4"}))
	check(s.Add(store.Entry{Name: "c", Spec: "random", Game: "pig"}))

	for game, want := range map[string][]string{"pig": {"a random", "b random", "c random"}, "connect4": {"a random", "b " + stronger}} {
		var got []string
		for _, row := range must(poolOf(s, game).Table("")).Entrants {
			got = append(got, row.Name+" "+row.Spec)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s has the entrants %q, want %q", game, got, want)
		}
	}
}

func TestEntriesMoveWithTheirLeague(t *testing.T) {
	before, after := filepath.Join(t.TempDir(), "before"), filepath.Join(t.TempDir(), "after")
	check(os.Mkdir(before, 0o777))
	s := must(store.Open(filepath.Join(before, "league.db")))
	check(s.Add(store.Entry{Name: "inside", Spec: "random", Dir: filepath.Join(before, "bots")}))
	check(s.Add(store.Entry{Name: "outside", Spec: "random", Dir: filepath.Dir(before)}))
	check(s.Close())
	check(os.Rename(before, after))
	s = must(store.Open(filepath.Join(after, "league.db")))
	defer s.Close()
	if e := must(s.Entries()); e[0].Dir != filepath.Join(after, "bots") || e[1].Dir != filepath.Dir(before) {
		t.Errorf("the entries are %v", e)
	}
}

func TestPoolsAreKeptApart(t *testing.T) {
	s := newLeague(t, "random", "random")
	check(play(t.Context(), poolOf(s, "pig"), league.Run{Games: 2}))
	poolOf(s, "connect4")
	if p := must(s.FindPool("")); p.Name != "pig" {
		t.Errorf("the only pool with games is %v", p)
	}
	check(play(t.Context(), must(s.OpenPool(openGame("pig"), bot.Clock{Bank: 1e9})), league.Run{Games: 4}))
	for name, games := range map[string]int{"pig": 4, "pig@1": 2, "pig@2": 4} {
		if p := must(s.FindPool(name)); p.Games != games {
			t.Errorf("%s finds %s, with %d games", name, p.Name, p.Games)
		}
	}
	_, err := s.FindPool("")
	wantError(t, err, "pig@1, pig@2")
}

func TestACopyOfAScenarioSharesItsPool(t *testing.T) {
	s := newLeague(t, "random", "random")
	check(play(t.Context(), poolOf(s, "pig"), league.Run{Games: 2}))
	check(s.Add(store.Entry{Name: "c", Spec: "random", Game: "mine.yaml"}))
	game := openGame("pig")
	game.Name = "mine.yaml"
	var notices strings.Builder
	check(play(t.Context(), must(s.OpenPool(game, bot.Clock{})), league.Run{Games: 6, Log: zerolog.New(&notices)}))
	table := must(must(s.FindPool("pig")).Table(""))
	if c, _ := table.Standing("c"); c.Games != 4 || c.Status != "" || !strings.Contains(notices.String(), `"scenario":"mine.yaml","same_as":"pig"`) {
		t.Errorf("the run says %q, and the table is\n%v", notices.String(), table)
	}
}

func TestALeagueThatCannotBeWrittenSaysWhy(t *testing.T) {
	_, err := store.Open(filepath.Join(t.TempDir(), "absent", "league.db"))
	wantError(t, err, "its folder")
	s := newLeague(t)
	must(s.Writer().Exec("PRAGMA query_only = on"))
	wantError(t, s.Add(store.Entry{Name: "a", Spec: "random"}), "its folder")
}

func TestFullDiskLosesNothing(t *testing.T) {
	p := poolOf(newLeague(t, "random", "random"), "pig")
	check(play(t.Context(), p, league.Run{Games: 10}))
	must(p.Store().Writer().Exec("PRAGMA max_page_count = 50"))
	stored := 10
	run := league.Run{Games: 200, Progress: func(games int) { stored = games }}
	wantError(t, play(t.Context(), p, run), "the disk is full")
	var games, records int
	check(p.Store().Writer().QueryRow(`SELECT count(*), (SELECT count(*) FROM records) FROM games`).Scan(&games, &records))
	if table := must(p.Table("")); table.Games != stored || games != stored || records != stored {
		t.Errorf("%d games were stored, but there are %d with %d records, and %d in the table", stored, games, records, table.Games)
	}
	must(p.Store().Writer().Exec("PRAGMA max_page_count = 1000000"))
	check(play(t.Context(), p, run))
	wantGames(t, p, map[string]int{"a": 200, "b": 200})
}
