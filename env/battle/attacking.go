package battle

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
)

// harms reports whether a weapon may be used on a card at all (B10, B12).
func (w *weapon) harms(target *card) bool { return w.antiAir || !target.flies() }

// screens reports whether obstacles stop fire from a square. They stop it only
// between two ground units (B4).
func (f *field) screens(attacker *card, from square, target *unit) bool {
	return !attacker.flies() && !target.flies() && f.screenedFrom(target.at).has(from)
}

// checkTarget returns why a unit may not use an order's weapon on its target from anywhere, or nil.
func (s *state) checkTarget(u *unit, o order) error {
	switch target := &s.units[o.target]; {
	case len(u.Weapons) == 0:
		return phrase.Refuse("B13", "%v has no weapon", u)
	case target.seat == u.seat:
		return phrase.Refuse("B4", "%v is on the same side", target)
	case target.place == disabled:
		return phrase.Refuse("B7", "%v is disabled", target)
	case target.place == aboard:
		return phrase.Refuse("B9", "%v is a passenger, and no target", target)
	case target.place == circling:
		return phrase.Refuse("B12", "%v can be attacked only by the free attacks that its flight draws", target)
	case !u.Weapons[o.weapon].harms(target.card):
		return phrase.Refuse("B10", "only Rockets and Machine Guns can attack %v", target)
	}
	return nil
}

func (s *state) checkAttack(u *unit, from square, o order) error {
	if err := s.checkTarget(u, o); err != nil {
		return err
	}
	switch w, target := &u.Weapons[o.weapon], &s.units[o.target]; {
	case from.distance(target.at) > w.reach:
		return phrase.Refuse("B5", "%v is %d squares from %v, and the %s reaches %d", target, from.distance(target.at), from, w.Name, w.reach)
	case s.screens(u.card, from, target):
		return phrase.Refuse("B4", "an obstacle stands between %v and %v", from, target)
	}
	return nil
}

// catches reports whether a weapon's attack on a target also strikes another
// unit: a blast does so on the adjacent squares, friend or foe, but spares its user (B13).
func (w *weapon) catches(attacker, target, other *unit) bool {
	return w.Blast && other.place == onMap && other != attacker && other.at.distance(target.at) == 1 && w.harms(other.card)
}

// attack strikes a target, and then whatever the blast catches.
func (s *state) attack(attacker *unit, w *weapon, target *unit, dice env.Dice, log *env.Log) {
	// Troops who get out of a wreck come after the blast, so it is settled first.
	caught := make([]*unit, 0, len(directions))
	for i := 0; w.Blast && i < len(s.units); i++ {
		if w.catches(attacker, target, &s.units[i]) {
			caught = append(caught, &s.units[i])
		}
	}
	s.strike("attack", attacker, w, target, dice, log)
	for _, other := range caught {
		s.strike("blast", attacker, w, other, dice, log)
	}
}

// needed returns the least that 2D6 must show for a weapon to hit (B6).
func (w *weapon) needed(target *card) int { return target.Defence + 1 - w.Power }

// damage returns what a hit takes off, given a fresh 2D6 (B7).
func (w *weapon) damage(roll int) int { return roll + w.Power }

// strike rolls to hit one unit, and for damage. The kind is that of its event.
func (s *state) strike(kind string, attacker *unit, w *weapon, target *unit, dice env.Dice, log *env.Log) {
	toHit, toDamage := dice.Roll(6, "attack")+dice.Roll(6, "attack"), 0
	if toHit >= w.needed(target.card) {
		toDamage = dice.Roll(6, "damage") + dice.Roll(6, "damage")
		target.wound(attacker, w.damage(toDamage), log)
	}
	if log != nil {
		tellStrike(log, kind, attacker, w, target, toHit, toDamage)
	}
	if target.hp == 0 {
		s.disable(target, attacker, "%v is disabled.", log)
	}
}

func tellStrike(log *env.Log, kind string, attacker *unit, w *weapon, target *unit, toHit, toDamage int) {
	var data map[string]any
	opening := fmt.Sprintf("%v fires its %s at %v", attacker, w.Name, target)
	switch kind {
	case "blast":
		opening, data = fmt.Sprintf("The blast catches %v", target), map[string]any{"unit": target.id + 1}
	case "free attack":
		opening, data = opening+" as it passes", map[string]any{"unit": attacker.id + 1}
	}
	outcome := "misses"
	if toDamage > 0 {
		outcome = fmt.Sprintf("hits for %d+%d, leaving %d", toDamage, w.Power, target.hp)
	}
	phrase.Tell(log, kind, data, "%s: %d+%d against Defence %d %s.", opening, toHit, w.Power, target.Defence, outcome)
}

// disable takes a unit with no hit points off the map (B7). The format tells of it.
func (s *state) disable(u, by *unit, format string, log *env.Log) {
	wreck := u.at
	u.place, u.at = disabled, nowhere
	if log != nil {
		phrase.Tell(log, "disabled", map[string]any{"unit": u.id + 1}, format, u)
	}
	if u.riders > 0 {
		s.bailOut(u, by, wreck, log)
	}
}

// wound takes hit points off a unit, as many as it has at most (B7).
func (u *unit) wound(by *unit, damage int, log *env.Log) {
	lost := min(int(u.hp), damage)
	u.hp -= int16(lost)
	if log != nil {
		log.Harm = append(log.Harm, env.Harm{By: int(by.id), On: int(u.id), Share: float64(lost) / float64(u.HitPoints)})
	}
}

// canStrike reports whether a target is in a weapon's reach from a square, with no obstacle between (B4, B5).
func (s *state) canStrike(u *unit, from square, w *weapon, target *unit) bool {
	return from.distance(target.at) <= w.reach && !s.screens(u.card, from, target)
}
