//go:build cgo

package cmd

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/sandtable/sandtable/league/store"
)

const ladderGames = 400

// A ladder is a league that real processes play.
type ladder struct {
	t     *testing.T
	path  string
	store *store.Store
}

func newLadder(t *testing.T) ladder {
	l := ladder{t: t, path: filepath.Join(t.TempDir(), "ladder.db")}
	var err error
	if l.store, err = store.Open(l.path); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = l.store.Close() })
	for i, spec := range []string{"random", "scripted", "neural:sims=0", "mcts:sims=8,rollout=random"} {
		if err := l.store.Add(store.Entry{Name: fmt.Sprint("entrant", i), Spec: spec}); err != nil {
			t.Fatal(err)
		}
	}
	return l
}

// start starts a command, which is killed at the end of the test.
func (l ladder) start(args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(l.t.Context(), 5*time.Minute)
	c := exec.CommandContext(ctx, "sandtable", args...)
	dir := filepath.Dir(l.path)
	c.Stderr, c.Env = l.t.Output(), append(os.Environ(), "TMPDIR="+dir, "HOME="+dir, "XDG_CONFIG_HOME="+dir)
	if err := c.Start(); err != nil {
		l.t.Fatal(err)
	}
	l.t.Cleanup(func() { cancel(); _ = c.Wait() })
	return c
}

func (l ladder) run(flags ...string) *exec.Cmd {
	return l.start(append([]string{"league", "run", "connect4", "--db", l.path, "--seed", "1", "--schedule", "ladder", "--games", fmt.Sprint(ladderGames)}, flags...)...)
}

func (l ladder) pool() *store.Pool {
	pool, err := l.store.FindPool("connect4")
	if err != nil {
		l.t.Fatal(err)
	}
	return pool
}

// await returns once some more games are stored, and wants the ladder not to be over.
func (l ladder) await(more int) {
	for goal, start := l.pool().Games+more, time.Now(); l.pool().Games < goal; time.Sleep(2 * time.Millisecond) {
		if goal >= ladderGames || time.Since(start) > 5*time.Minute {
			l.t.Fatalf("the ladder does not stop by %d games", goal)
		}
	}
}

// wantSame waits for a run, and compares the table, each result and each record with a local run's.
func (l ladder) wantSame(run *exec.Cmd) {
	local := newLadder(l.t)
	var here, there strings.Builder
	if err := errors.Join(local.run().Wait(), run.Wait()); err != nil {
		l.t.Fatal(err)
	}
	if err := errors.Join(local.pool().Export(&here, store.JSON, ""), l.pool().Export(&there, store.JSON, "")); err != nil || here.String() != there.String() {
		l.t.Fatalf("a local run gives\n%.2000s\nand workers give\n%.2000s\n%v", &here, &there, err)
	}
	for id := int64(1); id <= ladderGames; id++ {
		want, _ := local.store.Record(id)
		if got, err := l.store.Record(id); err != nil || !reflect.DeepEqual(got, want) {
			l.t.Errorf("the records of game %d differ: %v", id, err)
		}
	}
}

func startServer(t *testing.T, port int, dir string) *server.Server {
	s, err := server.NewServer(&server.Options{Host: "127.0.0.1", Port: port, JetStream: true, StoreDir: dir, NoSigs: true})
	if err != nil {
		t.Fatal(err)
	}
	s.Start()
	t.Cleanup(func() { s.Shutdown(); s.WaitForShutdown() })
	if !s.ReadyForConnections(time.Minute) {
		t.Fatal("the server did not start")
	}
	return s
}

// gather holds a run's jobs back until some workers have started and are all asking for one.
func gather(t *testing.T, s *server.Server, workers int, start func()) {
	const stream, lane = "sandtable-default-jobs", "plain-v2"
	conn, err := nats.Connect(s.ClientURL())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	js, _ := jetstream.New(conn) // Only an option can fail.
	awaitAsking := func(n int) {
		for begun := time.Now(); ; time.Sleep(10 * time.Millisecond) {
			if c, err := js.Consumer(t.Context(), stream, lane); err == nil && c.CachedInfo().NumWaiting == n {
				return
			} else if time.Since(begun) > 5*time.Minute {
				t.Fatalf("%d workers never ask for a job: %v", n, err)
			}
		}
	}
	awaitAsking(0)
	if _, err := js.PauseConsumer(t.Context(), stream, lane, time.Now().Add(time.Hour)); err != nil {
		t.Fatal(err)
	}
	for range workers {
		start()
	}
	awaitAsking(workers)
	if _, err := js.ResumeConsumer(t.Context(), stream, lane); err != nil {
		t.Fatal(err)
	}
}

func TestLadderOutlastsAKilledWorkerAndARestartedServer(t *testing.T) {
	t.Parallel()
	l, dir := newLadder(t), t.TempDir()
	s := startServer(t, server.RANDOM_PORT, dir)
	port := s.Addr().(*net.TCPAddr).Port
	run := l.run("--nats", s.ClientURL(), "--workers", "0")
	var victim *exec.Cmd
	gather(t, s, 3, func() { victim = l.start("worker", "--nats", s.ClientURL(), "--workers", "1") })
	l.await(40)
	if err := victim.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	s.Shutdown()
	s.WaitForShutdown()
	if l.pool().Games == ladderGames {
		t.Fatal("the ladder was over before the server stopped")
	}
	startServer(t, port, dir)
	l.wantSame(run)
}

func TestLadderOutlastsAKilledCoordinator(t *testing.T) {
	t.Parallel()
	l, address := newLadder(t), freeAddress()
	l.start("worker", "--nats", address, "--workers", "2")
	victim := l.run("--listen", address, "--workers", "0")
	l.await(20)
	if err := victim.Process.Kill(); err != nil || victim.Wait() == nil {
		t.Fatalf("the run was not killed: %v", err)
	}
	l.wantSame(l.run("--listen", address, "--workers", "0"))
}
