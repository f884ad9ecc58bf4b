// Package tune fits the scripted agent's weights by self-play.
package tune

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/sandtable/sandtable/agents/script"
	"github.com/sandtable/sandtable/env"
)

const (
	// roundGames is the games between updates of the weights.
	roundGames = 64
	// A return looks about 1/(1-lambda) decisions ahead before it trusts the
	// evaluation. A short sight learns fast; a long one corrects the evaluation's errors.
	firstLambda, lastLambda = 0.9, 0.98
	// entropyWeight weighs the script's entropy, in standard deviations of the
	// advantage at firstLambda.
	entropyWeight = 0.03
	// maxDivergence bounds how far one update moves the script, in nats a decision.
	maxDivergence = 0.05
	// ridge keeps rare and redundant terms from taking wild weights.
	ridge = 1e-4
	// curvatureMemory is the share of the running mean of the curvature that a round leaves as it was.
	curvatureMemory = 0.8
	// The weights are an average over about this share of the games so far.
	averagedShare = 0.25
	// minTemperature keeps a round without any advantage from dividing by zero.
	minTemperature = 1e-6
	// A script's file gives each weight to one part in this many.
	precision = 1e3
)

// Settings are those of [Run].
type Settings struct {
	Games, Workers int
	// Also holds further scenarios of the same rules. All are played in turn.
	Also []env.Game
	Seed env.Seed
	// From, if set, gives the first weights, which are otherwise zero. Its lookahead is
	// kept, and terms that the game no longer has are dropped.
	From *script.Script
	// Progress, if set, is told the games played so far.
	Progress func(games int)
}

// Run fits a script and its evaluation by self-play. The result does not depend
// on the number of workers.
//
// The method is natural actor-critic (Peters and Schaal, 2008). Both seats
// sample from the softmax of the script's scores. The evaluation is a logistic
// regression on their returns, and the script follows the regression of each
// decision's advantage on its terms.
func Run(ctx context.Context, game env.Game, settings Settings) (*script.Script, error) {
	if settings.Games < 1 || settings.Workers < 1 {
		return nil, errors.New("tuning needs at least one game and one worker")
	}
	from := settings.From
	if from == nil {
		from = script.New(game.Rules)
	} else if from.Rules != game.Rules.Name {
		return nil, from.Check(game.Rules)
	}
	games, names := append([]env.Game{game}, settings.Also...), []string{}
	for _, other := range games {
		if other.Rules.Name != game.Rules.Name {
			return nil, fmt.Errorf("a script is for one game, and %s is not of %s", other.Name, game.Rules.Name)
		}
		names = append(names, other.Name)
	}
	t := tuner{Weights: from.Weights(game.Rules), episodes: make([]episode, roundGames)}
	for played := 0; played < settings.Games; {
		episodes := t.episodes[:min(roundGames, settings.Games-played)]
		var group errgroup.Group
		group.SetLimit(settings.Workers)
		for i := range episodes {
			group.Go(func() error {
				deal := settings.Seed.Derive("tune", 0).Deal(played + i)
				return episodes[i].play(ctx, games[i%len(games)], deal, t.Weights)
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
		if err := t.learn(episodes, played, settings.Games); err != nil {
			return nil, err
		}
		played += len(episodes)
		if settings.Progress != nil {
			settings.Progress(played)
		}
	}
	terms, tuned := script.Terms(game.Rules), script.New(game.Rules)
	tuned.Menu = byName(terms.Menu, t.Menu)
	tuned.Evaluation = byName(terms.Evaluation, t.Evaluation)
	tuned.Lookahead = from.Lookahead
	tuned.Provenance = map[string]string{"scenario": strings.Join(names, " "), "games": strconv.Itoa(settings.Games)}
	return tuned, nil
}

func byName(names []string, values []float32) map[string]float32 {
	named := map[string]float32{}
	for i, name := range names {
		named[name] = float32(math.Round(float64(values[i])*precision) / precision)
	}
	return named
}

type tuner struct {
	script.Weights
	episodes      []episode
	actor, critic regression
}

// learn updates the weights from a round of games.
func (t *tuner) learn(episodes []episode, played, games int) error {
	progress := float64(played) / float64(games)
	lambda := 1 - (1-firstLambda)*math.Pow((1-lastLambda)/(1-firstLambda), min(2*progress, 1))
	var short []float64
	for i := range episodes {
		short = append(short, episodes[i].advantages(firstLambda)...)
	}
	if len(short) < 2 {
		return nil
	}
	temperature := max(entropyWeight*stat.StdDev(short, nil), minTemperature)
	for i := range episodes {
		episode := &episodes[i]
		for j, advantage := range episode.advantages(lambda) {
			step := episode.steps[j]
			contrast := episode.contrasts[j*len(t.Menu):][:len(t.Menu)]
			position := episode.positions[j*len(t.Evaluation):][:len(t.Evaluation)]
			t.actor.add(contrast, 1, advantage/temperature-step.logProb)
			t.critic.add(position, step.value*(1-step.value), advantage)
		}
	}
	rate := min(averagedShare, float64(len(episodes))/averagedShare/float64(played+len(episodes)))
	return errors.Join(t.actor.apply(t.Menu, rate), t.critic.apply(t.Evaluation, rate))
}

// A regression takes Newton steps on a linear model.
type regression struct {
	// rows holds this round's terms, each row times the root of its curvature.
	rows, gradient []float64
	// curvature is a running mean over rounds, which steadies rare terms.
	curvature *mat.SymDense
}

func (r *regression) add(terms []float32, curvature, residual float64) {
	if r.gradient == nil {
		r.gradient = make([]float64, len(terms))
	}
	root := math.Sqrt(curvature)
	for i, term := range terms {
		r.rows = append(r.rows, root*float64(term))
		r.gradient[i] += residual * float64(term)
	}
}

// apply moves the weights by a share of the Newton step, and starts a new round.
func (r *regression) apply(weights []float32, rate float64) error {
	n := len(weights)
	if n == 0 {
		return nil
	}
	count := float64(len(r.rows) / n)
	var round mat.SymDense
	round.SymOuterK(1/count, mat.NewDense(int(count), n, r.rows).T())
	for i := range n {
		round.SetSym(i, i, round.At(i, i)+ridge)
	}
	if r.curvature != nil {
		r.curvature.ScaleSym(curvatureMemory, r.curvature)
		round.ScaleSym(1-curvatureMemory, &round)
		round.AddSym(&round, r.curvature)
	}
	r.curvature = &round

	var factors mat.Cholesky
	var step mat.VecDense
	if !factors.Factorize(&round) || factors.SolveVecTo(&step, mat.NewVecDense(n, r.gradient)) != nil {
		return errors.New("tuning failed: the game's terms must be finite, and of about ±1")
	}
	step.ScaleVec(rate/count, &step)
	shrink := min(1, math.Sqrt(2*maxDivergence/mat.Inner(&step, &round, &step)))
	for i := range weights {
		weights[i] += float32(shrink * step.AtVec(i))
	}
	r.rows = r.rows[:0]
	clear(r.gradient)
	return nil
}
