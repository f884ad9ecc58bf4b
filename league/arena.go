package league

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/jobs"
)

// backlog bounds the finished games that wait to be kept.
const backlog = 256

// A contestant is a player under a name.
type contestant struct {
	name   string
	player *agents.Player
	// entrant is its row in the store, if it has one.
	entrant int64
	// started and finished are set once it has done so in any game.
	started, finished atomic.Bool
	// options made the player. They go into its description, once a worker needs that.
	options     agents.Options
	description *jobs.Description
}

// A fixture is a numbered game. Its number and seed decide its set-up and dice.
type fixture struct {
	// id is its row in the store, if it has one.
	id     int64
	number int
	seed   env.Seed
	seats  [2]*contestant
}

func (f fixture) hasBot() bool { return f.seats[0].player.Clocked || f.seats[1].player.Clocked }

// A result is a finished fixture. Its arrays are by seat.
type result struct {
	fixture
	env.Result
	armies    [2]string
	decisions int
	thinking  [2]time.Duration
	// forfeit is the fault by which the loser lost. Its kind is empty if there was none.
	forfeit env.Forfeit

	// The rest is what the arena's study took from its record, if anything.
	packed packedRecord
	// file is the record as a match writes it, and luck is seat 0's.
	file  []byte
	luck  float64
	units []UnitReport
}

// halfPoints returns 0 for a loss, 1 for a draw and 2 for a win.
func (r result) halfPoints(seat int) int { return int(2 * r.Scores[seat]) }

// loser returns the contestant that lost a game that was not drawn.
func (r result) loser() *contestant { return r.seats[r.halfPoints(0)/2] }

// An arena plays batches of fixtures. Every game of a match or a league goes through one.
type arena struct {
	game env.Game
	// study completes a result from its record, on any goroutine. If it is nil, games are not recorded.
	study   func(*result, *env.Record) error
	benches []bench
	runner  jobs.Runner

	// The rest serves games that are played elsewhere.
	description func() (jobs.Description, error)
	// obsolete, if set, reports that the fixtures are no longer wanted.
	obsolete func() bool
	// setAside is told of fixtures that are given up.
	setAside func([]fixture, error) error
}

var errObsolete = errors.New("the games are no longer wanted")

func newArena(game env.Game, workers int) *arena {
	return &arena{
		game: game, benches: make([]bench, cmp.Or(max(workers, 0), runtime.GOMAXPROCS(0))), runner: jobs.Local{},
		description: sync.OnceValues(func() (jobs.Description, error) { return jobs.DescribeGame(game) }),
	}
}

// play plays up to count fixtures, in no fixed order, and hands keep all the results
// that have gathered since its last call. When ctx ends or a game fails, the games
// in progress are abandoned, and those that finished are still handed over.
func (a *arena) play(ctx context.Context, count int, fixtures iter.Seq[fixture], keep func([]result) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	next, stop := iter.Pull(fixtures)
	defer stop()
	results := make(chan result, backlog)
	source := &jobSource{arena: a, next: next, results: results}
	var playErr, keepErr error
	go func() {
		playErr = a.runner.Run(ctx, jobs.Batch{Kind: JobKind, Games: count, Threads: len(a.benches), Next: source.take})
		close(results)
	}()
	for r := range results {
		batch := []result{r}
		for range len(results) {
			batch = append(batch, <-results)
		}
		if keepErr == nil {
			if keepErr = keep(batch); keepErr != nil {
				cancel()
			}
		}
	}
	return cmp.Or(keepErr, playErr)
}

// inOrder returns a keep that hands results on by their numbers, which go from 0 in steps of a stride.
func inOrder(stride int, keep func(result) error) func([]result) error {
	early, next := map[int]result{}, 0
	return func(results []result) error {
		for _, r := range results {
			early[r.number] = r
		}
		for r, ok := early[next]; ok; r, ok = early[next] {
			delete(early, next)
			next += stride
			if err := keep(r); err != nil {
				return err
			}
		}
		return nil
	}
}

// conclude makes the result of a game, wherever it was played.
func (a *arena) conclude(f fixture, outcome agents.Outcome) (result, error) {
	f.seats[0].finished.Store(true)
	f.seats[1].finished.Store(true)
	referee := outcome.Referee
	r := result{
		fixture: f, Result: referee.Result(), armies: referee.Game().Scenario.Info().Armies,
		decisions: referee.Decisions(), thinking: outcome.Thinking,
	}
	if fault := cmp.Or(outcome.Forfeits[0], outcome.Forfeits[1]); fault != nil {
		r.forfeit = *fault
	}
	if a.study == nil {
		return r, nil
	}
	record, err := referee.Record([2]string{f.seats[0].name, f.seats[1].name})
	if err == nil {
		err = a.study(&r, record)
	}
	return r, err
}

// dismiss closes every agent. The arena can be used again.
func (a *arena) dismiss() error {
	var group errgroup.Group
	for i := range a.benches {
		group.Go(a.benches[i].dismiss)
	}
	return group.Wait()
}
