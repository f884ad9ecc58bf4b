package rating

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// leastCoverage is what a 95% interval must hold in any case.
const leastCoverage = 0.93

// chances returns how likely each outcome of a pair is, at a lead.
func (w world) chances(lead float64) (d distribution) {
	const draws = 200_000
	rng := rand.New(rand.NewPCG(7, 7))
	for range draws {
		d[w.pair(rng, lead)] += 1.0 / draws
	}
	return d
}

// eachResult visits every likely result of so many pairs, with its probability.
func (d distribution) eachResult(pairs int, visit func(Pairs, float64)) {
	var deal func(p Pairs, outcome, left int, logChance float64)
	deal = func(p Pairs, outcome, left int, logChance float64) {
		if outcome == len(p) {
			if chance := math.Exp(logChance); left == 0 && chance > 1e-5 {
				visit(p, chance)
			}
			return
		}
		for count := 0; count <= left && (count == 0 || d[outcome] > 0); count++ {
			p[outcome] = count
			deal(p, outcome+1, left-count, logChance)
			logChance += math.Log(d[outcome] / float64(count+1))
		}
	}
	factorial, _ := math.Lgamma(float64(pairs + 1))
	deal(Pairs{}, 0, pairs, factorial)
}

// The coverage is a sum over all results, and so has no noise.
func TestTrialsShortMatchesAreCovered(t *testing.T) {
	leads := []float64{0, 250, 500}
	if trials(0, 1) == 1 {
		leads = []float64{0, 25, 50, 75, 100, 150, 200, 250, 300, 350, 400, 450, 500, 550, 600, 700}
	}
	kinds, known := [3]string{"score", "Elo", "table"}, map[Pairs][3]Estimate{}
	estimates := func(p Pairs) [3]Estimate {
		if _, ok := known[p]; !ok {
			known[p] = [3]Estimate{Sample{Pairs: p}.Score(), Sample{Pairs: p}.Elo(), Fit(2, []Meeting{{A: 1, Pairs: p}}, 0).Elo[1]}
		}
		return known[p]
	}
	type finding struct {
		coverage float64
		where    string
	}
	lengths, worst := []int{2, 5, 10, trials(15, 30)}, map[[2]int]finding{}
	for _, w := range worlds {
		for _, lead := range leads {
			chances := w.chances(lead)
			score, _ := chances.moments()
			for _, pairs := range lengths {
				var held [3]float64
				var total float64
				chances.eachResult(pairs, func(p Pairs, chance float64) {
					total += chance
					for kind, truth := range [3]float64{score, eloOf(score), eloOf(score)} {
						if e := estimates(p)[kind]; math.Abs(e.Value-truth) <= e.Error {
							held[kind] += chance
						}
					}
				})
				for kind := range kinds {
					if old, ok := worst[[2]int{pairs, kind}]; !ok || held[kind]/total < old.coverage {
						worst[[2]int{pairs, kind}] = finding{held[kind] / total, fmt.Sprintf("lead %v, %v", lead, w)}
					}
				}
			}
		}
	}
	for _, pairs := range lengths {
		for kind, name := range kinds {
			found := worst[[2]int{pairs, kind}]
			t.Logf("%d pairs, %s: at least %.1f%% (%s)", pairs, name, 100*found.coverage, found.where)
			if found.coverage < leastCoverage {
				t.Errorf("%d pairs: the interval of the %s is too narrow", pairs, name)
			}
		}
	}
}

func TestTrialsYoungLaddersAreCovered(t *testing.T) {
	n := trials(24, 600)
	for _, field := range []struct{ players, spread int }{{4, 0}, {4, 400}, {10, 0}, {10, 600}, {20, 600}} {
		for _, gamesEach := range []int{4, 10, 20, 60} {
			var ofMean, ofAnchor float64
			for trial := range n {
				s := newTournament(worlds[trial%len(worlds)], rand.New(rand.NewPCG(8, uint64(trial))), field.players, float64(field.spread))
				s.ladder(field.players * gamesEach / 4)
				ofMean += s.held(Mean) / float64(n)
				ofAnchor += s.held(0) / float64(n)
			}
			t.Logf("%+v, %d games each: %.1f%% from the mean, %.1f%% from an anchor", field, gamesEach, 100*ofMean, 100*ofAnchor)
			// Few trials are allowed their own noise.
			if min(ofMean, ofAnchor) < leastCoverage-0.05*(1-float64(n)/600) {
				t.Errorf("%+v, %d games each: the intervals are too narrow", field, gamesEach)
			}
		}
	}
}

func TestLargeFieldsAreFittedAsSmallOnesAre(t *testing.T) {
	const players = 2*denseNodes + 3
	s := newTournament(world{}, rand.New(rand.NewPCG(9, 0)), players, 400).ladder(20 * players)
	prior := withPrior(players, s.meetings)
	strengths := prior.solve()
	surplus := make([]float64, prior.nodes)
	for _, l := range prior.links {
		miss := l.points - l.games*logistic(l.lead(strengths))
		surplus[l.a], surplus[l.b] = surplus[l.a]+miss, surplus[l.b]-miss
	}
	if worst := floats.Norm(surplus, math.Inf(1)); worst > 1e-3 {
		t.Errorf("a player has %v points more or less than expected", worst)
	}
	curvature := prior.curvature(strengths)
	if !mat.EqualApprox(curvature.inverse(), invert(curvature.dense()), 1e-9) {
		t.Error("the sweep does not give the inverse")
	}
	if held, groups := s.held(Mean), len(Fit(players, s.meetings, Mean).Groups); held < 0.9 || groups != 1 {
		t.Errorf("the ladder left %d groups, and intervals that held %v", groups, held)
	}
}
