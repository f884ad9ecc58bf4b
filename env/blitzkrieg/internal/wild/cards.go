package wild

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sandtable/sandtable/env/internal/wild"
)

// The types of unit, as a file names them.
const infantry, vehicle, engine, flyer = "infantry", "vehicle", "war engine", "flyer"

// A card is a kind of unit, as an army file has it.
type card struct {
	Name           string   `json:"name"`
	Type           string   `json:"type"`
	Points         int      `json:"points"`
	Speed          int      `json:"speed,omitempty"`
	Charge         int      `json:"charge,omitempty"`
	Assault        int      `json:"assault,omitempty"`
	Armour         int      `json:"armour"`
	Weapons        []weapon `json:"weapons,omitempty"`
	Abilities      []string `json:"abilities,omitempty"`
	Transport      int      `json:"transport,omitempty"`
	DamageCapacity int      `json:"damage_capacity,omitempty"`
	VoidShields    int      `json:"void_shields,omitempty"`
	PowerFields    int      `json:"power_fields,omitempty"`
	Intercept      int      `json:"intercept,omitempty"`
	Gunnery        int      `json:"gunnery,omitempty"`

	// paidFor is its merits, once it is priced.
	paidFor [merits]int
}

type weapon struct {
	Range        int    `json:"range"`
	Firepower    int    `json:"firepower,omitempty"`
	AntiTank     int    `json:"anti_tank,omitempty"`
	Barrage      int    `json:"barrage,omitempty"`
	HeavyBarrage int    `json:"heavy_barrage,omitempty"`
	DeathRay     int    `json:"death_ray,omitempty"`
	Disrupt      int    `json:"disrupt,omitempty"`
	MegaCannon   int    `json:"mega_cannon,omitempty"`
	Pulsar       string `json:"pulsar,omitempty"`
	Arc          int    `json:"arc,omitempty"`
	Faces        string `json:"faces,omitempty"`
}

func (c *card) has(ability string) bool { return slices.Contains(c.Abilities, ability) }

// gain gives a card each of some abilities so many times in a hundred.
func (c *card) gain(rng *rand.Rand, chance int, abilities ...string) {
	for _, ability := range abilities {
		if wild.Percent(rng, chance) {
			c.Abilities = append(c.Abilities, ability)
		}
	}
}

// drawWeapon returns one of up to some Firepower or, so many times in a hundred, a super-heavy one of up to some shots.
func drawWeapon(rng *rand.Rand, firepower, superHeavy, shots int) weapon {
	w := weapon{Range: wild.Pick(rng, 15, 30, 30, 30, 45, 45, 60, 90)}
	if !wild.Percent(rng, superHeavy) {
		w.Firepower = wild.Between(rng, max(firepower/3, 1), firepower)
		return w
	}
	kind := wild.Pick(rng,
		&w.AntiTank, &w.AntiTank, &w.Barrage, &w.Barrage, &w.HeavyBarrage, &w.DeathRay, &w.Disrupt, &w.MegaCannon, nil)
	if kind == nil {
		w.Pulsar = wild.Pick(rng, "D3", "D3+1", "D6")
	} else {
		*kind = wild.Between(rng, 1, shots)
	}
	return w
}

func drawInfantry(rng *rand.Rand) *card {
	c := &card{
		Type: infantry, Speed: wild.Pick(rng, 5, 10, 10, 10, 15, 20), Assault: wild.Pick(rng, 0, 1, 1, 2, 3, 4, 6),
		Armour: wild.Pick(rng, 2, 3, 3, 4, 4, 5, 6),
	}
	c.Charge = 2 * c.Speed
	if wild.Percent(rng, 90) {
		c.Weapons = []weapon{drawWeapon(rng, wild.Pick(rng, 1, 1, 1, 2, 3), 8, 1)}
	} else {
		c.Assault += 2
	}
	c.gain(rng, 7, "heavy weapons", "rapid fire", "stubborn", "save", "hero", "jump packs", "assault", "cavalry",
		"close support", "infiltrators", "psychic", "rampage", "deep strike", "flak")
	return c
}

func drawVehicle(rng *rand.Rand) *card {
	c := &card{
		Type: vehicle, Speed: wild.Pick(rng, 10, 15, 20, 20, 25, 35, 50), Assault: wild.Pick(rng, 0, 1, 2, 2, 3, 5),
		Armour: wild.Pick(rng, 3, 4, 5, 5, 6, 6), Transport: wild.Pick(rng, 0, 0, 0, 0, 0, 1, 2, 4),
	}
	for range wild.Pick(rng, 1, 1, 1, 1, 2) {
		c.Weapons = append(c.Weapons, drawWeapon(rng, wild.Pick(rng, 1, 2, 3, 4, 6), 35, wild.Pick(rng, 1, 1, 2)))
	}
	c.gain(rng, 8, "skimmer", "skimmer", "walker", "flak", "save", "close support", "deep strike", "stubborn")
	c.Abilities = slices.Compact(c.Abilities)
	if w := c.Weapons[0]; w.Barrage+w.HeavyBarrage+w.Disrupt > 0 {
		c.gain(rng, 75, "artillery")
	}
	return c
}

func drawEngine(rng *rand.Rand) *card {
	c := &card{
		Type: engine, Speed: wild.Pick(rng, 10, 15, 20, 25, 35), Armour: wild.Pick(rng, 4, 5, 5, 6, 6),
		DamageCapacity: wild.Pick(rng, 2, 3, 4, 4, 6, 8, 14),
	}
	c.Assault = wild.Between(rng, 1, 2*c.DamageCapacity)
	*wild.Pick(rng, &c.VoidShields, &c.PowerFields) = wild.Pick(rng, 0, 0, 1, 2, 4)
	for range wild.Between(rng, 1, min(1+c.DamageCapacity/3, 4)) {
		w := drawWeapon(rng, wild.Pick(rng, 4, 8, 12), 45, wild.Pick(rng, 1, 2, 4))
		w.Arc = wild.Pick(rng, 0, 0, 90, 180, 180)
		if w.Arc == 180 {
			w.Faces = wild.Pick(rng, "", "", "", "front left", "front right", "left", "right", "rear")
		}
		c.Weapons = append(c.Weapons, w)
	}
	c.gain(rng, 12, "close combat weapon", "artillery", "skimmer")
	return c
}

func drawFlyer(rng *rand.Rand) *card {
	return &card{
		Type: flyer, Armour: wild.Between(rng, 3, 6),
		Weapons:   []weapon{drawWeapon(rng, wild.Pick(rng, 2, 4, 8), 25, 2)},
		Intercept: wild.Between(rng, 0, 6), Gunnery: wild.Between(rng, 0, 3), Transport: wild.Pick(rng, 0, 0, 3, 5),
	}
}

// A depot is the kinds of unit from which a battle's armies are drawn.
type depot struct {
	infantry, vehicles, engines, flyers []*card
	commander                           *card
}

// drawDepot returns priced cards, of which a detachment fits well within an army of some points.
func drawDepot(rng *rand.Rand, points int) *depot {
	kinds := func(draw func(*rand.Rand) *card, count, dearest int) (cards []*card) {
		for len(cards) < count {
			c := draw(rng)
			c.Name = fmt.Sprintf("%s type %c", c.Type, 'A'+len(cards))
			c.setPrice()
			if c.Points <= dearest {
				cards = append(cards, c)
			}
		}
		return cards
	}
	d := &depot{
		infantry: kinds(drawInfantry, wild.Between(rng, 2, 3), points/12),
		vehicles: kinds(drawVehicle, wild.Between(rng, 2, 4), points/10),
		engines:  kinds(drawEngine, wild.Between(rng, 1, 2), points/3),
		flyers:   kinds(drawFlyer, 1, points/8),
	}
	commander := *d.infantry[0]
	commander.Name, commander.Abilities = "general", append(slices.Clone(commander.Abilities), "supreme commander")
	commander.setPrice()
	d.commander = &commander
	return d
}
