package acw

import (
	"fmt"
	"strings"

	"github.com/sandtable/sandtable/env"
)

// An attack is one unit's dice against another, in shooting or in melee.
type attack struct {
	card *card
	// times multiplies the card's attacks.
	times int
	// toHit is after modifiers, and may be over 6. toDamage may be under 2.
	toHit, toDamage int
}

// pool returns how many dice an attack rolls for a number of At, and what they need (A11).
func (a attack) pool(attacks int) (dice, need int) {
	dice = attacks * a.times
	if a.toHit > 6 {
		return dice / 2, 6
	}
	return dice, natural(a.toHit)
}

// natural returns the least face that passes a roll, since a 1 always fails.
func natural(need int) int { return max(need, 2) }

// A tally is what came of an attack.
type tally struct {
	dice, need, hits, damage int
}

func (a attack) roll(dice env.Dice, whose string) tally {
	attacks := a.card.attacks
	if a.card.rolled {
		attacks = 0
		for range a.card.attacks {
			attacks += dice.Roll(6, whose+"attacks")
		}
	}
	var t tally
	t.dice, t.need = a.pool(attacks)
	t.hits = passes(dice, t.dice, t.need, whose+"hit")
	t.damage = passes(dice, t.hits, natural(a.toDamage), whose+"damage")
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
func (s *state) strike(a attack, by, target int, dice env.Dice, log *env.Log) tally {
	t, before := a.roll(dice, s.whose(by, log)), s.units[target].damage
	s.units[target].damage = int16(min(int(before)+t.damage, mostDamage))
	if log != nil {
		s.noteDamage(by, target, before, log)
	}
	return t
}

// whose begins the label of a unit's dice. Only a step that is logged has anyone to read it.
func (s *state) whose(i int, log *env.Log) string {
	if log == nil {
		return ""
	}
	return s.called(i) + "'s "
}

// told words an attack's rolls, with what modified them.
func (a attack) told(t tally, modifiers []string) string {
	if a.toHit > 6 {
		modifiers = append(modifiers, "half dice")
	}
	var why string
	if len(modifiers) > 0 {
		why = " (" + strings.Join(modifiers, ", ") + ")"
	}
	return fmt.Sprintf("%s: %d of %d dice hit on %d+, %d damage on %d+.", why, t.hits, t.dice, t.need, t.damage, natural(a.toDamage))
}
