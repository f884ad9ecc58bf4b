package evolution

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

// A placement is where a model of the moving unit ends.
type placement struct {
	at     point
	facing table.Angle
	// set is whether the model stands on the table yet.
	set bool
}

func centreOf(plan []placement) (sum point) {
	for _, p := range plan {
		sum = sum.Add(p.at)
	}
	return sum.Scale(1, int64(len(plan)))
}

// An obstacle is the base of a model outside the moving unit.
type obstacle struct {
	table.Circle
	enemy bool
}

// stand starts a plan in which nobody moves, and gathers the other units' bases that meet an area.
func (s *state) stand(u *unit, area table.Box) {
	s.plan, s.crowd = s.plan[:0], s.crowd[:0]
	for _, m := range s.members(u) {
		s.plan = append(s.plan, placement{m.at, m.facing, u.present()})
	}
	for i := range s.units {
		if other := &s.units[i]; other != u && other.present() && other.box.Meets(area) {
			for _, m := range s.members(other) {
				s.crowd = append(s.crowd, obstacle{m.base(), other.side != u.side})
			}
		}
	}
}

// standToMove is stand for all that a unit can reach in one move.
func (s *state) standToMove(u *unit) {
	var reach length
	for _, m := range s.members(u) {
		reach = max(reach, m.move)
	}
	s.stand(u, u.box.Grow(reach))
}

// enemyInWay reports whether a base would pass through an enemy along a line (E5).
func (s *state) enemyInWay(line table.Segment, radius length) bool {
	for _, o := range s.crowd {
		if o.enemy && line.Nearer(o.Centre, o.Radius+radius) {
			return true
		}
	}
	return false
}

// passable reports whether a model may go straight to a point, however far it is (E5).
func (s *state) passable(m *model, to point) bool {
	line := table.Segment{A: m.at, B: to}
	return !s.enemyInWay(line, m.radius) && s.barrier(line, m.radius) == nil
}

// vacant reports whether the unit's ith model could end at a point without overlapping a base (E5).
func (s *state) vacant(u *unit, i int, at point) bool {
	members := s.members(u)
	base := table.Circle{Centre: at, Radius: members[i].radius}
	for j, p := range s.plan {
		if j != i && p.set && base.Overlaps(table.Circle{Centre: p.at, Radius: members[j].radius}) {
			return false
		}
	}
	for j, o := range s.crowd {
		if base.Overlaps(o.Circle) {
			// The next point to be tried is mostly close by, and meets the same few bases.
			copy(s.crowd[1:], s.crowd[:j])
			s.crowd[0] = o
			return false
		}
	}
	return true
}

// standable reports whether the unit's ith model could be set down at a point in an area.
func (s *state) standable(u *unit, i int, at point, area table.Box) bool {
	radius := s.models[u.first+i].radius
	return area.Grow(-radius).Contains(at) && s.vacant(u, i, at) && s.barrier(table.Segment{A: at, B: at}, radius) == nil
}

// stray returns the index of a model that the plan takes out of command, with
// the leader at a point, or -1 (E20).
func (s *state) stray(u *unit, leaderAt point) int {
	members := s.members(u)
	for i := range members {
		if m := &members[i]; i != u.leader && m.astray == 0 && !s.inCommand(u, m, s.plan[i].at, leaderAt) {
			return i
		}
	}
	return -1
}

// goTo carries out a legal plan, or without one the action's shorthand.
func (s *state) goTo(u *unit, a action, plan []placement, log *env.Log) {
	if plan == nil {
		s.shorthand(u, a)
	} else {
		s.plan = append(s.plan[:0], plan...)
	}
	s.follow(u, a.verb, log)
}

// follow carries out the plan. A model that moves or turns is no longer Ready (E6).
func (s *state) follow(u *unit, v verb, log *env.Log) {
	members := s.members(u)
	for i, p := range s.plan {
		m := &members[i]
		m.ready = m.ready && m.at == p.at && m.facing == p.facing
		m.at, m.facing = p.at, p.facing
		m.charged = v == doCharge && s.takesPart(m)
	}
	from := u.centre
	u.place, u.carrier, u.alighted = onTable, ref{}, u.alighted || v == doLeave
	s.measure(u)
	s.tellMove(log, u, v, from)
}
