package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// rollOff gives the choice of who starts to the higher roll (A1).
func (s *State) rollOff(dice env.Dice, log *env.Log) {
	var rolls [2]int
	for rolls[0] == rolls[1] {
		rolls = [2]int{dice.Roll(6, "Blue's roll-off"), dice.Roll(6, "Red's roll-off")}
	}
	s.ToPlay, s.Phase = env.Higher(rolls), Choosing
	if log != nil {
		log.Tell("roll-off", nil, "Seat %d wins the roll-off, %d to %d.",
			s.ToPlay, rolls[s.ToPlay], rolls[s.ToPlay.Other()])
	}
}

func (s *State) checkDeployment(a *Action) *env.Refusal {
	switch {
	case s.Units[a.Unit].Place != Undeployed:
		return ErrDeployed
	case a.Verb == Reserve:
		return s.checkReserve(a.Unit)
	case a.Verb == Leave:
		if _, found := s.FirstPlace(a.Unit); found {
			return ErrHasRoom
		}
		return nil
	case !s.Field.Camps[s.ToPlay].Encloses(a.End):
		return ErrZone
	}
	return s.checkPlace(a.Unit, a.End)
}

func (s *State) deploy(a Action, log *env.Log) {
	u := &s.Units[a.Unit]
	if log != nil {
		log.Tell("unit", nil, "%s is %s.", s.Label(a.Unit), u.Card.introduction())
	}
	switch a.Verb {
	case Deploy:
		u.Block, u.Place = a.End, OnTable
	case Reserve:
		u.Place = InReserve
	case Leave:
		s.rout(a.Unit, log)
	}
	s.ToPlay = s.ToPlay.Other()
}

// nextToDeploy picks the unit for the menu, and passes the turn if the seat has none left.
func (s *State) nextToDeploy() int {
	for range 2 {
		if next := s.largestUndeployed(); next != None {
			return next
		}
		s.ToPlay = s.ToPlay.Other()
	}
	return None
}

// largestUndeployed goes by size, since small units fit the gaps that large ones leave.
func (s *State) largestUndeployed() int {
	next, largest := None, table.Length(0)
	for i := range s.Units {
		if u := &s.Units[i]; u.Seat == s.ToPlay && u.Place == Undeployed && u.Width*u.Depth > largest {
			next, largest = i, u.Width*u.Depth
		}
	}
	return next
}

// FirstPlace searches the deployment zone for room, row by row from the front.
func (s *State) FirstPlace(i int) (table.Block, bool) {
	return s.placeFrom(i, table.Point{Y: table.MaxLength})
}

// placeFrom is FirstPlace without the places before one, in the seat's own frame.
func (s *State) placeFrom(i int, from table.Point) (table.Block, bool) {
	const grid = inch / 2
	u := &s.Units[i]
	camp := &s.Field.Camps[u.Seat]
	zone := camp.Extent
	for y := min(zone.Max.Y-u.Depth/2, from.Y); y >= zone.Min.Y+u.Depth/2; y -= grid {
		for x := cond.If(y == from.Y, from.X, zone.Min.X+u.Width/2); x <= zone.Max.X-u.Width/2; x += grid {
			b := camp.Stand(u.Card, table.Point{X: x, Y: y})
			if !camp.Encloses(b) {
				continue
			}
			j := s.UnitNear(b, Apart, func(int) bool { return true })
			if j == None && s.checkPlace(i, b) == nil {
				return b, true
			}
			if j != None {
				// Skip to the middle of the unit that is in the way.
				x = max(x, camp.Seen(s.Units[j].Centre).X/grid*grid)
			}
		}
	}
	return table.Block{}, false
}
