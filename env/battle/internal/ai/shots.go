package ai

import (
	"slices"

	"github.com/sandtable/sandtable/env/battle/internal/rules"
)

// A shot is an attack that a unit might make, if it can find a square for it.
type shot struct {
	target rules.UnitID
	weapon uint8
	value  float32
}

// mostShots bounds the shots that are kept for one unit.
const mostShots = 10

// An expectedLoss is what a strike is expected to destroy, in worth.
type expectedLoss struct{ damage, disabled float32 }

func (s *State) expectedLoss(c rules.Chance, target *rules.Unit) expectedLoss {
	worth := s.worth(target)
	return expectedLoss{float32(c.Damage) / float32(target.HitPoints) * worth, float32(c.Disable) * worth}
}

// splash returns what a blast on a target is expected to destroy besides, among enemies and among friends.
func (s *State) splash(u *rules.Unit, w *rules.Weapon, target *rules.Unit) (enemies, friends float32) {
	for i := 0; w.Blast && i < len(s.Units); i++ {
		if other := &s.Units[i]; w.Catches(u, target, other) {
			y := s.expectedLoss(w.Chance(other.Card, int(other.HP)), other)
			if other.Seat == u.Seat {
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
func (s *State) listShots(u *rules.Unit, stride int) []shot {
	shots := s.work.shots[:0]
	for i := range s.Units {
		target := &s.Units[i]
		if target.Seat == u.Seat || target.Place != rules.OnMap {
			continue
		}
		for k := range u.Weapons {
			w := &u.Weapons[k]
			if !w.Harms(target.Card) || u.Place == rules.OnMap && u.At.Distance(target.At) > stride+w.Reach {
				continue
			}
			y := s.expectedLoss(w.Chance(target.Card, int(target.HP)), target)
			enemies, friends := s.splash(u, w, target)
			if value := (y.damage+y.disabled)/2 + enemies - friends; y.damage+enemies > 0 {
				shots = rank(shots, u, shot{target.ID, uint8(k), value})
			}
		}
	}
	return shots
}

// rank puts a fresh shot into its place among the best, unless one of them outdoes it.
func rank(shots []shot, u *rules.Unit, fresh shot) []shot {
	outdoes := func(a, b shot) bool {
		return a.target == b.target && a.value >= b.value && u.Weapons[a.weapon].Reach >= u.Weapons[b.weapon].Reach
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
func (s *State) shotFrom(u *rules.Unit, from rules.Square, shots []shot) *shot {
	for i := range shots {
		if s.CanStrike(u, from, &u.Weapons[shots[i].weapon], &s.Units[shots[i].target]) {
			return &shots[i]
		}
	}
	return nil
}
