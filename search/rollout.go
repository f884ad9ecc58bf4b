package search

import (
	"math"
	"slices"
	"time"

	"github.com/sandtable/sandtable/env"
)

const (
	// A rollout has depthScale times the root of the budget in decisions, up to maxDepth.
	depthScale, maxDepth = 2, 48
	// The entries that start are widthScale times the fourth root of the budget.
	widthScale = 1.25
	// phaseSlack ends a phase that is this near its share of the budget, as rounds are few and long.
	phaseSlack = 0.05
	// stepTimeMemory is about how many decisions the time of a step is averaged over.
	stepTimeMemory = 4
	// plannedTime is the share of the time left that rounds are planned for, as one that overruns is lost.
	plannedTime = 0.85
)

// A rollout is a simulation's progress under that method.
type rollout struct {
	dice alignedDice
	// next is the entry to take.
	next int
	// now is the line as it stands, and sum adds that up on the way, each time by its step.
	now, sum  course
	handovers gap
	steps     int
}

// halveRollouts runs sequential halving over rollouts. The larger the budget, the deeper
// they go and the more entries start. The tree is its root alone.
func (t *tree) halveRollouts() {
	left := t.stepsLeft()
	depth := min(max(int(depthScale*math.Sqrt(left)), 1), maxDepth)
	width := int(math.Round(widthScale * math.Sqrt(math.Sqrt(left))))
	phases := t.chooseCandidates(min(max(width, 2), t.Candidates))
	t.tallies = slices.Grow(t.tallies[:0], len(t.rootEdges()))[:len(t.rootEdges())]
	clear(t.tallies)
	t.handovers = gap{}
	for t.mayContinue() {
		// The last round is cut to fit, unless it would then see too little.
		each := int(t.stepsLeft()) / len(t.candidates)
		reach := min(each, depth)
		if reach < max(depth/2, 1) {
			break
		}
		// Threads beyond the candidates play further rounds.
		if !t.playRounds(max(min(len(t.threads)/len(t.candidates), each/reach), 1), reach) {
			break
		}
		t.dropHalf(&phases, t.limit.spent(t.simulations)+phaseSlack)
		t.publish()
	}
	if t.limit.Time > 0 {
		t.stepTime += (time.Since(t.limit.start)/time.Duration(t.simulations+1) - t.stepTime) / stepTimeMemory
	}
}

// stepsLeft returns about how many more evaluations the budget holds.
func (t *tree) stepsLeft() float64 {
	left := float64(t.limit.left(t.simulations))
	if t.limit.Time > 0 {
		gone := time.Since(t.limit.start)
		if t.stepTime == 0 {
			t.stepTime = max(gone, 1)
		}
		left = min(left, plannedTime*float64(t.limit.Time-gone)/float64(t.stepTime))
	}
	return max(left, 0)
}

// playRounds rolls every candidate out once for each round, on that round's dice. If it is
// stopped on the way it reports false and counts for nothing, or some would have luck that others lack.
func (t *tree) playRounds(rounds, depth int) bool {
	count, played := len(t.candidates), t.rootEdges()[t.candidates[0].entry].visits
	t.wave = slices.Grow(t.wave[:0], rounds*count)
	lines := t.wave[:rounds*count]
	for i := range lines {
		lines[i].entry, lines[i].dice = t.candidates[i%count].entry, t.commonDice.nth(played+int32(i/count))
	}
	if threads := len(t.threads); threads == 1 {
		t.rollOut(t.threads[0], lines, depth)
	} else {
		t.share(threads, func(th *thread, i int) {
			t.rollOut(th, lines[i*len(lines)/threads:(i+1)*len(lines)/threads], depth)
		})
	}
	finished := true
	for i := range lines {
		t.simulations += lines[i].rollout.steps
		finished = finished && lines[i].ending != stopped
	}
	for round := 0; round < rounds && finished; round++ {
		t.scoreRound(lines[round*count:][:count], depth)
	}
	return finished
}

// rollOut takes each line's root entry, and then the evaluator's first choices for both
// seats. The lines step together, so that their states are judged in one batch.
func (t *tree) rollOut(th *thread, lines []simulation, depth int) {
	seat := env.Seat(t.nodes[0].seat)
	start := course{score: env.ScoreFor(seat, t.nodes[0].value)}
	for i := range lines {
		line := &lines[i]
		th.generator = line.dice
		t.load(th, 0)
		line.state, th.scratch = th.scratch, line.state
		line.rollout, line.ending = rollout{dice: alignedDice{stream: line.dice}, next: line.entry, now: start}, stopped
		line.dice = th.generator
	}
	for step := 1; step <= depth; step++ {
		for i := range lines {
			if t.limit.isOver() {
				th.flush()
				return
			}
			th.advance(&lines[i])
		}
		th.flush()
		for i := range lines {
			lines[i].note(step, seat)
		}
	}
	for i := range lines {
		lines[i].ending = atLeaf
	}
}

// note counts the value after a line's nth step from a seat's decision, and settles the next entry.
func (line *simulation) note(step int, root env.Seat) {
	r, seat := &line.rollout, line.state.Seat()
	before := r.now
	if seat == env.Nobody {
		r.now.score, r.now.away = float32(line.state.Result().Scores[0]), 0
	} else {
		r.next, r.now.score = slices.Index(line.priors, slices.Max(line.priors)), env.ScoreFor(seat, line.value)
		r.now.away = float32(seat ^ root)
	}
	change, handover := r.now.score-before.score, r.now.away-before.away
	if r.dice.rolled {
		r.now.luck += change
		r.now.luckyAway += handover
	} else if handover != 0 && seat != env.Nobody {
		r.handovers.add(gap{handover * change, change * change, 1})
	}
	r.sum.add(float32(step), r.now)
}

// advance takes a line's next step, unless its game is over, and asks about the state.
func (th *thread) advance(line *simulation) {
	if line.state.Seat() == env.Nobody {
		return
	}
	line.rollout.steps++
	line.rollout.dice.step(line.state, line.rollout.next)
	if line.state.Seat() != env.Nobody {
		line.hash, th.generator = line.state.Hash(), line.dice
		th.ask(line.state, &line.evaluation)
		line.dice = th.generator
	}
}

// scoreRound values each line by a mean of the values on its way that favours the
// later ones: those know more, and the mean evens out the evaluator's errors.
func (t *tree) scoreRound(lines []simulation, depth int) {
	edges, weights := t.rootEdges(), float32(depth*(depth+1)/2)
	round := edges[lines[0].entry].visits
	for i := range lines {
		t.handovers.add(lines[i].rollout.handovers)
		t.gameHandovers.add(lines[i].rollout.handovers)
	}
	var drift float32
	for i := range lines {
		e, total := &edges[lines[i].entry], &t.tallies[lines[i].entry]
		e.visits++
		total.add(1/weights, lines[i].rollout.sum)
		value := env.ScoreFor(env.Seat(t.nodes[0].seat), total.estimate(float32(e.visits), t.handovers.mean()))
		drift += (value - e.value) / float32(len(lines))
		e.value = value
	}
	// Entries that have dropped out keep their distance.
	for i := range edges {
		if e := &edges[i]; e.visits > 0 && e.visits <= round {
			e.value = min(max(e.value+drift, 0), 1)
		}
	}
	t.nodes[0].visits++
}
