package evolution

// The shorthand: how a whole unit deploys, moves or leaves a transport when the
// action gives one point for it. Records hold such actions, so any change here
// is a change of the rules' version.

import (
	"slices"

	"github.com/sandtable/sandtable/env/internal/table"
)

const (
	// elbowRoom is the gap between bases in a line.
	elbowRoom = inch / 10
	// A leader stands behind the line, so that shots reach others first: a whole
	// rank in the open, and just enough to stay in cover with them.
	leaderInCover = inch / 4
)

// shorthand fills the plan for an action that names no single models, and
// reports whether there is one. A move or a charge always has.
func (s *state) shorthand(u *unit, a action) bool {
	switch a.verb {
	case doDeploy:
		return s.setOut(u, a, s.zones[u.side], nil)
	case doLeave:
		return s.setOut(u, a, s.table, s.find(u.carrier))
	}
	s.standToMove(u)
	s.march(u, a, u.leader >= 0)
	if u.leader >= 0 && s.stray(u, s.plan[u.leader].at) >= 0 {
		// The leader cannot keep everyone in command, so stays, and the others keep within reach.
		s.standToMove(u)
		s.march(u, a, false)
	}
	return true
}

// A formation is ranks of models, whose front rank has its middle at a point.
type formation struct {
	at, ahead          point
	pitch              length
	files, ranks, lead int
	leaderBack         length
}

// frontage returns the files and ranks of a unit's line, which is at most one and a half command distances wide.
func (s *state) frontage(u *unit) (files, ranks int) {
	widest := int(3*s.leash[u.side]/(2*(2*u.widest+elbowRoom))) + 1
	ranks = (u.alive + widest - 1) / widest
	return (u.alive + ranks - 1) / ranks, ranks
}

func (s *state) formUp(u *unit, at point, facing table.Angle) formation {
	f := formation{at: at, pitch: 2*u.widest + elbowRoom}
	f.ahead = facing.Step(f.pitch)
	f.files, f.ranks = s.frontage(u)
	f.lead = min(f.files/2*f.ranks+f.ranks/2, u.alive-1)
	if f.ranks == 1 && f.files > 1 {
		f.leaderBack = f.pitch
		if s.touchesCover(at, u.widest) {
			f.leaderBack = leaderInCover
		}
	}
	return f
}

// slot returns the nth place, counting file by file from the right.
func (f *formation) slot(n int) point {
	back := length(n%f.ranks) * f.pitch
	if n == f.lead {
		back += f.leaderBack
	}
	left := f.ahead.Left().Scale(int64(2*(n/f.ranks)-f.files+1), 2)
	return f.at.Add(left).Sub(f.ahead.Scale(int64(back), int64(f.pitch)))
}

func (g *ground) touchesCover(at point, radius length) bool {
	for p := range g.near(spot(at).Grow(radius + wallReach)) {
		if p.shelters(at, radius+wallReach) {
			return true
		}
	}
	return false
}

// A ranked is an index with what it is sorted by, and a point that goes with it.
type ranked struct {
	key   int64
	index int
	goal  point
}

// sortRanked is an insertion sort: stable, and the quickest for lists as short as these mostly are.
func sortRanked(list []ranked) {
	for i := 1; i < len(list); i++ {
		for j := i; j > 0 && list[j].key < list[j-1].key; j-- {
			list[j], list[j-1] = list[j-1], list[j]
		}
	}
}

// assignSlots lists the followers in s.order, each with its place in a
// formation. They keep their order from right to left, so that paths do not cross.
func (s *state) assignSlots(u *unit, f *formation) {
	s.order = s.order[:0]
	for i, p := range s.plan {
		if i != u.leader {
			s.order = append(s.order, ranked{key: f.ahead.Cross(p.at), index: i})
		}
	}
	sortRanked(s.order)
	for n := range s.order {
		s.order[n].goal = f.slot(n + int(bit(u.leader >= 0 && n >= f.lead)))
	}
}

// march plans a move or a charge: the followers, the foremost first, and then the leader, unless told to stay.
func (s *state) march(u *unit, a action, leaderMoves bool) {
	members := s.members(u)
	f, travel := formation{ranks: 1, pitch: 1}, s.units[a.target.unit].centre.Sub(u.centre)
	if a.verb == doMove {
		f, travel = s.formUp(u, a.at, a.facing), a.at.Sub(u.centre)
	}
	s.assignSlots(u, &f)
	for n := range s.order {
		s.order[n].key = -travel.Dot(members[s.order[n].index].at)
	}
	sortRanked(s.order)
	if u.leader >= 0 {
		s.order = append(s.order, ranked{index: u.leader, goal: f.slot(f.lead)})
	}
	for _, r := range s.order {
		m, p := &members[r.index], &s.plan[r.index]
		if !s.takesPart(m) {
			continue
		}
		w := walker{s, u, m, r.index, u.leader >= 0 && !leaderMoves && m.astray == 0}
		switch stays := r.index == u.leader && !leaderMoves; {
		case a.verb == doMove && stays:
			p.facing = a.facing
		case a.verb == doMove:
			p.at, p.facing = w.steer(r.goal, nil), a.facing
		case !stays:
			if p.at = w.rush(&s.units[a.target.unit]); p.at != m.at {
				p.facing = table.Bearing(m.at, p.at)
			}
		}
	}
}

// A walker finds one model its straight path.
type walker struct {
	s *state
	u *unit
	m *model
	i int
	// tethered keeps it in command of a leader who stays.
	tethered bool
}

// mayEnd reports whether the model may go straight to a point that is within its Move.
func (w *walker) mayEnd(to point) bool {
	s, u := w.s, w.u
	switch {
	case w.i == u.leader && s.stray(u, to) >= 0:
		return false
	case w.tethered && !s.inCommand(u, w.m, to, s.plan[u.leader].at):
		return false
	}
	return s.vacant(u, w.i, to) && s.passable(w.m, to)
}

// detours are the ways that a model tries in turn: off its line by an angle, and for some thirds of the way.
var detours = [...]struct {
	turn   table.Angle
	thirds length
}{{0, 3}, {20, 3}, {-20, 3}, {0, 2}, {45, 3}, {-45, 3}, {70, 3}, {-70, 3}, {0, 1}, {95, 3}, {-95, 3}}

// steer returns how near the model gets to a goal. In a charge it must end nearer to the quarry.
func (w *walker) steer(goal point, quarry *unit) point {
	m, area := w.m, w.s.table.Grow(-w.m.radius)
	for _, d := range detours {
		aim := goal
		if d.turn != 0 {
			aim = m.at.Add(d.turn.Rotate(goal.Sub(m.at)))
		}
		to := w.s.stride(m.at, area.Clamp(aim), m.move)
		if d.thirds < 3 {
			to = m.at.Towards(to, m.at.Dist(to)*d.thirds/3)
			if !w.s.affords(m, to) {
				continue
			}
		}
		if w.mayEnd(to) && (quarry == nil || w.s.closesOn(quarry, m, to)) {
			return to
		}
	}
	return m.at
}

// stride returns how far one straight move gets towards a point: half as far if it crosses terrain (E5).
func (g *ground) stride(from, to point, move length) point {
	for _, reach := range [...]length{move, move * 3 / 4, move / 2} {
		if !from.Within(to, reach) {
			to = from.Towards(to, reach)
		}
		if from.Within(to, move/2) || !g.slows(table.Segment{A: from, B: to}) {
			break
		}
	}
	return to
}

// affords reports whether a model's Move takes it straight to a point (E5).
func (g *ground) affords(m *model, to point) bool {
	return m.at.Within(to, m.move/2) || m.at.Within(to, m.move) && !g.slows(table.Segment{A: m.at, B: to})
}

// setOut plans a unit that comes on to the table in an area, and beside a transport if that is given.
func (s *state) setOut(u *unit, a action, area table.Box, transport *model) bool {
	members, reach := s.members(u), s.leash[u.side]+2*u.widest
	// pull brings a point as near to the transport as a model must be.
	pull := func(p point, m *model) point {
		if transport != nil && !atDoor(transport, m, p) {
			return transport.at.Towards(p, transport.radius+m.radius+doorRange)
		}
		return p
	}
	lead := max(u.leader, 0)
	a.at = pull(a.at, &members[lead])
	s.stand(u, spot(a.at).Grow(4*reach))
	f := s.formUp(u, a.at, a.facing)
	s.assignSlots(u, &f)
	if u.leader >= 0 {
		s.order = append(s.order, ranked{index: lead, goal: f.slot(f.lead)})
	}
	for _, r := range slices.Backward(s.order) {
		i, search := r.index, reach
		m := &members[i]
		if i == u.leader && transport == nil {
			search = m.radius + elbowRoom
		}
		goal := spot(a.at).Grow(reach).Clamp(pull(r.goal, m))
		at, ok := nearby(area.Grow(-m.radius).Clamp(goal), m.radius+elbowRoom/2, search, func(p point) bool {
			return (transport == nil || atDoor(transport, m, p)) &&
				(u.leader < 0 || i == lead || s.inCommand(u, m, p, s.plan[lead].at)) && s.standable(u, i, p, area)
		})
		if !ok {
			return false
		}
		s.plan[i] = placement{at, a.facing, true}
	}
	return true
}

// nearby returns the first point that suits, going out from a centre in square rings.
func nearby(centre point, step, reach length, suits func(point) bool) (point, bool) {
	if suits(centre) {
		return centre, true
	}
	for ring := step; ring <= reach; ring += step {
		for along := length(0); along <= ring; along += step {
			for _, offset := range [2]point{{X: along, Y: -ring}, {X: -along, Y: -ring}} {
				for range 4 {
					if p := centre.Add(offset); suits(p) {
						return p, true
					}
					offset = offset.Left()
				}
			}
		}
	}
	return point{}, false
}
