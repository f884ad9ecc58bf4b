package acw

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/table"
)

// setBack is how far from the centre line the armies deploy (A1).
const setBack = 12 * inch

// forwards returns the direction from a seat's edge towards the enemy's.
func forwards(seat env.Seat) table.Angle { return table.North + 180*table.Angle(seat) }

// rollOff gives the choice of who starts to the higher roll (A1).
func (s *state) rollOff(dice env.Dice, log *env.Log) {
	var rolls [2]int
	for rolls[0] == rolls[1] {
		rolls = [2]int{dice.Roll(6, "Blue's roll-off"), dice.Roll(6, "Red's roll-off")}
	}
	if s.seat = 0; rolls[1] > rolls[0] {
		s.seat = 1
	}
	s.phase = choosing
	if log != nil {
		phrase.Tell(log, "roll-off", nil, "Seat %d wins the roll-off, %d to %d.", s.seat, rolls[s.seat], rolls[s.seat.Other()])
	}
}

func (s *state) checkDeployment(a *action) *env.Refusal {
	switch {
	case s.units[a.unit].place != undeployed:
		return errDeployed
	case a.verb == reserve:
		return s.checkReserve(a.unit)
	case a.verb == leave:
		if _, found := s.firstPlace(a.unit); found {
			return errHasRoom
		}
		return nil
	case !inside(s.field.zone(s.seat, setBack), a.end):
		return errZone
	}
	return s.checkPlace(a.unit, a.end)
}

func (s *state) deploy(a action, log *env.Log) {
	u := &s.units[a.unit]
	if log != nil {
		phrase.Tell(log, "unit", nil, "%s is %s.", s.called(a.unit), u.card.introduction())
	}
	switch a.verb {
	case deploy:
		u.Block, u.place = a.end, onTable
	case reserve:
		u.place = inReserve
	case leave:
		s.rout(a.unit, log)
	}
	s.seat = s.seat.Other()
}

// nextToDeploy picks the unit for the menu, and passes the turn if the seat has none left.
func (s *state) nextToDeploy() int {
	for range 2 {
		if next := s.largestUndeployed(); next != none {
			return next
		}
		s.seat = s.seat.Other()
	}
	return none
}

// largestUndeployed goes by size, since small units fit the gaps that large ones leave.
func (s *state) largestUndeployed() int {
	next, largest := none, table.Length(0)
	for i := range s.units {
		if u := &s.units[i]; u.seat == s.seat && u.place == undeployed && u.Width*u.Depth > largest {
			next, largest = i, u.Width*u.Depth
		}
	}
	return next
}

// firstPlace searches the deployment zone for room, row by row from the front.
func (s *state) firstPlace(i int) (table.Block, bool) {
	const grid = inch / 2
	u, size := &s.units[i], s.field.bounds.Max
	for y := size.Y/2 - setBack - u.Depth/2; y >= u.Depth/2; y -= grid {
		for x := u.Width / 2; x <= size.X-u.Width/2; x += grid {
			b := u.card.block(s.field.seenBy(u.seat, table.Point{X: x, Y: y}), forwards(u.seat))
			j := s.unitNear(b, apart, func(int) bool { return true })
			if j == none && s.checkPlace(i, b) == nil {
				return b, true
			}
			if j != none {
				// Skip to the middle of the unit that is in the way.
				x = max(x, s.field.seenBy(u.seat, s.units[j].Centre).X/grid*grid)
			}
		}
	}
	return table.Block{}, false
}
