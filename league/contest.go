package league

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/rs/zerolog"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/store"
)

const (
	// plannedPairs is how far a contest plans ahead.
	plannedPairs = 32
	// firstRest is how long an entrant that cannot start sits out. Each further failure doubles that, up to longestRest.
	firstRest, longestRest = 15 * time.Second, time.Hour
)

// A Contest is an endless ladder among strangers, none of whom can stop it or void another's game.
// Each entrant has one agent, which stays running between games, and so plays one game at a time.
type Contest struct {
	// Workers is how many games are played at once, not counting those of connected bots. Its default is
	// the number of cores.
	Workers int
	// Running is how many agents are kept running, if the workers need no more.
	Running int
	// Pause is the least time from the start of one game to that of the next.
	Pause time.Duration
	// Connected returns the bots that are connected now, each under its author's name. It plays in the place
	// of any that the author has uploaded. It may be nil.
	Connected func() map[string]*bot.Program
	Log       zerolog.Logger
}

// Play plays games in a pool from [store.Store.OpenPool] until ctx ends, or the league cannot be written.
// However it ends, each game is stored once or not at all.
func (c Contest) Play(ctx context.Context, pool *store.Pool) error {
	unlock, err := pool.Lock()
	if err != nil {
		return err
	}
	defer unlock()
	c.Workers = cmp.Or(c.Workers, runtime.GOMAXPROCS(0))
	d := &director{
		Contest: c, pool: pool, roster: newRoster(pool, nil, c.Log),
		executor: &executor{game: pool.Game(), study: packRecord},
		plan:     store.Plan{Seed: env.RandomSeed(), Key: "contest"},
		berths:   map[*contestant]*berth{}, finished: make(chan finish),
	}
	d.roster.public, d.roster.connected = true, c.Connected
	if d.owed, err = pool.Fixtures(d.plan); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	err = d.direct(ctx)
	cancel()
	for d.playing > 0 {
		err = errors.Join(err, d.settle(ctx, <-d.finished))
	}
	for _, b := range d.berths {
		b.close()
	}
	return err
}

// A director decides who plays next in a contest. Only the games themselves are on other goroutines.
type director struct {
	Contest
	pool     *store.Pool
	roster   *roster
	executor *executor
	plan     store.Plan
	berths   map[*contestant]*berth

	// owed holds the games that are booked and not being played, and planned the pairings to book next.
	owed    []store.Fixture
	planned [][2]*contestant
	// playing counts the games in progress, and working those without a connected bot.
	playing, working int
	finished         chan finish
	// nextStart is the end of the pause.
	nextStart time.Time
}

// A berth is a contestant's agent, and whether it can play.
type berth struct {
	// agent is nil until it is needed.
	agent      agents.Agent
	busy       bool
	lastPlayed time.Time
	// rest is how long it last sat out, and restUntil when that ends.
	rest      time.Duration
	restUntil time.Time
}

func (b *berth) close() {
	if b.agent != nil {
		_ = b.agent.Close() // Whatever it held is gone.
	}
	b.agent = nil
}

// A finish is the end of a game. Without a result it has an error.
type finish struct {
	booking store.Fixture
	seats   [2]*contestant
	result  store.Result
	err     error
}

func (d *director) direct(ctx context.Context) error {
	for {
		changes := d.roster.changes
		if err := d.roster.poll(ctx); err != nil {
			return err
		}
		if changes != d.roster.changes {
			d.planned = nil
		}
		d.tidy()
		if err := d.startGames(ctx); err != nil {
			return err
		}
		wait := time.Until(d.roster.due)
		if pause := time.Until(d.nextStart); pause > 0 {
			wait = min(wait, pause)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(wait):
		case f := <-d.finished:
			if err := d.settle(ctx, f); err != nil {
				return err
			}
		}
	}
}

// tidy closes the agents of those who have left, and of those who played longest ago if too many run.
func (d *director) tidy() {
	for _, c := range d.roster.ready {
		d.berths[c] = cmp.Or(d.berths[c], new(berth))
	}
	var idle []*berth
	for c, b := range d.berths {
		switch {
		case b.busy:
		case !slices.Contains(d.roster.ready, c):
			b.close()
			delete(d.berths, c)
		case b.agent != nil && !c.connected():
			idle = append(idle, b)
		}
	}
	slices.SortFunc(idle, func(a, b *berth) int { return b.lastPlayed.Compare(a.lastPlayed) })
	// The last two to play may have the second game of their pair to come.
	for _, b := range idle[min(len(idle), max(d.Running-2*d.working, 2)):] {
		b.close()
	}
}

// free returns those who can start a game now.
func (d *director) free() []*contestant {
	return slices.DeleteFunc(slices.Clone(d.roster.ready), func(c *contestant) bool {
		return d.berths[c].busy || time.Now().Before(d.berths[c].restUntil)
	})
}

func (d *director) startGames(ctx context.Context) error {
	for d.working < d.Workers && !time.Now().Before(d.nextStart) {
		free := d.free()
		if len(free) < 2 {
			return nil
		}
		if d.startOwed(ctx, free) {
			continue
		}
		pairing, err := d.nextPairing(free)
		if err != nil {
			return err
		}
		booked, err := d.pool.Book(d.plan, [][2]int64{{pairing[0].entrant, pairing[1].entrant}})
		if err != nil {
			return err
		}
		d.owed = append(d.owed, booked...)
	}
	return nil
}

// startOwed starts the first booked game whose players are free, and reports whether there is one.
func (d *director) startOwed(ctx context.Context, free []*contestant) bool {
	byEntrant := map[int64]*contestant{}
	for _, c := range free {
		byEntrant[c.entrant] = c
	}
	for i, booking := range d.owed {
		if seats := [2]*contestant{byEntrant[booking.Seats[0]], byEntrant[booking.Seats[1]]}; !slices.Contains(seats[:], nil) {
			d.owed = slices.Delete(d.owed, i, i+1)
			d.start(ctx, booking, seats)
			return true
		}
	}
	return false
}

// nextPairing takes the first planned one among the free, and plans among those if there is none.
func (d *director) nextPairing(free []*contestant) ([2]*contestant, error) {
	i := slices.IndexFunc(d.planned, func(p [2]*contestant) bool {
		return slices.Contains(free, p[0]) && slices.Contains(free, p[1])
	})
	if i < 0 {
		f, err := d.pool.Field()
		if err != nil {
			return [2]*contestant{}, err
		}
		active, byPlace := make([]int, len(free)), map[int]*contestant{}
		for i, c := range free {
			active[i], byPlace[f.Places[c.entrant]] = f.Places[c.entrant], c
		}
		round := Ladder.round(f, active, 0)
		i, d.planned = 0, nil
		for _, places := range round[:min(len(round), plannedPairs)] {
			d.planned = append(d.planned, [2]*contestant{byPlace[places[0]], byPlace[places[1]]})
		}
	}
	pairing := d.planned[i]
	d.planned = slices.Delete(d.planned, i, i+1)
	return pairing, nil
}

func (d *director) start(ctx context.Context, booking store.Fixture, seats [2]*contestant) {
	cache := new(agentCache)
	for _, c := range seats {
		b := d.berths[c]
		if b.agent == nil {
			b.agent = c.player.New()
		}
		b.busy = true
		cache.agents = append(cache.agents, &cachedAgent{Agent: b.agent, owner: c, cache: cache})
	}
	d.count(seats, 1)
	d.nextStart = time.Now().Add(d.Pause)
	go func() {
		f := finish{booking: booking, seats: seats}
		f.result, f.err = d.play(ctx, cache, newFixture(booking, seats, d.executor.game.Rules))
		d.finished <- f
	}()
}

func (d *director) count(seats [2]*contestant, games int) {
	d.playing += games
	if !seats[0].connected() && !seats[1].connected() {
		d.working += games
	}
}

// play plays a game with the two agents of a cache.
func (d *director) play(ctx context.Context, cache *agentCache, f fixture) (store.Result, error) {
	playing := slices.Clone(cache.agents)
	outcome, err := cache.play(ctx, d.executor.game, f, f.deal(f.drawDice()), true)
	if err != nil {
		return store.Result{}, err
	}
	r, err := d.executor.conclude(f, outcome)
	row := r.row()
	for seat, agent := range playing {
		if logger, ok := agent.Agent.(interface{ Log() string }); ok {
			row.Logs[seat] = logger.Log()
		}
		if fault := outcome.Forfeits[seat]; fault != nil {
			exchange := bot.Evidence(&env.Forfeit{Request: fault.Request, Reply: fault.Reply})
			row.Logs[seat] += fmt.Sprintf("\nIt forfeited (%s): %s\n%s", fault.Kind, fault.Detail, exchange)
		}
	}
	return row, err
}

// settle stores a game. One that could not be played stays booked, and whoever is to blame sits out for a time.
func (d *director) settle(ctx context.Context, f finish) error {
	d.count(f.seats, -1)
	failed, _ := errors.AsType[*startError](f.err)
	for _, c := range f.seats {
		b := d.berths[c]
		b.busy, b.lastPlayed = false, time.Now()
		switch {
		case f.err == nil:
			b.rest = 0
		case ctx.Err() == nil && (failed == nil || failed.who == c):
			b.rest = min(max(2*b.rest, firstRest), longestRest)
			b.restUntil = time.Now().Add(b.rest)
			if err := d.explain(c, f.err); err != nil {
				return err
			}
		}
	}
	if f.err != nil {
		d.owed = append(d.owed, f.booking)
		return nil
	}
	// A connected bot that has forfeited has been hung up on.
	if f.result.Forfeit.Kind != "" && f.seats[f.result.Loser()].connected() {
		d.roster.hurry()
	}
	return d.pool.Save([]store.Result{f.result})
}

// explain tells the keeper why a contestant could not play. An upload that is to blame gives way to the one before it.
func (d *director) explain(c *contestant, cause error) error {
	if c.connected() {
		return nil // It has hung up between games.
	}
	d.Log.Warn().Err(cause).Str("entrant", c.name).Msg("an entrant cannot play, and sits out for a time")
	m := d.roster.find(func(m *member) bool { return m.contestant == c })
	failure, own := errors.AsType[*bot.StartError](cause)
	if m == nil || !own {
		return nil
	}
	hash, uploaded := m.entry.KeptHash()
	if !uploaded {
		return nil
	}
	d.roster.hurry()
	return d.pool.FallBack(m.entry.Name, hash, "It passed its check, but later could not start: "+failure.Error())
}
