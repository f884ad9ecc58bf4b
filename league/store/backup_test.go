//go:build cgo

package store_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/sandtable/sandtable/league"
	"github.com/sandtable/sandtable/league/store"
)

func TestABackupDuringARunIsWhole(t *testing.T) {
	s := newLeague(t, "random", "random")
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	stored, ended := make(chan int, 1), make(chan error)
	go func() {
		ended <- play(ctx, poolOf(s, "pig"), league.Run{Games: league.Endless, Workers: 1, Progress: func(games int) {
			if games >= 20 && len(stored) == 0 {
				stored <- games
			}
		}})
	}()
	before, path := <-stored, filepath.Join(t.TempDir(), "copy.db")
	other := newLeague(t)
	wantError(t, other.Backup(t.Context(), s.Path()), "in use")
	wantError(t, s.Backup(t.Context(), s.Path()+"-wal"), "part of the league")
	check(s.Backup(t.Context(), path))
	stop()
	wantError(t, <-ended, "canceled")
	if files := must(os.ReadDir(filepath.Dir(path))); len(files) != 1 {
		t.Errorf("the backup is %v", files)
	}

	copied := must(store.Open(path))
	defer copied.Close()
	p := poolOf(copied, "pig")
	var games, records int
	var mode string
	check(copied.Writer().QueryRow(`SELECT count(*), (SELECT count(*) FROM records), (SELECT * FROM pragma_journal_mode)
		FROM games`).Scan(&games, &records, &mode))
	if games < before || records != games || p.Games != games || mode != "wal" {
		t.Errorf("of %d games or more, it has %d with %d records, %d in its table, and the mode %s", before, games, records, p.Games, mode)
	}
	check(play(t.Context(), p, league.Run{Games: games + 2}))
}
