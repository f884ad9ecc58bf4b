package wild

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sandtable/sandtable/env/internal/wild"
)

// An army is its units. One may have fewer models than its troop usually has.
type army []troop

func (t *troop) points() int {
	points := t.models * t.body.points
	if t.specialist != nil {
		points += t.specialist.points
	}
	return points
}

func (a army) points() (sum int) {
	for _, t := range a {
		sum += t.points()
	}
	return sum
}

// drawArmies returns an army of some units, and another of about its price. They
// have some units in common, and each favours its own kinds for the rest.
func (m *market) drawArmies(rng *rand.Rand, units int) [2]army {
	const tries = 12
	common := army{m.troops[0]}
	for shared := units * wild.Pick(rng, 20, 40, 60, 70) / 100; len(common) < shared; {
		common = append(common, wild.Pick(rng, m.troops...))
	}
	first, favoured := slices.Clone(common), m.favourites(rng)
	for len(first) < units {
		first = append(first, wild.Pick(rng, favoured...))
	}
	budget, second := first.points(), common
	off := func(a army) int { return max(a.points()-budget, budget-a.points()) }
	for range tries {
		other := m.buy(rng, slices.Clone(common), budget, mostUnits-units)
		if off(other) < off(second) {
			second = other
		}
	}
	if wild.Percent(rng, 50) {
		return [2]army{second, first}
	}
	return [2]army{first, second}
}

// favourites returns the troops with some of them repeated, to pick from.
func (m *market) favourites(rng *rand.Rand) []troop {
	return append(slices.Clone(m.troops), wild.Pick(rng, m.troops...), wild.Pick(rng, m.troops...))
}

// buy adds units until an army costs about a budget. The last may be under strength.
func (m *market) buy(rng *rand.Rand, a army, budget, most int) army {
	favoured := m.favourites(rng)
	for len(a) < most && a.points() < budget {
		t := wild.Pick(rng, favoured...)
		over := a.points() + t.points() - budget
		t.models = max(t.models-max(over, 0)/t.body.points, (t.models+1)/2)
		a = append(a, t)
	}
	return a
}

// keys writes the army with its cards. With command, its first unit is a Command unit.
func (a army) keys(name string, initiative int, command bool) wild.Keys {
	models, weapons := wild.Keys{}, wild.Keys{}
	var units []wild.Keys
	for i, t := range a {
		list := []string{fmt.Sprintf("%d x %s", t.models, t.body.name)}
		if t.specialist != nil {
			list = append(list, t.specialist.name)
		}
		units = append(units, wild.Keys{"name": t.name, "models": list, "command": command && i == 0})
		for _, c := range t.cards() {
			c.write(models, weapons)
		}
	}
	return wild.Keys{"name": name, "initiative": initiative, "models": models, "weapons": weapons, "units": units}
}
