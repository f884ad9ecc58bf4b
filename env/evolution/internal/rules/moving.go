package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// A Placement is where a model of the moving unit ends.
type Placement struct {
	At     table.Point
	Facing table.Angle
	// set is whether the model stands on the table yet.
	set bool
}

func CentreOf(plan []Placement) (sum table.Point) {
	for _, p := range plan {
		sum = sum.Add(p.At)
	}
	return sum.Scale(1, int64(len(plan)))
}

// An obstacle is the base of a model outside the moving unit.
type obstacle struct {
	table.Circle
	enemy bool
}

// stand starts a plan in which nobody moves, and gathers the other units' bases that meet an area.
// The dead that are yet to be removed are in nobody's way.
func (s *State) stand(u *Unit, area table.Box) {
	s.Plan, s.obstacles = s.Plan[:0], s.obstacles[:0]
	for _, m := range s.Members(u) {
		s.Plan = append(s.Plan, Placement{m.At, m.Facing, u.Present() && m.Left > 0})
	}
	for i := range s.Units {
		if other := &s.Units[i]; other != u && other.Present() && other.Box.Meets(area) {
			for _, m := range s.Members(other) {
				if m.Left > 0 {
					s.obstacles = append(s.obstacles, obstacle{m.Base(), other.Side != u.Side})
				}
			}
		}
	}
}

// StandToMove is stand for all that a unit can reach in one move.
func (s *State) StandToMove(u *Unit) {
	var reach table.Length
	for _, m := range s.Members(u) {
		reach = max(reach, m.Move)
	}
	s.stand(u, u.Box.Grow(s.RoadMove(reach)))
}

// enemyInWay reports whether a base would pass through an enemy along a line (E5).
func (s *State) enemyInWay(line table.Segment, radius table.Length) bool {
	for _, o := range s.obstacles {
		if o.enemy && line.Nearer(o.Centre, o.Radius+radius) {
			return true
		}
	}
	return false
}

// Passable reports whether a model may go straight to a point, however far it is (E5).
func (s *State) Passable(m *Model, to table.Point) bool {
	line := table.Segment{A: m.At, B: to}
	return !s.enemyInWay(line, m.Radius) && !s.barred(line, m.Radius)
}

// vacant reports whether the unit's ith model could end at a point without overlapping a base (E5).
func (s *State) vacant(u *Unit, i int, at table.Point) bool {
	members := s.Members(u)
	base := table.Circle{Centre: at, Radius: members[i].Radius}
	for j, p := range s.Plan {
		if j != i && p.set && base.Overlaps(table.Circle{Centre: p.At, Radius: members[j].Radius}) {
			return false
		}
	}
	for j, o := range s.obstacles {
		if base.Overlaps(o.Circle) {
			// The next point to be tried is mostly close by, and meets the same few bases.
			copy(s.obstacles[1:], s.obstacles[:j])
			s.obstacles[0] = o
			return false
		}
	}
	return true
}

// standable reports whether the unit's ith model could be set down at a point in an area.
func (s *State) standable(u *Unit, i int, at table.Point, area *terrain.Zone) bool {
	radius := s.Models[u.First+i].Radius
	return area.Holds(at, radius) && s.vacant(u, i, at) && !s.barred(table.Segment{A: at, B: at}, radius)
}

// stray returns the index of a model that the plan takes out of command, with
// the leader at a point, or -1 (E20).
func (s *State) stray(u *Unit, leaderAt table.Point) int {
	members := s.Members(u)
	for i := range members {
		if m := &members[i]; i != u.Leader && m.OutOfCommand == 0 && !s.InCommand(u, m, s.Plan[i].At, leaderAt) {
			return i
		}
	}
	return -1
}

// GoTo carries out a legal plan, or without one the action's shorthand.
func (s *State) GoTo(u *Unit, a Action, plan []Placement, log *env.Log) {
	if plan == nil {
		s.Shorthand(u, a)
	} else {
		s.Plan = append(s.Plan[:0], plan...)
	}
	s.follow(u, a.Verb, log)
}

// follow carries out the plan. A model that moves or turns is no longer Ready (E6).
func (s *State) follow(u *Unit, v Verb, log *env.Log) {
	members := s.Members(u)
	for i, p := range s.Plan {
		m := &members[i]
		m.Ready = m.Ready && m.At == p.At && m.Facing == p.Facing
		m.At, m.Facing = p.At, p.Facing
		m.charged = v == DoCharge && s.TakesPart(m)
	}
	from := u.Centre
	u.Place, u.Carrier, u.Dismounted = OnTable, Ref{}, u.Dismounted || v == DoLeave
	s.Measure(u)
	s.tellMove(log, u, v, from)
}
