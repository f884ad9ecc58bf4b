package search

// reuse makes the most visited node with a hash the root, and drops all that is
// not under it. It reports whether there was such a node. Only games without
// dice or secrets come here, so an edge has at most one child.
func (t *tree) reuse(hash uint64) bool {
	root := none
	for i := range t.nodes {
		if n := &t.nodes[i]; n.hash == hash && n.count > 0 && (root == none || n.visits > t.nodes[root].visits) {
			root = i
		}
	}
	if root == none {
		return false
	}
	nodes, edges := append(t.spareNodes[:0], t.nodes[root]), t.spareEdges[:0]
	for i := 0; i < len(nodes); i++ {
		old := t.edgesOf(&nodes[i])
		nodes[i].first, nodes[i].state = int32(len(edges)), none
		for _, e := range old {
			if e.child != none {
				nodes = append(nodes, t.nodes[e.child])
				e.child = int32(len(nodes) - 1)
			}
			edges = append(edges, e)
		}
	}
	t.nodes, t.spareNodes, t.edges, t.spareEdges = nodes, t.nodes, edges, t.edges
	return true
}
