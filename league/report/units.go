package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/env"
)

// A Unit is what the units of one name and cost in an army did, as a mean
// for each that was fielded. Harm is in points: a loss's share of its unit's cost.
type Unit struct {
	Army string `json:"army"`
	Name string `json:"name"`
	Cost int    `json:"cost"`
	// Fielded counts such units over all games.
	Fielded int `json:"fielded"`
	// Dealt is harm done to the enemy, and Took harm suffered from any cause.
	Dealt float64 `json:"dealt"`
	Took  float64 `json:"took"`
}

// Study plays the game's record again, to find who went first in an [env.Opener], and
// what each unit did in an [env.Mustered].
func (g *Game) Study(rules *env.Rules, record *env.Record) error {
	game, err := record.Game(rules)
	if err != nil {
		return err
	}
	state, log := game.Scenario.Start(), new(env.Log)
	g.First = env.Nobody
	for i := range record.Entries {
		if opener, ok := state.(env.Opener); ok && g.First == env.Nobody && opener.Opening() == "" {
			g.First = state.Seat()
		}
		log.Events = log.Events[:0]
		if err := record.Entries[i].Apply(state, nil, log); err != nil {
			return fmt.Errorf("counting losses at step %d: %w", i+1, err)
		}
	}
	if mustered, ok := state.(env.Mustered); ok {
		g.Units = credit(mustered.Units(), game.Scenario.Info().Armies, log.Harm)
	}
	return nil
}

// credit shares the losses of a game out among its units.
func credit(units []env.Unit, armies [2]string, losses []env.Harm) []Unit {
	reports := make([]Unit, len(units))
	for i, u := range units {
		army := cmp.Or(armies[u.Seat], fmt.Sprintf("seat %d", u.Seat))
		reports[i] = Unit{Army: army, Name: u.Name, Cost: u.Points, Fielded: 1}
	}
	for _, harm := range losses {
		points := harm.Share * float64(units[harm.On].Points)
		reports[harm.On].Took += points
		if harm.By >= 0 && units[harm.By].Seat != units[harm.On].Seat {
			reports[harm.By].Dealt += points
		}
	}
	return reports
}

// unitTotals holds sums, by the army, name and cost of a unit.
type unitTotals map[Unit]Unit

func (t unitTotals) add(units []Unit) {
	for _, u := range units {
		kind := Unit{Army: u.Army, Name: u.Name, Cost: u.Cost}
		sum := t[kind]
		u.Fielded, u.Dealt, u.Took = u.Fielded+sum.Fielded, u.Dealt+sum.Dealt, u.Took+sum.Took
		t[kind] = u
	}
}

// means lists the units by army, the dearest first.
func (t unitTotals) means() []Unit {
	units := []Unit{}
	for _, u := range t {
		u.Dealt, u.Took = u.Dealt/float64(u.Fielded), u.Took/float64(u.Fielded)
		units = append(units, u)
	}
	slices.SortFunc(units, func(a, b Unit) int {
		return cmp.Or(cmp.Compare(a.Army, b.Army), cmp.Compare(b.Cost, a.Cost), cmp.Compare(a.Name, b.Name))
	})
	return units
}
