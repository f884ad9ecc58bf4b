package league

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
)

const (
	// keptAgents bounds the agents, and so the bots' processes, that a worker keeps alive.
	keptAgents = 6
	// backlog bounds the finished games that wait to be kept.
	backlog = 256
)

// A contestant is a player under a name.
type contestant struct {
	name   string
	player *agents.Player
	// entrant is its row in the store, if it has one.
	entrant int64
	// started and finished are set once it has done so in any game.
	started, finished atomic.Bool
}

// A fixture is a numbered game. Its number and seed decide its set-up and dice.
type fixture struct {
	// id is its row in the store, if it has one.
	id     int64
	number int
	seed   env.Seed
	seats  [2]*contestant
}

// A result is a finished fixture. Its arrays are by seat.
type result struct {
	fixture
	env.Result
	armies    [2]string
	decisions int
	thinking  [2]time.Duration
	// forfeit is the kind of fault by which the loser lost, if it did so.
	forfeit string
	record  encoded
}

// halfPoints returns 0 for a loss, 1 for a draw and 2 for a win.
func (r result) halfPoints(seat int) int { return int(2 * r.Scores[seat]) }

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
}

func newArena(game env.Game, workers int, encode func(*env.Record) (encoded, error)) *arena {
	return &arena{game: game, encode: encode, benches: make([]bench, cmp.Or(max(workers, 0), runtime.GOMAXPROCS(0)))}
}

// play plays fixtures, in no fixed order, and hands keep all the results that
// have gathered since its last call. When ctx ends or a game fails, the games in
// progress are abandoned, and those that finished are still handed over.
func (a *arena) play(ctx context.Context, fixtures iter.Seq[fixture], keep func([]result) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	group, ctx := errgroup.WithContext(ctx)
	next, stop := iter.Pull(fixtures)
	defer stop()
	var turn sync.Mutex
	results := make(chan result, backlog)
	for i := range a.benches {
		group.Go(func() error {
			for ctx.Err() == nil {
				turn.Lock()
				f, ok := next()
				turn.Unlock()
				if !ok {
					return nil
				}
				r, err := a.playOne(ctx, &a.benches[i], f)
				if err != nil {
					return err
				}
				results <- r
			}
			return ctx.Err()
		})
	}
	var playErr, keepErr error
	go func() {
		playErr = group.Wait()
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

func (a *arena) playOne(ctx context.Context, b *bench, f fixture) (result, error) {
	table := agents.NewTable(a.game, b.lend(f.seats[0]), b.lend(f.seats[1]))
	outcome, err := table.Play(ctx, f.seed.PairedDeal(f.number), 0, a.encode != nil)
	if err != nil {
		return result{}, err
	}
	f.seats[0].finished.Store(true)
	f.seats[1].finished.Store(true)
	referee := outcome.Referee
	r := result{
		fixture: f, Result: referee.Result(), armies: referee.Game().Scenario.Info().Armies,
		decisions: referee.Decisions(), thinking: outcome.Thinking,
	}
	if fault := cmp.Or(outcome.Forfeits[0], outcome.Forfeits[1]); fault != nil {
		r.forfeit = fault.Kind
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
		b := &a.benches[i]
		for _, agent := range b.agents {
			group.Go(agent.Close)
		}
		err := b.err
		group.Go(func() error { return err })
		*b = bench{}
	}
	return group.Wait()
}

// A bench is the agents that one worker keeps from game to game, so that a bot
// is not started afresh for each opponent.
type bench struct {
	// agents has the one that played longest ago first.
	agents []*benched
	// err is the first failure to close an agent.
	err error
}

// lend returns a player whose one agent stays the bench's to close.
func (b *bench) lend(c *contestant) *agents.Player {
	var agent *benched
	if i := slices.IndexFunc(b.agents, func(a *benched) bool { return a.owner == c }); i >= 0 {
		agent = b.agents[i]
		b.agents = slices.Delete(b.agents, i, i+1)
	} else {
		if len(b.agents) == keptAgents {
			b.err = cmp.Or(b.err, b.agents[0].Close())
			b.agents = slices.Delete(b.agents, 0, 1)
		}
		agent = &benched{Agent: c.player.New(), owner: c}
	}
	b.agents = append(b.agents, agent)
	player := *c.player
	player.New = func() agents.Agent { return agent }
	return &player
}

// A benched agent says whose it is when it cannot start.
type benched struct {
	agents.Agent
	owner *contestant
}

func (a *benched) Start(ctx context.Context, seating agents.Seating) error {
	a.owner.started.Store(true)
	err := a.Agent.Start(ctx, seating)
	if _, forfeit := errors.AsType[*env.Forfeit](err); err == nil || forfeit {
		return err
	}
	return &startError{who: a.owner, err: err}
}

// A startError is a contestant's failure to start a game, which is then not rated.
type startError struct {
	who *contestant
	err error
}

func (e *startError) Error() string { return e.err.Error() }
func (e *startError) Unwrap() error { return e.err }
