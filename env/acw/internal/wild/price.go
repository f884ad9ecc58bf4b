package wild

import (
	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// The weights of a price, in hundredths. They are a logistic fit of the results of wild games
// between scripts to the ratio of the armies' prices.
const (
	// A unit's menace is what it has for being there, with the damage that it does in melee and by fire.
	presence                 = 35
	meleeBase, meleePerSpeed = 10, 26
	fireBase, firePerRoot    = 6, 120
	reloading                = 71
	// Its staying power is the hits that rout it.
	nerveBase = 157
	// These multiply the price.
	perSpeed                                 = 3
	shambling, skirmishing, elite, inspiring = 97, 107, 103, 116
	warEngine, hero, horse, zombie           = 145, 95, 92, 129
)

// valuePerPoint brings prices to about those of the standard cards.
const valuePerPoint = 18

// price returns a card's points. It grows as the root of its menace times its staying power, since an army's
// strength goes as the square of its numbers. Only integers are used, so that it is the same on every processor.
func price(c *rules.Card) int {
	// Fire gains by the root of the range in inches, which is kept in hundredths.
	speed, rootOfRange := int(c.Speed/table.Inch), int(table.Root(int64(100*c.Reach)))
	menace := presence + damage(c.Attacks, c.Melee, c.Crushing)*(meleeBase+meleePerSpeed*speed)/100
	fire := damage(c.Attacks, c.Ranged, c.Piercing) * max(doubleMean(c.Blast), 2) / 2
	fire = fire * (fireBase + firePerRoot*rootOfRange/100) / 100
	menace += cond.If(c.Reload, fire*reloading/100, fire)
	staying := (100*c.Nerve + nerveBase) * 6 / (7 - c.Defence)
	value := int(table.Root(int64(menace * staying)))
	value = value * (100 + perSpeed*speed) / 100
	for _, factor := range [...]struct {
		applies bool
		percent int
	}{
		{c.Shambling, shambling}, {c.Skirmishers, skirmishing}, {c.Elite, elite}, {c.Inspiring, inspiring},
		{c.Arm == rules.WarEngine, warEngine}, {c.Arm == rules.Hero, hero}, {c.Arm == rules.Cavalry, horse},
		{c.Undead(), zombie},
	} {
		if factor.applies {
			value = value * factor.percent / 100
		}
	}
	return max(value/valuePerPoint, 1)
}

// damage returns, in hundredths, what some attacks do to De 4+. They do none if they have no roll to hit.
func damage(attacks rules.Amount, toHit, bonus int) int {
	if toHit == 0 {
		return 0
	}
	return 100 * doubleMean(attacks) * (7 - toHit) * min(3+bonus, 6) / (2 * 36)
}

// doubleMean returns twice the average of an amount, which is a whole number.
func doubleMean(a rules.Amount) int { return a.Count * cond.If(a.Rolled, 7, 2) }
