package ai

import (
	"github.com/sandtable/sandtable/env/battle/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
)

// A DamageEstimate is the damage of some attacks on one unit, as a mean and a variance.
type DamageEstimate struct{ mean, variance float32 }

// weaponDamage returns the damage of one attack, as if the target's hit points had no end.
func weaponDamage(w *rules.Weapon, target *rules.Card) DamageEstimate {
	hit := float32(w.Chance(target, 0).Hit)
	mean, variance := w.DamageSpread()
	return DamageEstimate{hit * mean, hit*variance + hit*(1-hit)*mean*mean}
}

// damageOf returns an attack with a unit's best weapon.
func (s *State) damageOf(attacker, target *rules.Unit) DamageEstimate {
	return s.matchup.damage[attacker.Seat][attacker.Index][target.Index]
}

func (v *DamageEstimate) add(other DamageEstimate) {
	v.mean, v.variance = v.mean+other.mean, v.variance+other.variance
}

// times returns about what is left of attacks that are made only with some chance.
func (v DamageEstimate) times(chance float32) DamageEstimate {
	return DamageEstimate{v.mean * chance, v.variance * chance}
}

// Disables estimates the chance that the attacks take a unit's last hit point.
// A cubic stands in for the normal distribution.
func (v DamageEstimate) Disables(u *rules.Unit) float32 {
	if v.mean < 1e-3 {
		return 0
	}
	z := feature.Clamp((v.mean-float32(u.HP)+0.5)/(2.2*feature.Root(max(v.variance, 1))), -1, 1)
	return 0.5 + z*(0.75-0.25*z*z)
}
