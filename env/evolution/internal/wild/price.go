package wild

import (
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// What a card is paid for. Each is about 100 for a rifleman among riflemen, or 0 where it does not apply.
const (
	// forSpeed counts where there are objectives.
	forSpeed = iota
	forFire
	forToughness
	// forLastingFire and forLastingMelee are the geometric means of harm and toughness.
	forLastingFire
	forLastingMelee
	// forDice is the dice that suppress.
	forDice
	// forUnit is the card's share of being a unit, which acts and reacts on its own.
	forUnit
	forImmunity
	merits
)

// rates turn merits into thousandths of a point. They are fitted, by logistic regression, to
// the results of wild games between scripted agents.
var rates = [merits]int{
	forSpeed: 12, forFire: 22, forToughness: 18, forLastingFire: 90, forLastingMelee: 12, forDice: 12, forUnit: 23, forImmunity: 22,
}

// A market is the kinds of unit in one game, against which each card is priced.
type market struct {
	troops                  []troop
	objectives, unshakeable bool
	doubling                bool
}

// harm returns the thousandths of a card that some dice destroy, in the open.
func harm(r rules.Roll, piercing int, c *card) int {
	if r.Count == 0 {
		return 0
	}
	faces := func(score int) int { return max(r.Sides+1-max(score-r.Bonus, 2), 0) }
	kills, fails := faces(c.kill), min(c.save+piercing, rules.NoSave)-1
	return r.Count * (1000*kills + 1000*(faces(c.target)-kills)*fails/(6*c.hits)) / r.Sides
}

// volume returns the hundredths of a weapon's dice that count in an action, given its range and traits.
func (w *weapon) volume() int {
	const usualReach, longestUseful = 24, 40
	volume := 100 * (min(w.reach, longestUseful) + 6) / (usualReach + 6)
	volume = volume * (2*w.dice.Count + w.readyCount) / (3 * w.dice.Count)
	return volume * cond.If(w.slow, 55, 100) * cond.If(w.needsReady, 60, 100) / 10_000
}

// fire returns the thousandths of a target that a card destroys in an action, with its best weapon.
func (c *card) fire(target *card) (best int) {
	for _, w := range c.weapons {
		best = max(best, harm(w.dice, w.piercing, target)*w.volume()/100)
	}
	return best
}

// toughness compares the fire that a card stands with what a rifleman stands from rifles.
func (m *market) toughness(c *card) int {
	const rifleOnRifleman, toughest = 390, 1200
	suffered, models := 0, 0
	for _, t := range m.troops {
		suffered += t.models * max(t.body.fire(c), harm(t.body.melee, 0, c)/3)
		if t.specialist != nil {
			suffered += t.specialist.fire(c)
		}
		models += t.models
	}
	return min(100*rifleOnRifleman*models/(suffered+1), toughest)
}

// merits returns what there is to pay for in a card, in a unit of some models.
func (m *market) merits(c *card, models int) (of [merits]int) {
	const rifleOnRifleman, usualMove, usualModels = 390, 5, 6
	fire, melee, dice := 0, 0, 0
	for _, t := range m.troops {
		fire, melee = fire+c.fire(t.body), melee+harm(c.melee, 0, t.body)
	}
	for _, w := range c.weapons {
		dice = max(dice, w.dice.Count*w.volume()*(1+cond.Int(w.double && m.doubling)))
	}
	fire, melee = 100*fire/(rifleOnRifleman*len(m.troops)), 100*melee/(rifleOnRifleman*len(m.troops))
	tough, speed := m.toughness(c), 100*min(c.move, 2*usualMove)/usualMove
	mean := func(a, b int) int { return int(table.Root(int64(a * b))) }
	of = [merits]int{
		forFire: fire, forToughness: tough, forLastingFire: mean(fire, tough),
		forLastingMelee: mean(melee, tough) * speed / 100, forDice: dice, forUnit: 100 * usualModels / models,
	}
	if m.objectives {
		of[forSpeed] = speed
	}
	if c.unshakeable && m.unshakeable {
		of[forImmunity] = mean(fire+melee, tough)
	}
	return of
}

// setPrices gives every card its points.
func (m *market) setPrices() {
	for _, t := range m.troops {
		for _, c := range t.cards() {
			thousandths := 0
			for merit, amount := range m.merits(c, t.models+len(t.cards())-1) {
				thousandths += rates[merit] * amount
			}
			c.points = max(thousandths/1000, 1)
		}
	}
}
