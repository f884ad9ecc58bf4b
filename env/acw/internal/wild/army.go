package wild

import (
	"math/rand/v2"
	"slices"

	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/internal/wild"
)

// An army has an element for each unit.
type army struct {
	allegiance string
	cards      []*card
	cost       int
}

// drawArmies returns an army of so many units and one of about its cost, in either order.
// About one time in three, both recruit from the same cards.
func drawArmies(rng *rand.Rand, units int) [2]army {
	const tries, closeEnough = 100, 50
	allegiance := func() string {
		return wild.Pick(rng, rules.Union, rules.Union, rules.Confederate, rules.Confederate, rules.Zombie)
	}
	first, best := army{allegiance: allegiance()}, army{}
	roster := drawRoster(rng, first.allegiance)
	for range units {
		first.add(wild.Pick(rng, roster...))
	}
	enemy := allegiance()
	shared := (enemy == rules.Zombie) == (first.allegiance == rules.Zombie) && wild.Percent(rng, 50)
	off := func(a army) int { return max(a.cost-first.cost, first.cost-a.cost) }
	for try := 0; try < tries && closeEnough*off(best) > first.cost; try++ {
		if !shared && try%10 == 0 {
			roster = drawRoster(rng, enemy)
		}
		other := army{allegiance: enemy}
		for len(other.cards) < mostUnits && closeEnough*(first.cost-other.cost) > first.cost {
			other.add(wild.Pick(rng, roster...))
		}
		if try == 0 || off(other) < off(best) {
			best = other
		}
	}
	return wild.Pick(rng, [2]army{first, best}, [2]army{best, first})
}

// drawRoster returns the cards that an army recruits from. The first is of troops that hold ground.
func drawRoster(rng *rand.Rand, allegiance string) []*card {
	roster := make([]*card, wild.Between(rng, 4, 8))
	for i := range roster {
		kind := wild.Pick(rng, "militia", "line", "line", "veteran")
		if allegiance == rules.Zombie {
			kind = rules.ZombieKind
		} else if i > 0 {
			kind = wild.Pick(rng, kind, kind, kind, kind, "cavalry", "cavalry", "cannon", "officer")
		}
		roster[i] = drawCard(rng, kind)
	}
	return roster
}

func (a *army) add(c *card) { a.cards, a.cost = append(a.cards, c), a.cost+c.Points }

// keys returns the army as it is written, with an entry for each card.
func (a *army) keys(name string) wild.Keys {
	var entries []wild.Keys
	var listed []*card
	for _, c := range a.cards {
		i := slices.Index(listed, c)
		if i < 0 {
			listed, entries = append(listed, c), append(entries, c.keys())
			continue
		}
		entries[i]["count"] = entries[i]["count"].(int) + 1
	}
	return wild.Keys{"name": name, "allegiance": a.allegiance, "units": entries}
}
