package battle

import "slices"

// A shot is an attack that a unit might make, if it can find a square for it.
type shot struct {
	target unitID
	weapon uint8
	value  float32
}

// mostShots bounds the shots that are kept for one unit.
const mostShots = 10

// A yield is what a strike is expected to destroy, in worth.
type yield struct{ damage, disabled float32 }

func (f *field) yield(c chance, target *unit) yield {
	worth := f.worth(target)
	return yield{float32(c.damage) / float32(target.HitPoints) * worth, float32(c.disable) * worth}
}

// splash returns what a blast on a target is expected to destroy besides, among enemies and among friends.
func (s *state) splash(u *unit, w *weapon, target *unit) (enemies, friends float32) {
	for i := 0; w.Blast && i < len(s.units); i++ {
		if other := &s.units[i]; w.catches(u, target, other) {
			y := s.yield(w.chance(other.card, int(other.hp)), other)
			if other.seat == u.seat {
				friends += (y.damage + y.disabled) / 2
			} else {
				enemies += (y.damage + y.disabled) / 2
			}
		}
	}
	return enemies, friends
}

// listShots returns a unit's best shots at targets within its reach and a stride,
// best first. It leaves out a weapon that another matches in both value and reach.
func (s *state) listShots(u *unit, stride int) []shot {
	shots := s.work.shots[:0]
	for i := range s.units {
		target := &s.units[i]
		if target.seat == u.seat || target.place != onMap {
			continue
		}
		for k := range u.Weapons {
			w := &u.Weapons[k]
			if !w.harms(target.card) || u.place == onMap && u.at.distance(target.at) > stride+w.reach {
				continue
			}
			y := s.yield(w.chance(target.card, int(target.hp)), target)
			enemies, friends := s.splash(u, w, target)
			if value := (y.damage+y.disabled)/2 + enemies - friends; y.damage+enemies > 0 {
				shots = rank(shots, u, shot{target.id, uint8(k), value})
			}
		}
	}
	return shots
}

// rank puts a fresh shot into its place among the best, unless one of them outdoes it.
func rank(shots []shot, u *unit, fresh shot) []shot {
	outdoes := func(a, b shot) bool {
		return a.target == b.target && a.value >= b.value && u.Weapons[a.weapon].reach >= u.Weapons[b.weapon].reach
	}
	at := 0
	for ; at < len(shots) && shots[at].value >= fresh.value; at++ {
		if outdoes(shots[at], fresh) {
			return shots
		}
	}
	if len(u.Weapons) > 1 {
		shots = slices.DeleteFunc(shots, func(old shot) bool { return old.value < fresh.value && outdoes(fresh, old) })
	}
	shots = append(shots, shot{})
	copy(shots[at+1:], shots[at:])
	shots[at] = fresh
	return shots[:min(len(shots), mostShots)]
}

// shotFrom returns the first of the shots that can be made from a square, or nil.
func (s *state) shotFrom(u *unit, from square, shots []shot) *shot {
	for i := range shots {
		if s.canStrike(u, from, &u.Weapons[shots[i].weapon], &s.units[shots[i].target]) {
			return &shots[i]
		}
	}
	return nil
}

// anyShot returns any attack that a unit may make from where it stands, however poor.
func (s *state) anyShot(u *unit) (sh shot, ok bool) {
	for i := 0; u.canAttack() && i < len(s.units); i++ {
		target := &s.units[i]
		for k := 0; target.seat != u.seat && target.place == onMap && k < len(u.Weapons); k++ {
			if w := &u.Weapons[k]; w.harms(target.card) && s.canStrike(u, u.at, w, target) {
				return shot{target: target.id, weapon: uint8(k)}, true
			}
		}
	}
	return shot{}, false
}
