// Package wild draws the wild scenarios of Blitzkrieg: a table, options, a few kinds of unit with
// cards of their own, and two armies of them that are priced to make a contest.
package wild

import (
	"math"
	"math/rand/v2"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/internal/wild"
)

const (
	usualPoints = 1000
	// An army has at most so many detachments.
	mostDetachments = 24
	mostEntities    = 4*mostDetachments + 24
	// A detachment has at most 16 units.
	mostModels = 2*16*mostDetachments + mostEntities/2
	mostSteps  = 250_000
	// candidates is how many armies are drawn for the Defender, of which the best match is kept.
	candidates = 64
)

// Generator returns the generator, for menus of some most entries.
func Generator(maxMenu int) wild.Generator {
	return wild.Generator{
		Draw: func(rng *rand.Rand) wild.Keys { return draw(rng).keys() },
		Most: env.Info{MaxEntities: mostEntities, MaxModels: mostModels, MaxMenu: maxMenu, MaxSteps: mostSteps},
	}
}

// A battle is a drawn scenario.
type battle struct {
	table [2]int
	turns int
	// options holds only those that differ from the rulebook.
	options map[string]int
	edge    string
	// pieces counts the scattered terrain.
	terrain []wild.Keys
	pieces  int
	// dug is the trench and the wire for each 500 points, or none for no limit.
	dug    int
	armies [2]army
}

func draw(rng *rand.Rand) *battle {
	points := usualPoints * wild.ArmySize(rng) / 100
	b := &battle{
		turns: wild.Pick(rng, 4, 5, 6, 6, 6, 7, 8, 10), options: drawOptions(rng, points),
		edge: wild.Pick(rng, "", "", "", "", "long", "short", "corner"),
		dug:  wild.Pick(rng, rules.None, rules.None, 0, 20),
	}
	b.drawTable(rng, points)
	// Both sides draw on the same cards, so that a card's wrong price favours neither.
	depot := drawDepot(rng, points)
	b.armies[rules.Attacker] = depot.drawArmy(rng, points)
	best, least := *b, math.MaxInt
	for range candidates {
		b.armies[rules.Defender] = depot.drawArmy(rng, points*wild.Between(rng, 55, 190)/100)
		if imbalance := b.imbalance(); imbalance < least {
			best, least = *b, imbalance
		}
	}
	return &best
}

// imbalance is how far from even a battle may be, in millionths of log odds. The estimate is
// trusted less the more the armies differ in kind, and a Defender must have something to hide.
func (b *battle) imbalance() int {
	const perDifference, nothingToHide, fewestHidden = 4000, 1 << 30, 2
	attackers, defenders := b.armies[rules.Attacker].survey(b), b.armies[rules.Defender].survey(b)
	edge, difference := b.attackersEdge(), 0
	for merit, rate := range rates {
		gap := rate*attackers.merits[merit]/attackers.points - rate*defenders.merits[merit]/defenders.points
		difference += max(gap, -gap)
	}
	return max(edge, -edge) + perDifference*difference + cond.If(defenders.hiders < fewestHidden, nothingToHide, 0)
}

// drawOptions leaves most figures as the rulebook has them in any one game.
// It gives the Attacker about 1 to 5 objectives.
func drawOptions(rng *rand.Rand, points int) map[string]int {
	const fewestPoints = 200
	options := map[string]int{}
	for _, o := range []struct {
		key         string
		least, most int
	}{
		{"no_mans_land", 10, 35}, {"entry_spread", 5, 60}, {"command_radius", 20, 60}, {"snap_fire_range", 5, 15},
		{"firefight_range", 10, 20}, {"objective_range", 8, 25}, {"reveal_range", 10, 25}, {"retreat_move", 15, 35},
		{"overwatch_move", 0, 10}, {"march_moves", 2, 4}, {"starts_on", 3, 6}, {"points_per_morale", 30, 80},
	} {
		if wild.Percent(rng, 20) {
			options[o.key] = wild.Between(rng, o.least, o.most)
		}
	}
	if wild.Percent(rng, 50) {
		options["points_per_objective"] = max(points/wild.Between(rng, 1, 5)+1, fewestPoints)
		options["points_per_cleanse"] = max(points*wild.Pick(rng, 40, 70, 70, 200)/100, fewestPoints)
	}
	return options
}

// option returns a figure of the rules, given the rulebook's.
func (b *battle) option(key string, usual int) int {
	if n, changed := b.options[key]; changed {
		return n
	}
	return usual
}

func (b *battle) drawTable(rng *rand.Rand, points int) {
	const usualArea, longest = 180 * 120, 240
	b.table = [2]int{min(wild.Pick(rng, 110, 130, 150, 170)+points/40, longest), wild.Pick(rng, 90, 100, 120, 120, 150)}
	b.pieces = wild.Pick(rng, 0, 3, 6, 12, 12, 18, 26) * b.table[0] * b.table[1] / usualArea
	b.terrain = []wild.Keys{}
	if wild.Percent(rng, 25) {
		y := wild.Between(rng, 10, b.table[1]-10)
		b.terrain = append(b.terrain, wild.Keys{
			"kind": "road", "corners": [][2]int{{0, y - 3}, {b.table[0], y - 3}, {b.table[0], y + 3}, {0, y + 3}},
		})
	}
	for range b.pieces {
		kind := wild.Pick(rng,
			"woods", "woods", "woods", "ruins", "ruins", "building", "hill", "hill", "marsh", "river", "fortification")
		least, most := [2]int{10, 10}, [2]int{28, 22}
		switch kind {
		case "river":
			least, most = [2]int{25, 4}, [2]int{60, 6}
		case "fortification":
			least, most = [2]int{10, 3}, [2]int{25, 3}
		}
		b.terrain = append(b.terrain, wild.Keys{
			"kind": kind, "count": 1, "size": least, "max_size": most, "turn": 90,
			"round": kind == "woods" || kind == "hill" || kind == "marsh",
		})
	}
}

func (b *battle) keys() wild.Keys {
	options := wild.Keys{}
	for key, n := range b.options {
		options[key] = n
	}
	if b.edge != "" {
		options["edges"] = b.edge
	}
	keys := wild.Keys{
		"points": max(b.armies[0].points(), b.armies[1].points()), "turns": b.turns, "table": b.table,
		"terrain": b.terrain, "options": options,
		"armies": [2]wild.Keys{b.armies[0].keys("Wild attackers"), b.armies[1].keys("Wild defenders")},
	}
	if b.dug != rules.None {
		keys["trench"], keys["wire"] = b.dug, b.dug
	}
	return keys
}
