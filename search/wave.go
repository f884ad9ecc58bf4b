package search

import (
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sandtable/sandtable/env"
)

// Simulations run in waves. During a wave the tree keeps its shape, and each root
// entry's subtree belongs to one thread. Then the leaves are added and backed up in
// the order in which they were planned. So leaves are judged in batches, and the
// threads' timing changes nothing.

const (
	// With several threads, a wave has from minWave to maxWave simulations for each.
	minWave, maxWave = 4, 64
	// Between those it is this share of the search so far. A longer wave keeps the
	// threads busier, and a shorter one knows more.
	waveShare = 1.0 / 32
)

// A thread is what one goroutine needs to simulate.
type thread struct {
	evaluator Evaluator
	// batch is the evaluator, if that is a BatchEvaluator, and waiting is what it has yet to answer.
	batch   BatchEvaluator
	waiting []*evaluation
	cache   *cache

	// generator is the dice at hand, and rng draws from them.
	generator generator
	rng       *rand.Rand
	// root is its own copy of the view, and scratch is the state that it steps.
	root, scratch env.State
	policy        []float32
}

// waveSize is how many simulations the threads would best take on at once.
func (t *tree) waveSize() int {
	threads := len(t.threads)
	if threads == 1 {
		return 1
	}
	return min(max(int(waveShare*float64(t.simulations)), minWave*threads), maxWave*threads)
}

// plan adds to the wave a simulation from a root entry, and gives that a visit for now.
func (t *tree) plan(entry int) {
	t.wave = slices.Grow(t.wave, 1)[:len(t.wave)+1]
	sim, e := &t.wave[len(t.wave)-1], &t.rootEdges()[entry]
	sim.entry, sim.dice = entry, t.commonDice.nth(e.visits)
	if t.deterministic {
		sim.dice = generator{state: t.generator.Uint64()}
	}
	if !slices.Contains(t.waveEntries, entry) {
		t.waveEntries = append(t.waveEntries, entry)
	}
	e.visits++
	t.nodes[0].visits++
}

// runWave carries out the planned simulations. Those that the limit stops count for nothing.
func (t *tree) runWave() {
	switch threads := len(t.threads); {
	case threads == 1:
		for i := range t.wave {
			t.simulate(t.threads[0], &t.wave[i])
		}
		t.threads[0].flush()
	case threads <= len(t.waveEntries):
		t.eachSubtree(t.simulate)
	default:
		// There are too few subtrees to go round, but any thread can judge any leaf.
		t.eachSubtree(t.findLeaf)
		t.share(len(t.wave), func(th *thread, i int) { t.judgeLeaf(th, &t.wave[i]) })
	}
	for i := range t.wave {
		t.withdrawVisits(&t.wave[i])
	}
	for i := range t.wave {
		t.backUp(&t.wave[i])
	}
	t.wave, t.waveEntries = t.wave[:0], t.waveEntries[:0]
	t.publish()
}

func (t *tree) eachSubtree(run func(*thread, *simulation)) {
	t.share(len(t.waveEntries), func(th *thread, i int) {
		for j := range t.wave {
			if sim := &t.wave[j]; sim.entry == t.waveEntries[i] {
				run(th, sim)
			}
		}
	})
}

// share has the threads take the tasks from 0 to count, and then flush.
func (t *tree) share(count int, task func(th *thread, i int)) {
	var taken atomic.Int64
	work := func(th *thread) {
		for i := taken.Add(1); i <= int64(count); i = taken.Add(1) {
			task(th, int(i-1))
		}
		th.flush()
	}
	var others sync.WaitGroup
	for _, th := range t.threads[1:min(count, len(t.threads))] {
		others.Go(func() { work(th) })
	}
	work(t.threads[0])
	others.Wait()
}

// addVirtualVisit steers the wave's later simulations away from a step that one has
// taken. Until it has a value, a new edge looks like a loss.
func (t *tree) addVirtualVisit(step visit) {
	t.nodes[step.node].visits++
	t.edge(step).visits++
}

func (t *tree) withdrawVisits(sim *simulation) {
	t.nodes[0].visits--
	t.rootEdges()[sim.entry].visits--
	for _, step := range sim.path[:sim.virtual] {
		if step.node != 0 {
			t.nodes[step.node].visits--
			t.edge(step).visits--
		}
	}
}
