// Package agents holds the players: random, scripted, MCTS, neural and outside
// programs. [New] makes one from a spec such as "mcts:sims=1000", and an [Arena]
// has two of them play.
package agents

import (
	"context"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/search"
)

// An Agent plays games, one at a time, on one goroutine. An error that is an
// [*env.Forfeit] loses it the game; any other is a failure of the run.
type Agent interface {
	// Start begins a game. How the agent plays it does not depend on earlier games.
	Start(ctx context.Context, seating Seating) error
	// Act decides. Once ctx is done it answers soon, with its best so far if it has one.
	Act(ctx context.Context, decision Decision) (Choice, error)
	// End tells the agent its score in a game that it started.
	End(ctx context.Context, score float64) error
	// Close releases what the agent holds, such as a process.
	Close() error
}

// Seating is what an agent knows at the start of a game.
type Seating struct {
	// Game has its scenario as drawn.
	Game env.Game
	Seat env.Seat
	// Seed is the agent's own stream. It tells nothing of the dice or the set-up.
	Seed env.Seed
	// Commitment, if set, is that of the dice's seed, for a bot to check the record against.
	Commitment string
}

// A Decision is what an agent is asked.
type Decision struct {
	// View is the agent's copy of the state, valid until Act returns.
	View env.State
	// News is what it has seen since it last acted, if its player listens.
	News []env.Event
	// Appraise asks for [Choice.Value] even where it takes extra work.
	Appraise bool
	// Opening is set for the first decisions of a game, which some agents vary.
	Opening bool
}

// A Choice is an agent's answer.
type Choice struct {
	// Entry is an index into the menu. It counts only if Action is empty.
	Entry int
	// Action is any action text.
	Action string
	// Value is the agent's estimate of its own score from 0 to 1, or 0.5 if it makes none.
	Value float64
	// Policy is how an agent that searches weighs the menu's entries, and otherwise
	// nil. It sums to 1, and is valid until the agent next acts.
	Policy []float32
	// Simulations and TreeBytes are the work of an agent that searches.
	Simulations, TreeBytes int
}

// A Player is a spec made ready for one rule set. It is safe for concurrent
// use, and makes an agent for each goroutine that needs one.
type Player struct {
	// Spec is the spec as given.
	Spec string
	// Identity is the spec in its canonical form together with all else that
	// decides its play, such as the hash of its model. Paths are no part of it.
	Identity string
	// Listens is set if its agents need [Decision.News], and so a recording referee.
	Listens bool
	// Clocked is set if its agents play on the clock of outside bots.
	Clocked bool
	// Appraises is set if its agents estimate [Choice.Value].
	Appraises bool
	// Evaluator makes what its agents judge positions with. It is nil unless they are neural or mcts with a script.
	Evaluator func(env.Dice) search.Evaluator
	// Files holds the model or script that the spec names, by option, for [Options.Files].
	Files map[string][]byte
	// New makes an agent.
	New func() Agent
}

// openingDecisions is how many of a game's decisions, by both seats, are its opening.
const openingDecisions = 16

// Ask returns what a player's agent is asked in the game of a referee, where its seat is to decide.
func (p *Player) Ask(referee *env.Referee) Decision {
	seat := referee.Seat()
	decision := Decision{View: referee.View(seat), Opening: referee.Decisions() < openingDecisions}
	if p.Listens {
		decision.News = referee.News(seat)
	}
	return decision
}
