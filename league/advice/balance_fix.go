package advice

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/internal/logistic"
	"github.com/sandtable/sandtable/league/report"
)

const (
	// searchShare is the games that look for each of two changes, and checkShare those of a check,
	// in percent of the verdict's.
	searchShare, checkShare = 60, 100
	searchSteps, mostChecks = 4, 3
	// widestChange bounds the logarithm of the factor by which points are changed.
	widestChange = 1.2
)

// pairings is the games between two pools, each from the side that is being measured.
type pairings []func() (trial, error)

func (p pairings) trial(n int) (trial, error) { return p[n%len(p)]() }

// pairings returns those in which just one army is measured. It reports whether the scenario takes every army.
func (j *judge) pairings(pools [2][]army, measured selection) (p pairings, ok bool) {
	for seat, pool := range pools {
		for _, a := range pool {
			if _, err := j.fielding(pools, seat, a); err != nil {
				return nil, false
			}
		}
	}
	f := field{rearm: j.rearm}
	for seat := range env.Seat(2) {
		for _, a := range pools[seat] {
			for _, enemy := range pools[seat.Other()] {
				if measured(seat, a) && !measured(seat.Other(), enemy) {
					p = append(p, sync.OnceValues(func() (trial, error) { return f.meet(a, opponent{enemy, seat}) }))
				}
			}
		}
	}
	// A few games are then a fair sample of many pairings.
	j.Seed.Rand().Shuffle(len(p), func(a, b int) { p[a], p[b] = p[b], p[a] })
	return p, len(p) > 0
}

// A remedy changes the points of some armies by a factor. It keeps the logarithms of those that it has tried.
type remedy struct {
	name    string
	changed selection
	// before is their score as they are.
	before float64
	rows   []logistic.Row
	// next is the change to try, and reach the widest that the scenario is known to take.
	next, reach float64
}

// A variant is the pools after a change.
type variant struct {
	pools [2][]army
	games pairings
	// change is the logarithm of the factor that it came to, and points how many were added or removed.
	change float64
	points int
}

// remedies returns the ways to mend the scenario: either seat's points, or those of the one army that is out of line.
func (j *judge) remedies() []*remedy {
	if !j.seatIsToBlame() {
		odd := j.oddArmy()
		return []*remedy{newRemedy(odd.Name, j.named(odd.Name), odd.Score)}
	}
	return []*remedy{newRemedy("seat 0", inSeat(0), j.bare.Score), newRemedy("seat 1", inSeat(1), 1-j.bare.Score)}
}

func newRemedy(name string, changed selection, score float64) *remedy {
	// The verdict's games count as a few only, since the curve matters most near an even score.
	const counted = 50
	r := &remedy{name: name, changed: changed, before: score, reach: widestChange}
	r.rows = slices.Repeat([]logistic.Row{{Terms: lineTerms(0), Score: score}}, counted)
	return r
}

// aim sets the next change to where the games so far put an even score, and returns the fit.
func (r *remedy) aim() (*logistic.Fit, error) {
	const leastSlope = 1
	fit, err := logistic.Solve(r.rows, []logistic.Prior{{Deviation: 3}, {Mean: 5, Deviation: 3}})
	if err != nil {
		return nil, err
	}
	direction := math.Copysign(1, 0.5-r.before)
	r.next = direction * min(max(-direction*fit.Weights[0]/max(fit.Weights[1], leastSlope), 0), r.reach)
	return fit, nil
}

// vary makes the remedy's next change, or a smaller one if the scenario has no room for that.
func (j *judge) vary(r *remedy) (v variant) {
	const shrink, tries = 0.7, 8
	for range tries {
		v = variant{}
		before, after := 0, 0
		for seat, pool := range j.pools {
			for _, a := range pool {
				if r.changed(env.Seat(seat), a) {
					before += a.Points()
					points := int(math.Round(float64(a.Points()) * math.Exp(r.next)))
					a = resize(j.Game.Rules, a, points, j.Game.Scenario.Info().Limits)
					after += a.Points()
				}
				v.pools[seat] = append(v.pools[seat], a)
			}
		}
		v.games, _ = j.pairings(v.pools, r.changed)
		if len(v.games) > 0 {
			v.change, v.points = math.Log(float64(after)/float64(before)), abs(after-before)
			return v
		}
		r.next *= shrink
		r.reach = math.Abs(r.next)
	}
	return variant{}
}

// try plays a variant, and adds its games to the remedy's.
func (j *judge) try(ctx context.Context, r *remedy, v variant, seed env.Seed, games int) (report.Tally, error) {
	entrants := enter([]pairings{v.games})
	err := compare(ctx, j.inquiry, seed, entrants, games)
	tally := entrants[0].tally
	row := []logistic.Row{{Terms: lineTerms(v.change), Score: tally.Score}}
	r.rows = append(r.rows, slices.Repeat(row, tally.Games)...)
	return tally, err
}

// locate closes in on a remedy's change. It returns that, and how far from even its score is expected to be.
func (j *judge) locate(ctx context.Context, r *remedy) (variant, float64, error) {
	j.status.Stage = "changing the points of " + r.name
	for step := 0; ; step++ {
		fit, err := r.aim()
		if err != nil {
			return variant{}, 0, err
		}
		v := j.vary(r)
		if step == searchSteps || v.points == 0 {
			return v, math.Abs(logistic.Chance(fit.LogOdds(lineTerms(v.change))) - 0.5), nil
		}
		if _, err := j.try(ctx, r, v, j.Seed.Derive(r.name, step), j.share(searchShare/searchSteps)); err != nil {
			return v, 0, err
		}
	}
}

// mend finds the smallest of the remedies that work, or else the one that comes nearest, and checks it.
func (j *judge) mend(ctx context.Context) error {
	if j.Game.HasSetUp() && math.Abs(j.bare.Score-0.5) <= max(fairMargin, j.bare.ScoreError) {
		j.answer.Fix = noFix("Change the setup, and not the points: without it, neither seat is shown to be ahead.")
		return nil
	}
	var best *remedy
	var bestVariant variant
	bestMiss := math.Inf(1)
	for _, r := range j.remedies() {
		v, miss, err := j.locate(ctx, r)
		if err != nil {
			return err
		}
		miss = max(miss, fairMargin)
		if v.points > 0 && (miss < bestMiss || miss == bestMiss && v.points < bestVariant.points) {
			best, bestVariant, bestMiss = r, v, miss
		}
	}
	if best == nil {
		j.answer.Fix = noFix(
			"No change of points was found: the rules and the limits allow none that is small enough or large enough.")
		return nil
	}
	return j.check(ctx, best, bestVariant)
}

// check plays a change on fresh games. If that shows it to be unfair still, it adjusts it and plays again.
func (j *judge) check(ctx context.Context, r *remedy, v variant) error {
	j.status.Stage = "checking the change on fresh games"
	for attempt := range mostChecks {
		tally, err := j.try(ctx, r, v, j.Seed.Derive("check", attempt), j.share(checkShare))
		if err != nil {
			return err
		}
		fix, err := j.fix(r, v, scoreOf(tally))
		if err != nil {
			return err
		}
		if fix.Fair {
			return j.adopt(ctx, fix)
		}
		if j.answer.Fix == nil || math.Abs(fix.Score.Score-0.5) < math.Abs(j.answer.Fix.Score.Score-0.5) {
			j.answer.Fix = fix
		}
		if _, err := r.aim(); err != nil {
			return err
		}
		last := v
		v = j.varyAgain(r, last, tally.Score)
		if v.points == 0 || v.points == last.points {
			break
		}
		j.status.Planned = max(j.status.Planned, j.status.Played+j.share(checkShare))
	}
	return nil
}

// adopt makes a change that has passed its check the answer. Where armies are drawn from
// pools, others may be uneven too, so the changed scenario first gets a verdict of its own.
func (j *judge) adopt(ctx context.Context, fix *Fix) error {
	if len(j.pools[0])+len(j.pools[1]) > 2 {
		j.status.Stage = "playing the changed scenario"
		scenario, err := j.Game.Rules.Load(env.Source{File: env.File{Name: j.Game.Name, Text: fix.Scenario}})
		if err != nil {
			return err
		}
		changed := env.Game{Name: j.Game.Name, Rules: j.Game.Rules, Scenario: scenario}
		again, err := j.playTest(ctx, j.fairnessTest(changed, j.Seed.Derive("changed", 0)))
		if err != nil {
			return err
		}
		if again.Verdict == report.Unfair {
			fix.leave(again)
		}
	}
	j.answer.Fix = fix
	return nil
}

// varyAgain is vary for a change that differs from the last, which missed with a score.
// Units come in lumps, so it may have to go further.
func (j *judge) varyAgain(r *remedy, last variant, score float64) variant {
	const nudge, nudges = 0.03, 8
	v := j.vary(r)
	for range nudges {
		if v.points != last.points {
			break
		}
		r.next += math.Copysign(nudge, 0.5-score)
		v = j.vary(r)
	}
	return v
}
