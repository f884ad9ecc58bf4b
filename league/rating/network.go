package rating

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
	"gonum.org/v1/gonum/mat"
)

// A network is a Bradley-Terry model, with strengths in logits. Its likelihood
// has a finite maximum if every node reaches every other through links on which
// it has points.
type network struct {
	nodes int
	links []link
}

// A link is the games between two nodes.
type link struct {
	a, b int
	// points are a's.
	games, points float64
	// handicap is added to a's lead.
	handicap float64
}

func (l link) lead(strengths []float64) float64 { return strengths[l.a] - strengths[l.b] + l.handicap }

// information is the curvature of one game's log-likelihood at a lead.
func information(lead float64) float64 { return logistic(lead) * logistic(-lead) }

// solve returns the likeliest strengths, with a mean of zero, by Newton's method.
func (n network) solve() []float64 {
	strengths, trial := make([]float64, n.nodes), make([]float64, n.nodes)
	if len(n.links) == 0 {
		return strengths
	}
	step := mat.NewVecDense(n.nodes, nil)
	for range 100 {
		gradient := make([]float64, n.nodes)
		for _, l := range n.links {
			surplus := l.points - l.games*logistic(l.lead(strengths))
			gradient[l.a] += surplus
			gradient[l.b] -= surplus
		}
		// The only error is a warning of poor conditioning, which the line search survives.
		_ = n.curvature(strengths).SolveVecTo(step, mat.NewVecDense(n.nodes, gradient))
		direction, likelihood := step.RawVector().Data, n.logLikelihood(strengths)
		length := floats.Norm(direction, math.Inf(1))
		for scale := min(1, 16/length); ; scale /= 2 {
			if scale*length < 1e-6 {
				return strengths
			}
			if floats.AddScaledTo(trial, strengths, scale, direction); n.logLikelihood(trial) > likelihood {
				break
			}
		}
		strengths, trial = trial, strengths
	}
	return strengths
}

func (n network) logLikelihood(strengths []float64) float64 {
	var sum float64
	for _, l := range n.links {
		lead := l.lead(strengths)
		sum += l.points*lead - l.games*(max(lead, 0)+math.Log1p(math.Exp(-math.Abs(lead))))
	}
	return sum
}

// curvature factors the information matrix. Games say nothing of the mean
// strength, so that is held by a constant added throughout, which leaves all
// differences as they are.
func (n network) curvature(strengths []float64) *mat.Cholesky {
	h := mat.NewSymDense(n.nodes, nil)
	for _, l := range n.links {
		join(h, l.a, l.b, l.games*information(l.lead(strengths)))
	}
	for i := range n.nodes {
		// The trace on the diagonal outweighs rounding where a link's weight vanishes.
		h.SetSym(i, i, h.At(i, i)*(1+1e-12)+1e-12)
		for j := i; j < n.nodes; j++ {
			h.SetSym(i, j, h.At(i, j)+1/float64(n.nodes))
		}
	}
	var factor mat.Cholesky
	if !factor.Factorize(h) {
		panic("rating: an information matrix is not positive definite")
	}
	return &factor
}

// covariance returns that of the strengths, were all games independent and none drawn.
func (n network) covariance(strengths []float64) *mat.SymDense {
	var inverse mat.SymDense
	_ = n.curvature(strengths).InverseTo(&inverse) // Only ever a warning, as in solve.
	return &inverse
}

// join adds to a graph's Laplacian the weight of an edge.
func join(laplacian *mat.SymDense, a, b int, weight float64) {
	laplacian.SetSym(a, a, laplacian.At(a, a)+weight)
	laplacian.SetSym(b, b, laplacian.At(b, b)+weight)
	laplacian.SetSym(a, b, laplacian.At(a, b)-weight)
}

// gap returns the variance of a difference, given a covariance matrix.
func gap(covariance mat.Matrix, a, b int) float64 {
	return max(0, covariance.At(a, a)+covariance.At(b, b)-2*covariance.At(a, b))
}

// sandwich returns outer * inner * outer.
func sandwich(outer, inner mat.Matrix) *mat.Dense {
	// gonum multiplies two symmetric matrices an element at a time, which is far slower.
	var product mat.Dense
	bread := mat.DenseCopyOf(outer)
	product.Product(bread, mat.DenseCopyOf(inner), bread)
	return &product
}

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
