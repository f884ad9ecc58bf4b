//go:build cgo && unix

package store_test

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/sandtable/sandtable/league"
	"github.com/sandtable/sandtable/league/store"
)

// The two accounts of these tests, which need not exist.
const owner, visitor = 61001, 61002

// TestAsAnotherAccount is the process that [sharedFolder.as] starts.
func TestAsAnotherAccount(t *testing.T) {
	task, path, ok := strings.Cut(os.Getenv("LEAGUE_TASK"), " ")
	if !ok {
		t.Skip("it runs only as part of another test")
	}
	if task == "tool" {
		var games int
		check(must(sql.Open("sqlite3", path)).QueryRow(`SELECT count(*) FROM games`).Scan(&games))
		return
	}
	s := must(store.Open(path))
	if task != "read" {
		check(s.Add(store.Entry{Name: "a", Spec: "random"}))
		check(s.Add(store.Entry{Name: "b", Spec: "random"}))
		p := poolOf(s, "pig")
		check(play(t.Context(), p, league.Run{Games: p.Games + 2}))
	}
	fmt.Printf("games=%d;", must(must(s.FindPool("pig")).Table("")).Games)
	if task != "die" {
		check(s.Close())
	}
}

type sharedFolder struct {
	*testing.T
	dir, path string
}

func newSharedFolder(t *testing.T) sharedFolder {
	if os.Geteuid() != 0 {
		t.Skip("only root can act as two accounts")
	}
	top := must(os.MkdirTemp("", "shared"))
	t.Cleanup(func() { os.RemoveAll(top) })
	dir := filepath.Join(top, "league")
	check(errors.Join(os.Chmod(top, 0o755), os.Mkdir(dir, 0), os.Chmod(dir, 0o777)))
	check(os.WriteFile(filepath.Join(top, "test"), must(os.ReadFile(os.Args[0])), 0o755))
	return sharedFolder{t, dir, filepath.Join(dir, "league.db")}
}

func (f sharedFolder) as(account uint32, task, want string) {
	f.Helper()
	cmd := exec.Command(filepath.Join(f.dir, "..", "test"), "-test.run=^TestAsAnotherAccount$")
	cmd.Dir, cmd.Env = f.dir, []string{"LEAGUE_TASK=" + task + " " + f.path}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: account, Gid: account}}
	if out, err := cmd.CombinedOutput(); !strings.Contains(string(out), want) {
		f.Errorf("%s by %d: want %q, got %v\n%.600s", task, account, want, err, out)
	}
}

func (f sharedFolder) removeSideFiles() {
	check(errors.Join(os.Remove(f.path+"-wal"), os.Remove(f.path+"-shm")))
}

func TestAReaderNeverLocksTheOwnerOut(t *testing.T) {
	f := newSharedFolder(t)
	f.as(owner, "play", "games=2;")
	f.as(visitor, "read", "games=2;")
	f.as(visitor, "play", "can only be read")
	f.as(visitor, "tool", "PASS")
	f.as(owner, "play", "games=4;")

	f.removeSideFiles()
	f.as(visitor, "read", "games=4;")
	if sides := must(filepath.Glob(f.path + "-*")); len(sides) > 0 {
		t.Errorf("reading made %v", sides)
	}
	f.as(visitor, "tool", "PASS")
	f.as(owner, "play", "games=6;")
}

func TestALeagueIsReadInAFolderThatCannotBeWritten(t *testing.T) {
	f := newSharedFolder(t)
	f.as(owner, "die", "games=2;")
	check(os.Chmod(f.dir, 0o555))
	f.as(visitor, "read", "games=2;")
	check(os.Remove(f.path + "-shm"))
	f.as(visitor, "read", "games=2;")

	// The first release's league must be migrated to be read.
	f.path = filepath.Join(f.dir, "first.db")
	check(os.WriteFile(f.path, must(os.ReadFile("../../cmd/testdata/release/1/league.db")), 0o644))
	f.as(visitor, "read", "games=23;")
}
