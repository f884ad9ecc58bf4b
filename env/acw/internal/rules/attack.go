package rules

import (
	"fmt"
	"strings"

	"github.com/sandtable/sandtable/env"
)

// An Attack is one unit's dice against another, in shooting or in melee.
type Attack struct {
	Card *Card
	// Times multiplies the card's attacks.
	Times int
	// ToHit is after modifiers, and may be over 6. ToDamage may be under 2.
	ToHit, ToDamage int
}

// pool returns how many dice an attack rolls for a number of At, and what they need (A11).
func (a Attack) Pool(attacks int) (dice, need int) {
	dice = attacks * a.Times
	if a.ToHit > 6 {
		return dice / 2, 6
	}
	return dice, Natural(a.ToHit)
}

// Natural returns the least face that passes a roll, since a 1 always fails.
func Natural(need int) int { return max(need, 2) }

// An attackResult is what came of an attack.
type attackResult struct {
	dice, need, hits, damage int
}

func (a Attack) roll(dice env.Dice, whose string) attackResult {
	attacks := a.Card.Attacks
	if a.Card.Rolled {
		attacks = 0
		for range a.Card.Attacks {
			attacks += dice.Roll(6, whose+"attacks")
		}
	}
	var t attackResult
	t.dice, t.need = a.Pool(attacks)
	t.hits = passes(dice, t.dice, t.need, whose+"hit")
	t.damage = passes(dice, t.hits, Natural(a.ToDamage), whose+"damage")
	return t
}

func passes(dice env.Dice, count, need int, label string) (passed int) {
	for range count {
		if dice.Roll(6, label) >= need {
			passed++
		}
	}
	return passed
}

// mostDamage is where the count stops. Only a double 1 keeps such a unit on the table.
const mostDamage = 999

// strike rolls one unit's attack on another, and records its damage.
func (s *State) strike(a Attack, by, target int, dice env.Dice, log *env.Log) attackResult {
	t, before := a.roll(dice, s.whose(by, log)), s.Units[target].Damage
	s.Units[target].Damage = int16(min(int(before)+t.damage, mostDamage))
	if log != nil {
		s.noteDamage(by, target, before, log)
	}
	return t
}

// whose begins the label of a unit's dice. Only a step that is logged has anyone to read it.
func (s *State) whose(i int, log *env.Log) string {
	if log == nil {
		return ""
	}
	return s.Label(i) + "'s "
}

// told words an attack's rolls, with what modified them.
func (a Attack) told(t attackResult, modifiers []string) string {
	if a.ToHit > 6 {
		modifiers = append(modifiers, "half dice")
	}
	var why string
	if len(modifiers) > 0 {
		why = " (" + strings.Join(modifiers, ", ") + ")"
	}
	return fmt.Sprintf("%s: %d of %d dice hit on %d+, %d damage on %d+.",
		why, t.hits, t.dice, t.need, t.damage, Natural(a.ToDamage))
}
