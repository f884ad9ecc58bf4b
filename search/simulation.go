package search

import (
	"slices"

	"github.com/sandtable/sandtable/env"
)

// maxPlayoutSteps ends, as a draw, a playout or a run of forced steps in a game
// that need not end.
const maxPlayoutSteps = 100_000

// A visit is one step of a simulation's path.
type visit struct {
	node, edge int32
}

// forSeat turns seat 0's score into a seat's, or a seat's into seat 0's.
func forSeat(seat int8, score float32) float32 {
	if seat == 0 {
		return score
	}
	return 1 - score
}

// simulate takes an entry at the root, descends to a leaf, and backs its value up.
func (t *tree) simulate(entry int) {
	t.simulations++
	t.path = t.path[:0]
	if !t.deterministic {
		t.generator = t.commonDice.nth(t.rootEdges()[entry].visits)
	}
	score, proven := t.descend(entry)
	for _, step := range slices.Backward(t.path) {
		n, e := &t.nodes[step.node], &t.edges[step.edge]
		n.visits++
		e.visits++
		if proven {
			e.value, e.proven = forSeat(n.seat, score), true
			proven = t.prove(n)
			if proven {
				score = forSeat(n.seat, n.value)
			}
		} else if !e.proven {
			e.value += (forSeat(n.seat, score) - e.value) / float32(e.visits)
		}
	}
}

// descend walks down from the root and notes its path. It returns seat 0's score
// at the leaf, and whether that is proven.
func (t *tree) descend(entry int) (score float32, proven bool) {
	// loaded says whether scratch is the state of the node at hand.
	at, loaded := int32(0), false
	for {
		e := t.nodes[at].first + int32(entry)
		t.path = append(t.path, visit{at, e})
		child := t.edges[e].child
		if child != none && t.nodes[child].certain && (t.nodes[child].state != none || t.nodes[child].proven) {
			loaded = false
		} else {
			if !loaded {
				t.load(at)
				loaded = true
			}
			certain := t.step(entry)
			if child == none || !certain {
				hash := t.hash()
				child = t.find(e, hash)
				if child == none {
					return t.addLeaf(e, node{hash: hash, certain: certain, state: none, visits: 1})
				}
			}
		}
		n := &t.nodes[child]
		if n.proven {
			return forSeat(n.seat, n.value), t.deterministic
		}
		if n.count == 0 {
			if !t.hasRoom(t.scratch.Menu()) {
				return t.playOut(), false
			}
			t.addUniformEdges(n, t.scratch.Menu())
		}
		at, entry = child, t.pick(n)
	}
}

// load makes scratch the kept state of a node, in a world of its own if there are secrets.
func (t *tree) load(at int32) {
	t.scratch = t.states[t.nodes[at].state].Copy(t.scratch)
	if t.sampling {
		t.scratch.(env.Secretive).Sample(t.rng)
	}
}

// step takes an entry and the forced steps after it. It reports whether that
// always leads to the same state.
func (t *tree) step(entry int) (certain bool) {
	before := t.generator
	t.scratch.Step(entry, &t.generator, nil)
	for forced := 0; t.scratch.Menu() == 1 && forced < maxPlayoutSteps; forced++ {
		t.scratch.Step(0, &t.generator, nil)
	}
	return t.generator == before && !t.sampling
}

// hash tells scratch from the other outcomes of an edge. Ends of the game differ by their score alone.
func (t *tree) hash() uint64 {
	if t.scratch.Seat() == env.Nobody {
		return uint64(t.scratch.Result().Scores[0] * (1 << 32))
	}
	return t.scratch.Hash()
}

// find returns the child of an edge that has a hash, or none.
func (t *tree) find(e int32, hash uint64) int32 {
	first := t.edges[e].child
	if first == none || t.nodes[first].hash == hash {
		return first
	}
	if child, ok := t.outcomes[outcome{e, hash}]; ok {
		return child
	}
	return none
}

// addLeaf judges scratch, and hangs it under an edge if there is room. It returns what descend does.
func (t *tree) addLeaf(e int32, leaf node) (score float32, proven bool) {
	room := t.hasRoom(t.scratch.Menu())
	switch seat := t.scratch.Seat(); {
	case seat == env.Nobody:
		leaf.value, leaf.proven = float32(t.scratch.Result().Scores[0]), true
	case t.Method == UCT:
		leaf.seat = int8(seat)
		leaf.value = forSeat(leaf.seat, t.playOut())
	default:
		logits, value := t.evaluator.Evaluate(t.scratch)
		leaf.seat, leaf.value = int8(seat), value
		if room {
			t.addEdges(&leaf, logits)
			t.keepState(&leaf)
		}
	}
	if room {
		if index := int32(len(t.nodes)); t.edges[e].child == none {
			t.edges[e].child = index
		} else {
			t.outcomes[outcome{e, leaf.hash}] = index
		}
		t.nodes = append(t.nodes, leaf)
	}
	return forSeat(leaf.seat, leaf.value), leaf.proven && t.deterministic
}

// keepState gives a node the state of scratch, unless it is only one of the node's possible worlds.
func (t *tree) keepState(n *node) {
	if t.sampling || t.kept == maxStates {
		return
	}
	n.state = t.kept
	// A copy, and not a swap, keeps the caches of scratch warm.
	t.states[t.kept] = t.scratch.Copy(t.states[t.kept])
	t.kept++
}

// playOut plays scratch to its end at random, and returns seat 0's score.
func (t *tree) playOut() float32 {
	state := t.scratch
	for range maxPlayoutSteps {
		entries := state.Menu()
		if entries == 0 {
			return float32(state.Result().Scores[0])
		}
		state.Step(t.generator.below(entries), &t.generator, nil)
	}
	return 0.5
}
