package battle

// Where a unit could attack in a fresh turn. These estimates decide no rule.

import "math/bits"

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

// hasProspect reports whether a unit may still attack, and threatens an enemy.
func (s *state) hasProspect(u *unit) bool {
	s.workspace()
	for i := 0; u.canAttack() && i < len(s.units); i++ {
		if e := &s.units[i]; e.seat != u.seat && e.place == onMap && s.harm(u, e) > 0 && s.threatens(u, e.card, e.at) {
			return true
		}
	}
	return false
}

// prospectFrom returns the gain of a unit's best attack after a move from a square, obstacles aside.
func (s *state) prospectFrom(u *unit, q square, stride int) (best float32) {
	for i := range s.units {
		if e := &s.units[i]; e.place == onMap && e.seat != u.seat && q.distance(e.at) <= stride+u.reachOn(e.card) {
			best = max(best, s.gain(u, e))
		}
	}
	return best
}

// bestGain returns the gain of a ground unit's best attack in a fresh turn.
func (s *state) bestGain(u *unit) (best float32) {
	for i := 0; u.crew() > 0 && i < len(s.units); i++ {
		if e := &s.units[i]; e.seat != u.seat && e.place == onMap && s.threatens(u, e.card, e.at) {
			best = max(best, s.gain(u, e))
		}
	}
	return best
}
