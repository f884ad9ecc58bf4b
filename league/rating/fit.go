package rating

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// A Meeting is all the games between two different players, from A's side. It has at least one.
type Meeting struct {
	A, B  int
	Pairs Pairs
	// Singles counts the games that are in no pair: losses, draws and wins.
	Singles [3]int
	// Twins is as in [DesignEffect].
	Twins int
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

// weight is what each game counts for: less than 1 if some are repeats.
func (m Meeting) weight() float64 { return 1 / DesignEffect(m.Games(), m.Twins) }

func (m Meeting) link() link {
	return link{a: m.A, b: m.B, games: m.weight() * float64(m.Games()), points: m.weight() * m.Points()}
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

	groups partition
	// fits has that of each group of two or more, and anchor is as given.
	fits   []*group
	anchor int
}

// Fit returns the maximum-likelihood ratings of players numbered from 0, in which
// a draw is half a win. The anchor, a player or [Mean], is at zero; groups without
// it have their mean there. Time grows with the cube of the players.
func Fit(players int, meetings []Meeting, anchor int) *Ratings {
	r := FitValues(players, meetings, anchor)
	for set, g := range r.fits {
		if g == nil {
			continue
		}
		g.covariance = g.robustCovariance()
		weights, _ := g.zero(r.anchorIn(set))
		for place, variance := range g.covariance.gapsFrom(weights) {
			if player := r.Groups[set][place]; player != anchor {
				r.Elo[player].Error = z95 * spread(variance)
			}
		}
	}
	return r
}

// FitValues is [Fit] without the errors and superiorities, which take most of its time.
func FitValues(players int, meetings []Meeting, anchor int) *Ratings {
	met := newDigraph(players)
	for _, m := range meetings {
		met.arc(m.A, m.B)
		met.arc(m.B, m.A)
	}
	groups := met.components()
	r := &Ratings{
		Elo: make([]Estimate, players), Groups: groups.members,
		groups: groups, anchor: anchor, fits: make([]*group, len(groups.members)),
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
		r.fits[set] = newGroup(len(members), within[set])
		for place, elo := range r.fits[set].ratings(r.anchorIn(set)) {
			r.Elo[members[place]] = elo
		}
	}
	return r
}

// anchorIn returns the anchor's place in a group, or [Mean] if it is not there.
func (r *Ratings) anchorIn(set int) int {
	if r.anchor == Mean || r.groups.set[r.anchor] != set {
		return Mean
	}
	return r.groups.place[r.anchor]
}

// Superiority returns the likelihood that a is stronger than b, and whether any games connect them.
func (r *Ratings) Superiority(a, b int) (float64, bool) {
	set := r.groups.set[a]
	if a == b || set != r.groups.set[b] {
		return 0.5, false
	}
	variance := r.fits[set].covariance.gap(r.groups.place[a], r.groups.place[b])
	return distuv.UnitNormal.CDF((r.Elo[a].Value - r.Elo[b].Value) / spread(variance)), true
}

// A group is the fit of players that games connect.
type group struct {
	meetings []Meeting
	// tiers are the sets within which ratings are finite. Between two tiers, one
	// side won every game (Ford, "Solution of a ranking problem from binary comparisons", 1957).
	tiers partition
	// beat has an arc from each tier to those that it beat, and lostTo the reverse.
	beat, lostTo digraph
	strengths    []float64
	covariance   *sandwich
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
	return g
}

func (g *group) inOneTier(m Meeting) bool { return g.tiers.set[m.A] == g.tiers.set[m.B] }

// fitTiers fits each tier to its own games. The others have no bearing on the maximum.
func (g *group) fitTiers() {
	links := make([][]link, len(g.tiers.members))
	for _, m := range g.meetings {
		if g.inOneTier(m) {
			tier, l := g.tiers.set[m.A], m.link()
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
	g.beat, g.lostTo = newDigraph(stack.nodes), newDigraph(stack.nodes)
	for _, m := range g.meetings {
		if g.inOneTier(m) {
			continue
		}
		winner, loser := m.A, m.B
		if m.Points() == 0 {
			winner, loser = loser, winner
		}
		l := link{
			a: g.tiers.set[winner], b: g.tiers.set[loser],
			games: m.link().games, handicap: g.strengths[winner] - g.strengths[loser],
		}
		stack.links = append(stack.links, l)
		games[l.a] += l.games
		games[l.b] += l.games
		g.beat.arc(l.a, l.b)
		g.lostTo.arc(l.b, l.a)
	}
	for i, l := range stack.links {
		stack.links[i].points = l.games * (1 - 0.5/min(games[l.a], games[l.b]))
	}
	shifts := stack.solve()
	for player, tier := range g.tiers.set {
		g.strengths[player] += shifts[tier]
	}
}

// ratings returns the strengths in Elo from an anchor, without errors.
func (g *group) ratings(anchor int) []Estimate {
	weights, home := g.zero(anchor)
	level, bounds := floats.Dot(weights, g.strengths), g.bounds(home)
	ratings := make([]Estimate, len(weights))
	for i, strength := range g.strengths {
		ratings[i] = Estimate{Value: eloPerLogit * (strength - level), Bound: bounds[g.tiers.set[i]]}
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

// bounds returns that of each tier, as seen from the tier of the zero.
func (g *group) bounds(home int) []Bound {
	bounds := make([]Bound, len(g.tiers.members))
	above := func(tier int) bool { return g.lostTo.From(int64(tier)).Len() == 0 }
	below := func(tier int) bool { return g.beat.From(int64(tier)).Len() == 0 }
	if home != noTier {
		stronger, weaker := g.lostTo.reachedFrom(home), g.beat.reachedFrom(home)
		above = func(tier int) bool { return stronger[tier] }
		below = func(tier int) bool { return weaker[tier] }
	}
	for tier := range bounds {
		switch {
		case tier == home:
		case above(tier):
			bounds[tier] = AtLeast
		case below(tier):
			bounds[tier] = AtMost
		default:
			bounds[tier] = Loose
		}
	}
	return bounds
}
