package rating

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"
)

// A Meeting is all the games between two different players, from A's side. It has at least one.
type Meeting struct {
	A, B  int
	Pairs Pairs
	// Singles counts the games that are in no pair: losses, draws and wins.
	Singles [3]int
}

// Games returns the number of games.
func (m Meeting) Games() int { return 2*m.Pairs.Count() + m.Singles[0] + m.Singles[1] + m.Singles[2] }

// Points returns A's wins and half its draws.
func (m Meeting) Points() float64 {
	p := m.Pairs
	return float64(p[1]+2*p[2]+3*p[3]+4*p[4]+m.Singles[1]+2*m.Singles[2]) / 2
}

// scatter returns the sum of squares by which pairs and singles miss an expected score.
func (m Meeting) scatter(expected float64) float64 {
	var sum float64
	for games, counts := range [][]int{1: m.Singles[:], 2: m.Pairs[:]} {
		for halfPoints, count := range counts {
			miss := float64(halfPoints)/2 - float64(games)*expected
			sum += float64(count) * miss * miss
		}
	}
	return sum
}

func (m Meeting) link() link {
	return link{a: m.A, b: m.B, games: float64(m.Games()), points: m.Points()}
}

// Mean is the anchor that puts the mean rating at zero.
const Mean = -1

// Ratings are the fit of a set of players.
type Ratings struct {
	// Elo has each player's rating. An error is that of the distance from the zero.
	Elo []Estimate
	// Groups holds the players that games connect, each group with a zero of its
	// own. A player without games is alone in one, and its rating means nothing.
	Groups [][]int

	groups      partition
	covariances []*mat.Dense
}

// Fit returns the maximum-likelihood ratings of players numbered from 0, in which
// a draw is half a win. The anchor, a player or [Mean], is at zero; groups without
// it have their mean there. Time grows with the cube of the players.
func Fit(players int, meetings []Meeting, anchor int) *Ratings {
	met := newDigraph(players)
	for _, m := range meetings {
		met.arc(m.A, m.B)
		met.arc(m.B, m.A)
	}
	groups := met.components()
	r := &Ratings{
		Elo: make([]Estimate, players), Groups: groups.members,
		groups: groups, covariances: make([]*mat.Dense, len(groups.members)),
	}
	within := make([][]Meeting, len(groups.members))
	for _, m := range meetings {
		set := groups.set[m.A]
		m.A, m.B = groups.place[m.A], groups.place[m.B]
		within[set] = append(within[set], m)
	}
	for set, members := range groups.members {
		if len(members) == 1 {
			continue
		}
		g, zero := newGroup(len(members), within[set]), Mean
		if anchor != Mean && groups.set[anchor] == set {
			zero = groups.place[anchor]
		}
		for place, elo := range g.ratings(zero) {
			r.Elo[members[place]] = elo
		}
		r.covariances[set] = g.covariance
	}
	return r
}

// Superiority returns the likelihood that a is stronger than b, and whether any games connect them.
func (r *Ratings) Superiority(a, b int) (float64, bool) {
	set := r.groups.set[a]
	if a == b || set != r.groups.set[b] {
		return 0.5, false
	}
	spread := eloPerLogit * math.Sqrt(gap(r.covariances[set], r.groups.place[a], r.groups.place[b]))
	return distuv.UnitNormal.CDF((r.Elo[a].Value - r.Elo[b].Value) / spread), true
}

// A group is the fit of players that games connect.
type group struct {
	meetings []Meeting
	// tiers are the sets within which ratings are finite. Between two tiers, one
	// side won every game (Ford, "Solution of a ranking problem from binary comparisons", 1957).
	tiers partition
	// swept has an arc from each tier to those that it beat.
	swept      digraph
	strengths  []float64
	covariance *mat.Dense
}

func newGroup(players int, meetings []Meeting) *group {
	scored := newDigraph(players)
	for _, m := range meetings {
		if m.Points() > 0 {
			scored.arc(m.A, m.B)
		}
		if m.Points() < float64(m.Games()) {
			scored.arc(m.B, m.A)
		}
	}
	g := &group{meetings: meetings, tiers: scored.components(), strengths: make([]float64, players)}
	g.fitTiers()
	g.stackTiers()
	g.covariance = g.robustCovariance()
	return g
}

func (g *group) inOneTier(m Meeting) bool { return g.tiers.set[m.A] == g.tiers.set[m.B] }

// fitTiers fits each tier to its own games. The others have no bearing on the maximum.
func (g *group) fitTiers() {
	links := make([][]link, len(g.tiers.members))
	for _, m := range g.meetings {
		if tier, l := g.tiers.set[m.A], m.link(); g.inOneTier(m) {
			l.a, l.b = g.tiers.place[m.A], g.tiers.place[m.B]
			links[tier] = append(links[tier], l)
		}
	}
	for tier, members := range g.tiers.members {
		for place, strength := range (network{len(members), links[tier]}).solve() {
			g.strengths[members[place]] = strength
		}
	}
}

// stackTiers moves whole tiers to where they would be had each sweep given up half a point.
func (g *group) stackTiers() {
	stack := network{nodes: len(g.tiers.members)}
	games := make([]float64, stack.nodes)
	g.swept = newDigraph(stack.nodes)
	for _, m := range g.meetings {
		if g.inOneTier(m) {
			continue
		}
		winner, loser := m.A, m.B
		if m.Points() == 0 {
			winner, loser = loser, winner
		}
		l := link{a: g.tiers.set[winner], b: g.tiers.set[loser], games: float64(m.Games()), handicap: g.strengths[winner] - g.strengths[loser]}
		stack.links = append(stack.links, l)
		games[l.a] += l.games
		games[l.b] += l.games
		g.swept.arc(l.a, l.b)
	}
	for i, l := range stack.links {
		stack.links[i].points = l.games * (1 - 0.5/min(games[l.a], games[l.b]))
	}
	shifts := stack.solve()
	for player, tier := range g.tiers.set {
		g.strengths[player] += shifts[tier]
	}
}

// priorInformation is the weight of a guess at the dispersion: that of four even games.
const priorInformation = 1

// robustCovariance is the sandwich estimate with pairs as clusters, so that it
// allows for draws and for games of a pair that go together. Alone that is too
// small with few games, so it corrects for leverage (Bell and McCaffrey, 2002),
// and draws each meeting's dispersion towards the group's, and the group's to 1.
func (g *group) robustCovariance() *mat.Dense {
	all := network{nodes: len(g.strengths)}
	for _, m := range g.meetings {
		all.links = append(all.links, m.link())
	}
	naive := all.covariance(g.strengths)

	seen, expected := make([]float64, len(g.meetings)), make([]float64, len(g.meetings))
	for i, m := range g.meetings {
		if lead := all.links[i].lead(g.strengths); g.inOneTier(m) {
			squaredSizes := float64(m.Games() + 2*m.Pairs.Count())
			w := information(lead)
			seen[i] = m.scatter(logistic(lead))
			expected[i] = max(0, w*float64(m.Games())-w*w*squaredSizes*gap(naive, m.A, m.B))
		}
	}
	// Even if every game was drawn, a few could have gone otherwise.
	least := priorInformation / (floats.Sum(expected) + priorInformation)
	pooled := least * (1 + floats.Sum(seen)/priorInformation)
	scatter := mat.NewSymDense(all.nodes, nil)
	for i, l := range all.links {
		dispersion := max(least, (seen[i]+priorInformation*pooled)/(expected[i]+priorInformation))
		join(scatter, l.a, l.b, dispersion*l.games*information(l.lead(g.strengths)))
	}
	return sandwich(naive, scatter)
}

// ratings returns the strengths in Elo from an anchor.
func (g *group) ratings(anchor int) []Estimate {
	weights, home := g.zero(anchor)
	zero := mat.NewVecDense(len(weights), weights)
	level, wobble := floats.Dot(weights, g.strengths), mat.Inner(zero, g.covariance, zero)
	ratings := make([]Estimate, len(weights))
	for i, strength := range g.strengths {
		variance := g.covariance.At(i, i) - 2*floats.Dot(weights, g.covariance.RawRowView(i)) + wobble
		ratings[i] = Estimate{
			Value: eloPerLogit * (strength - level),
			Error: eloPerLogit * z95 * math.Sqrt(max(variance, 0)),
			Bound: g.bound(g.tiers.set[i], home),
		}
	}
	return ratings
}

// noTier is the home of a zero that is in no tier.
const noTier = -1

// zero returns each player's weight in the zero, and the tier that it lies in.
// The mean is that of the largest tier, or of everyone if each is alone in theirs.
func (g *group) zero(anchor int) (weights []float64, home int) {
	weights, home = make([]float64, len(g.strengths)), g.tiers.largest()
	switch members := g.tiers.members[home]; {
	case anchor != Mean:
		weights[anchor], home = 1, g.tiers.set[anchor]
	case len(members) > 1:
		for _, player := range members {
			weights[player] = 1 / float64(len(members))
		}
	default:
		floats.AddConst(1/float64(len(weights)), weights)
		home = noTier
	}
	return weights, home
}

func (g *group) bound(tier, home int) Bound {
	above := func(a, b int) bool { return topo.PathExistsIn(g.swept, simple.Node(a), simple.Node(b)) }
	switch {
	case tier == home:
		return ""
	case home == noTier && g.swept.To(int64(tier)).Len() == 0, home != noTier && above(tier, home):
		return AtLeast
	case home == noTier && g.swept.From(int64(tier)).Len() == 0, home != noTier && above(home, tier):
		return AtMost
	}
	return Loose
}
