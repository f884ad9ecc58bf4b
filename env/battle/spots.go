package battle

import (
	"math"
	"math/bits"
)

// A spot is a square with what matters to a unit that would stop on it.
type spot struct {
	at square
	// gap is the length of the way to the nearest enemy that the unit can harm.
	gap float32
	// crowded is 1 where one enemy blast could catch the unit and a friend.
	crowded float32
	// danger is the expected damage, over the unit's hit points, if every enemy that can attacks it.
	danger float32
	// stray is the distance from the middle of the unit's friends.
	stray float32
}

// mostSpots is the number of squares above which only every other one is looked at.
const mostSpots = 100

// survey returns the spots that a unit finds on some squares, which it uses up.
// It also sets the state's here, if the unit is on the map. The unit need not be
// deployed. The next call reuses the memory.
func (s *state) survey(u *unit, squares *board) []spot {
	w := s.workspace()
	squares.thin()
	if u.place == onMap && u.at != nowhere {
		squares.add(u.at)
	}
	s.measureGaps(u, *squares)
	middle, crowded := s.friendsOf(u)
	spots := w.spots[:0]
	for q := range squares.squares() {
		dx, dy := q.to(middle)
		stray := float32(max(dx, -dx, dy, -dy)+abs(dx)+abs(dy)) / 2
		spots = append(spots, spot{at: q, gap: float32(w.gaps[q.y][q.x]), crowded: float32(crowded[q.y] >> uint8(q.x) & 1), stray: stray})
	}
	w.spots = spots
	s.addDangers(u, spots)
	for i := range spots {
		if spots[i].at == u.at {
			s.here, spots[i] = spots[i], spots[len(spots)-1]
			return spots[:len(spots)-1]
		}
	}
	return spots
}

// thin leaves the dark squares of a chequerboard, if there are many squares and any is dark.
func (b *board) thin() {
	n, dark := 0, *b
	for y, row := range b {
		n += bits.OnesCount32(row)
		dark[y] &= 0x55555555 << (y & 1)
	}
	if n > mostSpots && dark != (board{}) {
		*b = dark
	}
}

// quarry returns the squares that a unit advances on: those of the enemies that
// it can harm, or else the enemy's starting square, which is all that counts in deployment.
func (s *state) quarry(u *unit) (squares board) {
	for i := 0; s.phase != deploying && i < len(s.units); i++ {
		if e := &s.units[i]; e.place == onMap && e.seat != u.seat && (s.harm(u, e) > 0 || s.harm(e, u) > 0 || len(u.Weapons) == 0) {
			squares.add(e.at)
		}
	}
	if squares == (board{}) {
		squares.add(s.sides[1-u.seat].start)
	}
	return squares
}

// measureGaps floods outwards from a unit's quarry until it has measured the pending squares.
func (s *state) measureGaps(u *unit, pending board) {
	top, bottom := 0, s.height-1
	for top < bottom && pending[top] == 0 {
		top++
	}
	for top < bottom && pending[bottom] == 0 {
		bottom--
	}
	reached := s.quarry(u)
	for gap := uint8(0); ; gap++ {
		var left uint32
		for y := top; y <= bottom; y++ {
			for row := pending[y] & reached[y]; row != 0; row &= row - 1 {
				s.work.gaps[y][bits.TrailingZeros32(row)&(maxSide-1)] = gap
			}
			pending[y] &^= reached[y]
			left |= pending[y]
		}
		if left == 0 {
			return
		}
		if gap == 2*maxSide || !reached.spread(s.footing(u.card), 0, s.height-1) {
			reached = pending // These are walled off.
		}
	}
}

// friendsOf returns the middle of a unit's friends on the map, and the squares on which it would crowd one.
func (s *state) friendsOf(u *unit) (middle square, crowded board) {
	x, y, n := 0, 0, 0
	for i := range s.units {
		if friend := &s.units[i]; friend.place == onMap && friend.seat == u.seat && friend.id != u.id {
			x, y, n = x+int(friend.at.x), y+int(friend.at.y), n+1
			if s.matchup.blasts[1-u.seat] {
				crowded.add(friend.at)
			}
		}
	}
	if n == 0 {
		return s.sides[u.seat].start, crowded
	}
	crowded.spread(&s.all, 0, s.height-1)
	return square{int8((x + n/2) / n), int8((y + n/2) / n)}, crowded
}

func (s *state) addDangers(u *unit, spots []spot) {
	if len(spots) == 0 {
		return
	}
	// No two spots are further apart than two moves, or than the two sides of a carrier.
	anchor, spread := spots[0].at, 2*u.Speed
	if u.place == onMap && u.at != nowhere {
		anchor, spread = u.at, u.Speed
	}
	for i := range s.units {
		e := &s.units[i]
		if e.seat == u.seat || e.place != onMap || e.crew() == 0 || s.harm(e, u) == 0 {
			continue
		}
		radius := e.stride() + e.reachOn(u.card)
		if e.at.distance(anchor) > radius+spread {
			continue
		}
		var zone board
		if e.flies() || u.flies() {
			zone = s.all.within(e.at, radius)
		} else {
			zone = *s.zone(e)
		}
		danger := [2]float32{1: s.harm(e, u) / float32(u.hp)}
		for k := range spots {
			q := spots[k].at
			spots[k].danger += danger[zone[q.y&(maxSide-1)]>>(q.x&(maxSide-1))&1]
		}
	}
}

// A taste says how much each quality of a spot counts against it. The menu
// offers the best spot by each of several.
type taste struct{ danger, gap, stray, crowded float32 }

var (
	// edge goes as near as is safe, and bold accepts some danger.
	edge     = taste{danger: 100, gap: 1, stray: 0.15, crowded: 0.5}
	bold     = taste{danger: 5, gap: 1, stray: 0.25, crowded: 1}
	rush     = taste{danger: 0.5, gap: 1, stray: 0.05, crowded: 0.2}
	retreat  = taste{danger: 100, gap: -1, stray: 0.2, crowded: 0.5}
	rally    = taste{danger: 3, gap: 0.1, stray: 1, crowded: 2}
	flanking = taste{danger: 8, gap: 0.7, crowded: 0.5}
	// snipe chooses among the squares from which an attack can be made.
	snipe = taste{danger: 12, gap: -0.4, stray: 0.15, crowded: 1}
)

// roamingTastes is how many tastes a unit's moves are chosen by.
const roamingTastes = 7

// favourites returns the best of some spots by each taste for a move: those
// above, and two that go round to the left and to the right. With no spots, all are nil.
func (s *state) favourites(spots []spot) (best [roamingTastes]*spot) {
	dx, dy := s.sides[s.seat].start.to(s.sides[s.seat.Other()].start)
	lean := 0.8 / float32(max(abs(dx), abs(dy)))
	leanX, leanY := -float32(dy)*lean, float32(dx)*lean
	for k, t := range [roamingTastes]taste{edge, bold, rush, retreat, rally, flanking, flanking} {
		side := [roamingTastes]float32{5: 1, 6: -1}[k]
		least := float32(math.MaxFloat32)
		for i := range spots {
			p := &spots[i]
			cost := t.against(p)
			if side != 0 {
				cost += side * (leanX*float32(p.at.x) + leanY*float32(p.at.y))
			}
			if cost < least {
				best[k], least = p, cost
			}
		}
	}
	return best
}

func (t taste) against(p *spot) float32 {
	return (t.danger*p.danger + t.gap*p.gap) + (t.stray*p.stray + t.crowded*p.crowded)
}

// best returns the spot that a taste likes best among those on some squares, or nil.
func (t taste) best(spots []spot, among *board) (best *spot) {
	var least float32
	for i := range spots {
		if p := &spots[i]; among.has(p.at) {
			if cost := t.against(p); best == nil || cost < least {
				best, least = p, cost
			}
		}
	}
	return best
}
