package evolution

import "github.com/sandtable/sandtable/env"

// doorRange is how near to a transport models board and leave it (E22).
const doorRange = 2 * inch

func atDoor(transport, m *model, at point) bool {
	return at.Within(transport.at, transport.radius+m.radius+doorRange)
}

// A bar is why a unit may not board a transport.
type bar uint8

const (
	noBar bar = iota
	noTransport
	tooLarge
	noSeats
	tooFar
	stragglers
)

// barToBoarding returns why a unit may not board a model, or deploy aboard it (E22).
func (s *state) barToBoarding(u *unit, transport *model) bar {
	if owner := s.unitOf(transport); transport.seats == 0 || owner == u || owner.side != u.side || !owner.present() {
		return noTransport
	}
	members := s.members(u)
	for i := range members {
		switch m := &members[i]; {
		case m.size >= transport.size || m.seats > 0:
			return tooLarge
		case !s.takesPart(m):
			return stragglers
		case u.present() && !atDoor(transport, m, m.at):
			return tooFar
		}
	}
	if s.passengers(transport)+u.alive > transport.seats {
		return noSeats
	}
	return noBar
}

// passengers counts the models that a transport carries.
func (s *state) passengers(transport *model) int {
	n := 0
	force := s.force(s.unitOf(transport).side)
	for i := range force {
		if u := &force[i]; u.place == aboard && u.carrier == transport.ref() {
			n += u.alive
		}
	}
	return n
}

// board takes a whole unit off the table and into a transport (E22).
func (s *state) board(u *unit, transport ref) {
	u.place, u.carrier = aboard, transport
	members := s.members(u)
	for i := range members {
		members[i] = model{card: members[i].card, unit: members[i].unit, number: members[i].number,
			left: members[i].left, astray: members[i].astray, spent: members[i].spent}
	}
}

// bailOut sets down the passengers of a destroyed transport, who must each save.
// One for whom there is no room is lost (E22).
func (s *state) bailOut(wreck model, dice env.Dice, log *env.Log) {
	force := s.force(s.unitOf(&wreck).side)
	for n := range force {
		u := &force[n]
		if u.place != aboard || u.carrier != wreck.ref() {
			continue
		}
		reach := wreck.radius + doorRange + u.widest
		s.stand(u, spot(wreck.at).Grow(reach+u.widest))
		members := s.members(u)
		for i := range members {
			m := &members[i]
			at, ok := nearby(wreck.at, m.radius+elbowRoom/2, reach, func(p point) bool {
				return atDoor(&wreck, m, p) && s.standable(u, i, p, s.table)
			})
			s.noteWreck(log, m, ok)
			if s.plan[i] = (placement{at, wreck.facing, ok}); ok {
				s.save(m, 0, dice, log)
			} else {
				s.plan[i].at = wreck.at
				s.hurt(m, m.left, s.volley.unit, log)
			}
		}
		s.tellBailOut(log, u)
		s.follow(u, doLeave, log)
		s.bury(u, dice, log)
		s.checkCommand(u, log)
	}
}
