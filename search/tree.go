package search

import (
	"math"
	"math/rand/v2"
	"time"
	"unsafe"

	"github.com/sandtable/sandtable/env"
)

const (
	// none is an index that points at nothing.
	none = -1
	// maxStates is how many nodes keep their state. Building a menu costs a
	// wargame about as much as judging it, and a kept state spares a simulation
	// the menus of all the nodes above.
	maxStates = 1024
	// minLogPrior is the furthest that an entry's logit counts below the best.
	minLogPrior = -30
)

// A node is a decision with a choice, or the end of the game.
type node struct {
	hash uint64
	// first and count locate its edges. Under UCT it has none until its second visit.
	first, count int32
	visits       int32
	// value is the evaluator's for the node's seat, or exact once proven. At the
	// end of the game the seat is 0.
	value float32
	// state indexes the kept states, or is none.
	state  int32
	seat   int8
	proven bool
	// certain marks a node that its edge reaches without dice or secrets.
	certain bool
}

// An edge is a menu entry of a node.
type edge struct {
	prior float32
	// value is the mean score of the node's seat, or exact once proven.
	value  float32
	visits int32
	// child is the first outcome seen, or none. Further ones are in tree.outcomes.
	child  int32
	proven bool
}

// An outcome is an edge and the hash of a state that it led to.
type outcome struct {
	edge int32
	hash uint64
}

const (
	nodeBytes = int(unsafe.Sizeof(node{}))
	edgeBytes = int(unsafe.Sizeof(edge{}))
	// outcomeBytes is what an outcome takes in a map of average load.
	outcomeBytes = 40
)

// A tree is one thread's search. Its root is node 0.
type tree struct {
	Settings
	evaluator Evaluator
	// deterministic is set for a game without dice or secrets.
	deterministic, secrets bool
	// generator is the dice at hand, and commonDice is where this decision's simulations get theirs.
	generator, commonDice generator
	rng                   *rand.Rand

	nodes    []node
	edges    []edge
	outcomes map[outcome]int32
	// states holds the view at 0, and up to kept the states of other nodes.
	states []env.State
	kept   int32
	// sampling is set if the view stands for more than one world.
	sampling bool

	// dice are those of the rollout at hand, and stepTime is the time that one of its steps takes.
	dice     alignedDice
	stepTime time.Duration

	simulations int
	// scratch is the state that a simulation steps.
	scratch env.State
	path    []visit
	// candidates are the root entries still in Gumbel's running.
	candidates []candidate
	weights    []float32
	spareNodes []node
	spareEdges []edge
}

func newTree(rules *env.Rules, settings Settings) *tree {
	t := &tree{
		Settings: settings, deterministic: !rules.Dice && !rules.Secrets, secrets: rules.Secrets,
		outcomes: map[outcome]int32{}, states: make([]env.State, maxStates),
	}
	t.rng = rand.New(&t.generator)
	return t
}

func (t *tree) clear() {
	t.nodes, t.edges = t.nodes[:0], t.edges[:0]
	clear(t.outcomes)
}

func (t *tree) bytes() int {
	return len(t.nodes)*nodeBytes + len(t.edges)*edgeBytes + len(t.outcomes)*outcomeBytes
}

// hasRoom reports whether one more node, with a menu of this size, fits under the cap.
func (t *tree) hasRoom(entries int) bool {
	return t.bytes()+nodeBytes+outcomeBytes+entries*edgeBytes <= t.Memory
}

func (t *tree) edgesOf(n *node) []edge { return t.edges[n.first : n.first+n.count] }
func (t *tree) rootEdges() []edge      { return t.edgesOf(&t.nodes[0]) }

// search searches from the view in states[0] until the limit or a proof.
func (t *tree) search(limit limit) {
	t.expandRoot()
	t.commonDice = generator{state: t.generator.Uint64()}
	switch t.Method {
	case Gumbel:
		t.halve(&limit)
	case Rollouts:
		t.halveRollouts(&limit)
	case UCT:
		for t.mayContinue(&limit) {
			t.simulate(t.pickUCT(&t.nodes[0]))
		}
	}
}

func (t *tree) mayContinue(limit *limit) bool {
	root := &t.nodes[0]
	return !root.proven && root.visits < math.MaxInt32 && limit.spent(t.simulations) < 1
}

// expandRoot makes the view the root.
func (t *tree) expandRoot() {
	t.simulations, t.kept, t.sampling = 0, 1, false
	view := t.states[0]
	view.Menu() // Built once here, it comes along with every copy.
	if t.deterministic && t.Method != Rollouts && t.reuse(view.Hash()) {
		return
	}
	t.clear()
	t.scratch = view.Copy(t.scratch)
	if t.secrets {
		before := t.generator
		t.scratch.(env.Secretive).Sample(t.rng)
		t.sampling = t.generator != before
		if !t.sampling {
			t.states[0] = t.scratch.Copy(view)
		}
	}
	t.nodes = append(t.nodes, node{hash: view.Hash(), seat: int8(view.Seat()), value: 0.5, visits: 1})
	if t.Method == UCT {
		t.addUniformEdges(&t.nodes[0], view.Menu())
		return
	}
	logits, value := t.evaluator.Evaluate(t.scratch)
	t.nodes[0].value = value
	t.addEdges(&t.nodes[0], logits)
}

// addEdges gives a node its menu, with the softmax of the logits as priors.
func (t *tree) addEdges(n *node, logits []float32) {
	n.first, n.count = int32(len(t.edges)), int32(len(logits))
	top := logits[0]
	for _, logit := range logits {
		top = max(top, logit)
	}
	var sum float32
	for _, logit := range logits {
		weight := exp(logit - top)
		sum += weight
		t.edges = append(t.edges, edge{prior: weight, child: none})
	}
	edges := t.edgesOf(n)
	for i := range edges {
		edges[i].prior /= sum
	}
}

func (t *tree) addUniformEdges(n *node, entries int) {
	n.first, n.count = int32(len(t.edges)), int32(entries)
	for range entries {
		t.edges = append(t.edges, edge{prior: 1 / float32(entries), child: none})
	}
}

// exp is e to a power of 0 or less. It stays above zero, so that no entry is ever ruled out.
func exp(x float32) float32 { return float32(math.Exp(float64(max(x, minLogPrior)))) }

// pool adds what another thread learned at the same root.
func (t *tree) pool(other *tree) {
	edges := t.rootEdges()
	for i, theirs := range other.rootEdges() {
		ours := &edges[i]
		ours.visits += theirs.visits
		switch {
		case theirs.proven:
			ours.value, ours.proven = theirs.value, true
		case !ours.proven && theirs.visits > 0:
			ours.value += (theirs.value - ours.value) * float32(theirs.visits) / float32(ours.visits)
		}
	}
	t.prove(&t.nodes[0])
	t.candidates = append(t.candidates, other.candidates...)
}
