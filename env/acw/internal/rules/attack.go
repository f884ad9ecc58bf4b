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
	// ToHit and ToDamage are after modifiers, so either may be under 2, and ToHit over 6.
	ToHit, ToDamage int
	// Blast is the card's in shooting, and zero in melee.
	Blast Amount
}

// Pool returns how many dice an attack rolls for a number of At, and what they need. A 1 always misses (A11).
func (a Attack) Pool(attacks int) (dice, need int) {
	dice = attacks * a.Times
	if a.ToHit > 6 {
		return max(dice/2, 1), 6
	}
	return dice, max(a.ToHit, 2)
}

// DamageNeed returns the least face that turns a hit into damage. That may be a 1 (A11).
func (a Attack) DamageNeed() int { return max(a.ToDamage, 1) }

// An attackResult is what came of an attack.
type attackResult struct {
	// hits counts the dice that hit, and struck the hits that Blast made of them.
	dice, need, hits, struck, damage int
	rerolled                         bool
}

// roll rolls to hit, then for Elite (A22), for Blast (A24) and for damage.
func (a Attack) roll(dice env.Dice, whose string) attackResult {
	var r attackResult
	r.dice, r.need = a.Pool(a.Card.Attacks.roll(dice, whose+"attacks"))
	r.hits = passes(dice, r.dice, r.need, whose+"hit")
	r.rerolled = a.Card.Elite && r.hits < r.dice
	if r.rerolled {
		r.hits += passes(dice, 1, r.need, whose+"Elite re-roll")
	}
	for range r.hits {
		r.struck += max(a.Blast.roll(dice, whose+"blast"), 1)
	}
	r.damage = passes(dice, r.struck, a.DamageNeed(), whose+"damage")
	return r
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

// recordDamage adds to a target the damage that a unit has done it.
func (s *State) recordDamage(by, target, damage int, log *env.Log) {
	before := s.Units[target].Damage
	s.Units[target].Damage = int16(min(int(before)+damage, mostDamage))
	if log != nil {
		s.noteDamage(by, target, before, log)
	}
}

// whose begins the label of a unit's dice. Only a step that is logged has anyone to read it.
func (s *State) whose(i int, log *env.Log) string {
	if log == nil {
		return ""
	}
	return s.Label(i) + "'s "
}

// told words an attack's rolls, with what modified them.
func (a Attack) told(r attackResult, modifiers []string) string {
	if a.ToHit > 6 {
		modifiers = append(modifiers, "half dice")
	}
	if r.rerolled {
		modifiers = append(modifiers, "Elite re-roll")
	}
	var why, blast string
	if len(modifiers) > 0 {
		why = " (" + strings.Join(modifiers, ", ") + ")"
	}
	if r.struck > r.hits {
		blast = fmt.Sprintf(" Blast makes %d hits,", r.struck)
	}
	return fmt.Sprintf("%s: %d of %d dice hit on %d+,%s %d damage on %d+.",
		why, r.hits, r.dice, r.need, blast, r.damage, a.DamageNeed())
}
