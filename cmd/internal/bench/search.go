package bench

import (
	"context"
	"math/rand/v2"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
)

const (
	uctSpec    = "mcts:sims=10000,rollout=random"
	mctsSpec   = "mcts:sims=64"
	neuralSpec = "neural:sims=64"
)

// search times the agents, on a fresh tree for each decision. It leaves out
// those whose script or model the game does not ship.
func (b *bench) search() error {
	source := new(rand.PCG)
	start := b.start(0, source)
	for start.Menu() == 1 {
		start.Step(0, env.RandomDice(rand.New(source)), nil)
	}
	var err error
	if b.UCTSimulations, b.UCTBytes, err = b.simulations(uctSpec, []env.State{start}); err != nil {
		return err
	}
	if b.Player == "scripted" {
		if b.MCTSSimulations, _, err = b.simulations(mctsSpec, b.views); err != nil {
			return err
		}
	}
	if _, missing := agents.LoadModel("", b.game.Rules); missing == nil {
		b.NeuralSimulations, _, err = b.simulations(neuralSpec, b.views)
	}
	return err
}

// simulations returns their rate and the bytes of tree for each.
func (b *bench) simulations(spec string, views []env.State) (rate, bytes float64, err error) {
	player, err := agents.New(spec, b.game.Rules, agents.Options{})
	if err != nil {
		return 0, 0, err
	}
	agent := player.New()
	defer agent.Close()
	var simulations, treeBytes int
	rate = b.rate(b.each, func(round int) int {
		// Random playouts of a long game would take far longer than the figure's share.
		ctx, cancel := context.WithTimeout(b.ctx, 2*b.each)
		defer cancel()
		var choice agents.Choice
		if err == nil {
			err = agent.Start(ctx, agents.Seating{Game: b.game, Seed: b.seed.Derive("search", round)})
		}
		if err == nil {
			choice, err = agent.Act(ctx, agents.Decision{View: views[round%len(views)]})
		}
		simulations, treeBytes = simulations+choice.Simulations, treeBytes+choice.TreeBytes
		return choice.Simulations
	})
	return rate, float64(treeBytes) / float64(max(simulations, 1)), err
}
