package league

import (
	"context"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/jobs"
	"github.com/sandtable/sandtable/league/report"
)

// A Trial is one game on a scenario of its own.
type Trial struct {
	Game env.Game
	// Seed gives its set-up and its dice.
	Seed env.Seed
	// Action, if set, is played at the first decision, whatever the agent would choose.
	Action string
}

// Trials has a player meet itself in batches of games, all of one rule set.
type Trials struct {
	executor *executor
	seats    [2]*contestant
}

// NewTrials takes any game of the rule set, a player with the options that made it, and
// the workers and runner of a [Balance]. The caller closes what it returns.
func NewTrials(game env.Game, player *agents.Player, options agents.Options, workers int, runner jobs.Runner) *Trials {
	t := &Trials{executor: newExecutor(game, workers), seats: bothSeats(player, options)}
	t.executor.share(runner, workers)
	return t
}

// bothSeats returns a player as two contestants, which share no agent.
func bothSeats(player *agents.Player, options agents.Options) [2]*contestant {
	return [2]*contestant{
		{name: player.Spec + " in seat 0", player: player, options: options},
		{name: player.Spec + " in seat 1", player: player, options: options},
	}
}

// Play hands keep each game with its place among the trials, in that order, from one
// goroutine. If it fails or ctx ends, it has handed on those before the first unfinished one.
func (t *Trials) Play(ctx context.Context, trials []Trial, keep func(place int, game report.Game)) error {
	fixtures := func(yield func(fixture) bool) {
		for i := range trials {
			trial := &trials[i]
			if !yield(fixture{id: int64(i), seed: trial.Seed, seats: t.seats, game: &trial.Game, action: trial.Action}) {
				return
			}
		}
	}
	finished, next := make([]*report.Game, len(trials)), 0
	return t.executor.play(ctx, len(trials), fixtures, func(results []result) error {
		for _, r := range results {
			finished[r.id] = &r.Game
		}
		for ; next < len(trials) && finished[next] != nil; next++ {
			keep(next, *finished[next])
		}
		return nil
	})
}

// Close closes the agents.
func (t *Trials) Close() error { return t.executor.closeAgents() }
