package league

import (
	"cmp"
	"slices"

	"github.com/sandtable/sandtable/league/rating"
)

// A Schedule decides who plays whom.
type Schedule string

// The schedules. The empty one is [RoundRobin].
const (
	// RoundRobin gives every pairing the same number of games. Newcomers catch up first.
	RoundRobin Schedule = "round-robin"
	// Gauntlet is a round robin of only the pairings with the challenger.
	Gauntlet Schedule = "gauntlet"
	// Ladder plays the pairings that teach it most, as [rating.Ladder] picks them.
	Ladder Schedule = "ladder"
)

// roundPairs is the length of a round that does not depend on results.
const roundPairs = 512

// round returns the next pairings among two or more active entrants, by their places in the field.
func (s Schedule) round(f field, active []int, challenger int) [][2]int {
	if s == Ladder {
		return rating.Ladder(len(f.entrants), f.meetings, active)
	}
	pairings := allPairings(active)
	if s == Gauntlet {
		pairings = slices.DeleteFunc(pairings, func(p [2]int) bool { return p[0] != challenger && p[1] != challenger })
	}
	return leastPlayed(pairings, f.meetings)
}

// allPairings orders them by the circle method, so that any first part of them is nearly even.
func allPairings(players []int) [][2]int {
	var pairings [][2]int
	// The players stand in a ring of odd length, around the last of them if one is left over.
	ring := len(players) - 1 + len(players)%2
	for turn := range ring {
		if ring < len(players) {
			pairings = append(pairings, [2]int{players[turn], players[ring]})
		}
		for step := 1; step <= ring/2; step++ {
			pairings = append(pairings, [2]int{players[(turn+ring-step)%ring], players[(turn+step)%ring]})
		}
	}
	return pairings
}

// leastPlayed fills a round, each time with the first pairing that has the fewest pairs.
func leastPlayed(pairings [][2]int, meetings []rating.Meeting) [][2]int {
	pairs := map[[2]int]int{}
	for _, m := range meetings {
		pairs[[2]int{m.A, m.B}], pairs[[2]int{m.B, m.A}] = m.Games()/2, m.Games()/2
	}
	var round [][2]int
	level := pairs[slices.MinFunc(pairings, func(a, b [2]int) int { return cmp.Compare(pairs[a], pairs[b]) })]
	for ; len(round) < roundPairs; level++ {
		for _, pairing := range pairings {
			if pairs[pairing] <= level {
				round = append(round, pairing)
			}
		}
	}
	return round[:roundPairs]
}
