package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/table"
)

// rollOff settles who chooses the order (E2), or with initiative who deploys first (W5).
func (s *State) rollOff(dice env.Dice, log *env.Log) {
	if s.Alternating {
		s.goFirst(s.rollInitiative(dice, log).Other())
		s.Advance(dice, log)
		return
	}
	var rolls [2]int
	for rolls[0] == rolls[1] {
		rolls = [2]int{dice.Roll(6, "Blue's roll-off"), dice.Roll(6, "Red's roll-off")}
	}
	s.Phase, s.ToPlay = ChoosingOrder, env.Higher(rolls)
	s.tellRollOff(log, rolls)
}

// goFirst gives a seat the first deployment and turn, or the first activation of a later game turn.
func (s *State) goFirst(seat env.Seat) {
	s.Side = seat
	if s.Turn == 0 {
		s.Opener = seat
	}
}

// NextToDeploy returns the unit that a side's menu deploys next, or nil.
// Transports go first, so that others can start aboard.
func (s *State) NextToDeploy(side env.Seat) *Unit {
	var next *Unit
	force := s.Force(side)
	for i := range force {
		if u := &force[i]; u.Place == Undeployed {
			if u.Cards[0].Seats > 0 {
				return u
			}
			if next == nil {
				next = u
			}
		}
	}
	return next
}

// deploy puts a unit in its zone, or aboard a transport there (E3).
func (s *State) deploy(u *Unit, a Action, plan []Placement, log *env.Log) {
	if a.Target.Number > 0 {
		s.board(u, a.Target)
	} else {
		s.GoTo(u, a, plan, log)
	}
}

// FindRoom returns the first deployment of a unit that works, going through its
// zone from a numbered point on, and the number to go on from.
func (s *State) FindRoom(u *Unit, from int) (a Action, next int, ok bool) {
	// Trying a place costs much more for a large unit, which also gains less from a small shift.
	step := table.Point{X: max(inch, table.Length(u.Alive)*inch/12)}
	step.Y = min(step.X, 3*inch)
	zone := s.Zones[u.Side].Bounds.Grow(-u.Cards[0].Radius)
	if zone.Min.X > zone.Max.X || zone.Min.Y > zone.Max.Y {
		return Action{}, 0, false
	}
	rows, columns := int((zone.Max.Y-zone.Min.Y)/step.Y)+1, int((zone.Max.X-zone.Min.X)/step.X)+1
	for n := from; n < rows*columns; n++ {
		at := zone.Min.Add(table.Point{X: table.Length(n/rows) * step.X, Y: table.Length(n%rows) * step.Y})
		a = Action{Verb: DoDeploy, Unit: int16(u.ID), At: at, Facing: s.Zones[u.Side].Facing}
		if s.Zones[u.Side].Holds(at, u.Cards[0].Radius) && s.Shorthand(u, a) {
			return a, n + 1, true
		}
	}
	return Action{}, 0, false
}

// deployAll packs a side into its zone. It returns the first unit for which there is no room, or nil.
func (s *State) deployAll(side env.Seat) *Unit {
	// Units of one shape try the same points, so each starts where the last of them stopped.
	type shape struct {
		models int
		radius table.Length
	}
	tried := map[shape]int{}
	for u := s.NextToDeploy(side); u != nil; u = s.NextToDeploy(side) {
		like := shape{u.Alive, u.Cards[0].Radius}
		a, next, ok := s.FindRoom(u, tried[like])
		if !ok && tried[like] > 0 {
			a, next, ok = s.FindRoom(u, 0)
		}
		if !ok {
			return u
		}
		tried[like] = next
		s.deploy(u, a, nil, nil)
	}
	return nil
}

// withhold gives up a unit for which its zone has no room left (E3).
func (s *State) withhold(u *Unit, log *env.Log) {
	members := s.Members(u)
	for i := range members {
		s.hurt(&members[i], members[i].Left, byNobody, log)
	}
	s.bury(u, nil, log)
}
