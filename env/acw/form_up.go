package acw

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/table"
)

// mostAbreast is how many of the narrowest units can share the widest side.
const mostAbreast = 8

// A line is the chargers of one side of a target, from that side's right to its left.
type line struct {
	count, newcomer int
	units           [mostAbreast]int
	blocks          [mostAbreast]table.Block
}

// approach returns how far left of the middle of the struck side a charge begins.
func (s *state) approach(a *action) table.Length {
	return s.units[a.target].Side(a.side).Local(champion(s.units[a.unit].Block)).Y
}

// lineUp lists the chargers of the side that a charge strikes, itself included.
func (s *state) lineUp(a *action) (l line, ok bool) {
	var approaches [mostAbreast]table.Length
	l.count, l.units[0], approaches[0] = 1, a.unit, s.approach(a)
	for j := range s.units {
		v := &s.units[j]
		if !v.charges(a.target) || v.side != a.side {
			continue
		}
		if l.count == mostAbreast {
			return l, false
		}
		k := l.count
		for ; k > 0 && approaches[k-1] > v.approach; k-- {
			l.units[k], approaches[k] = l.units[k-1], approaches[k-1]
		}
		if k <= l.newcomer {
			l.newcomer++
		}
		l.units[k], approaches[k] = j, v.approach
		l.count++
	}
	return l, true
}

// formUp gives each charger an equal share of the struck side (A5), and reports
// whether all have room. Only the two at the ends may overhang their shares.
func (s *state) formUp(a *action) (line, bool) {
	l, ok := s.lineUp(a)
	side, n := s.units[a.target].Side(a.side), table.Length(l.count)
	inWay := func(j int) bool {
		return j != a.unit && j != a.target && (!s.units[j].charges(a.target) || s.units[j].side != a.side)
	}
	for k := table.Length(0); k < n && ok; k++ {
		c := s.units[l.units[k]].card
		right, left := side.Width*k/n-side.Width/2, side.Width*(k+1)/n-side.Width/2
		middle := (right + left) / 2
		switch {
		case n == 1 || c.width <= left-right:
		case k == 0:
			middle = left - c.width/2
		case k == n-1:
			middle = right + c.width/2
		default:
			return l, false
		}
		b := c.block(side.At((side.Depth+c.depth)/2, middle), side.Facing+180)
		l.blocks[k] = b
		ok = inside(s.field.bounds, b) && !s.overlapsUnit(b, inWay) && s.field.under(b, impassable) == 0
	}
	return l, ok
}

// The shifts by which a unit gives way: the shortest first, and backwards before
// any other direction. The one just over an inch allows for a slanted block's rounding.
var (
	shifts    = [...]table.Length{25, 50, 75, apart, apart + table.Slack, 150, 200, 300}
	shiftWays = [...]table.Point{{X: -1}, {Y: 1}, {Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1}, {X: 1, Y: 1}, {X: 1, Y: -1}}
)

// giveWay moves a unit that is within 1" of another to the nearest clear place
// (A5, A14). Where there is none, the unit stays.
func (s *state) giveWay(i int, log *env.Log) {
	u := &s.units[i]
	if !s.crowded(i, u.Block) {
		return
	}
	for _, shift := range shifts {
		for _, way := range shiftWays {
			ahead, left := way.X*shift, way.Y*shift
			to := u.Moved(ahead, left)
			if s.checkPlace(i, to) != nil || (s.along(i, u.Block, ahead, 0)|s.along(i, u.Moved(ahead, 0), 0, left))&barred != 0 {
				continue
			}
			u.Block = to
			if log != nil {
				phrase.Tell(log, "separate", nil, "%s draws off to %v.", s.called(i), to.Centre)
			}
			return
		}
	}
}
