package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/table"
)

// DoorRange is how near to a transport models board and leave it (E22).
const DoorRange = 2 * inch

func atDoor(transport, m *Model, at table.Point) bool {
	return at.Within(transport.At, transport.Radius+m.Radius+DoorRange)
}

// A BoardingCheck is why a unit may not board a transport.
type BoardingCheck uint8

const (
	MayBoard BoardingCheck = iota
	noTransport
	tooLarge
	noSeats
	TooFar
	stragglers
)

// CheckBoarding returns why a unit may not board a model, or deploy aboard it (E22).
func (s *State) CheckBoarding(u *Unit, transport *Model) BoardingCheck {
	if owner := s.UnitOf(transport); transport.Seats == 0 || owner == u || owner.Side != u.Side || !owner.Present() {
		return noTransport
	}
	members := s.Members(u)
	for i := range members {
		switch m := &members[i]; {
		case m.Size >= transport.Size || m.Seats > 0:
			return tooLarge
		case !s.TakesPart(m):
			return stragglers
		case u.Present() && !atDoor(transport, m, m.At):
			return TooFar
		}
	}
	if s.passengers(transport)+u.Alive > transport.Seats {
		return noSeats
	}
	return MayBoard
}

// passengers counts the models that a transport carries.
func (s *State) passengers(transport *Model) int {
	n := 0
	force := s.Force(s.UnitOf(transport).Side)
	for i := range force {
		if u := &force[i]; u.Place == Aboard && u.Carrier == transport.Ref() {
			n += u.Alive
		}
	}
	return n
}

// board takes a whole unit off the table and into a transport (E22).
func (s *State) board(u *Unit, transport Ref) {
	u.Place, u.Carrier = Aboard, transport
	members := s.Members(u)
	for i := range members {
		members[i] = Model{Card: members[i].Card, unit: members[i].unit, Number: members[i].Number,
			Left: members[i].Left, OutOfCommand: members[i].OutOfCommand, spent: members[i].spent}
	}
}

// bailOut sets down the passengers of a destroyed transport, who must each save.
// One for whom there is no room is lost (E22).
func (s *State) bailOut(wreck Model, dice env.Dice, log *env.Log) {
	force := s.Force(s.UnitOf(&wreck).Side)
	for n := range force {
		u := &force[n]
		if u.Place != Aboard || u.Carrier != wreck.Ref() {
			continue
		}
		reach := wreck.Radius + DoorRange + u.Widest
		s.stand(u, wreck.At.Around(reach+u.Widest))
		members := s.Members(u)
		for i := range members {
			m := &members[i]
			at, ok := nearby(wreck.At, m.Radius+ElbowRoom/2, reach, func(p table.Point) bool {
				return atDoor(&wreck, m, p) && s.standable(u, i, p, &s.whole)
			})
			s.noteWreck(log, m, ok)
			s.Plan[i] = (Placement{at, wreck.Facing, ok})
			if ok {
				s.save(m, 0, dice, log)
			} else {
				s.Plan[i].At = wreck.At
				s.hurt(m, m.Left, s.Volley.Unit, log)
			}
		}
		s.tellBailOut(log, u)
		s.follow(u, DoLeave, log)
		s.bury(u, dice, log)
		s.checkCommand(u, log)
	}
}
