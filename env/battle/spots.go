package battle

import "math/bits"

// A spot is a square with what matters to a unit that would stop on it.
type spot struct {
	at square
	// gap is the length of the way to the nearest of the unit's goals.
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
	if b.count() <= mostSpots {
		return
	}
	dark := *b
	for y := range dark {
		dark[y] &= 0x55555555 << (y & 1)
	}
	if dark != (board{}) {
		*b = dark
	}
}

// goals returns the squares that a unit advances on: those of the enemies that it can harm or
// be harmed by, or of all if it is unarmed. Failing those, and in deployment, it is the enemy's start.
func (s *state) goals(u *unit) (squares board) {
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

// measureGaps floods outwards from a unit's goals until it has measured the pending squares.
func (s *state) measureGaps(u *unit, pending board) {
	top, bottom := 0, s.height-1
	for top < bottom && pending[top] == 0 {
		top++
	}
	for top < bottom && pending[bottom] == 0 {
		bottom--
	}
	reached := s.goals(u)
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

// addDangers adds to each spot the harm of every enemy that could attack a unit there.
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
