package battle

import "github.com/sandtable/sandtable/env/internal/floats"

// A volley is the damage of some attacks on one unit, as a mean and a variance.
type volley struct{ mean, variance float32 }

// volley returns the damage of one attack, as if the target's hit points had no end.
func (w *weapon) volley(target *card) volley {
	const meanOf2D6, varianceOf2D6 = 7, 35.0 / 6
	hit, damage := float32(w.chance(target, 0).hit), float32(w.damage(meanOf2D6))
	return volley{hit * damage, hit*varianceOf2D6 + hit*(1-hit)*damage*damage}
}

// volley returns an attack with a unit's best weapon.
func (f *field) volley(attacker, target *unit) volley {
	return f.matchup.volleys[attacker.seat][attacker.index][target.index]
}

func (v *volley) add(other volley) { v.mean, v.variance = v.mean+other.mean, v.variance+other.variance }

// times returns about what is left of a volley that is fired only with some chance.
func (v volley) times(chance float32) volley { return volley{v.mean * chance, v.variance * chance} }

// disables estimates the chance that the volley takes a unit's last hit point.
// A cubic stands in for the normal distribution.
func (v volley) disables(u *unit) float32 {
	if v.mean < 1e-3 {
		return 0
	}
	z := clamp((v.mean - float32(u.hp) + 0.5) / (2.2 * floats.Root(max(v.variance, 1))))
	return 0.5 + z*(0.75-0.25*z*z)
}
