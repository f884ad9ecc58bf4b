package league

import (
	"cmp"
	"slices"

	"github.com/sandtable/sandtable/league/rating"
	"github.com/sandtable/sandtable/league/store"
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
	// Knockout is a final, seeded by the ratings, in which the loser of each tie is out.
	Knockout Schedule = "knockout"
)

// roundPairs is the length of a round that does not depend on results.
const roundPairs = 512

// round returns the next pairings among two or more active entrants, by their places in the field.
func (s Schedule) round(f store.Field, active []int, challenger int) [][2]int {
	if s == Ladder {
		return rating.Ladder(len(f.Entrants), f.Meetings, active)
	}
	pairings := allPairings(active)
	if s == Gauntlet {
		pairings = slices.DeleteFunc(pairings, func(p [2]int) bool { return p[0] != challenger && p[1] != challenger })
	}
	return leastPlayed(pairings, f)
}

// allPairings orders them by the circle method, so that any first part of them is nearly even.
func allPairings(players []int) [][2]int {
	pairings := make([][2]int, 0, len(players)*(len(players)-1)/2)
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
func leastPlayed(pairings [][2]int, f store.Field) [][2]int {
	n := len(f.Entrants)
	played := make([]int32, n*n)
	for _, m := range f.Meetings {
		played[m.A*n+m.B] = int32(m.Games() / 2)
		played[m.B*n+m.A] = int32(m.Games() / 2)
	}
	pairs := func(pairing [2]int) int32 { return played[pairing[0]*n+pairing[1]] }
	least := slices.MinFunc(pairings, func(a, b [2]int) int { return cmp.Compare(pairs(a), pairs(b)) })
	var round [][2]int
	for level := pairs(least); ; level++ {
		for _, pairing := range pairings {
			if pairs(pairing) <= level {
				round = append(round, pairing)
			}
			if len(round) == roundPairs {
				return round
			}
		}
	}
}

// groupByBots orders a round among more bots than a worker keeps running, so that few are restarted. It
// deals the bots into groups of half that number, and puts together the games of each two groups.
func groupByBots(fixtures []fixture, ready []*contestant) {
	groups, bots := map[*contestant]int{}, 0
	for _, c := range ready {
		if c.player.Clocked {
			groups[c] = 1 + bots/(keptBots/2)
			bots++
		}
	}
	if bots <= keptBots {
		return
	}
	block := func(f fixture) (first, second int) {
		a, b := groups[f.seats[0]], groups[f.seats[1]]
		return min(a, b), max(a, b)
	}
	slices.SortStableFunc(fixtures, func(f, g fixture) int {
		f1, f2 := block(f)
		g1, g2 := block(g)
		return cmp.Or(f1-g1, f2-g2)
	})
}
