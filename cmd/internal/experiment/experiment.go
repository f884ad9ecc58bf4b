// Package experiment trains variants of a game's settings over several seeds,
// rates all their snapshots in one league, and compares them in tables and a figure.
package experiment

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/atomicfile"
	"github.com/sandtable/sandtable/league/jobs"
	"github.com/sandtable/sandtable/train"
)

// The files of an experiment, beside those of its report.
const (
	manifestFile = "experiment.json"
	leagueFile   = "league.db"
	runsFolder   = "runs"
)

// An Experiment is a plan with the means to carry it out.
type Experiment struct {
	*Plan
	Game env.Game
	// From is the model that the plan's "from" names, if any.
	From *nn.Model
	Dir  string
	// Force lets a new experiment replace the files of a report in its folder.
	Force bool
	// Workers and Runner are as in [train.Settings].
	Workers int
	Runner  jobs.Runner
	// Progress is told the share of the work that is done, and what is in hand.
	Progress func(share float64, doing string)
}

// A run is one seed of a variant.
type run struct {
	variant
	seed int
	// snapshots holds the training games behind each point of its curve.
	snapshots []int
}

// dir is the run's folder within the experiment's.
func (r *run) dir() string { return path.Join(runsFolder, r.folder(), fmt.Sprint("seed-", r.seed)) }

// Check says what is wrong with any variant, or with the folder. It changes nothing.
func (e *Experiment) Check() error {
	for _, v := range e.variants {
		s, err := e.training(&run{variant: v, seed: 1})
		if err == nil {
			err = train.Check(s)
		}
		if err == nil && e.From != nil && v.settings["network"] != nil {
			err = errors.New(`network does not go with "from", whose model has a shape of its own`)
		}
		if err != nil {
			// The line would be that of the variant's merged settings.
			return fmt.Errorf("%s: %s", s.File.Name, strings.TrimPrefix(err.Error(), s.File.Name+":1: "))
		}
	}
	if _, err := agents.New(e.Opponent, e.Game.Rules, agents.Options{}); err != nil {
		return e.At("opponent").Errorf("opponent: %s", err.Error())
	}
	_, err := e.manifest()
	return err
}

// Run trains and rates what is left of the experiment, and writes its report.
func (e *Experiment) Run(ctx context.Context) (*Report, error) {
	if err := os.MkdirAll(e.Dir, 0o777); err != nil {
		return nil, err
	}
	manifest, err := e.manifest()
	if err == nil {
		err = atomicfile.Write(filepath.Join(e.Dir, manifestFile), manifest, 0o666)
	}
	if err != nil {
		return nil, err
	}
	rater, err := e.openRater()
	if err != nil {
		return nil, err
	}
	defer rater.store.Close()
	// Seed by seed, so that an experiment that is cut short has something of every variant.
	var runs []*run
	for seed := 1; seed <= e.Seeds; seed++ {
		for _, v := range e.variants {
			r := &run{variant: v, seed: seed}
			if err := e.carryOut(ctx, r, rater, len(runs)); err != nil {
				return nil, fmt.Errorf("%s, seed %d: %w", v.name, seed, err)
			}
			runs = append(runs, r)
		}
	}
	e.Progress(1, "playing the runs against each other")
	table, err := rater.finish(ctx, runs)
	if err != nil {
		return nil, err
	}
	report := e.report(runs, table)
	return report, report.write(e.Dir)
}

// carryOut trains and rates a run, of which so many came before.
func (e *Experiment) carryOut(ctx context.Context, r *run, rater *rater, before int) error {
	s, err := e.training(r)
	if err != nil {
		return err
	}
	s.Progress = func(status train.Status) {
		done := float64(before) + float64(status.Games)/float64(e.Games)
		e.Progress(done/float64(e.Seeds*len(e.variants)), fmt.Sprintf("%s, seed %d, %d games", r.name, r.seed, status.Games))
	}
	status, err := train.Run(ctx, s)
	if err := errors.Join(err, ctx.Err()); err != nil {
		return err
	}
	// A snapshot follows a whole iteration, so one may stand for several points.
	for point, next := 0, 0; point <= e.Points; point++ {
		for status.Snapshots[next] < min(point*s.SnapshotEvery, e.Games) {
			next++
		}
		r.snapshots = append(r.snapshots, status.Snapshots[next])
	}
	return rater.rate(ctx, r)
}

func (e *Experiment) training(r *run) (train.Settings, error) {
	file, err := e.settingsFile(r.variant)
	return train.Settings{
		Game: e.Game, Dir: filepath.Join(e.Dir, filepath.FromSlash(r.dir())), Force: e.Force,
		Games: e.Games, SnapshotEvery: (e.Games + e.Points - 1) / e.Points,
		Workers: e.Workers, Runner: e.Runner, File: file, Seed: strconv.Itoa(r.seed), From: e.From,
	}, err
}

// A manifest marks a folder as an experiment's, and holds what may not change when that goes on.
type manifest struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// Fixed is by the keys of the plan, and Variants has each one's settings by its folder.
	Fixed    map[string]string `json:"fixed"`
	Variants map[string]string `json:"variants"`
}

const manifestFormat, manifestVersion = "sandtable-experiment", 1

// manifest returns the folder's manifest with the plan's variants, or why the plan cannot use the folder.
func (e *Experiment) manifest() ([]byte, error) {
	fixed := map[string]string{
		"game": e.Plan.Game, "games": strconv.Itoa(e.Games), "points": strconv.Itoa(e.Points), "from": e.Plan.From,
		"opponent": e.Opponent, "sims": strconv.Itoa(e.Sims), "rating_games": strconv.Itoa(e.RatingGames),
	}
	m, err := e.readManifest(fixed)
	if err != nil {
		return nil, err
	}
	const advice = "Keep to that to go on, or use another folder"
	for key, value := range fixed {
		if m.Fixed[key] != value {
			return nil, fmt.Errorf("the experiment in %s has %s: %q. %s", e.Dir, key, m.Fixed[key], advice)
		}
	}
	for _, v := range e.variants {
		file, err := e.settingsFile(v)
		if err != nil {
			return nil, err
		}
		if old, begun := m.Variants[v.folder()]; begun && old != string(file.Text) {
			return nil, fmt.Errorf("in %s, the variant %s has the settings %s. %s", e.Dir, v.name, old, advice)
		}
		m.Variants[v.folder()] = string(file.Text)
	}
	return json.MarshalIndent(m, "", "  ")
}

// readManifest returns the folder's manifest, or a new one if nothing there is in the way.
func (e *Experiment) readManifest(fixed map[string]string) (manifest, error) {
	m := manifest{Variants: map[string]string{}}
	text, err := os.ReadFile(filepath.Join(e.Dir, manifestFile))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return manifest{manifestFormat, manifestVersion, fixed, m.Variants}, e.checkVacant()
	case err != nil:
		return m, err
	case json.Unmarshal(text, &m) != nil || m.Format != manifestFormat || m.Variants == nil:
		return m, fmt.Errorf("the %s in %s is not Sandtable's: use another folder", manifestFile, e.Dir)
	case m.Version != manifestVersion:
		return m, fmt.Errorf("the experiment in %s has format version %d, and this release reads %d",
			e.Dir, m.Version, manifestVersion)
	}
	return m, nil
}

func (e *Experiment) checkVacant() error {
	if _, err := os.Stat(filepath.Join(e.Dir, leagueFile)); err == nil {
		return fmt.Errorf("%s has a %s that is no experiment's: use another folder", e.Dir, leagueFile)
	}
	for _, output := range outputs {
		if _, err := os.Stat(filepath.Join(e.Dir, output.name)); err == nil && !e.Force {
			return fmt.Errorf("%s has a %s, which a new experiment would overwrite: use another folder, or --force",
				e.Dir, output.name)
		}
	}
	return nil
}
