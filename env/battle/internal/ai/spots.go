package ai

import (
	"math/bits"

	"github.com/sandtable/sandtable/env/battle/internal/rules"
)

// A spot is a square with what matters to a unit that would stop on it.
type spot struct {
	at rules.Square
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

// rateSpots returns the spots that a unit finds on some squares, which it uses up.
// It also sets the state's here, if the unit is on the map. The unit need not be
// deployed. The next call reuses the memory.
func (s *State) rateSpots(u *rules.Unit, squares *rules.Board) []spot {
	w := s.workspace()
	thin(squares)
	if u.Place == rules.OnMap && u.At != rules.Nowhere {
		squares.Add(u.At)
	}
	s.measureGaps(u, *squares)
	middle, crowded := s.friendsOf(u)
	spots := w.spots[:0]
	for q := range squares.Squares() {
		dx, dy := q.To(middle)
		stray := float32(max(dx, -dx, dy, -dy)+rules.Abs(dx)+rules.Abs(dy)) / 2
		spots = append(spots,
			spot{at: q, gap: float32(w.gaps[q.Y][q.X]), crowded: float32(crowded[q.Y] >> uint8(q.X) & 1), stray: stray})
	}
	w.spots = spots
	s.addDangers(u, spots)
	for i := range spots {
		if spots[i].at == u.At {
			s.here, spots[i] = spots[i], spots[len(spots)-1]
			return spots[:len(spots)-1]
		}
	}
	return spots
}

// thin leaves the dark squares of a chequerboard, if there are many squares and any is dark.
func thin(b *rules.Board) {
	if b.Count() <= mostSpots {
		return
	}
	dark := *b
	for y := range dark {
		dark[y] &= 0x55555555 << (y & 1)
	}
	if dark != (rules.Board{}) {
		*b = dark
	}
}

// goals returns the squares that a unit advances on: those of the enemies that it can harm or
// be harmed by, or of all if it is unarmed. Failing those, and in deployment, it is the enemy's start.
func (s *State) goals(u *rules.Unit) (squares rules.Board) {
	for i := 0; s.Phase != rules.Deploying && i < len(s.Units); i++ {
		if e := &s.Units[i]; e.Place == rules.OnMap && e.Seat != u.Seat &&
			(s.harm(u, e) > 0 || s.harm(e, u) > 0 || len(u.Weapons) == 0) {
			squares.Add(e.At)
		}
	}
	if squares == (rules.Board{}) {
		squares.Add(s.Sides[1-u.Seat].Start)
	}
	return squares
}

// measureGaps floods outwards from a unit's goals until it has measured the pending squares.
func (s *State) measureGaps(u *rules.Unit, pending rules.Board) {
	top, bottom := 0, s.Height-1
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
				s.work.gaps[y][bits.TrailingZeros32(row)&(rules.MaxSide-1)] = gap
			}
			pending[y] &^= reached[y]
			left |= pending[y]
		}
		if left == 0 {
			return
		}
		if gap == 2*rules.MaxSide || !reached.Spread(s.Footing(u.Card), 0, s.Height-1) {
			reached = pending // These are walled off.
		}
	}
}

// friendsOf returns the middle of a unit's friends on the map, and the squares on which it would crowd one.
func (s *State) friendsOf(u *rules.Unit) (middle rules.Square, crowded rules.Board) {
	x, y, n := 0, 0, 0
	for i := range s.Units {
		if friend := &s.Units[i]; friend.Place == rules.OnMap && friend.Seat == u.Seat && friend.ID != u.ID {
			x, y, n = x+int(friend.At.X), y+int(friend.At.Y), n+1
			if s.matchup.blasts[1-u.Seat] {
				crowded.Add(friend.At)
			}
		}
	}
	if n == 0 {
		return s.Sides[u.Seat].Start, crowded
	}
	for range s.Options.BlastRadius {
		crowded.Spread(&s.All, 0, s.Height-1)
	}
	return rules.Square{X: int8((x + n/2) / n), Y: int8((y + n/2) / n)}, crowded
}

// addDangers adds to each spot the harm of every enemy that could attack a unit there.
func (s *State) addDangers(u *rules.Unit, spots []spot) {
	if len(spots) == 0 {
		return
	}
	// No two spots are further apart than two moves, or than the two sides of a carrier.
	anchor, spread := spots[0].at, 2*u.Speed
	if u.Place == rules.OnMap && u.At != rules.Nowhere {
		anchor, spread = u.At, u.Speed
	}
	for i := range s.Units {
		e := &s.Units[i]
		if e.Seat == u.Seat || e.Place != rules.OnMap || e.Crew() == rules.NoCrew || s.harm(e, u) == 0 {
			continue
		}
		radius := strideOf(e) + reachOn(e.Card, u.Card)
		if e.At.Distance(anchor) > radius+spread {
			continue
		}
		var zone rules.Board
		if e.Flies() || u.Flies() {
			zone = s.All.Within(e.At, radius)
		} else {
			zone = *s.zone(e)
		}
		danger := [2]float32{1: s.harm(e, u) / float32(u.HP)}
		for k := range spots {
			q := spots[k].at
			spots[k].danger += danger[zone[q.Y&(rules.MaxSide-1)]>>(q.X&(rules.MaxSide-1))&1]
		}
	}
}
