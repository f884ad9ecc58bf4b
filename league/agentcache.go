package league

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
)

// A worker keeps keptBots agents alive between games. It keeps up to keptSlowBots more that
// took slowStart or longer to start.
const (
	keptBots     = 6
	keptSlowBots = 18
	slowStart    = 250 * time.Millisecond
)

// An agentCache is the agents that one worker keeps from game to game, so that a bot
// is not started afresh for each opponent.
type agentCache struct {
	// agents has the one that played longest ago first.
	agents []*cachedAgent
	// err is the first failure to close an agent.
	err error
	// moves are those of the latest game.
	moves []move
	// forced, if set, is played in place of the next decision.
	forced string
}

// play plays a fixture with its deal.
func (ac *agentCache) play(
	ctx context.Context, game env.Game, f fixture, deal env.Deal, recording bool,
) (agents.Outcome, error) {
	ac.moves, ac.forced = ac.moves[:0], f.action
	arena := agents.NewArena(f.of(game), ac.lend(f.seats[0]), ac.lend(f.seats[1]))
	return arena.Play(ctx, deal, 0, recording)
}

// closeAgents closes the agents. The cache can be used again.
func (ac *agentCache) closeAgents() error {
	var group errgroup.Group
	for _, agent := range ac.agents {
		group.Go(agent.Close)
	}
	err := cmp.Or(ac.err, group.Wait())
	*ac = agentCache{}
	return err
}

// contestant returns the one with a name and player that has an agent in the cache, or else a new one.
func (ac *agentCache) contestant(name string, player *agents.Player) *contestant {
	for _, a := range ac.agents {
		if a.owner.name == name && a.owner.player == player {
			return a.owner
		}
	}
	return &contestant{name: name, player: player}
}

// lend returns a player whose one agent stays the cache's to close.
func (ac *agentCache) lend(c *contestant) *agents.Player {
	var agent *cachedAgent
	if i := slices.IndexFunc(ac.agents, func(a *cachedAgent) bool { return a.owner == c }); i >= 0 {
		agent = ac.agents[i]
		ac.agents = slices.Delete(ac.agents, i, i+1)
	} else {
		ac.makeRoom()
		agent = &cachedAgent{Agent: c.player.New(), owner: c, cache: ac}
	}
	ac.agents = append(ac.agents, agent)
	player := *c.player
	player.New = func() agents.Agent { return agent }
	return &player
}

// makeRoom closes the agent that played longest ago, if the cache is full. A slow starter goes only when too many are kept.
func (ac *agentCache) makeRoom() {
	slow := 0
	for _, a := range ac.agents {
		if a.slow {
			slow++
		}
	}
	if len(ac.agents) < keptBots+min(slow, keptSlowBots) {
		return
	}
	i := slices.IndexFunc(ac.agents, func(a *cachedAgent) bool { return !a.slow || slow > keptSlowBots })
	ac.err = cmp.Or(ac.err, ac.agents[i].Close())
	ac.agents = slices.Delete(ac.agents, i, i+1)
}

// A cachedAgent notes its moves, and says whose it is when it cannot start.
type cachedAgent struct {
	agents.Agent
	owner *contestant
	cache *agentCache
	// slow is set if it has been slow to start.
	slow bool
}

func (a *cachedAgent) Start(ctx context.Context, seating agents.Seating) error {
	a.owner.started.Store(true)
	began := time.Now()
	err := a.Agent.Start(ctx, seating)
	a.slow = a.slow || a.owner.player.Clocked && time.Since(began) >= slowStart
	if _, forfeit := errors.AsType[*env.Forfeit](err); err == nil || forfeit {
		return err
	}
	return &startError{who: a.owner, err: err}
}

func (a *cachedAgent) Act(ctx context.Context, decision agents.Decision) (agents.Choice, error) {
	choice, err := a.Agent.Act(ctx, decision)
	if err == nil {
		choice.Action, a.cache.forced = cmp.Or(a.cache.forced, choice.Action), ""
		a.cache.moves = append(a.cache.moves, move{choice.Entry, choice.Action})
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
