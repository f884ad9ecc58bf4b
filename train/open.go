package train

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/agents/nn/learner"
	"github.com/sandtable/sandtable/env"
)

// lockFolder makes the folder, and holds it against other runs until the lock is
// closed or the process dies.
func lockFolder(dir string) (*flock.Flock, error) {
	if err := os.MkdirAll(filepath.Join(dir, snapshotFolder), 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, lockFile))
	switch ok, err := lock.TryLock(); {
	case err != nil:
		return nil, err
	case !ok:
		return nil, fmt.Errorf("another run is training in %s", dir)
	}
	return lock, nil
}

// open resumes the run in the folder, or begins one.
func open(s Settings) (*run, error) {
	r := &run{settings: s}
	saved, err := readCheckpoint(r.path(checkpointFile))
	switch {
	case err == nil:
		r.checkpoint = *saved
		err = r.resume()
	case errors.Is(err, fs.ErrNotExist):
		err = r.begin()
	}
	if err != nil {
		return nil, err
	}
	info := s.Game.Scenario.Info()
	r.learner, err = learner.New(r.model, learner.Settings{
		Batch: r.Recipe.Batch, Shards: shards, Workers: s.Workers, MaxEntities: info.MaxEntities, MaxMenu: info.MaxMenu,
	})
	if err == nil && saved != nil {
		err = r.learner.Restore(r.Optimiser)
	}
	if err != nil {
		return nil, err
	}
	var opponent *agents.Player
	if r.Against != "" {
		if opponent, err = agents.New(r.Against, s.Game.Rules, agents.Options{}); err != nil {
			return nil, err
		}
	}
	r.selfPlay = newSelfPlay(s.Game, r.model, r.Recipe, opponent, r.Seed, s.Workers)
	return r, nil
}

func (r *run) begin() error {
	s, rules := r.settings, r.settings.Game.Rules
	for _, name := range []string{modelFile, metricsFile} {
		if _, err := os.Stat(r.path(name)); err == nil {
			return fmt.Errorf("%s has a %s but no checkpoint, and a new run would overwrite it: use another folder", s.Dir, name)
		}
	}
	r.Rules, r.RulesVersion, r.SeedText, r.Against = rules.Name, rules.Version, s.Seed, s.Against
	if s.Seed == "" {
		r.SeedText = env.RandomSeed().String()
	}
	r.Seed = env.ParseSeed(r.SeedText)
	var err error
	if r.Scenario, err = s.Game.Scenario.MarshalJSON(); err != nil {
		return err
	}
	if r.Recipe, err = shippedRecipe(rules); err != nil {
		return err
	}
	if r.Recipe, err = r.Recipe.amended(s); err != nil {
		return err
	}
	if s.From == nil {
		r.model, err = nn.New(rules, r.Recipe.Network, r.Seed.Derive("weights", 0).Rand())
	} else if r.From, err = fingerprint(s.From); err == nil {
		r.model, err = s.From.For(rules)
	}
	if err != nil {
		return err
	}
	r.model.Provenance = nil
	r.average = r.model.Clone()
	return nil
}

func fingerprint(model *nn.Model) (string, error) {
	content, err := model.Bytes()
	return fmt.Sprintf("%x", sha256.Sum256(content)), err
}

func (r *run) resume() error {
	conflict, err := r.conflict()
	if err != nil {
		return err
	}
	if conflict != "" {
		return fmt.Errorf("the run in %s %s: leave that as it was to go on, or use another folder", r.settings.Dir, conflict)
	}
	if r.model, err = nn.Read(r.Model); err != nil {
		return err
	}
	if r.average, err = nn.Read(r.Average); err != nil {
		return err
	}
	rules := r.settings.Game.Rules
	if r.RulesVersion != rules.Version || !sameFeatures(r.model.Features, rules.Features) {
		return fmt.Errorf("the rules or features of %s have changed since the run in %s began: start a run in another folder from its %s",
			rules.Name, r.settings.Dir, modelFile)
	}
	return nil
}

func sameFeatures(a, b env.Features) bool {
	return slices.Equal(a.Globals, b.Globals) && slices.Equal(a.Entities, b.Entities) && slices.Equal(a.Menu, b.Menu)
}

// conflict says how the settings differ from the run's. What they leave out is the run's.
func (r *run) conflict() (string, error) {
	s := r.settings
	if r.Rules != s.Game.Rules.Name {
		return "is of " + r.Rules, nil
	}
	scenario, err := s.Game.Scenario.MarshalJSON()
	if err != nil {
		return "", err
	}
	asked, err := r.Recipe.amended(s)
	if err != nil {
		return "", err
	}
	from := r.From
	if s.From != nil {
		if from, err = fingerprint(s.From); err != nil {
			return "", err
		}
	}
	switch {
	case !bytes.Equal(scenario, r.Scenario):
		return "has another scenario or other armies", nil
	case s.Seed != "" && env.ParseSeed(s.Seed) != r.Seed:
		return "has the seed " + r.SeedText, nil
	case asked.Method != r.Recipe.Method:
		return "has the method " + r.Recipe.Method, nil
	case asked != r.Recipe:
		return "has another recipe", nil
	case from != r.From:
		return "began from other weights", nil
	case s.Against != "" && s.Against != r.Against:
		return "plays against " + cmp.Or(r.Against, "itself"), nil
	}
	return "", nil
}
