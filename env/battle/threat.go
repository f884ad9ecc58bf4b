package battle

import (
	"math"
	"math/bits"
	"slices"
)

// This file estimates who can hurt whom. Its figures rank menu candidates and
// make features; they decide no rule.

// A matchup holds what the two price lists can do to each other, by seat and card.
type matchup struct {
	// harm is the expected damage of a card's best weapon on each enemy card.
	harm [2][maxCards][maxCards]float32
	// volleys holds an attack with that weapon.
	volleys [2][maxCards][maxCards]volley
	// worth is a card's cost, as a share of the dearest card's.
	worth [2][maxCards]float32
	// bargain is a card's strength against the enemy's list for its cost, less the mean of its own list.
	bargain [2][maxCards]float32
	// money is the mean of the two armies' money, and dearest the highest price.
	money   float32
	dearest int
	// blasts reports whether a seat's price list has a blast.
	blasts [2]bool
}

func (m *matchup) weigh(armies [2]*army) {
	for seat, a := range armies {
		m.money += float32(a.Money) / 2
		for i := range a.Units {
			m.dearest, m.blasts[seat] = max(m.dearest, a.Units[i].Cost), m.blasts[seat] || a.Units[i].blast
			for j := range armies[1-seat].Units {
				m.harm[seat][i][j], m.volleys[seat][i][j] = bestHarm(&a.Units[i], &armies[1-seat].Units[j])
			}
		}
	}
	for seat, a := range armies {
		mean := float32(0)
		for i := range a.Units {
			m.worth[seat][i] = float32(a.Units[i].Cost) / float32(m.dearest)
			m.bargain[seat][i] = m.strength(seat, &a.Units[i], armies[1-seat])
			mean += m.bargain[seat][i] / float32(len(a.Units))
		}
		for i := range a.Units {
			m.bargain[seat][i] -= mean
		}
	}
}

func bestHarm(attacker, target *card) (best float32, v volley) {
	for i := range attacker.Weapons {
		w := &attacker.Weapons[i]
		if harm := float32(w.chance(target, target.HitPoints).damage); w.harms(target) && harm > best {
			best, v = harm, w.volley(target)
		}
	}
	return best, v
}

// strength weighs a card against an enemy list by Lanchester's square law, from 0 to 2.
func (m *matchup) strength(seat int, c *card, enemy *army) float32 {
	var dealt, taken float64
	for j := range enemy.Units {
		e := &enemy.Units[j]
		dealt += float64(m.harm[seat][c.index][j]) / float64(e.HitPoints) * float64(e.Cost) / float64(c.Cost)
		taken += float64(m.harm[1-seat][j][c.index]) / float64(c.HitPoints) * float64(c.Cost) / float64(e.Cost)
	}
	return float32(2 * math.Sqrt(dealt) / (math.Sqrt(dealt) + math.Sqrt(taken) + 1e-9))
}

func (f *field) worth(u *unit) float32 { return f.matchup.worth[u.seat][u.index] }

func (f *field) harm(attacker, target *unit) float32 {
	return f.matchup.harm[attacker.seat][attacker.index][target.index]
}

// gain returns the worth of the share of a target that one attack is expected to take.
func (f *field) gain(attacker, target *unit) float32 {
	if harm := f.harm(attacker, target); harm < float32(target.hp) {
		return harm / float32(target.hp) * f.worth(target)
	}
	return f.worth(target)
}

// active reports whether a unit is in a state to attack in its turns.
func (u *unit) active() bool { return (u.place == onMap || u.place == circling) && u.crew() > 0 }

// stride returns how far a unit can move in a turn in which it also attacks.
func (u *unit) stride() int {
	if u.crew() < fullCrew {
		return 0
	}
	return u.Speed
}

func (c *card) reachOn(target *card) int {
	if target.flies() {
		return c.airReach
	}
	return c.groundReach
}

// A workspace is the scratch memory of one copy of a state. Nothing in it is
// part of the position.
type workspace struct {
	// zones, outlooks and rows are by unit.
	zones    [][4]zone
	outlooks []outlook
	rows     []int32
	spots    []spot
	shots    []shot
	gaps     [maxSide][maxSide]uint8
	lines    [4 + 2*maxSide][2]square
	// stakes goes with the outlooks, and so do the foes of one unit, their subject.
	stakes  stakes
	foes    []foe
	subject subject
}

func (s *state) workspace() *workspace {
	if s.work == nil {
		s.work = &workspace{spots: make([]spot, 0, 2*mostSpots), shots: make([]shot, 0, mostShots+1)}
	}
	if w, n := s.work, s.mostUnits(); len(w.zones) < n {
		w.zones, w.outlooks, w.rows = make([][4]zone, n), make([]outlook, n), make([]int32, n)
		w.foes = make([]foe, 0, n)
	}
	return s.work
}

// A zone is the squares that a ground unit can fire on after a move, were no
// other unit in its way. A state's copy keeps a few for each unit, and so finds
// most of them again in the next simulation of a search.
type zone struct {
	key     zoneKey
	squares board
}

type zoneKey struct {
	field  *field
	at     square
	stride uint8
	reach  uint8
}

func (s *state) zone(u *unit) *board {
	key := zoneKey{s.field, u.at, uint8(u.stride()), uint8(u.groundReach)}
	z := &s.work.zones[u.id][(u.at.x+2*u.at.y+int8(min(key.stride, 1)))&3]
	if z.key != key {
		z.key, z.squares = key, paths(u.at, u.stride(), &s.open)
		s.addFire(&z.squares, u.groundReach)
	}
	return &z.squares
}

// addFire adds to some squares those that ground fire from them reaches.
func (f *field) addFire(squares *board, reach int) {
	// A line of fire from further in passes close by a square of the rim.
	var rim board
	for y := range f.height {
		rim[y] = f.all[y] &^ squares[y]
	}
	rim.spread(squares, 0, f.height-1)
	for y := range f.height {
		rim[y] &= squares[y]
	}
	for y, row := range rim[:f.height] {
		top, bottom := max(y-reach, 0), min(y+reach+1, f.height)
		for reached := squares[top:bottom]; row != 0; row &= row - 1 {
			x := bits.TrailingZeros32(row)
			mask := span(x-reach, x+reach)
			for i, screened := range f.screened[y*f.width+x][top:bottom][:len(reached)] {
				reached[i] |= mask &^ screened
			}
		}
	}
}

// threatens reports whether an active unit on the map could attack a card on a square in a fresh turn.
func (s *state) threatens(u *unit, target *card, q square) bool {
	reach := u.reachOn(target)
	return reach > 0 && u.at.distance(q) <= u.stride()+reach && (u.flies() || target.flies() || s.zone(u).has(q))
}

// usefulness is the share of a vehicle's worth that a number of troops gets out of it.
func usefulness(troops int) float32 { return [...]float32{0, 0.6, 1}[min(troops, fullCrew)] }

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
