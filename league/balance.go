package league

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/jobs"
	"github.com/sandtable/sandtable/league/report"
)

// A Balance asks whether a scenario is fair, by having a player meet itself. With
// any number of workers it gives the same report.
type Balance struct {
	Game   env.Game
	Player *agents.Player
	// Games is how many are played, each on a set-up of its own.
	Games int
	Seed  env.Seed
	// Workers and Progress are as in a [Match].
	Workers  int
	Progress func(games int)
	// Runner, if set, shares the games with other machines, and Workers may then be 0. Options made the player.
	Runner  jobs.Runner
	Options agents.Options
}

// Check says what is wrong with the settings.
func (b Balance) Check() error {
	if b.Games < 1 || b.Games > math.MaxInt32 {
		return fmt.Errorf("the number of games must be from 1 to %d, not %d", math.MaxInt32, b.Games)
	}
	return nil
}

// Play plays the games. If it fails or ctx ends, the report that comes with the
// error covers those before the first unfinished one.
func (b Balance) Play(ctx context.Context) (*report.Balance, error) {
	summary := report.NewBalance(b.Game.Name, b.Player.Spec, b.Seed)
	if err := b.Check(); err != nil {
		return summary, err
	}
	executor := newExecutor(b.Game, b.Workers)
	executor.share(b.Runner, b.Workers)
	start := b.Game.Scenario.Draw(b.Seed.Rand()).Start()
	_, mustered := start.(env.Mustered)
	_, opener := start.(env.Opener)
	if mustered || opener {
		executor.study = func(r *result, record *env.Record) error { return r.Study(b.Game.Rules, record) }
	}
	err := executor.play(ctx, b.Games, b.fixtures, inOrder(2, func(r result) error {
		if !opener {
			r.First = start.Seat()
		}
		summary.Add(r.Game)
		if b.Progress != nil {
			b.Progress(summary.Games)
		}
		return nil
	}))
	summary.Conclude()
	return summary, errors.Join(err, executor.closeAgents())
}

// fixtures yields the first game of each pair, as the second would repeat its set-up.
func (b Balance) fixtures(yield func(fixture) bool) {
	seats := bothSeats(b.Player, b.Options)
	for game := range b.Games {
		if !yield(fixture{number: 2 * game, seed: b.Seed, seats: seats}) {
			return
		}
	}
}
