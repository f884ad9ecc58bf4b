// Package train teaches a network a game by self-play, and rates its snapshots
// in a league.
//
// A run lives in a folder and has no horizon: its learning rate and snapshots
// follow the count of what it has played, and the clock only stops it. On one kind of
// processor, a seed and a number of games give the same weights with any number
// of workers, however often the run is stopped and resumed.
package train

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/agents/nn/learner"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/atomicfile"
	"github.com/sandtable/sandtable/league/jobs"
	"github.com/sandtable/sandtable/league/report"
)

// The files of a run.
const (
	modelFile      = "model.safetensors"
	checkpointFile = "checkpoint"
	leagueFile     = "league.db"
	metricsFile    = "metrics.jsonl"
	boardFile      = "events.out.tfevents.sandtable"
	settingsFile   = "settings.yaml"
	curveFile      = "curve.svg"
	lockFile       = "lock"
	snapshotFolder = "snapshots"
)

const (
	checkpointInterval = 20 * time.Second
	metricsInterval    = time.Second
	// ratingGrace is the longest that a run waits, past its time, for other machines to rate it.
	ratingGrace = time.Minute
)

// Settings say what to train and for how long. Of File and the fields after it,
// what is left out is the game's default or, when a run is resumed, the run's
// own. What is given must then agree with the run.
type Settings struct {
	Game env.Game
	Dir  string
	// Force lets a new run replace files in its folder that no checkpoint accounts for.
	Force bool
	// Time stops this call, and Games stops the run at that total. Zero is no limit.
	Time    time.Duration
	Games   int
	Workers int
	// SnapshotEvery, if set, has a snapshot follow each multiple of so many games. It changes no weights.
	SnapshotEvery int
	// Runner, if set, shares the games with other machines. Workers may then be 0,
	// and the network learns on every core.
	Runner jobs.Runner

	// Progress, if set, is called now and then from the goroutine that called Run.
	Progress func(Status)

	// File is a settings file. The fields below override it.
	File env.File
	// Seed is as [env.ParseSeed] reads it. The default is random.
	Seed string
	// Method is [PPO] or [Search].
	Method  string
	Network nn.Shape
	// Rate is the first learning rate.
	Rate float64
	// Against holds the opponents, which take turns: agent specs, [Self] or [Past].
	Against []string
	// Mix holds further scenarios of the game, by name or path, which take turns with Game's.
	Mix []string
	// From gives the first weights, and the network's shape.
	From *nn.Model
}

// Status is how far a run is, over all the calls that made it.
type Status struct {
	// Model is the path of the model to play.
	Model   string `json:"model"`
	Seed    string `json:"seed"`
	Method  string `json:"method"`
	Games   int    `json:"games"`
	Samples int    `json:"samples"`
	// Seconds is the run's wall time, of which RatingSeconds went to rating.
	Seconds       float64 `json:"seconds"`
	RatingSeconds float64 `json:"rating_seconds"`
	// Elo and EloError, a 95% half-width, are those of Snapshot, the latest that is rated.
	Snapshot string  `json:"snapshot"`
	Elo      float64 `json:"elo"`
	EloError float64 `json:"elo_error"`
	// Snapshots holds the games behind each snapshot so far.
	Snapshots []int `json:"-"`
	// Yardstick is the spec of the agent at the scale's zero, and Table the league's standings.
	Yardstick string        `json:"yardstick"`
	Table     *report.Table `json:"table"`
}

// A run is a training run in progress.
type run struct {
	checkpoint
	settings Settings
	seed     env.Seed
	// model learns, and average is the mean of its recent weights, which is played.
	model, average *nn.Model
	learner        *learner.Learner
	pipeline       *pipeline
	// next is the plan of the iteration to come, once there is one. frozen holds the models of Past.
	next   plan
	frozen []frozenModel
	// fresh holds an iteration's samples, places where they went in the replay buffer, and order its shuffles.
	fresh, order []*learner.Sample
	places       []int

	// metrics and board are the same log, as JSON and for TensorBoard.
	metrics, board *logFile
	// loggedSnapshot is the games of the last snapshot whose rating they hold, or -1.
	loggedSnapshot int
	rater          *rater
	// counted is the moment up to which Seconds counts, saved that of the last checkpoint,
	// and logged that of the last losses in the log.
	counted, saved, logged time.Time
	// resumedAt is the games that the run had when this call began.
	resumedAt int
}

// Run begins or resumes the run in a folder, and trains until a limit or until
// ctx ends, which is no error. After an error the folder still holds the last
// good checkpoint and model.
func Run(ctx context.Context, s Settings) (status Status, err error) {
	start := time.Now()
	if s.Workers < 0 || s.Workers == 0 && s.Runner == nil {
		return status, errors.New("training needs at least one worker")
	}
	lock, err := lockFolder(s.Dir)
	if err != nil {
		return status, err
	}
	defer lock.Close()
	r, err := open(s)
	if err != nil {
		return status, err
	}
	defer func() { err = errors.Join(err, r.pipeline.close()) }()
	r.counted, r.resumedAt = start, r.Games
	if r.rater, err = openRater(s, r.seed); err != nil {
		return status, err
	}
	defer func() { err = errors.Join(err, r.rater.store.Close()) }()
	// The checkpoint comes first: it is what marks the other files as this run's.
	if err := r.save(); err != nil {
		return status, err
	}
	if err := r.Recipe.write(r.path(settingsFile), s.Game.Rules); err != nil {
		return status, err
	}
	if err := r.openMetrics(); err != nil {
		return status, err
	}
	defer func() { err = errors.Join(err, r.metrics.Close()) }()
	if err := r.openBoard(); err != nil {
		return status, err
	}
	defer func() { err = errors.Join(err, r.board.Close()) }()

	if s.Workers == 0 && s.Time > 0 {
		// Ratings are otherwise not cut short, and there may be no machine to play them.
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, start.Add(s.Time+min(s.Time, ratingGrace)))
		defer cancel()
	}
	err = r.train(ctx, start)
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		err = r.save()
	}
	if err != nil {
		return status, fmt.Errorf("training stopped, and %s is the last good model: %w", r.path(modelFile), err)
	}
	return r.status(), nil
}

func (r *run) path(name string) string { return filepath.Join(r.settings.Dir, name) }

func (r *run) train(ctx context.Context, start time.Time) error {
	// This rates the untrained network, or finishes a rating that was cut short.
	if err := r.snapshot(ctx, len(r.Snapshots) == 0); err != nil {
		return err
	}
	playing := ctx
	if r.settings.Time > 0 {
		var cancel context.CancelFunc
		playing, cancel = context.WithDeadline(ctx, start.Add(r.settings.Time))
		defer cancel()
	}
	for !r.isOverAt(r.Games) {
		err := r.iterate(playing)
		if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
			break
		}
		if err == nil && r.snapshotIsDueAt(r.Games) {
			err = r.snapshot(ctx, true)
		}
		if err != nil {
			return err
		}
	}
	if err := r.snapshot(ctx, r.Games > r.Snapshots[len(r.Snapshots)-1].Games); err != nil {
		return err
	}
	return r.save()
}

// report follows each iteration, and logs and saves it if that is due.
func (r *run) report(losses learner.Losses) error {
	r.tick()
	if time.Since(r.logged) >= metricsInterval {
		r.logged = time.Now()
		if err := r.logLearning(losses); err != nil {
			return err
		}
	}
	if time.Since(r.saved) >= checkpointInterval {
		return r.save()
	}
	return nil
}

// tick brings the run's clock up to date, and reports progress.
func (r *run) tick() {
	now := time.Now()
	r.Seconds, r.counted = r.Seconds+now.Sub(r.counted).Seconds(), now
	if r.settings.Progress != nil {
		r.settings.Progress(r.status())
	}
}

func (r *run) status() Status {
	latest := r.rater.latest
	var snapshots []int
	for _, s := range r.Snapshots {
		snapshots = append(snapshots, s.Games)
	}
	return Status{
		Model: r.path(modelFile), Seed: r.Recipe.Seed, Method: r.Recipe.Method,
		Games: r.Games, Samples: r.Samples, Seconds: r.Seconds, RatingSeconds: r.RatingSeconds,
		Snapshot: latest.Name, Elo: latest.Elo, EloError: latest.Error, Snapshots: snapshots,
		Yardstick: r.rater.yardsticks[0].Spec, Table: r.rater.table,
	}
}

// save writes the checkpoint and then the model, each at once or not at all.
func (r *run) save() (err error) {
	r.tick()
	r.saved = time.Now()
	if r.Model, err = r.model.Bytes(); err != nil {
		return err
	}
	if r.Average, err = r.played(); err != nil {
		return err
	}
	if r.Next, err = r.next.stored(); err != nil {
		return err
	}
	r.Optimiser = r.learner.State()
	if err := r.write(r.path(checkpointFile)); err != nil {
		return err
	}
	return atomicfile.Write(r.path(modelFile), r.Average, 0o666)
}

// played returns the model to play, as a file. It holds no time, so that a run that repeats gives the same bytes.
func (r *run) played() ([]byte, error) {
	r.average.Provenance = map[string]string{
		"method": r.Recipe.Method, "seed": r.Recipe.Seed,
		"games": strconv.Itoa(r.Games), "samples": strconv.Itoa(r.Samples),
	}
	for key, value := range map[string]string{"from": r.From, "against": strings.Join(r.Recipe.Against, "; ")} {
		if value != "" && value != Self {
			r.average.Provenance[key] = value
		}
	}
	if r.Recipe.Earlier > 0 {
		r.average.Provenance["earlier_samples"] = strconv.Itoa(r.Recipe.Earlier)
	}
	if len(r.Names) > 1 {
		r.average.Provenance["scenarios"] = strings.Join(r.Names, "; ")
	}
	return r.average.Bytes()
}
