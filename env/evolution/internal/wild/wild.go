// Package wild draws the wild scenarios of Battlefield Evolution and World at War: a few kinds of unit with cards of
// their own, two armies of equal price made from them, a table and options.
package wild

import (
	"fmt"
	"math/rand/v2"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/internal/wild"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

const (
	usualUnits = 6
	// mostModels is the size of the largest squad, with a specialist.
	mostModels = 15
	// mostUnits counts both armies.
	mostUnits      = 42
	mostObjectives = 7
	mostTurns      = 14
)

// Generator returns the generator for a game whose menus have some most entries.
func Generator(atWar bool, maxMenu int) wild.Generator {
	return wild.Generator{
		Draw: func(rng *rand.Rand) wild.Keys {
			keys, _, _ := draw(rng, atWar)
			return keys
		},
		Most: env.Info{
			MaxEntities: mostUnits + mostObjectives, MaxModels: mostUnits * mostModels,
			MaxMenu: maxMenu, MaxSteps: rules.MostSteps(mostUnits, mostTurns),
		},
	}
}

func draw(rng *rand.Rand, atWar bool) (wild.Keys, *market, [2]army) {
	size, options := wild.ArmySize(rng), drawOptions(rng, atWar)
	keys := drawTable(rng, size)
	objectives := wild.Pick(rng, 0, 1, 2, 3, 3, 3, 4, 5, mostObjectives)
	keys["objectives"], keys["options"] = objectives, options
	keys["turns"] = wild.Pick(rng, 4, 5, 6, 8, 8, 10, mostTurns)
	m := &market{
		objectives: objectives > 0, unshakeable: options["unshakeable"] == true, doubling: options["double_suppression"] == true,
	}
	for n := range wild.Between(rng, 3, 6) {
		m.troops = append(m.troops, drawTroop(rng, n))
	}
	m.setPrices()
	armies, initiative := m.drawArmies(rng, max(usualUnits*size/100, 2)), wild.Between(rng, 0, 4)
	var written [2]wild.Keys
	for seat, a := range armies {
		written[seat] = a.keys(fmt.Sprint("Wild ", seat+1), initiative+rng.IntN(2), atWar && wild.Percent(rng, 85))
	}
	keys["armies"] = written
	return keys, m, armies
}

// drawOptions leaves most figures as the text has them in any one game.
func drawOptions(rng *rand.Rand, atWar bool) wild.Keys {
	options := wild.Keys{"unshakeable": wild.Percent(rng, 50), "double_suppression": atWar || wild.Percent(rng, 15)}
	for _, o := range []struct {
		key         string
		least, most int
	}{
		{"fire_zone", 3, 10}, {"obscured", 0, 2}, {"cover", 0, 3}, {"push_back", 1, 4}, {"reaction_range", 4, 20},
		{"command_range", 4, 10}, {"command_base", 3, 7}, {"break_point", 0, 50}, {"objective_range", 2, 8}, {"road", 0, 5},
	} {
		if wild.Percent(rng, 25) {
			options[o.key] = wild.Between(rng, o.least, o.most)
		}
	}
	if atWar {
		options["strict"], options["command_rule"] = wild.Percent(rng, 40), wild.Percent(rng, 85)
	}
	return options
}

// pieceSizes are the least and greatest sizes of each kind of scattered terrain.
var pieceSizes = []struct {
	kind        string
	least, most [2]float64
}{
	{"wood", [2]float64{5, 4}, [2]float64{12, 8}}, {"wood", [2]float64{4, 3}, [2]float64{8, 6}},
	{"ruin", [2]float64{4, 3}, [2]float64{9, 6}}, {"wall", [2]float64{4, 0.3}, [2]float64{12, 0.3}},
	{"hedge", [2]float64{5, 0.5}, [2]float64{12, 0.5}}, {"scrub", [2]float64{5, 4}, [2]float64{12, 7}},
	{"rough", [2]float64{4, 3}, [2]float64{9, 6}}, {"ford", [2]float64{5, 3}, [2]float64{12, 6}},
	{"building", [2]float64{3, 3}, [2]float64{8, 6}}, {"rock", [2]float64{2, 2}, [2]float64{6, 5}},
	{"water", [2]float64{4, 3}, [2]float64{12, 6}}, {"hill", [2]float64{7, 5}, [2]float64{14, 9}},
	{"road", [2]float64{14, 3}, [2]float64{30, 3}},
}

// drawTable returns the keys of a table for armies of some hundredths of the usual size.
func drawTable(rng *rand.Rand, size int) wild.Keys {
	width := wild.Pick(rng, 48, 60, 72, 72, 84) + max(size-100, 0)/8
	depth := wild.Pick(rng, 36, 48, 48, 48, 60)
	from := wild.Pick(rng, terrain.LongEdges, terrain.LongEdges, terrain.LongEdges, terrain.ShortEdges, terrain.Corners)
	deployment := wild.Keys{"from": from, "gap": wild.Pick(rng, 12, 18, 24, 24)}
	if from != terrain.Corners {
		deployment["depth"] = wild.Pick(rng, 8, 12, 12, 18)
	}
	// An entry has a twin, unless the table is one of the few that favour a side.
	mirrored, pieces := wild.Percent(rng, 85), []wild.Keys{}
	const usualArea = 72 * 48
	entries := wild.Pick(rng, 0, 2, 4, 6, 8, 8, 12, 16, 22) * width * depth / usualArea
	if !mirrored {
		entries *= 2
	}
	for range entries {
		p := wild.Pick(rng, pieceSizes...)
		pieces = append(pieces, wild.Keys{
			"kind": p.kind, "count": 1, "size": p.least, "max_size": p.most, "turn": 90, "mirrored": mirrored,
			"round": p.kind == "hill" || p.kind == "water" || p.kind == "rock",
		})
	}
	return wild.Keys{"table": [2]int{width, depth}, "deployment": deployment, "terrain": pieces}
}
