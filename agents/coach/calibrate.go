package coach

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
)

// maxCalibrationGames bounds the memory, as every decision's forecast is kept until the end.
const maxCalibrationGames = 100_000

// A Calibrate has a player meet itself, and holds its chances of winning against the
// results. With any number of workers it gives the same report.
type Calibrate struct {
	Game   env.Game
	Player *agents.Player
	Games  int
	Seed   env.Seed
	// Workers is how many games are played at once.
	Workers int
	// Progress, if set, hears how many games are done.
	Progress func(games int)
}

// Check says what is wrong with the settings.
func (c Calibrate) Check() error {
	switch {
	case c.Games < 1 || c.Games > maxCalibrationGames:
		return fmt.Errorf("the number of games must be from 1 to %d, not %d", maxCalibrationGames, c.Games)
	case !c.Player.Appraises:
		return fmt.Errorf("%s gives no chances of winning: take scripted, mcts, neural or a level", c.Player.Spec)
	}
	return nil
}

// Play plays the games. If ctx ends, the report that comes with the error covers
// those before the first unfinished one.
func (c Calibrate) Play(ctx context.Context) (*Calibration, error) {
	if err := c.Check(); err != nil {
		return newCalibration(nil, 0), err
	}
	byGame, finished := make([][]forecast, c.Games), make([]bool, c.Games)
	var mu sync.Mutex
	done, workers := 0, min(max(c.Workers, 1), c.Games)
	group, ctx := errgroup.WithContext(ctx)
	for worker := range workers {
		group.Go(func() (err error) {
			f := newForecaster(c.Game, c.Player)
			defer func() { err = errors.Join(err, f.arena.Close()) }()
			for game := worker; game < c.Games; game += workers {
				if byGame[game], err = f.play(ctx, c.Seed, game); err != nil {
					return err
				}
				mu.Lock()
				finished[game] = true
				if done++; c.Progress != nil {
					c.Progress(done)
				}
				mu.Unlock()
			}
			return nil
		})
	}
	err := group.Wait()
	var all []forecast
	games := 0
	for ; games < c.Games && finished[games]; games++ {
		all = append(all, byGame[games]...)
	}
	return newCalibration(all, games), err
}

// A forecaster plays games on one goroutine, and notes both seats' chances.
type forecaster struct {
	arena   *agents.Arena
	chances [2][]float32
}

func newForecaster(game env.Game, player *agents.Player) *forecaster {
	f, noting := new(forecaster), *player
	noting.New = func() agents.Agent { return notingAgent{player.New(), f} }
	f.arena = agents.NewArena(game, &noting, &noting)
	return f
}

func (f *forecaster) play(ctx context.Context, seed env.Seed, game int) (forecasts []forecast, err error) {
	f.chances = [2][]float32{}
	outcome, err := f.arena.Play(ctx, seed.Deal(game), 0, false)
	if err != nil {
		return nil, err
	}
	for seat, score := range outcome.Referee.Result().Scores {
		for _, chance := range f.chances[seat] {
			forecasts = append(forecasts, forecast{chance, float32(score), int32(game)})
		}
	}
	return forecasts, nil
}

type notingAgent struct {
	agents.Agent
	forecaster *forecaster
}

func (a notingAgent) Act(ctx context.Context, decision agents.Decision) (agents.Choice, error) {
	chances := &a.forecaster.chances[decision.View.Seat()]
	decision.Appraise = true
	choice, err := a.Agent.Act(ctx, decision)
	*chances = append(*chances, float32(choice.Value))
	return choice, err
}
