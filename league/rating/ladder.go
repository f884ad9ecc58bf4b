package rating

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"
)

const (
	// rotaPeriod is how often a ladder's pair goes to the next player in turn.
	rotaPeriod = 5
	// settledWeight is what a gap counts for once its sign is sure, where one in full
	// doubt counts 1 more. Without it only neighbours meet, and as they stop meeting
	// when luck has drawn them apart, the ratings spread beyond their intervals.
	settledWeight = 0.25
	// vagueRatio is the variance, over that of the best known gap, at which a gap's
	// weight is halved. The gap to a player who loses every game never grows
	// sharp, and would otherwise take most of the games.
	vagueRatio = 30
	// A round has a pair for every pairsPerRoundPair that have been played, within these limits.
	pairsPerRoundPair           = 25
	shortestRound, longestRound = 16, 512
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
	round := make([][2]int, min(max(played/pairsPerRoundPair, len(active)/2, shortestRound), longestRound))
	prior := withPrior(players, meetings)
	if players > denseNodes {
		pairAtRandom(round, prior, active, played)
		return round
	}
	d := newDesign(prior, active)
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

// withPrior gives each player a fraction of a draw with an imaginary one, which keeps newcomers
// and perfect scores finite. Repeats count in full, or a pairing that only repeats would be picked for ever.
func withPrior(players int, meetings []Meeting) network {
	const priorGames = 0.5
	prior := network{nodes: players + 1}
	for player := range players {
		prior.links = append(prior.links, link{a: player, b: players, games: priorGames, points: priorGames / 2})
	}
	for _, m := range meetings {
		m.Twins = 0
		prior.links = append(prior.links, m.link())
	}
	return prior
}

// pairAtRandom fills a round of a field that is too large for a [design]. Those who have played least
// go first, each against a drawn opponent. Once ratings mean something, it is the nearer of two.
func pairAtRandom(round [][2]int, prior network, active []int, played int) {
	const settledGames = 50
	strengths, games := prior.solve(), make([]float64, prior.nodes)
	for _, l := range prior.links {
		games[l.a] += l.games
		games[l.b] += l.games
	}
	rng := rand.New(rand.NewPCG(uint64(played), uint64(len(active))))
	for i := range round {
		player := slices.MinFunc(active, func(a, b int) int { return cmp.Compare(games[a], games[b]) })
		if turn := played + i; turn%rotaPeriod == 0 {
			player = active[turn/rotaPeriod%len(active)]
		}
		place := slices.Index(active, player)
		draw := func() int { return active[(place+1+rng.IntN(len(active)-1))%len(active)] }
		distance := func(other int) float64 { return math.Abs(strengths[other] - strengths[player]) }
		opponent, other := draw(), draw()
		if games[player] >= settledGames && distance(other) < distance(opponent) {
			opponent = other
		}
		round[i] = [2]int{player, opponent}
		games[player] += 2
		games[opponent] += 2
	}
}

func newDesign(prior network, active []int) *design {
	strengths := prior.solve()
	covariance := prior.curvature(strengths).inverse()
	share := reliability(strengths, active, covariance)

	n := len(active)
	d := &design{information: mat.NewDense(n, n, nil), covariance: mat.NewDense(n, n, nil)}
	for i, a := range active {
		for j, b := range active {
			d.information.Set(i, j, 2*information(discount(strengths[a]-strengths[b], share)))
			d.covariance.Set(i, j, covariance.At(a, b))
		}
	}
	// gonum multiplies a symmetric matrix an element at a time, which is far slower than a copy.
	d.leverage = new(mat.Dense)
	d.leverage.Product(d.covariance, mat.DenseCopyOf(gapWeights(active, strengths, covariance, share)), d.covariance)
	return d
}

// gapWeights returns the Laplacian of the weights of the gaps between active players.
func gapWeights(active []int, strengths []float64, covariance *mat.Dense, share float64) *mat.SymDense {
	least := math.Inf(1)
	for i, a := range active {
		for _, b := range active[:i] {
			least = min(least, gap(covariance, a, b))
		}
	}
	weights := mat.NewSymDense(len(active), nil)
	for i, a := range active {
		for j, b := range active[:i] {
			lead, variance := discount(strengths[a]-strengths[b], share), gap(covariance, a, b)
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
			gain := d.shrinkage(i, j) * gap(d.leverage, i, j)
			if i != j && gain > most {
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

// reliability returns the share of the players' leads that is more than luck, with a margin. A
// ladder that took early luck at its word would pair the lucky with the lucky, and so drive the
// ratings further apart than their intervals allow.
func reliability(strengths []float64, active []int, covariance *mat.Dense) float64 {
	const margin = 2.5
	var byLuck, seen float64
	for i, a := range active {
		for _, b := range active[:i] {
			lead := strengths[a] - strengths[b]
			seen += lead * lead / gap(covariance, a, b)
			byLuck += margin
		}
	}
	return math.Sqrt(1 - byLuck/max(seen, byLuck))
}

// discount returns a share of a lead, unless it is too large to be luck.
func discount(lead, share float64) float64 {
	const clearLead = 3 // In logits: 95% of the points.
	if math.Abs(lead) > clearLead {
		return lead
	}
	return lead * share
}
