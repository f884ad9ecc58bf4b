package league

import (
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/jobs"
)

// Endless is the number of games of a run that goes on until its context ends.
const Endless = math.MaxInt

// A Run is the settings for playing in a pool. With the same entrants and seed it plays
// the same games whatever the workers, and however often it is killed and started again.
type Run struct {
	// Games is the total to reach, counting those already stored, or [Endless].
	Games int
	// Between, if set, names the only entrants that play, and Games counts only
	// the games among them.
	Between  []string
	Schedule Schedule
	// Challenger runs the [Gauntlet]. Its default is the newest entry at the start.
	Challenger string
	Seed       env.Seed
	// Workers is how many games are played at once. Its default is the number of cores.
	Workers int
	// Runner, if set, shares the games with other machines. Workers may then be 0.
	Runner jobs.Runner
	// Unrecorded stores results without records, which is quicker.
	Unrecorded bool
	// Progress, if set, is told how many of Games are stored, from one goroutine.
	Progress func(games int)
	// Notify, if set, is told in words of changes among the entrants, and of the first
	// forfeit of each kind by each, by one goroutine at a time.
	Notify func(message string)
}

// Check says what is wrong with the run's settings.
func (r Run) Check() error {
	switch {
	case !slices.Contains([]Schedule{"", RoundRobin, Gauntlet, Ladder}, r.Schedule):
		return fmt.Errorf("there is no schedule %q: choose %s, %s or %s", r.Schedule, RoundRobin, Gauntlet, Ladder)
	case r.Challenger != "" && r.Schedule != Gauntlet:
		return fmt.Errorf("a challenger needs the schedule %s", Gauntlet)
	}
	return nil
}

// Run plays games in a pool from [Store.OpenPool], while entries come and go. If ctx
// ends, the games that finished are stored and the error is the context's, unless
// entrants or games were set aside. A second run on the same database is refused.
func (p *Pool) Run(ctx context.Context, run Run) (err error) {
	if p.game.Rules == nil {
		return p.readOnly()
	}
	if err := run.Check(); err != nil {
		return err
	}
	lock, err := p.store.lock()
	if err != nil {
		return err
	}
	defer lock.Close()

	r := newSeason(p, run)
	defer func() { err = errors.Join(err, r.arena.dismiss()) }()
	if err := r.open(); err != nil {
		return err
	}
	for done := false; !done && err == nil; {
		done, err = r.playRound(ctx)
	}
	if faults := errors.Join(r.roster.faults(), r.aside.err()); faults != nil && (err == nil || errors.Is(err, ctx.Err())) {
		return faults
	}
	return err
}

// A season is a run in progress.
type season struct {
	Run
	pool   *Pool
	arena  *arena
	roster *roster
	// stored is the count that Games is the goal of.
	stored int
	aside  asideGames
	// told holds the forfeits that Notify has heard of.
	told map[offence]bool
}

// An offence is a kind of forfeit by an entrant.
type offence struct {
	entrant int64
	kind    string
}

func newSeason(p *Pool, run Run) *season {
	if run.Progress == nil {
		run.Progress = func(int) {}
	}
	var telling sync.Mutex
	notify := run.Notify
	run.Notify = func(message string) {
		telling.Lock()
		defer telling.Unlock()
		if notify != nil {
			notify(message)
		}
	}
	run.Schedule = cmp.Or(run.Schedule, RoundRobin)
	r := &season{
		Run: run, pool: p, arena: newArena(p.game, run.Workers),
		roster: &roster{pool: p, only: run.Between, notify: run.Notify}, told: map[offence]bool{},
	}
	if !run.Unrecorded {
		r.arena.study = (*result).pack
	}
	if run.Runner != nil {
		r.arena.runner, r.arena.setAside = run.Runner, r.aside.add
		r.arena.benches = make([]bench, max(run.Workers, 0))
	}
	return r
}

// open takes the first look at the entries, and checks that the run can be played.
func (r *season) open() error {
	if name := poolName(r.pool.game.Name); name != r.pool.base {
		r.Notify(fmt.Sprintf("%s is the same scenario as %s, so its games go to the pool %s", name, r.pool.base, r.pool.Name))
	}
	if err := r.roster.refresh(); err != nil {
		return err
	}
	var names []string
	for _, m := range r.roster.members {
		names = append(names, m.entry.Name)
	}
	for _, name := range append([]string{r.Challenger}, r.Between...) {
		if name != "" && !slices.Contains(names, name) {
			return fmt.Errorf("no entrant %q plays %s", name, r.pool.Name)
		}
	}
	if len(names) < 2 {
		return fmt.Errorf("a league needs two entrants or more, and %s has %d", r.pool.Name, len(names))
	}
	if r.Schedule == Gauntlet && r.Challenger == "" {
		r.Challenger = names[len(names)-1]
		r.Notify(r.Challenger + " runs the gauntlet, as the newest entrant")
	}
	return nil
}

// playRound plays the games that are booked, or else books and plays the next
// round. It breaks off when the entrants change.
func (r *season) playRound(ctx context.Context) (done bool, err error) {
	ready := r.roster.ready()
	challenger := slices.IndexFunc(ready, func(c *contestant) bool { return r.roster.member(c).entry.Name == r.Challenger })
	if len(ready) < 2 || r.Schedule == Gauntlet && challenger < 0 {
		return false, r.awaitEntrants(ctx)
	}
	fixtures, err := r.nextRound(ready, max(challenger, 0))
	if err != nil || len(fixtures) == 0 {
		return true, err
	}
	var rosterErr error
	changed := func() bool {
		rosterErr = cmp.Or(rosterErr, r.roster.poll())
		return rosterErr != nil || !slices.Equal(ready, r.roster.ready())
	}
	r.arena.obsolete = changed
	err = r.arena.play(ctx, len(fixtures), func(yield func(fixture) bool) {
		for _, f := range fixtures {
			if changed() || !yield(f) {
				return
			}
		}
	}, r.keep)
	if failed, ok := errors.AsType[*startError](err); ok {
		err = r.excuse(failed)
	} else if errors.Is(err, errObsolete) {
		err = nil
	}
	if err == nil && !slices.Equal(ready, r.roster.ready()) {
		err = r.arena.dismiss()
	}
	return r.stored >= r.Games && err == nil, cmp.Or(err, rosterErr)
}

// excuse sets aside a contestant that could not start a game, unless it has been
// unable to from the outset, which ends the run.
func (r *season) excuse(failed *startError) error {
	switch m := r.roster.member(failed.who); {
	case m == nil:
	case m.founder && !m.finished.Load():
		return cannotPlay(m.name, failed)
	default:
		r.roster.setAside(m, failed)
	}
	return nil
}

// awaitEntrants returns once the entrants have changed. Only an endless run waits.
func (r *season) awaitEntrants(ctx context.Context) error {
	if r.Games != Endless {
		return errors.Join(errors.New("too few entrants are left to go on"), r.roster.faults())
	}
	r.Notify("waiting for entrants")
	for ready := r.roster.ready(); slices.Equal(ready, r.roster.ready()); {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Until(r.roster.due)):
		}
		if err := r.roster.refresh(); err != nil {
			return err
		}
	}
	return nil
}

// nextRound returns the fixtures to play next, and none once the run has its games.
func (r *season) nextRound(ready []*contestant, challenger int) ([]fixture, error) {
	var f field
	err := r.pool.store.read(func(tx *sql.Tx) (err error) {
		f, err = r.pool.field(tx)
		return err
	})
	if err != nil {
		return nil, err
	}
	active := make([]int, len(ready))
	for i, c := range ready {
		active[i] = f.places[c.entrant]
	}
	r.stored = 0
	for _, m := range f.meetings {
		if r.Between == nil || slices.Contains(active, m.A) && slices.Contains(active, m.B) {
			r.stored += m.Games()
		}
	}
	wanted := r.Games - r.stored - len(r.aside.ids)
	if wanted <= 0 {
		return nil, nil
	}
	plan := fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, r.Schedule, active, challenger)))
	var fixtures []fixture
	err = r.pool.store.write(func(tx *sql.Tx) (err error) {
		if fixtures, err = r.booked(tx, ready, plan); err != nil || len(fixtures) > 0 {
			return err
		}
		var pairings [][2]int64
		for _, places := range r.Schedule.round(f, active, active[challenger]) {
			if 2*len(pairings) < wanted {
				pairings = append(pairings, [2]int64{f.entrants[places[0]].id, f.entrants[places[1]].id})
			}
		}
		if err := r.pool.book(tx, pairings, r.Seed, plan); err != nil {
			return err
		}
		fixtures, err = r.booked(tx, ready, plan)
		return err
	})
	return fixtures[:min(len(fixtures), wanted)], err
}

// booked returns the booked games that are not set aside.
func (r *season) booked(tx *sql.Tx, ready []*contestant, plan string) ([]fixture, error) {
	fixtures, err := r.pool.booked(tx, ready, r.Seed, plan)
	return slices.DeleteFunc(fixtures, func(f fixture) bool { return slices.Contains(r.aside.ids, f.id) }), err
}

func (r *season) keep(results []result) error {
	if err := r.pool.keep(results); err != nil {
		return err
	}
	for _, game := range results {
		if o := (offence{game.loser().entrant, game.forfeit.Kind}); o.kind != "" && !r.told[o] {
			r.told[o] = true
			r.Notify(fmt.Sprintf("%s forfeits game %d (%s): %s", game.loser().name, game.id, o.kind, forfeitText(game.forfeit)))
		}
	}
	r.stored += len(results)
	r.Progress(r.stored)
	return nil
}
