package coach

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/sandtable/sandtable/env"
)

// A finding is what can be said of a step from the position before it.
type finding struct {
	Step
	// rolled is set if the step rolled dice. Expected and variance are then those of the value after it.
	rolled             bool
	expected, variance float64
	// secret is set if the deciding seat may not have known all. Foreseen is then the
	// mean value after the step in the worlds that it had to reckon with.
	secret   bool
	foreseen float64
}

func (a *analyst) examine(ctx context.Context, state env.State, entry *env.Entry, k key) finding {
	f := finding{Step: Step{Kind: entry.Type, Seat: entry.Seat, Action: entry.Action}}
	f.Before = a.value(ctx, state, quick, k)
	if entry.Type != env.ActionEntry {
		return f
	}
	m := moveOf(state, entry.Action)
	f.rolled = len(entry.Dice) > 0
	if f.rolled {
		f.expected, f.variance = a.expectation(state, m, quick, k)
	}
	if state.Menu() == 1 && m.text == "" {
		f.Kind = ForcedStep
		return f
	}
	f.Kind = DecisionStep
	f.secret = a.rules.Secrets
	if f.secret {
		f.foreseen, _ = a.moments(a.fans[0].sample(state, entry.Seat, m, quick.trials, k), k)
	}
	a.charge(ctx, &f.Step, state, quick)
	return f
}

// charge sets a decision's cost, from its maker's view.
func (a *analyst) charge(ctx context.Context, step *Step, state env.State, e effort) {
	view := a.viewOf(state)
	options := a.options(ctx, view, e)
	if ctx.Err() != nil {
		return
	}
	var played Option
	if i := slices.IndexFunc(options, func(o Option) bool { return o.Action == step.Action }); i >= 0 {
		played = options[i]
	} else {
		played = a.option(ctx, view, moveOf(view, step.Action), e)
	}
	step.Cost, step.Better = 0, nil
	if best := options[0]; best.Chance > played.Chance {
		best.explain(view)
		step.Cost, step.Better = best.Chance-played.Chance, &best
	}
}

// settle chains the findings, given the value of the last position and any result.
func settle(findings []finding, last float64, result *env.Result) *Review {
	r := &Review{Result: last, Finished: result != nil, LuckPercentile: 50, Steps: make([]Step, len(findings))}
	if r.Finished {
		r.Result = result.Scores[0]
	}
	r.Start = last
	var variance float64
	for i, f := range slices.Backward(findings) {
		step := f.lead(r.Start)
		if i == len(findings)-1 && step.After != r.Result {
			step.stop(r.Result)
		}
		r.Steps[i], r.Start = step, step.Before
		r.Luck += step.Luck
		r.Decisions[0] += step.Decisions[0]
		r.Decisions[1] += step.Decisions[1]
		r.Corrections += step.Corrections
		variance += f.variance
	}
	r.LuckSpread = math.Sqrt(variance)
	if r.LuckSpread > 0 {
		r.LuckPercentile = 100 * distuv.UnitNormal.CDF(r.Luck/r.LuckSpread)
	}
	return r
}

// lead completes a step that led to a position of some value.
func (f finding) lead(after float64) Step {
	step := f.Step
	step.After = after
	if !f.rolled {
		f.expected = after
	}
	if !f.secret {
		f.foreseen = f.expected
	}
	step.Luck = after - f.expected
	switch step.Kind {
	case ForcedStep:
		step.Before = f.expected
	case DecisionStep:
		step.Decisions[step.Seat] = f.foreseen - step.Before
		step.Decisions[step.Seat.Other()] = f.expected - f.foreseen
	case env.CorrectionEntry:
		step.Corrections = after - step.Before
	case env.ForfeitEntry:
		step.Before = after
	}
	return step
}

// stop ends a game from outside its rules, by a forfeit or at the step limit.
func (s *Step) stop(result float64) {
	if s.Kind == env.ForfeitEntry {
		s.Decisions[s.Seat] = result - s.After
	} else {
		s.Decisions[0] += (result - s.After) / 2
		s.Decisions[1] += (result - s.After) / 2
	}
	s.After = result
}
