package search

import (
	"math"
	"slices"
	"time"

	"github.com/sandtable/sandtable/env"
)

const (
	// A rollout has depthScale times the root of the budget in decisions, up to maxDepth.
	depthScale, maxDepth = 1.5, 40
	// rolloutsEach is how many rollouts the budget holds for each entry that starts.
	rolloutsEach = 2.5
	// phaseSlack ends a phase that is this near its share of the budget, as rounds are few and long.
	phaseSlack = 0.05
	// A point of value is worth up to fullTrust logits, and half that after halfTrust rollouts.
	// Both come from regressing long rollouts on short ones and on the logits, in two wargames.
	fullTrust, halfTrust = 400, 6
	// stepTimeMemory is about how many decisions the time of a step is averaged over.
	stepTimeMemory = 4
)

// halveRollouts runs sequential halving over rollouts. The larger the budget, the deeper
// they go and the more entries start. The tree is its root alone.
func (t *tree) halveRollouts(limit *limit) {
	left := t.left(limit)
	depth := min(max(int(depthScale*math.Sqrt(left)), 1), maxDepth)
	phases := t.chooseCandidates(min(max(int(left/float64(depth)/rolloutsEach), 2), t.Candidates))
	for t.mayContinue(limit) {
		// The last round is cut to fit, unless it would then see too little.
		reach := min(int(t.left(limit))/len(t.candidates), depth)
		if reach < max(depth/2, 1) || !t.rolloutRound(limit, reach) {
			break
		}
		t.dropHalf(&phases, limit.spent(t.simulations)+phaseSlack)
	}
	if limit.Time > 0 {
		t.stepTime += (time.Since(limit.start)/time.Duration(t.simulations+1) - t.stepTime) / stepTimeMemory
	}
}

// left returns about how many more evaluations the budget holds.
func (t *tree) left(limit *limit) float64 {
	left := float64(math.MaxInt32)
	if limit.Simulations > 0 {
		left = float64(limit.Simulations - t.simulations)
	}
	if limit.Time > 0 {
		gone := time.Since(limit.start)
		if t.stepTime == 0 {
			t.stepTime = max(gone, 1)
		}
		left = min(left, float64(limit.Time-gone)/float64(t.stepTime))
	}
	return max(left, 0)
}

// rolloutRound rolls every candidate out once, on the same luck. If it is stopped on the
// way it reports false and counts for nothing, or some would have luck that others lack.
func (t *tree) rolloutRound(limit *limit, depth int) bool {
	edges := t.rootEdges()
	round := edges[t.candidates[0].entry].visits
	t.weights = t.weights[:0]
	for _, c := range t.candidates {
		if limit.ctx.Err() != nil {
			return false
		}
		t.weights = append(t.weights, t.rollOut(c.entry, depth, t.commonDice.nth(round)))
	}
	var drift float32
	for i, c := range t.candidates {
		e := &edges[c.entry]
		e.visits++
		change := (t.weights[i] - e.value) / float32(e.visits)
		e.value, drift = e.value+change, drift+change/float32(len(t.candidates))
	}
	// Entries that have dropped out keep their distance.
	for i := range edges {
		if e := &edges[i]; e.visits > 0 && e.visits <= round {
			e.value = min(max(e.value+drift, 0), 1)
		}
	}
	t.nodes[0].visits++
	return true
}

// rollOut takes a root entry, and then the evaluator's first choices for both
// seats. It returns a mean of the values on the way that favours the later ones:
// those know more, and the mean evens out the evaluator's errors.
func (t *tree) rollOut(entry, depth int, dice generator) float32 {
	t.generator, t.dice = dice, alignedDice{stream: dice}
	t.load(0)
	var score, sum, total float32
	for step := 1; step <= depth; step++ {
		if t.scratch.Seat() != env.Nobody {
			t.simulations++
			t.dice.step(t.scratch, entry)
			if seat := t.scratch.Seat(); seat == env.Nobody {
				score = float32(t.scratch.Result().Scores[0])
			} else {
				logits, value := t.evaluator.Evaluate(t.scratch)
				entry, score = slices.Index(logits, slices.Max(logits)), forSeat(int8(seat), value)
			}
		}
		sum, total = sum+float32(step)*score, total+float32(step)
	}
	return forSeat(t.nodes[0].seat, sum/total)
}
