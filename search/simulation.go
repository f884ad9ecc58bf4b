package search

import (
	"slices"

	"github.com/sandtable/sandtable/env"
)

const (
	// maxPlayoutSteps ends, as a draw, a playout or a run of forced steps in a game
	// that need not end.
	maxPlayoutSteps = 100_000
	// clockSteps is how often a playout looks at the limit.
	clockSteps = 64
)

// A visit is one step of a simulation's path: a node, and an entry of its menu.
type visit struct {
	node, entry int32
}

// An ending says where a simulation's descent ended.
type ending int

const (
	stopped ending = iota
	// inTree is at a node that is proven, or that has no room for its edges.
	inTree
	// atLeaf is at a state that the tree lacks.
	atLeaf
)

// A simulation is one descent from the root.
type simulation struct {
	entry int
	dice  generator
	path  []visit
	// virtual is how many of the path's steps have a virtual visit.
	virtual int
	// newEdges, unless 0, is the menu of the path's last node, which has no edges yet.
	newEdges int

	ending ending
	// last is the node that it ended at, or the leaf to add.
	last node
	evaluation
	// state is a copy of the leaf's, where the tree or another thread may want that.
	state env.State
	// rollout is used by that method alone.
	rollout rollout
}

func (sim *simulation) needsValue() bool { return sim.ending != stopped && !sim.last.proven }

// simulate is findLeaf and judgeLeaf on one thread, which need not hand the state over.
func (t *tree) simulate(th *thread, sim *simulation) {
	t.descend(th, sim)
	if sim.needsValue() {
		t.judge(th, sim)
	}
}

func (t *tree) findLeaf(th *thread, sim *simulation) {
	t.descend(th, sim)
	if sim.needsValue() {
		sim.state, sim.dice = th.scratch.Copy(sim.state), th.generator
	}
}

func (t *tree) judgeLeaf(th *thread, sim *simulation) {
	if sim.needsValue() {
		th.scratch, th.generator = sim.state.Copy(th.scratch), sim.dice
		t.judge(th, sim)
	}
}

// descend walks down from the root, and leaves the state where it ends in the thread's scratch.
func (t *tree) descend(th *thread, sim *simulation) {
	sim.path, sim.virtual, sim.newEdges, sim.ending = sim.path[:0], 0, 0, stopped
	if t.limit.isOver() {
		return
	}
	th.generator = sim.dice
	// loaded says whether scratch is the state of the node at hand.
	step, loaded := visit{0, int32(sim.entry)}, false
	for {
		sim.path = append(sim.path, step)
		child := int32(none)
		if sim.newEdges == 0 {
			child = t.edge(step).child
			if len(t.threads) > 1 && step.node != 0 {
				t.addVirtualVisit(step)
				sim.virtual = len(sim.path)
			}
		}
		if child != none && t.nodes[child].certain && (t.nodes[child].state != none || t.nodes[child].proven) {
			loaded = false
		} else {
			if !loaded {
				t.load(th, step.node)
				loaded = true
			}
			child = t.follow(th, sim, step, child)
			if child == none {
				return
			}
		}
		n := &t.nodes[child]
		switch {
		case n.proven || n.count == 0 && !t.hasRoom(th.scratch.Menu()):
			sim.ending, sim.last = inTree, *n
			return
		case n.count == 0:
			sim.newEdges = th.scratch.Menu()
			step = visit{child, int32(th.generator.below(sim.newEdges))}
		default:
			step = visit{child, int32(t.pick(th, n))}
		}
	}
}

// follow takes a step on scratch, and returns the node that it leads to. If the tree
// has none, that ends the simulation. first is the edge's first child.
func (t *tree) follow(th *thread, sim *simulation, step visit, first int32) int32 {
	before, state := th.generator, th.scratch
	state.Step(int(step.entry), &th.generator, nil)
	for forced := 0; state.Menu() == 1 && forced < maxPlayoutSteps; forced++ {
		state.Step(0, &th.generator, nil)
	}
	certain := th.generator == before && !t.sampling
	if first != none && certain {
		return first
	}
	leaf := node{certain: certain, state: none, visits: 1}
	if seat := state.Seat(); seat == env.Nobody {
		// Ends of the game differ by their score alone.
		score := state.Result().Scores[0]
		leaf.hash, leaf.value, leaf.proven = uint64(score*(1<<32)), float32(score), true
	} else {
		leaf.hash, leaf.seat = state.Hash(), int8(seat)
	}
	if first != none {
		if child := t.find(step, leaf.hash); child != none {
			return child
		}
	}
	sim.ending, sim.last = atLeaf, leaf
	return none
}

// load makes scratch the kept state of a node, in a world of its own if there are secrets.
func (t *tree) load(th *thread, at int32) {
	kept := th.root
	if at != 0 {
		kept = t.states[t.nodes[at].state]
	}
	th.scratch = kept.Copy(th.scratch)
	if t.sampling {
		th.scratch.(env.Secretive).Sample(th.rng)
	}
}

// judge has the simulation's evaluation filled in from scratch.
func (t *tree) judge(th *thread, sim *simulation) {
	if t.Method == UCT {
		score, finished := t.playOut(th)
		sim.priors, sim.value = sim.priors[:0], env.ScoreFor(env.Seat(sim.last.seat), score)
		if !finished {
			sim.ending = stopped
		}
		return
	}
	sim.hash = sim.last.hash
	th.ask(th.scratch, &sim.evaluation)
	if t.keepsStates() {
		// A copy, and not a swap, keeps the caches of scratch warm.
		sim.state = th.scratch.Copy(sim.state)
	}
}

// playOut plays scratch to its end at random, and returns seat 0's score.
func (t *tree) playOut(th *thread) (score float32, finished bool) {
	state := th.scratch
	for step := 1; step <= maxPlayoutSteps; step++ {
		entries := state.Menu()
		if entries == 0 {
			return float32(state.Result().Scores[0]), true
		}
		if step%clockSteps == 0 && t.limit.isOver() {
			return 0, false
		}
		state.Step(th.generator.below(entries), &th.generator, nil)
	}
	return 0.5, true
}

// backUp adds a simulation's leaf to the tree, and its value to the edges on its path.
func (t *tree) backUp(sim *simulation) {
	if sim.ending == stopped {
		return
	}
	t.simulations++
	if !sim.last.proven {
		sim.last.value = sim.value
	}
	score, proven, path := env.ScoreFor(env.Seat(sim.last.seat), sim.last.value), sim.last.proven && t.deterministic, sim.path
	parent := &t.nodes[path[len(path)-1].node]
	if parent.count == 0 && t.hasRoom(sim.newEdges) {
		t.addUniformEdges(parent, sim.newEdges)
	}
	if parent.count == 0 {
		path, proven = path[:len(path)-1], false
	} else if sim.ending == atLeaf {
		t.addLeaf(sim)
	}
	for _, step := range slices.Backward(path) {
		n, e := &t.nodes[step.node], t.edge(step)
		n.visits++
		e.visits++
		if proven {
			e.value, e.proven = env.ScoreFor(env.Seat(n.seat), score), true
			proven = t.prove(n)
			if proven {
				score = env.ScoreFor(env.Seat(n.seat), n.value)
			}
		} else if !e.proven {
			e.value += (env.ScoreFor(env.Seat(n.seat), score) - e.value) / float32(e.visits)
		}
	}
}

// addLeaf hangs the leaf under the path's last edge, if there is room and the wave has not done so.
func (t *tree) addLeaf(sim *simulation) {
	step, leaf := sim.path[len(sim.path)-1], sim.last
	if leaf.proven {
		sim.priors = sim.priors[:0]
	}
	if !t.hasRoom(len(sim.priors)) || t.find(step, leaf.hash) != none {
		return
	}
	if len(sim.priors) > 0 {
		t.addEdges(&leaf, sim.priors)
		if t.keepsStates() {
			leaf.state = t.kept
			t.states[t.kept], sim.state = sim.state, t.states[t.kept]
			t.kept++
		}
	}
	if index := int32(len(t.nodes)); t.edge(step).child == none {
		t.edge(step).child = index
	} else {
		t.outcomes[outcome{step, leaf.hash}] = index
	}
	t.nodes = append(t.nodes, leaf)
}
