package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/table"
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
func (s *State) approach(a *Action) table.Length {
	return s.Units[a.Target].Side(a.Side).Local(Champion(s.Units[a.Unit].Block)).Y
}

// lineUp lists the chargers of the side that a charge strikes, itself included.
func (s *State) lineUp(a *Action) (l line, ok bool) {
	var approaches [mostAbreast]table.Length
	l.count, l.units[0], approaches[0] = 1, a.Unit, s.approach(a)
	for j := range s.Units {
		v := &s.Units[j]
		if !v.Charges(a.Target) || v.StruckSide != a.Side {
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
func (s *State) formUp(a *Action) (line, bool) {
	l, ok := s.lineUp(a)
	side, n := s.Units[a.Target].Side(a.Side), table.Length(l.count)
	inWay := func(j int) bool {
		return j != a.Unit && j != a.Target && (!s.Units[j].Charges(a.Target) || s.Units[j].StruckSide != a.Side)
	}
	for k := table.Length(0); k < n && ok; k++ {
		c := s.Units[l.units[k]].Card
		right, left := side.Width*k/n-side.Width/2, side.Width*(k+1)/n-side.Width/2
		middle := (right + left) / 2
		switch {
		case n == 1 || c.Width <= left-right:
		case k == 0:
			middle = left - c.Width/2
		case k == n-1:
			middle = right + c.Width/2
		default:
			return l, false
		}
		b := c.Block(side.At((side.Depth+c.depth)/2, middle), side.Facing+180)
		l.blocks[k] = b
		ok = inside(s.Field.Table, b) && !s.overlapsUnit(b, inWay) && s.Field.TraitsUnder(b, Impassable) == 0
	}
	return l, ok
}

// The shifts by which a unit gives way: the shortest first, and backwards before
// any other direction. The one just over an inch allows for a slanted block's rounding.
var (
	shifts    = [...]table.Length{25, 50, 75, Apart, Apart + table.Slack, 150, 200, 300}
	shiftWays = [...]table.Point{
		{X: -1}, {Y: 1}, {Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1}, {X: 1, Y: 1}, {X: 1, Y: -1},
	}
)

// giveWay moves a unit that is within 1" of another to the nearest clear place
// (A5, A14). Where there is none, the unit stays.
func (s *State) giveWay(i int, log *env.Log) {
	u := &s.Units[i]
	if !s.Crowded(i, u.Block) {
		return
	}
	for _, shift := range shifts {
		for _, way := range shiftWays {
			ahead, left := way.X*shift, way.Y*shift
			to := u.Moved(ahead, left)
			if s.checkPlace(i, to) != nil ||
				(s.along(i, u.Block, ahead, 0)|s.along(i, u.Moved(ahead, 0), 0, left))&barred != 0 {
				continue
			}
			u.Block = to
			if log != nil {
				log.Tell("separate", nil, "%s draws off to %v.", s.Label(i), to.Centre)
			}
			return
		}
	}
}
