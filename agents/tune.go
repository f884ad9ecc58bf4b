package agents

import (
	"context"
	"errors"
	"math"
	"strconv"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/sandtable/sandtable/env"
)

const (
	// tuneRound is the games between updates of the weights.
	tuneRound = 64
	// A return looks about 1/(1-lambda) decisions ahead before it trusts the
	// evaluation. A short sight learns fast; a long one corrects the evaluation's errors.
	firstLambda, lastLambda = 0.9, 0.98
	// exploration weighs the script's entropy, in standard deviations of the
	// advantage at firstLambda.
	exploration = 0.03
	// maxDivergence bounds how far one update moves the script, in nats a decision.
	maxDivergence = 0.05
	// ridge keeps rare and redundant terms from taking wild weights.
	ridge = 1e-4
)

// Tuning is the settings of [Tune].
type Tuning struct {
	Games, Workers int
	Seed           env.Seed
	// From, if set, gives the first weights, which are otherwise zero. Its lookahead is
	// kept, and terms that the game no longer has are dropped.
	From *Script
	// Progress, if set, is told the games played so far.
	Progress func(games int)
}

// Tune fits a script and its evaluation by self-play. The result does not depend
// on the number of workers.
//
// The method is natural actor-critic (Peters and Schaal, 2008). Both seats
// sample from the softmax of the script's scores. The evaluation is a logistic
// regression on their returns, and the script follows the regression of each
// decision's advantage on its terms.
func Tune(ctx context.Context, game env.Game, tuning Tuning) (*Script, error) {
	if tuning.Games < 1 || tuning.Workers < 1 {
		return nil, errors.New("tuning needs at least one game and one worker")
	}
	from := tuning.From
	if from == nil {
		from = &Script{Lookahead: defaultLookahead}
	} else if from.Rules != game.Rules.Name {
		return nil, from.Check(game.Rules)
	}
	t := tuner{weights: from.weights(game.Rules), trials: make([]trial, tuneRound)}
	for played := 0; played < tuning.Games; {
		trials := t.trials[:min(tuneRound, tuning.Games-played)]
		var group errgroup.Group
		group.SetLimit(tuning.Workers)
		for i := range trials {
			group.Go(func() error {
				return trials[i].play(ctx, game, tuning.Seed.Derive("tune", 0).Deal(played+i), t.weights)
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
		if err := t.learn(trials, played, tuning.Games); err != nil {
			return nil, err
		}
		played += len(trials)
		if tuning.Progress != nil {
			tuning.Progress(played)
		}
	}
	terms := termsOf(game.Rules)
	return &Script{
		Format: scriptFormat, Version: scriptVersion, Rules: game.Rules.Name,
		Menu: byName(terms.Menu, t.menu), Evaluation: byName(terms.Evaluation, t.evaluation), Lookahead: from.Lookahead,
		Provenance: map[string]string{"scenario": game.Name, "games": strconv.Itoa(tuning.Games)},
	}, nil
}

func byName(names []string, values []float32) map[string]float32 {
	named := map[string]float32{}
	for i, name := range names {
		named[name] = float32(math.Round(float64(values[i])*1e3) / 1e3)
	}
	return named
}

type tuner struct {
	weights
	trials        []trial
	actor, critic regression
}

// learn updates the weights from a round of games.
func (t *tuner) learn(trials []trial, played, games int) error {
	progress := float64(played) / float64(games)
	lambda := 1 - (1-firstLambda)*math.Pow((1-lastLambda)/(1-firstLambda), min(2*progress, 1))
	var short []float64
	for i := range trials {
		short = append(short, trials[i].advantages(firstLambda)...)
	}
	if len(short) < 2 {
		return nil
	}
	temperature := max(exploration*stat.StdDev(short, nil), 1e-6)
	for i := range trials {
		trial := &trials[i]
		for j, advantage := range trial.advantages(lambda) {
			step := trial.steps[j]
			t.actor.add(trial.contrasts[j*len(t.menu):][:len(t.menu)], 1, advantage/temperature-step.surprise)
			t.critic.add(trial.positions[j*len(t.evaluation):][:len(t.evaluation)], step.value*(1-step.value), advantage)
		}
	}
	// The weights are an average over about the last quarter of the games so far.
	rate := min(0.25, 4*float64(len(trials))/float64(played+len(trials)))
	return errors.Join(t.actor.apply(t.menu, rate), t.critic.apply(t.evaluation, rate))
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
		r.curvature.ScaleSym(0.8, r.curvature)
		round.ScaleSym(0.2, &round)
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
