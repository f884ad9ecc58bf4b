package rating

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

const (
	// rotaPeriod is how often a ladder's pair goes to the next player in turn.
	rotaPeriod = 5
	// settledWeight is what a gap counts for once its sign is sure, where one in full
	// doubt counts 1 more. Without it only neighbours meet, and as they stop meeting
	// when luck has drawn them apart, the ratings spread beyond their intervals.
	settledWeight = 0.2
	// vagueRatio is the variance, over that of the best known gap, at which a gap's
	// weight is halved. The gap to a player who loses every game never grows
	// sharp, and would otherwise take most of the games.
	vagueRatio = 30
)

// Ladder returns the next round of pairings among two or more active players:
// those whose pairs are expected to do most to settle the order. Every fifth is
// kept for the next player in turn, so nobody waits long. A round grows with the
// games already played, as each one then changes less. A later release may pick others.
func Ladder(players int, meetings []Meeting, active []int) [][2]int {
	played := 0
	for _, m := range meetings {
		played += m.Games()
	}
	played /= 2
	d := newDesign(players, meetings, active)
	round := make([][2]int, min(max(played/25, len(active)/2, 16), 512))
	for i := range round {
		from, to := 0, len(active)
		if turn := played + i; turn%rotaPeriod == 0 {
			from = turn / rotaPeriod % len(active)
			to = from + 1
		}
		a, b := d.best(from, to)
		d.assume(a, b)
		round[i] = [2]int{active[a], active[b]}
	}
	return round
}

// A design picks pairings greedily to lower a weighted sum of the variances of
// all gaps between active players. A gap's weight is the rate at which its
// variance raises the chance that the two are in the wrong order.
type design struct {
	// information is that of a pair between any two.
	information *mat.Dense
	covariance  *mat.Dense
	// leverage is covariance * weights * covariance, with the weights as a Laplacian.
	leverage *mat.Dense
}

func newDesign(players int, meetings []Meeting, active []int) *design {
	// A fraction of a draw with an imaginary player keeps newcomers and perfect scores finite.
	prior := network{nodes: players + 1}
	for player := range players {
		prior.links = append(prior.links, link{a: player, b: players, games: 0.5, points: 0.25})
	}
	for _, m := range meetings {
		prior.links = append(prior.links, m.link())
	}
	strengths := prior.solve()
	covariance := prior.covariance(strengths)

	n := len(active)
	d := &design{information: mat.NewDense(n, n, nil), covariance: mat.NewDense(n, n, nil)}
	for i, a := range active {
		for j, b := range active {
			d.information.Set(i, j, 2*information(strengths[a]-strengths[b]))
			d.covariance.Set(i, j, covariance.At(a, b))
		}
	}
	d.leverage = sandwich(d.covariance, gapWeights(active, strengths, covariance))
	return d
}

// gapWeights returns the Laplacian of the weights of the gaps between active players.
func gapWeights(active []int, strengths []float64, covariance mat.Matrix) *mat.SymDense {
	least := math.Inf(1)
	for i, a := range active {
		for _, b := range active[:i] {
			least = min(least, gap(covariance, a, b))
		}
	}
	weights := mat.NewSymDense(len(active), nil)
	for i, a := range active {
		for j, b := range active[:i] {
			lead, variance := strengths[a]-strengths[b], gap(covariance, a, b)
			// Doubt falls off as Student's t with four degrees of freedom, so a wrong order is not trusted too soon.
			doubt := math.Pow(1+lead*lead/variance/4, -2.5)
			join(weights, i, j, (doubt+settledWeight)/math.Sqrt(variance)/(1+variance/least/vagueRatio))
		}
	}
	return weights
}

// shrinkage is the factor of the rank-one update that a pair makes to the covariance.
func (d *design) shrinkage(a, b int) float64 {
	w := d.information.At(a, b)
	return w / (1 + w*gap(d.covariance, a, b))
}

// best returns the pairing that gains most, among those with a player from the range.
func (d *design) best(from, to int) (a, b int) {
	most := -1.0
	for i := from; i < to; i++ {
		for j := range d.covariance.RawMatrix().Rows {
			if gain := d.shrinkage(i, j) * gap(d.leverage, i, j); i != j && gain > most {
				a, b, most = i, j, gain
			}
		}
	}
	return a, b
}

// assume takes a pair as played, by the Sherman-Morrison formula.
func (d *design) assume(a, b int) {
	var c, l mat.VecDense
	c.SubVec(d.covariance.RowView(a), d.covariance.RowView(b))
	l.SubVec(d.leverage.RowView(a), d.leverage.RowView(b))
	k := d.shrinkage(a, b)
	l.AddScaledVec(&l, -k*gap(d.leverage, a, b)/2, &c)
	d.leverage.RankOne(d.leverage, -k, &l, &c)
	d.leverage.RankOne(d.leverage, -k, &c, &l)
	d.covariance.RankOne(d.covariance, -k, &c, &c)
}
