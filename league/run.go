package league

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/rs/zerolog"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/jobs"
	"github.com/sandtable/sandtable/league/report"
	"github.com/sandtable/sandtable/league/store"
)

// Endless is the number of games of a run that goes on until its context ends.
const Endless = math.MaxInt

// A Run is the settings for playing in a pool. With the same entrants and seed it plays
// the same games whatever the workers, and however often it is killed and started again.
// Only the games of outside bots have dice that do not follow from the seed.
type Run struct {
	// Games is the total to reach, counting those already stored, or [Endless].
	Games int
	// More, if set, has Games count from what is stored at the start.
	More bool
	// TieGames is the even number of games in each tie of a [Knockout], which has no other goal. Its default is 20.
	TieGames int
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
	// Log is told of changes among the entrants, and of the first forfeit of each kind by each.
	Log zerolog.Logger
}

// Check says what is wrong with the run's settings.
func (r Run) Check() error {
	switch {
	case !slices.Contains([]Schedule{"", RoundRobin, Gauntlet, Ladder, Knockout}, r.Schedule):
		return fmt.Errorf("there is no schedule %q: choose %s, %s, %s or %s", r.Schedule,
			RoundRobin, Gauntlet, Ladder, Knockout)
	case r.TieGames < 0 || r.TieGames%2 != 0 || r.TieGames > maxTieGames:
		return fmt.Errorf("a tie is an even number of games, up to %d", maxTieGames)
	case r.Challenger != "" && r.Schedule != Gauntlet:
		return fmt.Errorf("a challenger needs the schedule %s", Gauntlet)
	}
	return nil
}

// Play plays games in a pool from [store.Store.OpenPool], while entries come and go. If ctx
// ends, the games that finished are stored and the error is the context's, unless
// entrants or games were set aside. A second run on the same database is refused.
func (r Run) Play(ctx context.Context, pool *store.Pool) (err error) {
	if err := r.Check(); err != nil {
		return err
	}
	unlock, err := pool.Lock()
	if err != nil {
		return err
	}
	defer unlock()

	t := newTournament(pool, r)
	defer func() { err = errors.Join(err, t.executor.closeAgents()) }()
	if err := t.open(ctx); err != nil {
		return err
	}
	for done := false; !done && err == nil; {
		done, err = t.playRound(ctx)
	}
	faults := errors.Join(t.roster.faults(false), t.postponed.err())
	if faults != nil && (err == nil || errors.Is(err, ctx.Err())) {
		return faults
	}
	return err
}

// A tournament is a run in progress.
type tournament struct {
	Run
	pool     *store.Pool
	executor *executor
	roster   *roster
	// stored is the count that Games is the goal of.
	stored    int
	postponed postponedGames
	// knockout is as it stood at the start of the round, in a run of that schedule.
	knockout *store.Knockout
	// told holds the forfeits that have been logged.
	told map[forfeitKind]bool
}

type forfeitKind struct {
	entrant int64
	kind    string
}

func newTournament(pool *store.Pool, run Run) *tournament {
	if run.Progress == nil {
		run.Progress = func(int) {}
	}
	run.Schedule = cmp.Or(run.Schedule, RoundRobin)
	if run.Schedule == Knockout {
		run.Games = Endless
	}
	t := &tournament{
		Run: run, pool: pool, executor: newExecutor(pool.Game(), run.Workers),
		roster: newRoster(pool, run.Between, run.Log), told: map[forfeitKind]bool{},
	}
	if !run.Unrecorded {
		t.executor.study = packRecord
	}
	if run.Runner != nil {
		t.executor.runner, t.executor.postpone = run.Runner, t.postponed.add
		t.executor.caches = make([]agentCache, max(run.Workers, 0))
	}
	return t
}

// open takes the first look at the entries, and checks that the run can be played.
func (t *tournament) open(ctx context.Context) error {
	if now, first, renamed := t.pool.Renamed(); renamed {
		t.Log.Info().Str("scenario", now).Str("same_as", first).Str("pool", t.pool.Name).
			Msg("the scenario has a pool under another name, which its games go to")
	}
	if err := t.roster.refresh(ctx); err != nil {
		return err
	}
	for _, name := range append([]string{t.Challenger}, t.Between...) {
		if name != "" && t.roster.named(name) == nil {
			return fmt.Errorf("no entrant %q plays %s", name, t.pool.Name)
		}
	}
	members := t.roster.members
	if len(members) < 2 {
		return fmt.Errorf("a league needs two entrants or more, and %s has %d", t.pool.Name, len(members))
	}
	if t.Schedule == Gauntlet && t.Challenger == "" {
		t.Challenger = members[len(members)-1].entry.Name
		t.Log.Info().Str("entrant", t.Challenger).Msg("the newest entrant runs the gauntlet")
	}
	if t.Schedule == Knockout {
		return t.openKnockout()
	}
	return nil
}

// playRound plays the games that are scheduled, or else schedules and plays the next
// round. It breaks off when the entrants change.
func (t *tournament) playRound(ctx context.Context) (done bool, err error) {
	ready, changes, challenger := t.roster.ready, t.roster.changes, -1
	if m := t.roster.named(t.Challenger); m != nil {
		challenger = slices.Index(ready, m.contestant)
	}
	if len(ready) < 2 && t.Schedule != Knockout || t.Schedule == Gauntlet && challenger < 0 {
		return false, t.awaitEntrants(ctx)
	}
	fixtures, err := t.nextRound(ready, max(challenger, 0))
	if err != nil || len(fixtures) == 0 {
		return true, err
	}
	groupByBots(fixtures, ready)
	var rosterErr error
	changed := func() bool {
		rosterErr = cmp.Or(rosterErr, t.roster.poll(ctx))
		return rosterErr != nil || t.roster.changes != changes
	}
	t.executor.obsolete = changed
	err = t.executor.play(ctx, len(fixtures), func(yield func(fixture) bool) {
		for _, f := range fixtures {
			if changed() || !yield(f) {
				return
			}
		}
	}, t.save)
	if failed, ok := errors.AsType[*startError](err); ok {
		err = t.handleFailedStart(failed)
	} else if errors.Is(err, errObsolete) {
		err = nil
	}
	if err == nil && t.roster.changes != changes {
		err = t.executor.closeAgents()
	}
	return t.stored >= t.Games && err == nil, cmp.Or(err, rosterErr)
}

// handleFailedStart suspends a contestant that could not start a game, unless it has been
// unable to from the outset, which ends the run.
func (t *tournament) handleFailedStart(failed *startError) error {
	m := t.roster.find(func(m *member) bool { return m.contestant == failed.who })
	switch {
	case m == nil:
	case m.founder && !m.finished.Load():
		return cannotPlay(m.name, failed)
	default:
		t.roster.suspend(m, failed)
	}
	return nil
}

var errTooFew = errors.New("too few entrants are left to go on")

// awaitEntrants returns once the entrants have changed. Only an endless run waits.
func (t *tournament) awaitEntrants(ctx context.Context) error {
	if t.Games != Endless {
		return errors.Join(errTooFew, t.roster.faults(true))
	}
	t.Log.Info().Msg("waiting for entrants")
	for changes := t.roster.changes; changes == t.roster.changes; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Until(t.roster.due)):
		}
		if err := t.roster.refresh(ctx); err != nil {
			return err
		}
	}
	return nil
}

// nextRound returns the fixtures to play next, and none once the run has its games. It
// plans outside any transaction, so that other commands need not wait.
func (t *tournament) nextRound(ready []*contestant, challenger int) ([]fixture, error) {
	if t.Schedule == Knockout {
		return t.knockoutRound(ready)
	}
	f, err := t.pool.Field()
	if err != nil {
		return nil, err
	}
	active := make([]int, len(ready))
	for i, c := range ready {
		active[i] = f.Places[c.entrant]
	}
	t.stored = 0
	for _, m := range f.Meetings {
		if t.Between == nil || slices.Contains(active, m.A) && slices.Contains(active, m.B) {
			t.stored += m.Games()
		}
	}
	if t.More {
		t.Games, t.More = t.Games+t.stored, false
	}
	wanted := t.Games - t.stored - len(t.postponed.ids)
	if wanted <= 0 {
		return nil, nil
	}
	key := sha256.Sum256(fmt.Append(nil, t.Schedule, active, challenger))
	plan := store.Plan{Seed: t.Seed, Key: fmt.Sprintf("%.8x", key)}
	fixtures, err := t.scheduled(plan, ready, wanted)
	if err != nil || len(fixtures) > 0 {
		return fixtures, err
	}
	var pairings [][2]int64
	for _, places := range t.Schedule.round(f, active, active[challenger]) {
		if 2*len(pairings) < wanted {
			pairings = append(pairings, [2]int64{f.Entrants[places[0]].ID, f.Entrants[places[1]].ID})
		}
	}
	if err := t.pool.Schedule(plan, pairings); err != nil {
		return nil, err
	}
	return t.scheduled(plan, ready, wanted)
}

// scheduled returns up to so many of the scheduled games that can be played.
func (t *tournament) scheduled(plan store.Plan, ready []*contestant, most int) ([]fixture, error) {
	rows, err := t.pool.Fixtures(plan)
	present := map[int64]*contestant{}
	for _, c := range ready {
		present[c.entrant] = c
	}
	rules := t.pool.Game().Rules
	var fixtures []fixture
	for _, row := range rows {
		seats := [2]*contestant{present[row.Seats[0]], present[row.Seats[1]]}
		if slices.Contains(seats[:], nil) || slices.Contains(t.postponed.ids, row.ID) {
			continue
		}
		fixtures = append(fixtures, newFixture(row, seats, rules))
	}
	return fixtures[:min(len(fixtures), most)], err
}

// save stores results in one transaction. Those that finished during the last commit
// share the next, so a slow disk does not hold up quick games.
func (t *tournament) save(results []result) error {
	rows := make([]store.Result, len(results))
	for i, r := range results {
		rows[i] = r.row()
		if t.knockout != nil && r.number >= t.knockout.First {
			rows[i].Knockout = t.knockout.ID
		}
	}
	if err := t.pool.Save(rows); err != nil {
		return err
	}
	for _, r := range results {
		loser := r.seats[r.Loser()]
		forfeit := forfeitKind{loser.entrant, r.Forfeit.Kind}
		if forfeit.kind != "" && !t.told[forfeit] {
			t.told[forfeit] = true
			t.Log.Warn().Str("entrant", loser.name).Int64("game", r.id).Str("kind", forfeit.kind).
				Str("reason", report.ForfeitText(r.Forfeit)).Msg("an entrant forfeits")
		}
	}
	t.stored += len(results)
	t.Progress(t.stored)
	return nil
}
