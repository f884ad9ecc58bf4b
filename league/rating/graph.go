package rating

import (
	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
	"gonum.org/v1/gonum/graph/traverse"
)

// A digraph is a directed graph on the numbers from 0.
type digraph struct{ *simple.DirectedGraph }

func newDigraph(nodes int) digraph {
	g := digraph{simple.NewDirectedGraph()}
	for i := range nodes {
		g.AddNode(simple.Node(i))
	}
	return g
}

func (g digraph) arc(from, to int) { g.SetEdge(simple.Edge{F: simple.Node(from), T: simple.Node(to)}) }

// reachedFrom marks the nodes to which a path leads from one.
func (g digraph) reachedFrom(start int) []bool {
	reached := make([]bool, g.Nodes().Len())
	walk := traverse.BreadthFirst{Visit: func(node graph.Node) { reached[node.ID()] = true }}
	walk.Walk(g, simple.Node(start), nil)
	return reached
}

// components returns the sets of nodes that all reach one another.
func (g digraph) components() partition {
	label := make([]int, g.Nodes().Len())
	for i, component := range topo.TarjanSCC(g) {
		for _, node := range component {
			label[node.ID()] = i
		}
	}
	// Sets are numbered by their first nodes, since the order above is that of a map.
	p, numbers := partition{set: make([]int, len(label)), place: make([]int, len(label))}, map[int]int{}
	for node, l := range label {
		if _, ok := numbers[l]; !ok {
			numbers[l] = len(p.members)
			p.members = append(p.members, nil)
		}
		set := numbers[l]
		p.set[node], p.place[node] = set, len(p.members[set])
		p.members[set] = append(p.members[set], node)
	}
	return p
}

// A partition splits nodes into sets.
type partition struct {
	members [][]int
	// set and place locate each node in members.
	set, place []int
}

func (p partition) largest() int {
	best := 0
	for set, members := range p.members {
		if len(members) > len(p.members[best]) {
			best = set
		}
	}
	return best
}
