package search

import "math"

// pick returns the entry that a simulation takes at a node that is not proven.
func (t *tree) pick(th *thread, n *node) int {
	switch {
	case t.Method == UCT:
		return pickUCT(t.edgesOf(n), n.visits, t.Explore, &th.generator)
	case t.deterministic && !t.PUCT:
		return t.pickImproved(th, n)
	}
	// The improved policy would give up on an entry after one unlucky roll.
	return t.pickPUCT(n)
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// logs holds the natural logarithms of the counts that most nodes have.
var logs = func() (table [4096]float32) {
	for i := 1; i < len(table); i++ {
		table[i] = float32(math.Log(float64(i)))
	}
	return table
}()

func logCount(n int32) float32 {
	if int(n) < len(logs) {
		return logs[n]
	}
	return float32(math.Log(float64(n)))
}

// pickUCT tries every entry once, in a random order, and then the highest upper bound.
func pickUCT(edges []edge, visits int32, explore float32, dice *generator) int {
	if int(visits) <= len(edges) {
		// Each visit but the first has tried one entry.
		skip := dice.below(len(edges) - int(visits) + 1)
		for i := range edges {
			if edges[i].visits == 0 {
				if skip == 0 {
					return i
				}
				skip--
			}
		}
	}
	spread := explore * explore * logCount(visits)
	// Bounds are never negative, so their bits order as they do. Comparing those
	// lets the compiler use conditional moves, where branches would be mispredicted.
	best, top := 0, uint32(0)
	for i := range edges {
		e := &edges[i]
		bound := e.value
		if !e.proven {
			bound += sqrt(spread / float32(e.visits))
		}
		if bits := math.Float32bits(max(bound, 0)); bits > top {
			best, top = i, bits
		}
	}
	return best
}

// pickPUCT takes the highest value plus a bonus that follows the prior and fades with visits (Silver et al., 2017).
func (t *tree) pickPUCT(n *node) int {
	edges := t.edgesOf(n)
	untried := mixedValue(n, edges)
	bonus := t.Explore * sqrt(float32(n.visits))
	best, top := 0, float32(-1)
	for i := range edges {
		e := &edges[i]
		bound := completed(e, untried)
		if !e.proven {
			bound += bonus * e.prior / float32(1+e.visits)
		}
		if bound > top {
			best, top = i, bound
		}
	}
	return best
}

// mixedValue estimates an entry that has not been tried: the evaluator's value
// of the node, mixed with the values of those that have, by their priors.
func mixedValue(n *node, edges []edge) float32 {
	var visits, priors, sum float32
	for i := range edges {
		if e := &edges[i]; e.visits > 0 {
			visits += float32(e.visits)
			priors += e.prior
			sum += e.prior * e.value
		}
	}
	if visits == 0 {
		return n.value
	}
	return (n.value + visits*sum/priors) / (1 + visits)
}

func completed(e *edge, untried float32) float32 {
	if e.visits == 0 {
		return untried
	}
	return e.value
}

// chooseByVisits returns the root entry with the most visits, and then the best
// value. The policy is each entry's share of the visits.
func (t *tree) chooseByVisits(policy []float32) int {
	edges := t.rootEdges()
	best := 0
	for i, e := range edges {
		policy[i] = float32(e.visits) + e.prior
		b := edges[best]
		if e.visits > b.visits || e.visits == b.visits && e.value > b.value {
			best = i
		}
	}
	normalise(policy)
	return best
}

func normalise(weights []float32) {
	var sum float32
	for _, w := range weights {
		sum += w
	}
	for i := range weights {
		weights[i] /= sum
	}
}
