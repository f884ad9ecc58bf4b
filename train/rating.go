package train

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"time"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/atomicfile"
	"github.com/sandtable/sandtable/league"
	"github.com/sandtable/sandtable/league/report"
	"github.com/sandtable/sandtable/league/store"
)

const (
	// A snapshot plays a rating game for every trainingPerRating training games
	// since the last, up to maxRatingGames. That keeps rating's share of the time
	// small without a look at the clock, so the league repeats with the seed.
	trainingPerRating = 10
	maxRatingGames    = 320
	// minRatingGames is the fewest that a snapshot waits for. So few place it roughly, but give a short run a curve.
	minRatingGames = 40
	// snapshotGrowth spaces snapshots further apart as the run grows.
	snapshotGrowth = 1.5
	// A call's last snapshot is its result, so it gets a fair rating even just after
	// another: at least a game for every callPerRating training games of the call.
	callPerRating = 30

	// These shares of a snapshot's games are against the first yardstick, the snapshot
	// before and each other yardstick. The yardsticks play each other for the last.
	mainShare, previousShare, otherShare, yardstickShare = 5.0 / 8, 1.0 / 4, 1.0 / 32, 1.0 / 48
)

// A snapshot is the played model at some point of the run, kept and rated.
type snapshot struct {
	// Games is the training games behind it, and RatingGames is about how many it plays.
	Games, RatingGames int
}

func (s snapshot) name() string { return fmt.Sprintf("net-%d", s.Games) }
func (s snapshot) file() string { return path.Join(snapshotFolder, s.name()+".safetensors") }

// SnapshotFile returns the path, within a run's folder, of its snapshot after so many games.
func SnapshotFile(games int) string { return snapshot{Games: games}.file() }

// ratingGamesEarned is how many rating games the training from the last snapshot up to some games pays for.
func (r *run) ratingGamesEarned(games int) int {
	if len(r.Snapshots) > 0 {
		games -= r.Snapshots[len(r.Snapshots)-1].Games
	}
	if r.Recipe.Method == Search {
		games *= max(r.Recipe.Search.Simulations/2, 1)
	}
	return games / trainingPerRating
}

func (r *run) snapshotIsDueAt(games int) bool {
	last := r.Snapshots[len(r.Snapshots)-1]
	if every := r.settings.SnapshotEvery; every > 0 {
		return games/every > last.Games/every
	}
	return r.ratingGamesEarned(games) >= minRatingGames && float64(games) >= snapshotGrowth*float64(last.Games)
}

// snapshot takes a new snapshot if asked to, and sees that the latest is rated.
func (r *run) snapshot(ctx context.Context, take bool) error {
	if take {
		earned := max(r.ratingGamesEarned(r.Games), (r.Games-r.resumedAt)/callPerRating)
		s := snapshot{Games: r.Games, RatingGames: min(earned, maxRatingGames)}
		model, err := r.played()
		if err != nil {
			return err
		}
		if err := atomicfile.Write(r.path(s.file()), model, 0o666); err != nil {
			return err
		}
		r.Snapshots = append(r.Snapshots, s)
		if err := r.save(); err != nil {
			return err
		}
	}
	start := time.Now()
	err := r.rater.rate(ctx, r.Snapshots)
	if err == nil {
		err = writeCurve(r.path(curveFile), r.settings.Game.Name, r.Snapshots, r.rater)
	}
	r.RatingSeconds += time.Since(start).Seconds()
	r.tick()
	if err != nil {
		return err
	}
	return r.logRating()
}

// A rater keeps a run's league.
type rater struct {
	store    *store.Store
	pool     *store.Pool
	settings Settings
	seed     env.Seed
	// yardsticks are the fixed entrants. The first is the one that snapshots play most.
	yardsticks []store.Entry
	table      *report.Table
	latest     report.Standing
}

func openRater(s Settings, seed env.Seed) (*rater, error) {
	db, err := store.Open(filepath.Join(s.Dir, leagueFile))
	if err != nil {
		return nil, err
	}
	r := &rater{store: db, settings: s, seed: seed.Derive("rating", 0), yardsticks: []store.Entry{
		{Name: "scripted", Spec: "scripted"}, {Name: "random", Spec: "random"}, {Name: "mcts", Spec: "mcts:sims=16"},
	}}
	if _, err := agents.New("scripted", s.Game.Rules, agents.Options{}); err != nil {
		// A game without a script is measured by the agents that need none.
		r.yardsticks = []store.Entry{
			{Name: "random", Spec: "random"}, {Name: "mcts-uct", Spec: "mcts:sims=16,rollout=random"},
		}
	}
	// Between its rating games too, so that no other run can take the league from it.
	if err := db.Claim(); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	if r.pool, err = db.OpenPool(s.Game, bot.Clock{}); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return r, nil
}

// rate plays the latest snapshot's games, or those of them that are not stored
// yet, and fits the table anew.
func (r *rater) rate(ctx context.Context, snapshots []snapshot) error {
	// The one before is there already, unless the user has deleted the league.
	var entries []store.Entry
	for _, s := range snapshots[max(len(snapshots)-2, 0):] {
		entries = append(entries, store.Entry{Name: s.name(), Spec: "neural:model=" + s.file() + ",sims=0"})
	}
	for _, entry := range append(entries, r.yardsticks...) {
		entry.Dir = r.settings.Dir
		if err := r.store.Add(entry); err != nil {
			return err
		}
	}
	for _, pairing := range r.pairings(snapshots) {
		pairing.Games = max(pairing.Games/2, 1) * 2
		pairing.Seed, pairing.Unrecorded = r.seed, true
		pairing.Workers, pairing.Runner = r.settings.Workers, r.settings.Runner
		if err := pairing.Play(ctx, r.pool); err != nil {
			return err
		}
	}
	table, err := r.pool.Table(r.yardsticks[0].Name)
	if err != nil {
		return err
	}
	r.table = table
	r.latest, _ = table.Standing(snapshots[len(snapshots)-1].name())
	return nil
}

// pairings shares out the latest snapshot's games. Most are against the first
// yardstick and the snapshot before; few are against the others, of which one
// searches and so costs far more.
func (r *rater) pairings(snapshots []snapshot) []league.Run {
	latest, main := snapshots[len(snapshots)-1], r.yardsticks[0].Name
	total := 0
	for _, s := range snapshots {
		total += s.RatingGames
	}
	between := func(a, b string, share float64, of int) league.Run {
		return league.Run{Between: []string{a, b}, Games: int(share * float64(of))}
	}
	pairings := []league.Run{between(latest.name(), main, mainShare, latest.RatingGames)}
	if len(snapshots) > 1 {
		previous := snapshots[len(snapshots)-2]
		pairings = append(pairings, between(latest.name(), previous.name(), previousShare, latest.RatingGames))
	}
	for _, other := range r.yardsticks[1:] {
		pairings = append(pairings,
			between(latest.name(), other.Name, otherShare, latest.RatingGames),
			between(main, other.Name, yardstickShare, total))
	}
	return pairings
}
