package league

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/jobs"
	"github.com/sandtable/sandtable/league/report"
	"github.com/sandtable/sandtable/league/store"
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
	// league, if it plays in one, has its files if it is a submitted bot.
	league *store.Store
}

func (c *contestant) connected() bool { return c.player.Spec == connectedSpec }

// describe returns what a worker makes the same player from.
func (c *contestant) describe() (*jobs.Description, error) {
	if c.description != nil {
		return c.description, nil
	}
	player := *c.player
	if hash, submitted := bot.HashOf(player.Identity); submitted && c.league != nil {
		archive, err := c.league.Bot(hash)
		if err != nil {
			return nil, err
		}
		player.Files = map[string][]byte{agents.BotFile: archive.Zip}
	}
	described, err := jobs.DescribePlayer(&player, c.options)
	if err == nil {
		c.description = &described
	}
	return c.description, err
}

// A fixture is a numbered game. Its number and seed decide its set-up and dice.
type fixture struct {
	// id is its row in the store, if it has one.
	id     int64
	number int
	seed   env.Seed
	seats  [2]*contestant
	// secret is set if nobody may know the dice beforehand: see [fixture.deal].
	secret bool
	// game, if set, is played in place of the executor's, and action is then its first decision unless empty.
	game   *env.Game
	action string
}

// newFixture returns the game of a booking in a league.
func newFixture(booking store.Fixture, seats [2]*contestant, rules *env.Rules) fixture {
	f := fixture{id: booking.ID, number: booking.Number, seed: booking.Seed, seats: seats}
	f.secret = f.hasBot() && (rules.Dice || rules.Secrets)
	return f
}

// of returns the fixture's own game, or else the usual one.
func (f fixture) of(usual env.Game) env.Game { return *cmp.Or(f.game, &usual) }

func (f fixture) hasBot() bool { return f.seats[0].player.Clocked || f.seats[1].player.Clocked }

// drawDice returns the seed of a secret game's dice, from the operating system.
func (f fixture) drawDice() (dice env.Seed) {
	if f.secret {
		dice = env.RandomSeed()
	}
	return dice
}

// deal returns the streams of the game. If it is secret, the dice and the streams of
// built-in agents come from a seed that is drawn where and when the game starts, and that
// nothing but the finished record holds.
func (f fixture) deal(dice env.Seed) env.Deal {
	deal := f.seed.PairedDeal(f.number)
	if !f.secret {
		return deal
	}
	deal.Dice = dice
	for seat, c := range f.seats {
		if !c.player.Clocked {
			deal.Agents[seat] = dice.Derive("agent", seat)
		}
	}
	return deal
}

// A result is a finished fixture.
type result struct {
	fixture
	report.Game

	// The rest is what the executor's study took from its record, if anything.
	packed store.PackedRecord
	// file is the record as a match writes it.
	file []byte
}

// packRecord is the study of a game that a league stores.
func packRecord(r *result, record *env.Record) (err error) {
	r.packed, err = store.Pack(record)
	return err
}

func (r result) row() store.Result {
	return store.Result{ID: r.id, Seats: [2]int64{r.seats[0].entrant, r.seats[1].entrant}, Game: r.Game, Record: r.packed}
}

// An executor plays batches of fixtures. Every game of a match or a league goes through one.
type executor struct {
	game env.Game
	// study completes a result from its record, on any goroutine. If it is nil, games are not recorded.
	study  func(*result, *env.Record) error
	caches []agentCache
	runner jobs.Runner

	// The rest serves games that are played elsewhere.
	description func() (jobs.Description, error)
	// obsolete, if set, reports that the fixtures are no longer wanted.
	obsolete func() bool
	// postpone is told of fixtures that this run gives up.
	postpone func([]fixture, error) error
}

var errObsolete = errors.New("the games are no longer wanted")

func newExecutor(game env.Game, workers int) *executor {
	return &executor{
		game: game, runner: jobs.Local{},
		caches:      make([]agentCache, cmp.Or(max(workers, 0), runtime.GOMAXPROCS(0))),
		description: sync.OnceValues(func() (jobs.Description, error) { return jobs.DescribeGame(game) }),
	}
}

// share has a runner, unless that is nil, spread the games. Workers may then be 0.
func (e *executor) share(runner jobs.Runner, workers int) {
	if runner == nil {
		return
	}
	e.runner, e.caches = runner, make([]agentCache, workers)
	e.postpone = func(_ []fixture, cause error) error { return cause }
}

// play plays up to count fixtures, in no fixed order, and hands keep all the results
// that have gathered since its last call. When ctx ends or a game fails, the games
// in progress are abandoned, and those that finished are still handed over.
func (e *executor) play(ctx context.Context, count int, fixtures iter.Seq[fixture], keep func([]result) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	next, stop := iter.Pull(fixtures)
	defer stop()
	results := make(chan result, backlog)
	source := &jobSource{executor: e, next: next, results: results}
	var playErr, keepErr error
	go func() {
		batch := jobs.Batch{Kind: JobKind, Games: count, Threads: len(e.caches), Next: source.take}
		playErr = e.runner.Run(ctx, batch)
		close(results)
	}()
	for r := range results {
		batch := []result{r}
		for range len(results) {
			batch = append(batch, <-results)
		}
		if keepErr == nil {
			keepErr = keep(batch)
		}
		if keepErr != nil {
			cancel()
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
func (e *executor) conclude(f fixture, outcome agents.Outcome) (result, error) {
	f.seats[0].finished.Store(true)
	f.seats[1].finished.Store(true)
	referee := outcome.Referee
	r := result{fixture: f, Game: report.Game{
		Number: f.number, Result: referee.Result(), Armies: referee.Game().Scenario.Info().Armies,
		Decisions: referee.Decisions(), Thinking: outcome.Thinking, Fingerprint: referee.Fingerprint(),
	}}
	if fault := cmp.Or(outcome.Forfeits[0], outcome.Forfeits[1]); fault != nil {
		r.Forfeit = *fault
	}
	if e.study == nil {
		return r, nil
	}
	record, err := referee.Record([2]string{f.seats[0].name, f.seats[1].name})
	if err == nil {
		err = e.study(&r, record)
	}
	return r, err
}

// closeAgents closes every agent. The executor can be used again.
func (e *executor) closeAgents() error {
	var group errgroup.Group
	for i := range e.caches {
		group.Go(e.caches[i].closeAgents)
	}
	return group.Wait()
}
