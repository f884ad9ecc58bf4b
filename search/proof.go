package search

import "slices"

func (e *edge) won() bool  { return e.proven && e.value == 1 }
func (e *edge) lost() bool { return e.proven && e.value == 0 }

// prove marks a node as proven if one of its entries wins, or if all of them are
// proven (Winands, Björnsson and Saito, 2008).
func (t *tree) prove(n *node) bool {
	best, all := float32(0), true
	for _, e := range t.edgesOf(n) {
		if e.proven {
			best = max(best, e.value)
		} else {
			all = false
		}
	}
	if all || best == 1 {
		n.value, n.proven = best, true
	}
	return n.proven
}

// favourProofs corrects a choice and a policy by what is proven at the root: it
// takes a sure win, and shuns a sure loss while there is anything else.
func (t *tree) favourProofs(entry *int, policy []float32) {
	if !t.deterministic {
		return
	}
	edges := t.rootEdges()
	var floor float32
	open := false
	for _, e := range edges {
		if e.proven {
			floor = max(floor, e.value)
		} else {
			open = true
		}
	}
	for i := range edges {
		e := &edges[i]
		if !e.won() && (floor == 1 || e.proven && e.value < floor || e.lost() && open) {
			policy[i] = 0
		}
	}
	normalise(policy)
	if policy[*entry] == 0 {
		*entry = slices.Index(policy, slices.Max(policy))
	}
}
