package rules

import (
	"cmp"
	"slices"

	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

const (
	// ElbowRoom is the gap between bases in a line.
	ElbowRoom = inch / 10
	// A leader stands behind the line, so that shots reach others first: a whole
	// rank in the open, and just enough to stay in cover with them.
	leaderInCover = inch / 4
)

// Shorthand fills the plan for an action that names no single models, and
// reports whether there is one. A move or a charge always has.
func (s *State) Shorthand(u *Unit, a Action) bool {
	switch a.Verb {
	case DoDeploy:
		return s.setOut(u, a, &s.Zones[u.Side], nil)
	case DoLeave:
		return s.setOut(u, a, &s.whole, s.Find(u.Carrier))
	}
	s.StandToMove(u)
	s.march(u, a, u.Leader >= 0)
	if u.Leader >= 0 && s.stray(u, s.Plan[u.Leader].At) >= 0 {
		// The leader cannot keep everyone in command, so stays, and the others keep within reach.
		s.StandToMove(u)
		s.march(u, a, false)
	}
	return true
}

// A formation is ranks of models, whose front rank has its middle at a point.
type formation struct {
	at, ahead          table.Point
	pitch              table.Length
	files, ranks, lead int
	leaderBack         table.Length
}

// Frontage returns the files and ranks of a unit's line, which is at most one and a half command distances wide.
func (s *State) Frontage(u *Unit) (files, ranks int) {
	widest := int(3*s.CommandDistance[u.Side]/(2*(2*u.Widest+ElbowRoom))) + 1
	ranks = (u.Alive + widest - 1) / widest
	return (u.Alive + ranks - 1) / ranks, ranks
}

func (s *State) formUp(u *Unit, at table.Point, facing table.Angle) formation {
	f := formation{at: at, pitch: 2*u.Widest + ElbowRoom}
	f.ahead = facing.Step(f.pitch)
	f.files, f.ranks = s.Frontage(u)
	f.lead = min(f.files/2*f.ranks+f.ranks/2, u.Alive-1)
	if f.ranks == 1 && f.files > 1 {
		f.leaderBack = f.pitch
		if s.TouchesCover(at, u.Widest) {
			f.leaderBack = leaderInCover
		}
	}
	return f
}

// slot returns the nth place, counting file by file from the right.
func (f *formation) slot(n int) table.Point {
	back := table.Length(n%f.ranks) * f.pitch
	if n == f.lead {
		back += f.leaderBack
	}
	left := f.ahead.Left().Scale(int64(2*(n/f.ranks)-f.files+1), 2)
	return f.at.Add(left).Sub(f.ahead.Scale(int64(back), int64(f.pitch)))
}

// A ranked is an index with what it is sorted by, and a point that goes with it.
type ranked struct {
	key   int64
	index int
	goal  table.Point
}

// sortRanked sorts stably. An insertion sort is the quickest for lists as short as these mostly are.
func sortRanked(list []ranked) {
	const short = 48
	if len(list) > short {
		slices.SortStableFunc(list, func(a, b ranked) int { return cmp.Compare(a.key, b.key) })
		return
	}
	for i := 1; i < len(list); i++ {
		for j := i; j > 0 && list[j].key < list[j-1].key; j-- {
			list[j], list[j-1] = list[j-1], list[j]
		}
	}
}

// assignSlots lists the followers in s.order, each with its place in a
// formation. They keep their order from right to left, so that paths do not cross.
func (s *State) assignSlots(u *Unit, f *formation) {
	s.order = s.order[:0]
	for i, p := range s.Plan {
		if i != u.Leader {
			s.order = append(s.order, ranked{key: f.ahead.Cross(p.At), index: i})
		}
	}
	sortRanked(s.order)
	for n := range s.order {
		s.order[n].goal = f.slot(n + cond.Int(u.Leader >= 0 && n >= f.lead))
	}
}

// march plans a move or a charge: the followers, the foremost first, and then the leader, unless told to stay.
func (s *State) march(u *Unit, a Action, leaderMoves bool) {
	members := s.Members(u)
	f, travel := formation{ranks: 1, pitch: 1}, s.Units[a.Target.Unit].Centre.Sub(u.Centre)
	if a.Verb == DoMove {
		f, travel = s.formUp(u, a.At, a.Facing), a.At.Sub(u.Centre)
	}
	s.assignSlots(u, &f)
	for n := range s.order {
		s.order[n].key = -travel.Dot(members[s.order[n].index].At)
	}
	sortRanked(s.order)
	if u.Leader >= 0 {
		s.order = append(s.order, ranked{index: u.Leader, goal: f.slot(f.lead)})
	}
	for _, r := range s.order {
		m, p := &members[r.index], &s.Plan[r.index]
		if !s.TakesPart(m) {
			continue
		}
		w := pathFinder{s, u, m, r.index, u.Leader >= 0 && !leaderMoves && m.OutOfCommand == 0}
		switch stays := r.index == u.Leader && !leaderMoves; {
		case a.Verb == DoMove && stays:
			p.Facing = a.Facing
		case a.Verb == DoMove:
			p.At, p.Facing = w.steer(r.goal, nil), a.Facing
		case !stays:
			p.At = w.rush(&s.Units[a.Target.Unit])
			if p.At != m.At {
				p.Facing = table.Bearing(m.At, p.At)
			}
		}
	}
}

// A pathFinder finds one model its straight path.
type pathFinder struct {
	s *State
	u *Unit
	m *Model
	i int
	// tethered keeps it in command of a leader who stays.
	tethered bool
}

// mayEnd reports whether the model may go straight to a point that is within its Move.
func (w *pathFinder) mayEnd(to table.Point) bool {
	s, u := w.s, w.u
	switch {
	case w.i == u.Leader && s.stray(u, to) >= 0:
		return false
	case w.tethered && !s.InCommand(u, w.m, to, s.Plan[u.Leader].At):
		return false
	}
	return s.vacant(u, w.i, to) && s.Passable(w.m, to)
}

// detours are the ways that a model tries in turn: off its line by an angle, and for some thirds of the way.
var detours = [...]struct {
	turn   table.Angle
	thirds table.Length
}{{0, 3}, {20, 3}, {-20, 3}, {0, 2}, {45, 3}, {-45, 3}, {70, 3}, {-70, 3}, {0, 1}, {95, 3}, {-95, 3}}

// steer returns how near the model gets to a goal. In a charge it must end nearer to the quarry.
func (w *pathFinder) steer(goal table.Point, quarry *Unit) table.Point {
	m, area := w.m, w.s.Table.Grow(-w.m.Radius)
	for _, d := range detours {
		aim := goal
		if d.turn != 0 {
			aim = m.At.Add(d.turn.Rotate(goal.Sub(m.At)))
		}
		to := w.s.Stride(m.At, area.Clamp(aim), m.Move)
		if d.thirds < 3 {
			to = m.At.Towards(to, m.At.Dist(to)*d.thirds/3)
			if !w.s.Affords(m, to) {
				continue
			}
		}
		if w.mayEnd(to) && (quarry == nil || w.s.closesOn(quarry, m, to)) {
			return to
		}
	}
	return m.At
}

// Stride returns how far one straight move gets towards a point: half as far if it crosses terrain, and further on a road (E5).
func (b *field) Stride(from, to table.Point, move table.Length) table.Point {
	if b.hasRoads {
		far := from.Towards(to, min(from.Dist(to), b.RoadMove(move)))
		if from.Within(far, b.RoadMove(move)) && b.OnRoad(table.Segment{A: from, B: far}) {
			return far
		}
	}
	for _, reach := range [...]table.Length{move, move * 3 / 4, move / 2} {
		if !from.Within(to, reach) {
			to = from.Towards(to, reach)
		}
		if from.Within(to, move/2) || !b.Slows(table.Segment{A: from, B: to}) {
			break
		}
	}
	return to
}

// Affords reports whether a model's Move takes it straight to a point (E5).
func (b *field) Affords(m *Model, to table.Point) bool {
	line := table.Segment{A: m.At, B: to}
	return m.At.Within(to, m.Move/2) || m.At.Within(to, m.Move) && !b.Slows(line) ||
		m.At.Within(to, b.RoadMove(m.Move)) && b.OnRoad(line)
}

// setOut plans a unit that comes on to the table in an area, and beside a transport if that is given.
func (s *State) setOut(u *Unit, a Action, area *terrain.Zone, transport *Model) bool {
	members, reach := s.Members(u), s.CommandDistance[u.Side]+2*u.Widest
	// pull brings a point as near to the transport as a model must be.
	pull := func(p table.Point, m *Model) table.Point {
		if transport != nil && !atDoor(transport, m, p) {
			return transport.At.Towards(p, transport.Radius+m.Radius+DoorRange)
		}
		return p
	}
	lead := max(u.Leader, 0)
	a.At = pull(a.At, &members[lead])
	s.stand(u, a.At.Around(4*reach))
	f := s.formUp(u, a.At, a.Facing)
	s.assignSlots(u, &f)
	if u.Leader >= 0 {
		s.order = append(s.order, ranked{index: lead, goal: f.slot(f.lead)})
	}
	for _, r := range slices.Backward(s.order) {
		i, search := r.index, reach
		m := &members[i]
		if i == u.Leader && transport == nil {
			search = m.Radius + ElbowRoom
		}
		goal := a.At.Around(reach).Clamp(pull(r.goal, m))
		at, ok := nearby(area.Clamp(goal, m.Radius), m.Radius+ElbowRoom/2, search, func(p table.Point) bool {
			return (transport == nil || atDoor(transport, m, p)) &&
				(u.Leader < 0 || i == lead || s.InCommand(u, m, p, s.Plan[lead].At)) && s.standable(u, i, p, area)
		})
		if !ok {
			return false
		}
		s.Plan[i] = Placement{at, a.Facing, true}
	}
	return true
}

// nearby returns the first point that suits, going out from a centre in square rings.
func nearby(centre table.Point, step, reach table.Length, suits func(table.Point) bool) (table.Point, bool) {
	if suits(centre) {
		return centre, true
	}
	for ring := step; ring <= reach; ring += step {
		for along := table.Length(0); along <= ring; along += step {
			for _, offset := range [2]table.Point{{X: along, Y: -ring}, {X: -along, Y: -ring}} {
				for range 4 {
					if p := centre.Add(offset); suits(p) {
						return p, true
					}
					offset = offset.Left()
				}
			}
		}
	}
	return table.Point{}, false
}
