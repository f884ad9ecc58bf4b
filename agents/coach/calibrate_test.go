package coach

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
)

// forecastsOf draws games whose true chance is even from 0 to 1, and has each said ten times.
func forecastsOf(games int, say func(truth float32) float32) (all []forecast) {
	rng := rand.New(rand.NewPCG(1, 2))
	for game := range games {
		truth, score := rng.Float32(), float32(0)
		if rng.Float32() < truth {
			score = 1
		}
		for range 10 {
			all = append(all, forecast{say(truth), score, int32(game)})
		}
	}
	return all
}

func TestCalibrationMeasuresTheGap(t *testing.T) {
	right := newCalibration(forecastsOf(20_000, func(truth float32) float32 { return truth }), 20_000)
	if right.Error > 2*right.Noise || right.Error < right.Noise/2 || math.Abs(right.Brier-1.0/6) > 0.005 {
		t.Errorf("true chances have the error %v, the noise %v and the Brier score %v", right.Error, right.Noise, right.Brier)
	}
	timid := newCalibration(forecastsOf(20_000, func(truth float32) float32 { return 0.25 + truth/2 }), 20_000)
	if math.Abs(timid.Error-0.125) > 0.01 {
		t.Errorf("chances that are halfway to even have the error %v, not 0.125", timid.Error)
	}
	for _, bin := range timid.Bins {
		if bin.Decisions != 20_000 {
			t.Errorf("a bin has %d decisions", bin.Decisions)
		}
	}
}

func TestCalibrateIsTheSameWithAnyWorkers(t *testing.T) {
	game := must(catalogue.Open("pig", nil))
	c := Calibrate{Game: game, Player: must(agents.New("level3", game.Rules, agents.Options{})), Games: 300, Seed: env.ParseSeed("1")}
	one := must(c.Play(t.Context()))
	c.Workers = 3
	if three := must(c.Play(t.Context())); !reflect.DeepEqual(one, three) {
		t.Errorf("one worker gives %v, and three %v", one, three)
	}
	if first, last := one.Bins[0], one.Bins[9]; one.Games != 300 || first.Score > 0.3 || last.Score < 0.7 {
		t.Errorf("in %d games, the bins run from %+v to %+v", one.Games, first, last)
	}
}

func TestCalibrateRefusesAndStops(t *testing.T) {
	game := must(catalogue.Open("pig", nil))
	c := Calibrate{Game: game, Player: must(agents.New("random", game.Rules, agents.Options{})), Games: 50}
	if _, err := c.Play(t.Context()); err == nil || !strings.Contains(err.Error(), "gives no chances") {
		t.Errorf("random is calibrated: %v", err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	c.Player = must(agents.New("scripted", game.Rules, agents.Options{}))
	c.Progress = func(games int) {
		if games == 7 {
			stop()
		}
	}
	if part, err := c.Play(ctx); !errors.Is(err, context.Canceled) || part.Games != 7 {
		t.Errorf("stopped after 7 games, it reports %d and %v", part.Games, err)
	}
}

// A walk between two walls ends at the upper one with a chance of just how far along it is.
func TestBinsOfFewGamesHoldTheTrueChance(t *testing.T) {
	const width, runs = 20, 300
	rng := rand.New(rand.NewPCG(1, 2))
	for _, games := range []int{4, 20, 100} {
		var held, errors, noise float64
		for range runs {
			var all []forecast
			for game := range int32(games) {
				first, at := len(all), width/2
				for ; at > 0 && at < width; at += 2*rng.IntN(2) - 1 {
					all = append(all, forecast{chance: float32(at) / width, game: game})
				}
				for i := first; i < len(all); i++ {
					all[i].score = float32(at) / width
				}
			}
			c := newCalibration(all, games)
			errors, noise = errors+c.Error, noise+c.Noise
			for _, bin := range c.Bins {
				if math.Abs(bin.Score-bin.Chance) <= bin.ScoreError {
					held += 1.0 / (runs * calibrationBins)
				}
			}
		}
		if held < 0.92 || held > 0.99 || math.Abs(noise/errors-1) > 0.2 {
			t.Errorf("in %d games, %.3f of the bins hold the chance, and the noise is %.2f of the error", games, held, noise/errors)
		}
	}
}
