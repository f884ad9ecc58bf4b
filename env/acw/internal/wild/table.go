package wild

import (
	"math/rand/v2"

	"github.com/sandtable/sandtable/env/internal/wild"
)

// A board is the size of a table, in inches.
type board struct{ width, depth int }

// drawTable returns a table whose width suits armies of so many units.
func drawTable(rng *rand.Rand, units int) board {
	const step = 6
	width := (36 + 3*units + wild.Between(rng, 0, 24)) / step * step
	return board{width: min(width, 132), depth: wild.Pick(rng, 36, 42, 48, 48, 48, 54, 60)}
}

func (b board) deployment(rng *rand.Rand) wild.Keys {
	gap := min(wild.Pick(rng, 12, 18, 24, 24, 24, 30), b.depth-16)
	switch wild.Pick(rng, "edges", "edges", "edges", "edges", "short edges", "corners", "zones") {
	case "short edges":
		return wild.Keys{"from": "short edges", "gap": gap}
	case "corners":
		return wild.Keys{"from": "corners", "gap": gap}
	case "zones":
		return wild.Keys{"zones": b.slantedZones(rng, gap)}
	}
	return wild.Keys{"gap": gap}
}

// slantedZones returns twin zones on the south and north edges, each deeper at one end.
func (b board) slantedZones(rng *rand.Rand, gap int) (zones [2][][2]int) {
	depth := (b.depth - gap) / 2
	slant := wild.Between(rng, -depth/2, depth/2)
	west, east := wild.Between(rng, 0, b.width/5), b.width-wild.Between(rng, 0, b.width/5)
	zones[0] = [][2]int{{west, 0}, {east, 0}, {east, depth + slant}, {west, depth - slant}}
	for _, corner := range zones[0] {
		zones[1] = append(zones[1], [2]int{b.width - corner[0], b.depth - corner[1]})
	}
	return zones
}

// scatters has a way to scatter each kind of terrain, and the common kinds more than once.
var scatters = []struct {
	kind        string
	least, most [2]float64
	round       bool
}{
	{"wood", [2]float64{4, 4}, [2]float64{12, 9}, true},
	{"wood", [2]float64{4, 4}, [2]float64{8, 6}, true},
	{"field", [2]float64{5, 4}, [2]float64{14, 8}, false},
	{"fence", [2]float64{5, 0.5}, [2]float64{14, 0.5}, false},
	{"wall", [2]float64{4, 0.5}, [2]float64{12, 0.5}, false},
	{"building", [2]float64{2, 2}, [2]float64{6, 5}, false},
	{"pond", [2]float64{3, 3}, [2]float64{8, 6}, true},
	{"hill", [2]float64{8, 6}, [2]float64{18, 10}, true},
	{"hill", [2]float64{6, 5}, [2]float64{12, 8}, true},
}

// terrain is from bare to crowded, and mostly the same from both sides.
func (b board) terrain(rng *rand.Rand) []wild.Keys {
	const usualArea = 72 * 48
	count := wild.Pick(rng, 0, 2, 6, 10, 10, 14, 20, 30) * b.width * b.depth / usualArea
	mirrored := wild.Percent(rng, 75)
	if mirrored {
		count /= 2
	}
	pieces := []wild.Keys{}
	for range count {
		s := wild.Pick(rng, scatters...)
		pieces = append(pieces, wild.Keys{
			"kind": s.kind, "count": 1, "size": s.least, "max_size": s.most, "round": s.round,
			"turn": wild.Pick(rng, 20, 90), "mirrored": mirrored,
		})
	}
	return pieces
}

// objectives are each worth from a twentieth to a fifth of an army. All but one in the middle are twins.
func (b board) objectives(rng *rand.Rand, cost int) []wild.Keys {
	points := func() int { return max(cost*wild.Between(rng, 5, 20)/100, 1) }
	sites := []wild.Keys{}
	if wild.Percent(rng, 60) {
		sites = append(sites, wild.Keys{"at": [2]int{b.width / 2, b.depth / 2}, "points": points()})
	}
	area := [2][2]int{{b.width / 8, b.depth / 4}, {b.width * 2 / 5, b.depth * 3 / 4}}
	for range wild.Pick(rng, 0, 1, 1, 1, 2, mostTwins) {
		sites = append(sites, wild.Keys{"within": area, "points": points(), "mirrored": true})
	}
	return sites
}
