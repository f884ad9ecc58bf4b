package league

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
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
	if _, ok := b.Game.Scenario.Draw(b.Seed.Rand()).Start().(env.Mustered); ok {
		executor.study = func(r *result, record *env.Record) (err error) {
			r.Units, err = report.Units(b.Game.Rules, record)
			return err
		}
	}
	err := executor.play(ctx, b.Games, b.fixtures, inOrder(2, func(r result) error {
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
	seats := [2]*contestant{{name: b.Player.Spec, player: b.Player}, {name: b.Player.Spec, player: b.Player}}
	for game := range b.Games {
		if !yield(fixture{number: 2 * game, seed: b.Seed, seats: seats}) {
			return
		}
	}
}
