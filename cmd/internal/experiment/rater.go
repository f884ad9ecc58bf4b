package experiment

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league"
	"github.com/sandtable/sandtable/league/report"
	"github.com/sandtable/sandtable/league/store"
	"github.com/sandtable/sandtable/train"
)

// opponentName is the entrant at the zero of the scale.
const opponentName = "opponent"

// A rater keeps the league in which all the snapshots of all the runs play.
type rater struct {
	*Experiment
	store *store.Store
	pool  *store.Pool
}

func (e *Experiment) openRater() (*rater, error) {
	db, err := store.Open(filepath.Join(e.Dir, leagueFile))
	if err != nil {
		return nil, err
	}
	r := &rater{Experiment: e, store: db}
	// The claim also keeps a second experiment out of the folder.
	if err = db.Claim(); err == nil {
		r.pool, err = db.OpenPool(e.Game, bot.Clock{})
	}
	if err == nil {
		err = db.Add(store.Entry{Name: opponentName, Spec: e.Opponent})
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return r, nil
}

// entrant returns the league's name for the snapshot at a point of a run's curve.
func (r *run) entrant(point int) string {
	return fmt.Sprintf("%s/seed-%d/%d", r.folder(), r.seed, r.snapshots[point])
}

// rate plays each of a run's snapshots against the opponent, unless it has. The
// set-ups differ from seed to seed, so that the spread over seeds includes their luck.
func (r *rater) rate(ctx context.Context, of *run) error {
	for point, games := range of.snapshots {
		spec := fmt.Sprintf("neural:sims=%d,model=%s", r.Sims, path.Join(of.dir(), train.SnapshotFile(games)))
		if err := r.store.Add(store.Entry{Name: of.entrant(point), Spec: spec, Dir: r.Dir}); err != nil {
			return err
		}
		if err := r.play(ctx, of.seed, r.RatingGames, of.entrant(point), opponentName); err != nil {
			return err
		}
	}
	return nil
}

// finish plays the last snapshots of each seed against each other, which places
// even those that always beat the opponent, and returns the standings.
func (r *rater) finish(ctx context.Context, runs []*run) (*report.Table, error) {
	rivals := len(r.variants) - 1
	for sameSeed := range slices.Chunk(runs, len(r.variants)) {
		for i, a := range sameSeed {
			for _, b := range sameSeed[:i] {
				games := 2 * max(r.RatingGames/rivals/2, 1)
				if err := r.play(ctx, a.seed, games, a.entrant(r.Points), b.entrant(r.Points)); err != nil {
					return nil, err
				}
			}
		}
	}
	return r.pool.Table(opponentName)
}

func (r *rater) play(ctx context.Context, seed, games int, between ...string) error {
	return league.Run{
		Between: between, Games: games, Seed: env.Seed{}.Derive("experiment's rating", seed),
		Workers: r.Workers, Runner: r.Runner, Unrecorded: true,
	}.Play(ctx, r.pool)
}
