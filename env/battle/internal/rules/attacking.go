package rules

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
)

// Harms reports whether a weapon may be used on a card at all (B10, B12).
func (w *Weapon) Harms(target *Card) bool { return w.AntiAir || !target.Flies() }

// Screens reports whether obstacles stop fire from a square. They stop it only
// between two ground units (B4).
func (f *Field) Screens(attacker *Card, from Square, target *Unit) bool {
	return !attacker.Flies() && !target.Flies() && f.ScreenedFrom(target.At).Has(from)
}

// checkTarget returns why a unit may not use an order's weapon on its target from anywhere, or nil.
func (s *State) checkTarget(u *Unit, o Action) error {
	switch target := &s.Units[o.Target]; {
	case len(u.Weapons) == 0:
		return env.Refuse("B13", "%v has no weapon", u)
	case target.Seat == u.Seat:
		return env.Refuse("B4", "%v is on the same side", target)
	case target.Place == Disabled:
		return env.Refuse("B7", "%v is disabled", target)
	case target.Place == Aboard:
		return env.Refuse("B9", "%v is a passenger, and no target", target)
	case target.Place == Circling:
		return env.Refuse("B12", "%v can be attacked only by the free attacks that its flight draws", target)
	case !u.Weapons[o.Weapon].Harms(target.Card):
		return env.Refuse("B10", "only Rockets and Machine Guns can attack %v", target)
	}
	return nil
}

func (s *State) checkAttack(u *Unit, from Square, o Action) error {
	if err := s.checkTarget(u, o); err != nil {
		return err
	}
	switch w, target := &u.Weapons[o.Weapon], &s.Units[o.Target]; {
	case from.Distance(target.At) > w.Reach:
		return env.Refuse("B5", "%v is %d squares from %v, and the %s reaches %d",
			target, from.Distance(target.At), from, w.Name, w.Reach)
	case s.Screens(u.Card, from, target):
		return env.Refuse("B4", "an obstacle stands between %v and %v", from, target)
	}
	return nil
}

// Catches reports whether a weapon's attack on a target also strikes another
// unit: a blast does so within its radius, friend or foe, but spares its user (B13).
func (w *Weapon) Catches(attacker, target, other *Unit) bool {
	return w.Blast && other.Place == OnMap && other != attacker && other != target &&
		other.At.Distance(target.At) <= w.BlastRadius && w.Harms(other.Card)
}

// attack strikes a target, and then whatever the blast catches.
func (s *State) attack(attacker *Unit, w *Weapon, target *Unit, dice env.Dice, log *env.Log) {
	// Who is caught is settled first, so that troops who get out of a wreck are spared.
	const widestBlast = 2*maxBlastRadius + 1
	caught := make([]UnitID, 0, widestBlast*widestBlast)
	for i := 0; w.Blast && i < len(s.Units); i++ {
		if w.Catches(attacker, target, &s.Units[i]) {
			caught = append(caught, UnitID(i))
		}
	}
	s.strike("attack", attacker, w, target, dice, log)
	for _, other := range caught {
		s.strike("blast", attacker, w, &s.Units[other], dice, log)
	}
}

// Needed returns the least that the attack roll must show for a weapon to hit (B6).
func (w *Weapon) Needed(target *Card) int { return target.Defence + w.rolls.margin - w.Power }

// Damage returns what a hit takes off, given the damage roll (B7).
func (w *Weapon) Damage(roll int) int { return roll + w.Power }

// strike rolls to hit one unit, and for damage. The kind is that of its event.
func (s *State) strike(kind string, attacker *Unit, w *Weapon, target *Unit, dice env.Dice, log *env.Log) {
	toHit, toDamage := w.rolls.attack.throw(dice, "attack"), 0
	if toHit >= w.Needed(target.Card) {
		toDamage = w.rolls.damage.throw(dice, "damage")
		target.wound(attacker, w.Damage(toDamage), log)
	}
	if log != nil {
		tellStrike(log, kind, attacker, w, target, toHit, toDamage)
	}
	if target.HP == 0 {
		s.Disable(target, attacker, "%v is disabled.", log)
	}
}

func tellStrike(log *env.Log, kind string, attacker *Unit, w *Weapon, target *Unit, toHit, toDamage int) {
	var data map[string]any
	opening := fmt.Sprintf("%v fires its %s at %v", attacker, w.Name, target)
	switch kind {
	case "blast":
		opening, data = fmt.Sprintf("The blast catches %v", target), map[string]any{"unit": target.ID + 1}
	case "free attack":
		opening, data = opening+" as it passes", map[string]any{"unit": attacker.ID + 1}
	}
	outcome := "misses"
	if toDamage > 0 {
		outcome = fmt.Sprintf("hits for %d+%d, leaving %d", toDamage, w.Power, target.HP)
	}
	log.Tell(kind, data, "%s: %d+%d against Defence %d %s.", opening, toHit, w.Power, target.Defence, outcome)
}

// Disable takes a unit with no hit points off the map (B7). The format tells of it.
func (s *State) Disable(u, by *Unit, format string, log *env.Log) {
	wreck := u.At
	u.Place, u.At, u.Berth = Disabled, Nowhere, Nowhere
	if log != nil {
		log.Tell("disabled", map[string]any{"unit": u.ID + 1}, format, u)
	}
	if u.Riders > 0 {
		s.bailOut(u, by, wreck, log)
	}
}

// wound takes hit points off a unit, as many as it has at most (B7).
func (u *Unit) wound(by *Unit, damage int, log *env.Log) {
	lost := min(int(u.HP), damage)
	u.HP -= int16(lost)
	if log != nil {
		log.Harm = append(log.Harm,
			env.Harm{By: int(by.ID), On: int(u.ID), Share: float64(lost) / float64(u.HitPoints)})
	}
}

// CanStrike reports whether a target is in a weapon's reach from a square, with no obstacle between (B4, B5).
func (s *State) CanStrike(u *Unit, from Square, w *Weapon, target *Unit) bool {
	return from.Distance(target.At) <= w.Reach && !s.Screens(u.Card, from, target)
}

// AnyAttack returns any attack that a unit may make from where it stands, however poor.
func (s *State) AnyAttack(u *Unit) (o Action, ok bool) {
	for i := 0; u.CanAttack() && i < len(s.Units); i++ {
		target := &s.Units[i]
		for k := 0; target.Seat != u.Seat && target.Place == OnMap && k < len(u.Weapons); k++ {
			if w := &u.Weapons[k]; w.Harms(target.Card) && s.CanStrike(u, u.At, w, target) {
				o = NewAction(Act, u.ID)
				o.Target, o.Weapon = target.ID, uint8(k)
				return o, true
			}
		}
	}
	return Action{}, false
}
