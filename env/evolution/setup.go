package evolution

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

// rollOff settles who chooses the order (E2), or with initiative who deploys first (W5).
func (s *state) rollOff(dice env.Dice, log *env.Log) {
	if s.Alternating {
		s.goFirst(s.rollInitiative(dice, log).Other())
		s.advance(dice, log)
		return
	}
	var rolls [2]int
	for rolls[0] == rolls[1] {
		rolls = [2]int{dice.Roll(6, "Blue's roll-off"), dice.Roll(6, "Red's roll-off")}
	}
	s.phase, s.seat = choosingOrder, higher(rolls)
	s.tellRollOff(log, rolls)
}

// higher returns the seat with the higher figure, or nobody.
func higher(figures [2]int) env.Seat {
	switch {
	case figures[0] > figures[1]:
		return 0
	case figures[0] < figures[1]:
		return 1
	}
	return env.Nobody
}

// goFirst gives a seat the first deployment and turn, or the first activation of a later game turn.
func (s *state) goFirst(seat env.Seat) {
	s.side = seat
	if s.turn == 0 {
		s.opener = seat
	}
}

// nextToDeploy returns the unit that a side's menu deploys next, or nil.
// Transports go first, so that others can start aboard.
func (s *state) nextToDeploy(side env.Seat) *unit {
	var next *unit
	force := s.force(side)
	for i := range force {
		if u := &force[i]; u.place == undeployed {
			if u.cards[0].seats > 0 {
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
func (s *state) deploy(u *unit, a action, plan []placement, log *env.Log) {
	if a.target.number > 0 {
		s.board(u, a.target)
	} else {
		s.goTo(u, a, plan, log)
	}
}

// forward is the direction from a side's edge towards the enemy's.
func forward(side env.Seat) table.Angle {
	if side == 0 {
		return table.North
	}
	return table.South
}

// findRoom returns the first deployment of a unit that works, going through its
// zone from a numbered point on, and the number to go on from.
func (s *state) findRoom(u *unit, from int) (a action, next int, ok bool) {
	// Trying a place costs much more for a large unit, which also gains less from a small shift.
	step := point{X: max(inch, length(u.alive)*inch/12)}
	step.Y = min(step.X, 3*inch)
	zone := s.zones[u.side].Grow(-u.cards[0].radius)
	if zone.Min.X > zone.Max.X || zone.Min.Y > zone.Max.Y {
		return action{}, 0, false
	}
	rows, columns := int((zone.Max.Y-zone.Min.Y)/step.Y)+1, int((zone.Max.X-zone.Min.X)/step.X)+1
	for n := from; n < rows*columns; n++ {
		at := zone.Min.Add(point{X: length(n/rows) * step.X, Y: length(n%rows) * step.Y})
		a = action{verb: doDeploy, unit: int16(u.id), at: at, end: at, facing: forward(u.side)}
		if s.shorthand(u, a) {
			return a, n + 1, true
		}
	}
	return action{}, 0, false
}

// deployAll packs a side into its zone. It returns the first unit for which there is no room, or nil.
func (s *state) deployAll(side env.Seat) *unit {
	// Units of one shape try the same points, so each starts where the last of them stopped.
	type shape struct {
		models int
		radius length
	}
	tried := map[shape]int{}
	for u := s.nextToDeploy(side); u != nil; u = s.nextToDeploy(side) {
		like := shape{u.alive, u.cards[0].radius}
		a, next, ok := s.findRoom(u, tried[like])
		if !ok && tried[like] > 0 {
			a, next, ok = s.findRoom(u, 0)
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
func (s *state) withhold(u *unit, log *env.Log) {
	members := s.members(u)
	for i := range members {
		s.hurt(&members[i], members[i].left, byNobody, log)
	}
	s.bury(u, nil, log)
}
