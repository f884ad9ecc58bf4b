package ai

import (
	"math/bits"

	"github.com/sandtable/sandtable/env/battle/internal/rules"
)

// isActive reports whether a unit is in a state to attack in its turns.
func isActive(u *rules.Unit) bool {
	return (u.Place == rules.OnMap || u.Place == rules.Circling) && u.Crew() > rules.NoCrew
}

// strideOf returns how far a unit can move in a turn in which it also attacks.
func strideOf(u *rules.Unit) int {
	if u.Crew() < rules.FullCrew {
		return 0
	}
	return u.Speed
}

func reachOn(c *rules.Card, target *rules.Card) int {
	if target.Flies() {
		return c.AirReach
	}
	return c.GroundReach
}

// A zone is the squares that a ground unit can fire on after a move, were no
// other unit in its way. A state's copy keeps a few for each unit, and so finds
// most of them again in the next simulation of a search.
type zone struct {
	key     zoneKey
	squares rules.Board
}

type zoneKey struct {
	field  *rules.Field
	at     rules.Square
	stride uint8
	reach  uint8
}

func (s *State) zone(u *rules.Unit) *rules.Board {
	key := zoneKey{s.Field, u.At, uint8(strideOf(u)), uint8(u.GroundReach)}
	z := &s.work.zones[u.ID][(u.At.X+2*u.At.Y+int8(min(key.stride, 1)))&3]
	if z.key != key {
		z.key, z.squares = key, rules.Paths(u.At, strideOf(u), &s.Open)
		addFire(s.Field, &z.squares, u.GroundReach)
	}
	return &z.squares
}

// addFire adds to some squares those that ground fire from them reaches.
func addFire(f *rules.Field, squares *rules.Board, reach int) {
	// A line of fire from further in passes close by a square of the rim.
	var rim rules.Board
	for y := range f.Height {
		rim[y] = f.All[y] &^ squares[y]
	}
	rim.Spread(squares, 0, f.Height-1)
	for y := range f.Height {
		rim[y] &= squares[y]
	}
	for y, row := range rim[:f.Height] {
		top, bottom := max(y-reach, 0), min(y+reach+1, f.Height)
		for reached := squares[top:bottom]; row != 0; row &= row - 1 {
			x := bits.TrailingZeros32(row)
			mask := rules.Span(x-reach, x+reach)
			for i, screened := range f.Screened[y*f.Width+x][top:bottom][:len(reached)] {
				reached[i] |= mask &^ screened
			}
		}
	}
}

// threatens reports whether an active unit on the map could attack a card on a square in a fresh turn.
func (s *State) threatens(u *rules.Unit, target *rules.Card, q rules.Square) bool {
	reach := reachOn(u.Card, target)
	return reach > 0 && u.At.Distance(q) <= strideOf(u)+reach && (u.Flies() || target.Flies() || s.zone(u).Has(q))
}

// hasProspect reports whether a unit may still attack, and threatens an enemy. It needs the list of targets.
func (s *State) hasProspect(u *rules.Unit) bool {
	if !u.CanAttack() {
		return false
	}
	at, radius := u.At, u.Speed+max(u.GroundReach, u.AirReach)
	for _, enemy := range s.work.targets[u.Side().Other()] {
		if e := &s.Units[enemy.unit]; at.Distance(enemy.at) <= radius && s.harm(u, e) > 0 && s.threatens(u, e.Card, e.At) {
			return true
		}
	}
	return false
}

// prospectFrom returns the gain of a unit's best attack after a move from a square, obstacles aside.
func (s *State) prospectFrom(u *rules.Unit, q rules.Square, stride int) (best float32) {
	for i := range s.Units {
		if e := &s.Units[i]; e.Place == rules.OnMap && e.Seat != u.Seat &&
			q.Distance(e.At) <= stride+reachOn(u.Card, e.Card) {
			best = max(best, s.gain(u, e))
		}
	}
	return best
}

// bestGain returns the gain of a ground unit's best attack in a fresh turn.
func (s *State) bestGain(u *rules.Unit) (best float32) {
	for i := 0; u.Crew() > rules.NoCrew && i < len(s.Units); i++ {
		if e := &s.Units[i]; e.Seat != u.Seat && e.Place == rules.OnMap && s.threatens(u, e.Card, e.At) {
			best = max(best, s.gain(u, e))
		}
	}
	return best
}
