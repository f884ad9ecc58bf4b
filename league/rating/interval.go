package rating

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

const (
	// guessedDispersion is how much results are taken to scatter before any are seen, where
	// independent games without draws have 1, and pairs that always end alike 2.
	guessedDispersion = 1.3
	// priorInformation is the weight of that guess: that of four even games.
	priorInformation = 1
	// widening is how much an error grows for each logit of its own size, up to one. With few
	// games the likelihood is skewed, and a ladder's ratings lean outwards. The trials of this
	// package show the coverage that it gives.
	widening = 0.25
)

// robustCovariance is the sandwich estimate with pairs as clusters, so that it
// allows for draws and for games of a pair that go together. Alone that is too
// small with few games, so it corrects for leverage (Bell and McCaffrey, 2002),
// and draws each meeting's dispersion towards the group's, and the group's to a guess.
func (g *group) robustCovariance() *sandwich {
	all := network{nodes: len(g.strengths)}
	for _, m := range g.meetings {
		all.links = append(all.links, m.link())
	}
	scatter := all.curvature(g.strengths)
	naive := scatter.inverse()

	seen, expected := make([]float64, len(g.meetings)), make([]float64, len(g.meetings))
	for i, m := range g.meetings {
		if !g.inOneTier(m) {
			continue
		}
		lead := all.links[i].lead(g.strengths)
		w, squaredSizes := information(lead), m.weight()*float64(m.Games()+2*m.Pairs.Count())
		seen[i] = m.weight() * m.scatter(logistic(lead))
		expected[i] = max(0, w*all.links[i].games-w*w*squaredSizes*gap(naive, m.A, m.B))
	}
	// Even if every game was drawn, a few could have gone otherwise.
	least := guessedDispersion * priorInformation / (floats.Sum(expected) + priorInformation)
	pooled := least + floats.Sum(seen)/(floats.Sum(expected)+priorInformation)
	for i := range scatter.edges {
		scatter.edges[i].weight *= max(least, (seen[i]+priorInformation*pooled)/(expected[i]+priorInformation))
	}
	return newSandwich(naive, scatter)
}

// spread returns the standard error of a gap, in Elo, from its variance in logits.
func spread(variance float64) float64 {
	deviation := math.Sqrt(variance)
	return eloPerLogit * deviation * (1 + widening*min(deviation, 1))
}
