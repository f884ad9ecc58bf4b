package wild

import (
	"fmt"
	"math/rand/v2"

	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/internal/wild"
)

type weapon struct {
	reach int
	// dice is rolled, and readyCount of them while the model is Ready.
	dice                     rules.Roll
	readyCount, piercing     int
	needsReady, slow, double bool
	facing                   []string
}

type card struct {
	name                            string
	size, move                      int
	melee                           rules.Roll
	target, save, kill, hits, seats int
	armoured, unshakeable           bool
	weapons                         []weapon
	points                          int
}

// A troop is a kind of unit: some models of one card, and perhaps a specialist beside them.
type troop struct {
	name             string
	body, specialist *card
	models           int
}

func drawSmallArm(rng *rand.Rand) weapon {
	w := weapon{
		reach: wild.Pick(rng, 6, 12, 12, 18, 24, 24, 24, 30, 36, 48),
		dice:  rules.Roll{Count: wild.Pick(rng, 1, 1, 1, 2, 3), Sides: wild.Pick(rng, 6, 6, 6, 8), Bonus: wild.Pick(rng, -1, 0, 0, 0, 0, 1)},
	}
	w.readyCount = w.dice.Count + wild.Pick(rng, 0, 0, 0, 0, 1)
	return w
}

func drawHeavyWeapon(rng *rand.Rand) weapon {
	w := weapon{reach: wild.Pick(rng, 8, 12, 20, 30, 36, 48, 72), needsReady: wild.Percent(rng, 15)}
	if wild.Percent(rng, 55) {
		w.dice = rules.Roll{Count: wild.Between(rng, 2, 5), Sides: 6, Bonus: wild.Pick(rng, 0, 0, 1, 1, 2)}
		w.readyCount, w.double = w.dice.Count+wild.Pick(rng, 0, 1, 2, 3), wild.Percent(rng, 60)
		w.slow = wild.Percent(rng, 15)
		return w
	}
	w.dice = rules.Roll{Count: wild.Pick(rng, 1, 1, 1, 2), Sides: wild.Pick(rng, 10, 10, 12), Bonus: wild.Between(rng, 0, 4)}
	w.readyCount, w.piercing, w.slow = w.dice.Count, wild.Between(rng, 0, 4), wild.Percent(rng, 70)
	return w
}

func drawFoot(rng *rand.Rand) *card {
	c := &card{
		size: 1, move: wild.Pick(rng, 2, 3, 4, 4, 5, 5, 6, 8, 12), hits: wild.Pick(rng, 1, 1, 1, 1, 1, 2),
		melee:  rules.Roll{Count: wild.Pick(rng, 0, 1, 1, 1, 2), Sides: 6},
		target: wild.Pick(rng, 2, 3, 4, 4, 4, 5), save: wild.Pick(rng, 2, 3, 4, 5, 5, 6, rules.NoSave, rules.NoSave),
		unshakeable: wild.Percent(rng, 10), weapons: []weapon{drawSmallArm(rng)},
	}
	c.kill = c.target + wild.Pick(rng, 0, 1, 2, 2, 3, 4)
	return c
}

// drawBeast returns a card that fights only in close combat.
func drawBeast(rng *rand.Rand, size int) *card {
	c := drawFoot(rng)
	c.weapons, c.size, c.move = nil, size, wild.Pick(rng, 5, 6, 8, 10, 12, 16)
	c.melee = rules.Roll{Count: wild.Between(rng, 1, 2+size/2), Sides: wild.Pick(rng, 6, 8, 10), Bonus: wild.Between(rng, 0, size)}
	c.hits, c.kill, c.unshakeable = wild.Between(rng, 1, 2*size-1), c.kill+size-1, wild.Percent(rng, 50)
	return c
}

func drawVehicle(rng *rand.Rand) *card {
	c := &card{
		size: wild.Pick(rng, 2, 2, 3, 3, 4, 5, 7), move: wild.Pick(rng, 3, 5, 7, 8, 10, 14, 20),
		melee: rules.Roll{Count: wild.Between(rng, 0, 2), Sides: 10}, target: wild.Between(rng, 5, 8),
		save: wild.Between(rng, 2, 6), kill: wild.Between(rng, 9, 13), armoured: true, unshakeable: wild.Percent(rng, 40),
	}
	c.hits = wild.Between(rng, 1, c.size+1)
	if wild.Percent(rng, 35) {
		c.seats = wild.Between(rng, 4, 12)
	}
	for range wild.Pick(rng, 1, 1, 2, 3) {
		w := drawHeavyWeapon(rng)
		w.facing = wild.Pick(rng, nil, nil, []string{"front"}, []string{"front", "left", "right"})
		if len(c.weapons) > 0 && wild.Percent(rng, 30) {
			w.facing = []string{wild.Pick(rng, "left", "right", "rear")}
		}
		c.weapons = append(c.weapons, w)
	}
	return c
}

// drawTroop returns the nth kind of unit. The first is always a squad.
func drawTroop(rng *rand.Rand, n int) troop {
	var t troop
	switch kind := rng.IntN(100); {
	case n == 0 || kind < 40:
		t = troop{name: "squad", body: drawFoot(rng), models: wild.Pick(rng, 3, 4, 5, 6, 6, 8, 10, 14)}
		if wild.Percent(rng, 60) {
			t.specialist = new(*t.body)
			t.specialist.weapons = []weapon{drawHeavyWeapon(rng), t.body.weapons[0]}
		}
	case kind < 55:
		t = troop{name: "team", body: drawFoot(rng), models: wild.Between(rng, 1, 3)}
		t.body.weapons, t.body.move = []weapon{drawHeavyWeapon(rng)}, wild.Pick(rng, 0, 2, t.body.move, t.body.move)
	case kind < 67:
		t = troop{name: "pack", body: drawBeast(rng, wild.Pick(rng, 1, 1, 2)), models: wild.Between(rng, 3, 10)}
	case kind < 73:
		t = troop{name: "monster", body: drawBeast(rng, wild.Between(rng, 3, 6)), models: 1}
	default:
		t = troop{name: "vehicle", body: drawVehicle(rng), models: 1}
		if t.body.size == 2 {
			t.models = wild.Between(rng, 1, 3)
		}
	}
	t.name = fmt.Sprintf("%s %c", t.name, 'A'+n)
	t.body.name = t.name + " model"
	if t.specialist != nil {
		t.specialist.name = t.name + " specialist"
	}
	return t
}

func (t *troop) cards() []*card {
	if t.specialist == nil {
		return []*card{t.body}
	}
	return []*card{t.body, t.specialist}
}

func diceText(r rules.Roll) string {
	if r.Count == 0 {
		return "none"
	}
	return fmt.Sprintf("%dx(D%d%+d)", r.Count, r.Sides, r.Bonus)
}

// traits lists those that are present, in a fixed order.
type traits []string

func (t *traits) add(present bool, format string, figures ...any) {
	if present {
		*t = append(*t, fmt.Sprintf(format, figures...))
	}
}

func (w *weapon) keys() wild.Keys {
	var t traits
	t.add(w.piercing > 0, "Piercing/%d", w.piercing)
	t.add(w.needsReady, "Ready")
	t.add(w.slow, "Slow")
	t.add(w.double, "Double Suppression")
	ready := w.dice
	ready.Count = w.readyCount
	return wild.Keys{"range": w.reach, "dice": diceText(w.dice), "ready": diceText(ready), "facing": w.facing, "traits": t}
}

// write adds the card and its weapons to an army's own.
func (c *card) write(models, weapons wild.Keys) {
	var t traits
	t.add(c.armoured, "Armoured")
	t.add(c.unshakeable, "Unshakeable")
	t.add(c.seats > 0, "Transport/%d", c.seats)
	var names []string
	for i, w := range c.weapons {
		names = append(names, fmt.Sprintf("%s weapon %d", c.name, i+1))
		weapons[names[i]] = w.keys()
	}
	keys := wild.Keys{
		"size": c.size, "move": c.move, "close_combat": diceText(c.melee), "target": c.target, "kill": c.kill,
		"hits": c.hits, "points": c.points, "weapons": names, "traits": t,
	}
	if c.save < rules.NoSave {
		keys["save"] = c.save
	}
	models[c.name] = keys
}
