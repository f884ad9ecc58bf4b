package engine

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/env"
)

// options are the arguments of a Python environment.
type options struct {
	Game, Scenario string
	Armies         []string
	// Opponent is nil where the caller plays both seats, or where Function says that Python does.
	Opponent *string
	Function bool
	// Raster, if set, asks for raw observations with terrain of so many rows and columns.
	Raster *[2]int
	Clock  string
	// Seat is [env.Nobody] for one drawn in each episode.
	Seat env.Seat
	// First has the menu's first entry stand in for an illegal action.
	First         bool
	Envs, Workers int
	// MaxSteps, if set, truncates an episode after so many of the caller's steps, as Gymnasium's TimeLimit does.
	MaxSteps int `json:"max_steps"`
}

// A setting is what the environments of an engine share.
type setting struct {
	// ctx is the engine's own, whose end stops the opponents.
	ctx     context.Context
	options options
	game    env.Game
	format  format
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
	// Scored says that timesteps have standings.
	Scored bool       `json:"scored"`
	Raw    *rawLayout `json:"raw"`
}

func (f format) layout(game env.Game) layout {
	info := game.Scenario.Info()
	_, scored := game.Scenario.Draw(env.Seed{}.Rand()).Start().(env.Scorer)
	return layout{
		f.rules.Name, f.rules.Features, info.MaxEntities, info.MaxMenu, info.Warnings, scored, f.raw.layout(info),
	}
}

func (s *server) open(o options) (_ reply, err error) {
	o.Workers = cmp.Or(o.Workers, runtime.GOMAXPROCS(0))
	s.options = o
	if s.game, err = s.openGame(); err != nil {
		return reply{}, err
	}
	if s.format, err = newFormat(s.game, o.Raster); err != nil {
		return reply{}, err
	}
	scenario, err := s.game.Scenario.MarshalJSON()
	if err != nil {
		return reply{}, err
	}
	identity := fmt.Append(scenario, s.game.Rules.Version, s.game.Rules.MenuVersion)
	s.digest = fmt.Sprintf("%.12x", sha256.Sum256(identity))
	if o.Opponent != nil {
		var clock bot.Clock
		if err := clock.Set(cmp.Or(o.Clock, clock.String())); err != nil {
			return reply{}, fmt.Errorf("clock %q: %w", o.Clock, err)
		}
		if s.player, err = agents.New(*o.Opponent, s.game.Rules, agents.Options{Clock: clock}); err != nil {
			return reply{}, err
		}
	}
	var members []env.BatchMember
	for range o.Envs {
		e := newEpisode(&s.setting)
		s.episodes, members = append(s.episodes, e), append(members, e)
	}
	s.batch = env.BatchOf(members, o.Workers)
	return reply{value: s.format.layout(s.game)}, nil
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
func (s *server) reset(starts []*start) (reply, error) {
	if len(starts) != len(s.episodes) {
		return reply{}, fmt.Errorf("%d environments cannot take %d seeds", len(s.episodes), len(starts))
	}
	for i, e := range s.episodes {
		if starts[i] == nil && e.referee == nil {
			return reply{}, fmt.Errorf("environment %d: %w", i, errNeedsReset)
		}
	}
	return s.timesteps(s.batch.Each(func(i int) error {
		e := s.episodes[i]
		if starts[i] == nil {
			e.now.decisions = 0
			return nil
		}
		if seed := starts[i].Seed; seed != nil {
			e.seed, e.number = env.ParseSeed(*seed), -1
		}
		return e.NextEpisode()
	}))
}

// step takes an action in each environment, or in none if one is refused.
func (s *server) step(sent []sentAction, autoReset bool) (reply, error) {
	for _, e := range s.episodes {
		if e.referee == nil || e.now.Done() && !autoReset {
			return reply{}, errNeedsReset
		}
		if e.awaitsFunction() {
			return reply{}, errAwaitsOpponent
		}
	}
	actions := make([]env.Action, len(sent))
	for i, e := range s.episodes[:min(len(sent), len(s.episodes))] {
		a, err := e.resolve(sent[i], e.seat)
		if _, refused := errors.AsType[*env.Refusal](err); refused && s.options.First {
			a = action{Entry: -1}
		} else if err != nil {
			return reply{}, err
		}
		actions[i] = env.Action(a)
	}
	return s.timesteps(s.batch.Act(actions))
}

// timesteps replies with those of all the environments, after a change. If an
// opponent failed in that, the caller misses some of them, so all need a reset.
func (s *server) timesteps(err error) (reply, error) {
	if _, midway := errors.AsType[opponentError](err); midway {
		for _, e := range s.episodes {
			e.referee = nil
		}
	}
	if err != nil {
		return reply{}, err
	}
	if question, asks := s.askFunction(); asks {
		return question, nil
	}
	timesteps := make([]*timestep, len(s.episodes))
	for i, e := range s.episodes {
		timesteps[i] = &e.now
	}
	return s.format.layOut(timesteps...), nil
}

// runBatch plays at random in a batch of the engine's size without leaving Go, as the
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
