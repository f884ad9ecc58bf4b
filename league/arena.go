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
	record  encoded
}

// halfPoints returns 0 for a loss, 1 for a draw and 2 for a win.
func (r result) halfPoints(seat int) int { return int(2 * r.Scores[seat]) }

// loser returns the contestant that lost a game that was not drawn.
func (r result) loser() *contestant { return r.seats[r.halfPoints(0)/2] }

// An encoded record is ready to be written. Its scenario is set only if kept apart.
type encoded struct {
	body     []byte
	scenario packedScenario
	// luck is seat 0's, in a match that measures it, and units is for a [Balance].
	luck  float64
	units []UnitReport
}

// An arena plays batches of fixtures. Every game of a match or a league goes through one.
type arena struct {
	game env.Game
	// encode runs on the workers. If it is nil, games are not recorded.
	encode  func(*env.Record) (encoded, error)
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

func newArena(game env.Game, workers int, encode func(*env.Record) (encoded, error)) *arena {
	return &arena{
		game: game, encode: encode, benches: make([]bench, cmp.Or(max(workers, 0), runtime.GOMAXPROCS(0))), runner: jobs.Local{},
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

// A jobSource cuts fixtures into jobs.
type jobSource struct {
	arena   *arena
	next    func() (fixture, bool)
	results chan<- result
	// held is a fixture that did not fit the last job.
	held *fixture
}

// take keeps games with bots apart from the others, which any worker may play.
func (s *jobSource) take(limit int) jobs.Job {
	j := &job{arena: s.arena, results: s.results}
	if s.held != nil {
		j.fixtures, s.held = append(j.fixtures, *s.held), nil
	}
	for len(j.fixtures) < limit && s.held == nil {
		f, ok := s.next()
		if !ok {
			break
		}
		if len(j.fixtures) > 0 && f.hasBot() != j.fixtures[0].hasBot() {
			s.held = new(f)
		} else {
			j.fixtures = append(j.fixtures, f)
		}
	}
	if len(j.fixtures) == 0 {
		return nil
	}
	return j
}

// A job is fixtures that are played in one place.
type job struct {
	arena    *arena
	fixtures []fixture
	results  chan<- result
}

func (j *job) Games() int { return len(j.fixtures) }

func (j *job) Play(ctx context.Context, thread int) error {
	for _, f := range j.fixtures {
		outcome, err := j.arena.benches[thread].play(ctx, j.arena.game, f, j.arena.encode != nil)
		if err != nil {
			return err
		}
		r, err := j.arena.conclude(f, outcome)
		if err != nil {
			return err
		}
		j.results <- r
	}
	return nil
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
	if a.encode == nil {
		return r, nil
	}
	record, err := referee.Record([2]string{f.seats[0].name, f.seats[1].name})
	if err == nil {
		r.record, err = a.encode(record)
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
