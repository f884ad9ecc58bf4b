//go:build cgo

package league

import (
	"bytes"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/sandtable/sandtable/agents"
)

// newLeague opens a league with entrants called a, b, c and so on.
func newLeague(t testing.TB, specs ...string) *Store {
	s := must(Open(filepath.Join(t.TempDir(), "a league?#%.db")))
	t.Cleanup(func() { check(s.Close()) })
	for i, spec := range specs {
		check(s.Add(Entry{Name: string(rune('a' + i)), Spec: spec, Dir: s.dir}))
	}
	return s
}

func poolOf(s *Store, game string) *Pool { return must(s.OpenPool(openGame(game), agents.Clock{})) }

func TestStoreIsDurable(t *testing.T) {
	var mode string
	var synchronous int
	check(newLeague(t).writer.QueryRow(`SELECT * FROM pragma_journal_mode, pragma_synchronous`).Scan(&mode, &synchronous))
	if mode != "wal" || synchronous != 2 {
		t.Errorf("the journal is %s and synchronous is %d, want wal and 2, which is FULL", mode, synchronous)
	}
}

func TestOpenLeavesOtherFilesAlone(t *testing.T) {
	for words, statements := range map[string]string{
		"newer release":  fmt.Sprintf("PRAGMA journal_mode = WAL; PRAGMA application_id = %d; PRAGMA user_version = 99", applicationID),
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
		_, err := Open(path)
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
			s, err := Open(path)
			if err != nil {
				return err
			}
			defer s.Close()
			return s.Add(Entry{Name: fmt.Sprint(i), Spec: "random"})
		})
	}
	if err := group.Wait(); err != nil {
		t.Error(err)
	}
}

func TestEntries(t *testing.T) {
	s := newLeague(t, "random", "random")
	check(s.Add(Entry{Name: "a", Spec: "random", Dir: s.dir}))
	wantError(t, s.Add(Entry{Name: "a", Spec: stronger}), "retire it first")
	wantError(t, s.Add(Entry{Name: "A", Spec: "random"}), "letter case")
	wantError(t, s.Add(Entry{Name: "x\ny", Spec: "random"}), "control character")
	wantError(t, s.Retire("z"), `no entrant "z"`)
	check(s.Add(Entry{Name: "b", Spec: stronger, Game: "connect4"}))
	check(s.Add(Entry{Name: "c", Spec: "random", Game: "pig"}))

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
	s := must(Open(filepath.Join(before, "league.db")))
	check(s.Add(Entry{Name: "inside", Spec: "random", Dir: filepath.Join(before, "bots")}))
	check(s.Add(Entry{Name: "outside", Spec: "random", Dir: filepath.Dir(before)}))
	check(s.Close())
	check(os.Rename(before, after))
	s = must(Open(filepath.Join(after, "league.db")))
	defer s.Close()
	if e := must(s.Entries()); e[0].Dir != filepath.Join(after, "bots") || e[1].Dir != filepath.Dir(before) {
		t.Errorf("the entries are %v", e)
	}
}

func TestPoolsAreKeptApart(t *testing.T) {
	s := newLeague(t, "random", "random")
	check(poolOf(s, "pig").Run(t.Context(), Run{Games: 2}))
	poolOf(s, "connect4")
	if p := must(s.FindPool("")); p.Name != "pig" {
		t.Errorf("the only pool with games is %v", p)
	}
	check(must(s.OpenPool(openGame("pig"), agents.Clock{Bank: 1e9})).Run(t.Context(), Run{Games: 4}))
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
	check(poolOf(s, "pig").Run(t.Context(), Run{Games: 2}))
	check(s.Add(Entry{Name: "c", Spec: "random", Game: "mine.yaml"}))
	game := openGame("pig")
	game.Name = "mine.yaml"
	var notices string
	check(must(s.OpenPool(game, agents.Clock{})).Run(t.Context(), Run{Games: 6, Notify: func(text string) { notices += text }}))
	table := must(must(s.FindPool("pig")).Table(""))
	if c, _ := table.Standing("c"); c.Games != 4 || c.Status != "" || !strings.Contains(notices, "mine.yaml is the same scenario as pig") {
		t.Errorf("the run says %q, and the table is\n%v", notices, table)
	}
}

func TestALeagueThatCannotBeWrittenSaysWhy(t *testing.T) {
	_, err := Open(filepath.Join(t.TempDir(), "absent", "league.db"))
	wantError(t, err, "its folder")
	s := newLeague(t)
	must(s.writer.Exec("PRAGMA query_only = on"))
	wantError(t, s.Add(Entry{Name: "a", Spec: "random"}), "its folder")
}
