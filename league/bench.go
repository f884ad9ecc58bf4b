package league

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
)

// keptAgents bounds the agents, and so the bots' processes, that a worker keeps alive.
const keptAgents = 6

// A bench is the agents that one worker keeps from game to game, so that a bot
// is not started afresh for each opponent.
type bench struct {
	// agents has the one that played longest ago first.
	agents []*benched
	// err is the first failure to close an agent.
	err error
	// moves are those of the latest game.
	moves []move
}

// play plays a fixture.
func (b *bench) play(ctx context.Context, game env.Game, f fixture, recording bool) (agents.Outcome, error) {
	b.moves = b.moves[:0]
	table := agents.NewTable(game, b.lend(f.seats[0]), b.lend(f.seats[1]))
	return table.Play(ctx, f.seed.PairedDeal(f.number), 0, recording)
}

// dismiss closes the agents. The bench can be used again.
func (b *bench) dismiss() error {
	var group errgroup.Group
	for _, agent := range b.agents {
		group.Go(agent.Close)
	}
	err := cmp.Or(b.err, group.Wait())
	*b = bench{}
	return err
}

// contestant returns the one with a name and player that has an agent on the bench, or else a new one.
func (b *bench) contestant(name string, player *agents.Player) *contestant {
	if i := slices.IndexFunc(b.agents, func(a *benched) bool { return a.owner.name == name && a.owner.player == player }); i >= 0 {
		return b.agents[i].owner
	}
	return &contestant{name: name, player: player}
}

// lend returns a player whose one agent stays the bench's to close.
func (b *bench) lend(c *contestant) *agents.Player {
	var agent *benched
	if i := slices.IndexFunc(b.agents, func(a *benched) bool { return a.owner == c }); i >= 0 {
		agent = b.agents[i]
		b.agents = slices.Delete(b.agents, i, i+1)
	} else {
		if len(b.agents) == keptAgents {
			b.err = cmp.Or(b.err, b.agents[0].Close())
			b.agents = slices.Delete(b.agents, 0, 1)
		}
		agent = &benched{Agent: c.player.New(), owner: c, bench: b}
	}
	b.agents = append(b.agents, agent)
	player := *c.player
	player.New = func() agents.Agent { return agent }
	return &player
}

// A benched agent notes its moves, and says whose it is when it cannot start.
type benched struct {
	agents.Agent
	owner *contestant
	bench *bench
}

func (a *benched) Start(ctx context.Context, seating agents.Seating) error {
	a.owner.started.Store(true)
	err := a.Agent.Start(ctx, seating)
	if _, forfeit := errors.AsType[*env.Forfeit](err); err == nil || forfeit {
		return err
	}
	return &startError{who: a.owner, err: err}
}

func (a *benched) Act(ctx context.Context, decision agents.Decision) (agents.Choice, error) {
	choice, err := a.Agent.Act(ctx, decision)
	if err == nil {
		a.bench.moves = append(a.bench.moves, move{choice.Entry, choice.Action})
	}
	return choice, err
}

// A startError is a contestant's failure to start a game, which is then not rated.
type startError struct {
	who *contestant
	err error
}

func (e *startError) Error() string { return e.err.Error() }
func (e *startError) Unwrap() error { return e.err }
