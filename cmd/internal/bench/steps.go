package bench

import (
	"context"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"runtime"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
)

const (
	collectedGames = 64
	// viewsPerGame is about how many decisions of each game are kept for search and the network.
	viewsPerGame = 8
)

// A playthrough is a game that can be stepped again without its agent.
type playthrough struct {
	entries   []int
	decisions int
}

// start sets up the nth game, and restarts the source of its dice.
func (b *bench) start(n int, source *rand.PCG) env.State {
	source.Seed(binary.LittleEndian.Uint64(b.seed[:]), uint64(n))
	return b.game.Scenario.Draw(rand.New(source)).Start()
}

// collect plays the games, with the random agent if the game ships no script.
func (b *bench) collect() error {
	player, err := agents.New("scripted", b.game.Rules, agents.Options{})
	if err != nil {
		if player, err = agents.New("random", b.game.Rules, agents.Options{}); err != nil {
			return err
		}
	}
	b.Player = player.Spec
	agent := player.New()
	defer agent.Close()
	var decisions, entries int
	for n := 0; n < collectedGames && b.ctx.Err() == nil; n++ {
		if err := agent.Start(b.ctx, agents.Seating{Game: b.game, Seed: b.seed.Derive("agent", n)}); err != nil {
			return err
		}
		game, err := b.playThrough(n, agent)
		if err != nil {
			return err
		}
		b.games = append(b.games, game)
		seen := 0
		source := new(rand.PCG)
		game.replay(b.ctx, b.start(n, source), env.RandomDice(rand.New(source)), func(state env.State) {
			entries += state.Menu()
			seen++
			if (seen+n)%max(game.decisions/viewsPerGame, 1) == 0 {
				b.keep(state)
			}
		})
		decisions += game.decisions
	}
	if decisions == 0 && b.ctx.Err() == nil {
		return errors.New("the game has no decisions to measure")
	}
	b.DecisionsPerGame, b.MeanMenu = float64(decisions)/collectedGames, float64(entries)/float64(decisions)
	for _, obs := range b.observations {
		b.MeanEntities += float64(b.entities(&obs)) / float64(len(b.observations))
	}
	return nil
}

func (b *bench) entities(obs *env.Observation) int {
	return len(obs.Entities) / max(len(b.game.Rules.Features.Entities), 1)
}

func (b *bench) playThrough(n int, agent agents.Agent) (playthrough, error) {
	var game playthrough
	source, info := new(rand.PCG), b.game.Scenario.Info()
	state, dice := b.start(n, source), env.RandomDice(rand.New(source))
	opening := b.seed.Derive("opening", n).Rand()
	for state.Seat() != env.Nobody && len(game.entries) < info.MaxSteps && b.ctx.Err() == nil {
		var choice agents.Choice
		var err error
		if state.Menu() > 1 {
			game.decisions++
			if len(game.entries) < info.Opening {
				choice.Entry = opening.IntN(state.Menu())
			} else if choice, err = agent.Act(b.ctx, agents.Decision{View: state}); err != nil {
				return game, err
			}
		}
		game.entries = append(game.entries, choice.Entry)
		state.Step(choice.Entry, dice, nil)
	}
	return game, nil
}

func (b *bench) keep(state env.State) {
	view := state.Copy(nil)
	if secretive, ok := view.(env.Secretive); ok {
		secretive.Hide(view.Seat())
	}
	var obs env.Observation
	view.Observe(&obs)
	b.views, b.observations = append(b.views, view), append(b.observations, obs)
}

// replay steps through the game, and shows each decision to visit.
func (p playthrough) replay(ctx context.Context, state env.State, dice env.Dice, visit func(env.State)) {
	// In a quick game, a look at the context on every step would show in the figure.
	const stepsBetweenLooks = 16
	for i, entry := range p.entries {
		if i%stepsBetweenLooks == 0 && ctx.Err() != nil {
			return
		}
		if state.Menu() > 1 {
			visit(state)
		}
		state.Step(entry, dice, nil)
	}
}

// steps times the games, each set up afresh so that no cache is warm from the last round.
func (b *bench) steps() error {
	source := new(rand.PCG)
	dice := env.RandomDice(rand.New(source))
	replay := func(visit func(env.State)) float64 {
		return b.rate(b.each, func(round int) int {
			n := round % len(b.games)
			b.games[n].replay(b.ctx, b.start(n, source), dice, visit)
			return b.games[n].decisions
		})
	}
	var obs env.Observation
	observe := func(state env.State) { state.Observe(&obs) }
	b.Decisions = replay(func(env.State) {})
	b.Games = b.Decisions / b.DecisionsPerGame
	b.ObservedDecisions = replay(observe)

	// Allocations are counted on a game's second playing, when its state is warm.
	first := b.start(0, source)
	rolls := *source
	var state env.State
	var before, after runtime.MemStats
	for range 2 {
		state, *source = first.Copy(state), rolls
		runtime.ReadMemStats(&before)
		b.games[0].replay(b.ctx, state, dice, observe)
		runtime.ReadMemStats(&after)
	}
	b.Allocations = float64(after.Mallocs-before.Mallocs) / float64(max(b.games[0].decisions, 1))
	return nil
}
