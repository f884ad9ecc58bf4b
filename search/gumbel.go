package search

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// visitOffset is the paper's c_visit.
const visitOffset = 50

// A wary search weighs values by (visits - 1) / (visits + waryVisits). After one visit they only break ties.
const waryVisits, tieBreak = 2, 0.05

// A candidate is a root entry in sequential halving.
type candidate struct {
	entry int
	// logit is its log prior with any noise, and score is that with its value.
	logit, score float32
}

// halve runs sequential halving at the root. The phases share the budget
// equally, whether it is in simulations or in time, and each visits its
// candidates in whole rounds.
func (t *tree) halve() {
	for phases := t.chooseCandidates(t.Candidates); t.mayContinue(); {
		t.planRounds(phases)
		if len(t.wave) == 0 {
			t.addCandidate()
			continue
		}
		t.runWave()
		t.dropHalf(&phases, t.limit.spent(t.simulations))
	}
}

// A schedule counts the phases of a halving, from 1.
type schedule struct{ phase, last int }

// dropHalf drops the worse half of the candidates, if the phase has had its share of the budget.
func (t *tree) dropHalf(s *schedule, spent float64) {
	if s.phase < s.last && spent >= float64(s.phase)/float64(s.last) {
		t.rank()
		t.candidates = t.candidates[:(len(t.candidates)+1)/2]
		s.phase++
	}
}

// chooseCandidates makes the likeliest root entries the candidates, and returns the phases that halve them.
func (t *tree) chooseCandidates(most int) schedule {
	noise := t.limit.Noise
	if t.Noise {
		noise = 1
	}
	t.candidates = t.candidates[:0]
	for i, e := range t.rootEdges() {
		logit := math.Log(float64(e.prior))
		if noise > 0 {
			logit -= noise * math.Log(t.rng.ExpFloat64())
		}
		t.candidates = append(t.candidates, candidate{entry: i, logit: float32(logit)})
	}
	t.rank()
	t.candidates = t.candidates[:min(len(t.candidates), most)]
	t.publish()
	return schedule{1, max(bits.Len(uint(len(t.candidates)-1)), 1)}
}

// planRounds plans a simulation for each candidate that is not proven, and again
// while the threads want more and the phase has room.
func (t *tree) planRounds(s schedule) {
	wanted, left := t.waveSize(), t.limit.left(t.simulations)
	if t.limit.Simulations > 0 {
		wanted = min(wanted, t.limit.Simulations*s.phase/s.last-t.simulations)
	}
	for {
		planned := len(t.wave)
		for _, c := range t.candidates {
			if len(t.wave) < left && !t.rootEdges()[c.entry].proven {
				t.plan(c.entry)
			}
		}
		if len(t.wave) == planned || len(t.wave) >= wanted {
			return
		}
	}
}

// addCandidate looks for something better among the rest, once all candidates are proven.
func (t *tree) addCandidate() {
	edges, next := t.rootEdges(), none
	for i, e := range edges {
		if !e.proven && (next == none || e.prior > edges[next].prior) {
			next = i
		}
	}
	logit := math.Log(float64(edges[next].prior))
	t.candidates = append(t.candidates, candidate{entry: next, logit: float32(logit)})
}

// valueWeight is the logits that a whole point of value is worth at a node: the paper's sigma.
func (t *tree) valueWeight(edges []edge) float32 {
	var most int32
	for i := range edges {
		most = max(most, edges[i].visits)
	}
	if t.Method == Rollouts {
		return trust(float32(most), t.gameHandovers) * t.ValueScale
	}
	visits := float32(most)
	weight := (visitOffset + visits) * t.ValueScale
	if t.Wary {
		weight *= max(visits-1, tieBreak) / (visits + waryVisits)
	}
	return weight
}

// rank sorts the candidates, best first.
func (t *tree) rank() {
	edges := t.rootEdges()
	untried, weight := mixedValue(&t.nodes[0], edges), t.valueWeight(edges)
	for i := range t.candidates {
		c := &t.candidates[i]
		c.score = c.logit + weight*completed(&edges[c.entry], untried)
	}
	slices.SortStableFunc(t.candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
}

// improve writes a node's improved policy: its priors, tilted by its values.
func (t *tree) improve(n *node, policy []float32) {
	edges := t.edgesOf(n)
	untried, weight := mixedValue(n, edges), t.valueWeight(edges)
	var top float32
	for i := range edges {
		top = max(top, completed(&edges[i], untried))
	}
	untriedTilt := exp(weight * min(untried-top, 0))
	for i := range edges {
		if e := &edges[i]; e.visits == 0 {
			policy[i] = e.prior * untriedTilt
		} else {
			policy[i] = e.prior * exp(weight*(e.value-top))
		}
	}
	normalise(policy)
}

// pickImproved takes the entry whose visits lag furthest behind the improved policy.
func (t *tree) pickImproved(th *thread, n *node) int {
	edges := t.edgesOf(n)
	th.policy = slices.Grow(th.policy[:0], len(edges))[:len(edges)]
	t.improve(n, th.policy)
	share := 1 / float32(n.visits)
	best, top := 0, float32(math.Inf(-1))
	for i := range edges {
		if lag := th.policy[i] - float32(edges[i].visits)*share; lag > top && !edges[i].lost() {
			best, top = i, lag
		}
	}
	return best
}

// chooseByScore returns the best of the remaining candidates, and writes the improved policy.
func (t *tree) chooseByScore(policy []float32) int {
	t.improve(&t.nodes[0], policy)
	t.rank()
	return t.candidates[0].entry
}
