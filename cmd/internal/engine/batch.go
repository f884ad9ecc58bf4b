package engine

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/env"
)

// options are the arguments of a Python environment.
type options struct {
	Game, Scenario string
	Armies         []string
	// Opponent is nil where the caller plays both seats.
	Opponent *string
	Clock    string
	// Seat is [env.Nobody] for one drawn in each episode.
	Seat env.Seat
	// First has the menu's first entry stand in for an illegal action.
	First         bool
	Envs, Workers int
}

// A setting is what the environments of an engine share.
type setting struct {
	options options
	game    env.Game
	player  *agents.Player
	// digest identifies the rules, their menus and the scenario.
	digest string
}

// A layout tells the shapes of a game's observations.
type layout struct {
	Game        string       `json:"game"`
	Features    env.Features `json:"features"`
	MaxEntities int          `json:"max_entities"`
	MaxMenu     int          `json:"max_menu"`
	Warnings    []string     `json:"warnings"`
}

func layoutOf(game env.Game) layout {
	info := game.Scenario.Info()
	return layout{game.Rules.Name, game.Rules.Features, info.MaxEntities, info.MaxMenu, info.Warnings}
}

func (s *server) open(o options) (_ reply, err error) {
	o.Workers = cmp.Or(o.Workers, runtime.GOMAXPROCS(0))
	s.options = o
	if s.game, err = s.openGame(); err != nil {
		return reply{}, err
	}
	scenario, err := s.game.Scenario.MarshalJSON()
	if err != nil {
		return reply{}, err
	}
	s.digest = fmt.Sprintf("%.12x", sha256.Sum256(fmt.Append(scenario, s.game.Rules.Version, s.game.Rules.MenuVersion)))
	if o.Opponent != nil {
		var clock bot.Clock
		if err := clock.Set(cmp.Or(o.Clock, clock.String())); err != nil {
			return reply{}, fmt.Errorf("clock %q: %w", o.Clock, err)
		}
		if s.player, err = agents.New(*o.Opponent, s.game.Rules, agents.Options{Clock: clock}); err != nil {
			return reply{}, err
		}
	}
	for range o.Envs {
		s.episodes = append(s.episodes, newEpisode(&s.setting))
	}
	return reply{value: layoutOf(s.game)}, nil
}

// openGame takes a bare word for a built-in scenario of the game, and all else as a command would.
func (s *server) openGame() (env.Game, error) {
	o := s.options
	if o.Scenario == "" {
		return s.catalogue.Open(o.Game, o.Armies)
	}
	rules, err := s.catalogue.Rules(o.Game)
	if err != nil {
		return env.Game{}, err
	}
	name := o.Scenario
	if filepath.Base(name) == name && filepath.Ext(name) == "" && !strings.EqualFold(name, rules.Name) {
		name = rules.Name + "/" + name
	}
	game, err := s.catalogue.Open(name, o.Armies)
	if err == nil && game.Rules != rules {
		err = fmt.Errorf("%s is a scenario of %s, not of %s", o.Scenario, game.Rules.Name, rules.Name)
	}
	return game, err
}

// A start asks for a new episode: the first of a seed or, without one, the next.
type start struct{ Seed *string }

// reset starts an episode in each environment that has a start.
func (s *server) reset(ctx context.Context, starts []*start) (reply, error) {
	if len(starts) != len(s.episodes) {
		return reply{}, fmt.Errorf("%d environments cannot take %d seeds", len(s.episodes), len(starts))
	}
	for i, e := range s.episodes {
		if starts[i] == nil && e.referee == nil {
			return reply{}, s.naming(i, errNeedsReset)
		}
	}
	return s.advance(func(i int, e *episode) error {
		if starts[i] == nil {
			e.now.decisions = 0
			return nil
		}
		if seed := starts[i].Seed; seed != nil {
			e.seed, e.number = env.ParseSeed(*seed), -1
		}
		return e.reset(ctx)
	})
}

// step takes an action in each environment, or in none if one is refused.
func (s *server) step(ctx context.Context, actions []action, auto bool) (reply, error) {
	if len(actions) != len(s.episodes) {
		return reply{}, fmt.Errorf("%d environments cannot take %d actions", len(s.episodes), len(actions))
	}
	for i, e := range s.episodes {
		if e.referee == nil || e.now.done() && !auto {
			return reply{}, errNeedsReset
		}
		if err := e.check(actions[i]); err != nil {
			if !s.options.First {
				return reply{}, s.naming(i, err)
			}
			actions[i] = action{}
		}
	}
	return s.advance(func(i int, e *episode) error {
		if e.now.done() {
			return e.reset(ctx)
		}
		return e.step(ctx, actions[i])
	})
}

func (s *server) naming(i int, err error) error {
	if len(s.episodes) == 1 {
		return err
	}
	return fmt.Errorf("environment %d: %w", i, err)
}

// advance changes every environment, and replies with their timesteps. After an
// error the caller has missed some of those, so all need a reset.
func (s *server) advance(change func(int, *episode) error) (reply, error) {
	err := s.each(change)
	var timesteps []*timestep
	for _, e := range s.episodes {
		if timesteps = append(timesteps, &e.now); err != nil {
			e.referee = nil
		}
	}
	return layOut(s.game.Rules, timesteps...), err
}

// each shares the environments out among the workers, and returns the error of the first that fails.
func (s *server) each(do func(int, *episode) error) error {
	failures := make([]error, len(s.episodes))
	var taken atomic.Int64
	work := func() {
		for i := int(taken.Add(1)) - 1; i < len(s.episodes); i = int(taken.Add(1)) - 1 {
			failures[i] = do(i, s.episodes[i])
		}
	}
	var running sync.WaitGroup
	for range min(s.options.Workers, len(s.episodes)) - 1 {
		running.Go(work)
	}
	work()
	running.Wait()
	return cmp.Or(failures...)
}

// runBatch plays at random in an [env.Batch] of the engine's size, as the
// yardstick for Python's speed. It replies with the number of decisions.
func (s *server) runBatch(ctx context.Context, steps int) (reply, error) {
	batch, err := env.NewBatch(s.game, len(s.episodes), s.options.Workers)
	if err != nil {
		return reply{}, err
	}
	batch.Reset(env.Seed{})
	rng, entries, decisions := env.Seed{}.Rand(), make([]int, batch.Size), 0
	for ; steps > 0 && err == nil; steps-- {
		for i := range entries {
			offered := 0
			for offered < batch.MaxMenu && batch.ActionMask[i*batch.MaxMenu+offered] {
				offered++
			}
			if offered > 0 {
				entries[i] = rng.IntN(offered)
				decisions++
			}
		}
		err = errors.Join(batch.Step(entries), ctx.Err())
	}
	return reply{value: decisions}, err
}

// An action is a menu entry or, in JSON a string, any action text.
type action struct {
	entry int
	text  *string
}

func (a action) MarshalJSON() ([]byte, error) {
	if a.text != nil {
		return json.Marshal(a.text)
	}
	return json.Marshal(a.entry)
}

func (a *action) UnmarshalJSON(text []byte) error {
	if text[0] == '"' {
		return json.Unmarshal(text, &a.text)
	}
	a.entry, _ = strconv.Atoi(string(text)) // A number out of range comes back as one that no menu has.
	return nil
}

// within refuses an entry that a menu lacks.
func (a action) within(menu int) error {
	if a.entry < 0 || a.entry >= menu {
		return &env.Refusal{Reason: fmt.Sprintf("there is no entry %d in a menu of %d", a.entry, menu)}
	}
	return nil
}
