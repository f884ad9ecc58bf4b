package search

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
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
	// state indexes the kept states, or is none. The root's is each thread's own.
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
	step visit
	hash uint64
}

const (
	nodeBytes = int(unsafe.Sizeof(node{}))
	edgeBytes = int(unsafe.Sizeof(edge{}))
	// outcomeBytes is what an outcome takes in a map of average load.
	outcomeBytes = 40
)

// A tree is a search in progress. Its root is node 0.
type tree struct {
	Settings
	// deterministic is set for a game without dice or secrets.
	deterministic, secrets bool
	// generator runs on from decision to decision, and rng draws from it.
	// commonDice is where this decision's simulations get their dice.
	generator, commonDice generator
	rng                   *rand.Rand
	threads               []*thread
	cache                 cache

	nodes    []node
	edges    []edge
	outcomes map[outcome]int32
	// states holds the states of nodes, up to kept.
	states []env.State
	kept   int32
	// sampling is set if the view stands for more than one world.
	sampling bool

	limit       limit
	simulations int
	// wave holds the simulations in flight, and waveEntries their different root entries.
	wave        []simulation
	waveEntries []int
	// candidates are the root entries still in Gumbel's running.
	candidates []candidate
	// tallies has, for each root entry, the sum over its rollouts.
	tallies []course
	// handovers is the gap between the seats' values in this search, and gameHandovers in all since the last reset.
	handovers, gameHandovers gap
	// stepTime is the time that one step of a rollout takes.
	stepTime   time.Duration
	root       evaluation
	policy     []float32
	spareNodes []node
	spareEdges []edge

	// busy is set, for the [Searcher] alone, until it has heard from finished that a search's goroutine has ended.
	busy     bool
	finished chan any
	// resets is the Searcher's count when it last cleared the tree.
	resets     int
	publishing sync.Mutex
	best       answer
}

func newTree(rules *env.Rules, settings Settings, evaluator func(env.Dice) Evaluator) *tree {
	t := &tree{
		Settings: settings, deterministic: !rules.Dice && !rules.Secrets, secrets: rules.Secrets,
		outcomes: map[outcome]int32{}, states: make([]env.State, maxStates), finished: make(chan any, 1),
	}
	t.rng = rand.New(&t.generator)
	for range settings.Threads {
		th := &thread{cache: &t.cache}
		th.rng = rand.New(&th.generator)
		if settings.Method != UCT {
			th.evaluator = evaluator(&th.generator)
			th.batch, _ = th.evaluator.(BatchEvaluator)
		}
		t.threads = append(t.threads, th)
	}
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

func (t *tree) edge(step visit) *edge { return &t.edges[t.nodes[step.node].first+step.entry] }

// find returns the child of an edge that has a hash, or none.
func (t *tree) find(step visit, hash uint64) int32 {
	first := t.edge(step).child
	if first == none || t.nodes[first].hash == hash {
		return first
	}
	if child, ok := t.outcomes[outcome{step, hash}]; ok {
		return child
	}
	return none
}

// keepsStates reports whether a new node keeps its state. None does if that is only one of its possible worlds.
func (t *tree) keepsStates() bool { return !t.sampling && t.kept < maxStates }

// search goes on from the first thread's root until the limit or a proof.
func (t *tree) search() {
	t.expandRoot()
	for _, th := range t.threads[1:] {
		th.root = t.threads[0].root.Copy(th.root)
	}
	t.commonDice = generator{state: t.generator.Uint64()}
	switch t.Method {
	case Gumbel:
		t.halve()
	case Rollouts:
		t.halveRollouts()
	case UCT:
		for t.mayContinue() {
			for range min(t.waveSize(), t.limit.left(t.simulations)) {
				t.plan(pickUCT(t.rootEdges(), t.nodes[0].visits, t.Explore, &t.generator))
			}
			t.runWave()
		}
	}
}

func (t *tree) mayContinue() bool {
	root := &t.nodes[0]
	return !root.proven && root.visits < math.MaxInt32/2 && t.limit.spent(t.simulations) < 1
}

// expandRoot makes the view the root.
func (t *tree) expandRoot() {
	t.simulations, t.kept, t.sampling = 0, 0, false
	th := t.threads[0]
	hash := th.root.Hash()
	if t.deterministic && t.Method != Rollouts && t.reuse(hash) {
		return
	}
	t.clear()
	th.scratch, th.generator = th.root.Copy(th.scratch), generator{state: t.generator.Uint64()}
	if t.secrets {
		before := th.generator
		th.scratch.(env.Secretive).Sample(th.rng)
		t.sampling = th.generator != before
		if !t.sampling {
			th.root = th.scratch.Copy(th.root)
		}
	}
	t.nodes = append(t.nodes, node{hash: hash, seat: int8(th.root.Seat()), value: 0.5, visits: 1, state: none})
	if t.Method == UCT {
		t.addUniformEdges(&t.nodes[0], th.root.Menu())
		return
	}
	t.root.hash = hash
	th.ask(th.scratch, &t.root)
	th.flush()
	t.nodes[0].value = t.root.value
	t.addEdges(&t.nodes[0], t.root.priors)
}

// result is the decision, as the tree stands.
func (t *tree) result() Result {
	edges := t.rootEdges()
	t.policy = slices.Grow(t.policy[:0], len(edges))[:len(edges)]
	result := Result{Policy: t.policy, Simulations: t.simulations, Bytes: t.bytes()}
	if t.Method == UCT {
		result.Entry = t.chooseByVisits(t.policy)
	} else {
		result.Entry = t.chooseByScore(t.policy)
	}
	t.favourProofs(&result.Entry, t.policy)
	chosen := edges[result.Entry]
	result.Value, result.Proven = chosen.value, chosen.proven
	if chosen.visits == 0 {
		result.Value = t.nodes[0].value
	}
	return result
}

func (t *tree) addEdges(n *node, priors []float32) {
	n.first, n.count = int32(len(t.edges)), int32(len(priors))
	for _, prior := range priors {
		t.edges = append(t.edges, edge{prior: prior, child: none})
	}
}

func (t *tree) addUniformEdges(n *node, entries int) {
	n.first, n.count = int32(len(t.edges)), int32(entries)
	for range entries {
		t.edges = append(t.edges, edge{prior: 1 / float32(entries), child: none})
	}
}
