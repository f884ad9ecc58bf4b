package train

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/gofrs/flock"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/agents/nn/learner"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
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
	if errors.Is(err, fs.ErrNotExist) {
		err = r.begin()
	} else if err == nil {
		r.checkpoint = *saved
		err = r.resume()
	}
	if err != nil {
		return nil, err
	}
	r.seed = env.ParseSeed(r.Recipe.Seed)
	c, err := r.curriculum()
	if err != nil {
		return nil, err
	}
	switch {
	case saved == nil:
		r.Opponents = c.identities
	case r.scenarioChanged(c):
		return nil, r.conflict("has another scenario or other armies")
	case c.opponentChanged(r.Opponents):
		return nil, r.conflict("played an opponent that has since changed")
	}
	if !slices.Equal(r.Scenarios, c.hashes) {
		r.Scenarios, r.replay = c.hashes, nil
	}
	r.Names, r.Shipped = c.names, c.shipped
	cores := cmp.Or(s.Workers, runtime.GOMAXPROCS(0))
	sizes := learner.Settings{Batch: r.Recipe.Batch, Shards: shards, Workers: cores}
	for _, game := range c.games {
		info := game.Scenario.Info()
		sizes.MaxEntities, sizes.MaxMenu = max(sizes.MaxEntities, info.MaxEntities), max(sizes.MaxMenu, info.MaxMenu)
	}
	r.learner, err = learner.New(r.model, sizes)
	if err == nil && r.Optimiser != nil {
		err = r.learner.Restore(r.Optimiser)
	}
	if err != nil {
		return nil, err
	}
	r.pipeline = &pipeline{selfPlay: newSelfPlay(c, r.Recipe), runner: s.Runner, cores: make(chan struct{}, cores)}
	for range s.Workers {
		r.pipeline.workers = append(r.pipeline.workers, r.pipeline.newWorker(r.model))
	}
	if r.next, err = r.Next.plan(); err != nil {
		return nil, err
	}
	r.frozen, err = readFrozen(r.Past)
	return r, err
}

// A curriculum is the scenarios and opponents that take turns in a run, with
// what identifies each. The opponents [Self] and [Past] are players with a spec alone.
type curriculum struct {
	games                     []env.Game
	opponents                 []*agents.Player
	names, hashes, identities []string
	// shipped is the hash of the game's built-in scenarios and armies.
	shipped string
}

func (r *run) curriculum() (c curriculum, err error) {
	rules := r.settings.Game.Rules
	c.games = []env.Game{r.settings.Game}
	if c.shipped, err = shippedHash(rules); err != nil {
		return c, err
	}
	for _, name := range r.Recipe.Mix {
		game, err := games.New(rules).Open(name, nil)
		if err != nil {
			return c, err
		}
		if game.Rules != rules {
			return c, fmt.Errorf("%s cannot be mixed in: it is no scenario of %s", name, rules.Name)
		}
		c.games = append(c.games, game)
	}
	for _, game := range c.games {
		hash, err := fingerprint(game.Scenario.MarshalJSON())
		if err != nil {
			return c, err
		}
		c.names, c.hashes = append(c.names, filepath.Base(game.Name)), append(c.hashes, hash)
	}
	for _, spec := range r.Recipe.Against {
		if name := strings.ToLower(spec); name == Self || name == Past {
			c.opponents = append(c.opponents, &agents.Player{Spec: name})
			continue
		}
		opponent, err := agents.New(spec, rules, agents.Options{})
		if err != nil {
			return c, err
		}
		c.opponents, c.identities = append(c.opponents, opponent), append(c.identities, opponent.Identity)
	}
	return c, nil
}

func fingerprint(content []byte, err error) (string, error) {
	return fmt.Sprintf("%x", sha256.Sum256(content)), err
}

func (r *run) begin() (err error) {
	s, rules := r.settings, r.settings.Game.Rules
	for _, name := range []string{modelFile, metricsFile, settingsFile, curveFile, boardFile, snapshot{}.file()} {
		if _, err := os.Stat(r.path(name)); err == nil && !s.Force {
			return fmt.Errorf("%s has a %s but no checkpoint, and a new run would overwrite it: "+
				"use another folder, or --force", s.Dir, name)
		}
	}
	r.RulesVersion = rules.Version
	if r.Recipe, err = newConfig(s); err != nil {
		return err
	}
	if s.From == nil {
		r.model, err = nn.New(rules, r.Recipe.Network, env.ParseSeed(r.Recipe.Seed).Derive("weights", 0).Rand())
	} else {
		r.model, err = s.From.For(rules)
		r.From, _ = s.From.Hash() // It fails only where For has.
		r.Recipe.Network = s.From.Shape
	}
	if err != nil {
		return err
	}
	if err := os.Remove(r.path(boardFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	r.model.Provenance = nil
	r.average = r.model.Clone()
	return nil
}

// newConfig is the config of a run that begins with some settings.
func newConfig(s Settings) (config, error) {
	r, err := shippedConfig(s.Game.Rules)
	if err != nil {
		return r, err
	}
	r.Seed = env.RandomSeed().String()
	if s.Game.Name != s.Game.Rules.Name {
		r.Mix = nil // Whoever names a scenario wants a model for that.
	}
	if s.From != nil && s.Rate == 0 {
		r.Earlier = experience(s.From)
	}
	return r.amended(s)
}

// experience is how many samples a model has learned from, or 0 if it does not say.
func experience(m *nn.Model) (samples int) {
	for _, key := range []string{"samples", "earlier_samples"} {
		n, _ := strconv.ParseUint(m.Provenance[key], 10, 40)
		samples += int(n)
	}
	return samples
}

func (r *run) resume() error {
	s, rules := r.settings, r.settings.Game.Rules
	if r.Recipe.Rules != rules.Name {
		return r.conflict("is of " + r.Recipe.Rules)
	}
	asked, err := r.Recipe.amended(s)
	if err != nil {
		return err
	}
	if r.From != "" {
		asked.Network = r.Recipe.Network
	}
	if difference := r.Recipe.difference(asked); difference != "" {
		return r.conflict("has " + difference)
	}
	if s.From != nil {
		if from, err := s.From.Hash(); err != nil || from != r.From {
			return errors.Join(err, r.conflict("began from other weights"))
		}
	}
	if r.model, err = nn.Read(r.Model); err != nil {
		return err
	}
	if r.average, err = nn.Read(r.Average); err != nil {
		return err
	}
	if err := r.upgrade(rules); err != nil {
		return fmt.Errorf("the run in %s does not fit today's %s: %w", s.Dir, rules.Name, err)
	}
	return nil
}

func (r *run) conflict(what string) error {
	return fmt.Errorf("the run in %s %s. Keep to that to go on, or use another folder", r.settings.Dir, what)
}
