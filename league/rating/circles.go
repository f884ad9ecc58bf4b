package rating

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// Circles finds results that no ratings can describe: players of whom each
// clearly beats the next, and the last the first. It returns a short circle for
// each tangle of them.
func Circles(players int, meetings []Meeting) [][]int {
	// The more players, the more circles chance could close, and the clearer a lead
	// must be. At this risk, equal players show a circle less than one time in twenty.
	sure := distuv.UnitNormal.Quantile(1 - min(0.025, 0.4/float64(players)))
	beats := newDigraph(players)
	for _, m := range meetings {
		lead, chance := m.Points()-float64(m.Games())/2, sure*math.Sqrt(m.scatter(0.5)/m.weight())
		switch {
		case lead > chance:
			beats.arc(m.A, m.B)
		case lead < -chance:
			beats.arc(m.B, m.A)
		}
	}
	var circles [][]int
	for _, tangle := range beats.components().members {
		if len(tangle) > 1 {
			circles = append(circles, beats.circle(tangle))
		}
	}
	return circles
}

// circle returns the shortest way from the first node of a component back to it.
func (g digraph) circle(component []int) []int {
	start := component[0]
	reached := map[int]bool{start: true}
	for ways := [][]int{{start}}; ; ways = ways[1:] {
		way := ways[0]
		for _, next := range component {
			switch {
			case !g.HasEdgeFromTo(int64(way[len(way)-1]), int64(next)):
			case next == start:
				return way
			case !reached[next]:
				reached[next] = true
				ways = append(ways, append(slices.Clip(way), next))
			}
		}
	}
}
