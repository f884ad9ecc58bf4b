package ai

import (
	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// pace is the grid of the distances on the menu, which keeps their text short.
const pace = table.Inch / 4

// offerOrders lists orders for the actor, the most telling first, in case the menu fills.
func (s *State) offerOrders() {
	u := &s.Units[s.Actor]
	speed := u.Card.Speed
	s.offer(rules.Action{Verb: rules.Halt, Unit: s.Actor})
	s.offerCharges()
	s.offerMove(rules.Action{Verb: rules.Advance, Ahead: speed})
	s.offerMove(rules.Action{Verb: rules.Double, Ahead: 2 * speed})
	s.offerMove(rules.Action{Verb: rules.Back, Ahead: -speed / 2})
	s.offerMove(rules.Action{Verb: rules.Sidestep, Left: speed / 2})
	s.offerMove(rules.Action{Verb: rules.Sidestep, Left: -speed / 2})
	nearest := s.NearestEnemies(u.Centre)
	if nearest[0] != rules.None {
		s.offerApproaches(&s.Units[nearest[0]])
	}
	if nearest[1] != rules.None {
		other := &s.Units[nearest[1]]
		s.offerTowards(other.Centre, speed)
		if u.Arc(other.Centre) != table.Front {
			s.offerFacing(other.Centre)
		}
		s.offerBetween(&s.Units[nearest[0]], other)
	}
	if u.Card.Inspiring {
		s.offerRallies()
	}
	switch u.Card.Arm {
	case rules.Hero:
	case rules.WarEngine:
		if nearest[2] != rules.None {
			s.offerFacing(s.Units[nearest[2]].Centre)
		}
	default:
		s.offerObjectives()
	}
	s.offerGround(rules.Difficult)
	if u.Card.Ranged != 0 {
		s.offerGround(rules.Hill)
	}
	s.offerPrey()
	if nearest[0] != rules.None {
		s.offerEscapes(&s.Units[nearest[0]])
	}
}

// offerEscapes takes the actor to either side of an enemy that could charge it.
func (s *State) offerEscapes(t *rules.Unit) {
	u := &s.Units[s.Actor]
	if t.Card.Arm == rules.WarEngine || !u.Within(rules.Champion(t.Block), 2*t.Card.Speed) ||
		t.Arc(u.Centre) != table.Front {
		return
	}
	away := table.Bearing(t.Centre, u.Centre)
	for _, way := range [...]table.Angle{away - 80, away + 80} {
		s.offerMove(rules.Action{Verb: rules.Advance, Pivot: rules.ClampPivot(u.Facing.To(way)), Onward: u.Card.Speed})
	}
}

// offerBetween faces half-way between two enemies that are near, so as to have both in front.
func (s *State) offerBetween(one, other *rules.Unit) {
	u := &s.Units[s.Actor]
	bearing := table.Bearing(u.Centre, one.Centre)
	if between := bearing.To(table.Bearing(u.Centre, other.Centre)); rules.Degrees(between) > 40 &&
		u.Within(other.Centre, 20*table.Inch) {
		s.offerFacing(u.Centre.Add((bearing + between/2).Step(10 * table.Inch)))
	}
}

// offerPrey turns on the enemy within reach that is nearest to breaking.
func (s *State) offerPrey() {
	u := &s.Units[s.Actor]
	reach := max(u.Card.Reach, 2*u.Card.Speed) + u.Card.Speed
	var prey *rules.Unit
	worst := -1
	for j := range s.Units {
		v := &s.Units[j]
		if strain := int(v.Damage) - v.Card.Nerve; strain > worst && v.Seat != s.ToPlay &&
			v.Fielded() && !v.Is(rules.Attacked) && v.Within(u.Centre, reach) {
			prey, worst = v, strain
		}
	}
	if prey != nil {
		s.offerTowards(prey.Centre, u.Card.Speed)
	}
}

// offerFootholds lists other ways on to an objective that is one move off: its
// near edge and, if a unit is there already, either side of it.
func (s *State) offerFootholds(o rules.Objective) {
	u := &s.Units[s.Actor]
	if u.Holds(o) || !u.Centre.Within(o.At, u.Card.Speed+o.Radius+u.Depth/2) {
		return
	}
	bearing, far := table.Bearing(u.Centre, o.At), u.Centre.Dist(o.At)
	s.offerTowards(o.At, far-o.Radius-u.Depth/2+2*pace)
	if s.UnitNear(table.Block{Centre: o.At}, o.Radius, func(j int) bool { return j != s.Actor }) != rules.None {
		s.offerTowards(o.At.Add((bearing + 90).Step(4*table.Inch)), u.Card.Speed)
		s.offerTowards(o.At.Add((bearing - 90).Step(4*table.Inch)), u.Card.Speed)
	}
}

func (s *State) offerCharges() {
	u := &s.Units[s.Actor]
	reach := 2*u.Card.Speed + u.Radius()
	for j := range s.Units {
		if t := &s.Units[j]; t.Seat != s.ToPlay && t.Fielded() && t.Centre.Within(u.Centre, reach+t.Radius()) {
			if a := (rules.Action{Verb: rules.Charge, Unit: s.Actor, Target: j}); s.RouteCharge(&a) == nil {
				s.list(&a)
			}
		}
	}
}

// offerApproaches lists ways to meet an enemy: face it, close, stop at short
// range or out of its reach, or work round a flank.
func (s *State) offerApproaches(t *rules.Unit) {
	u := &s.Units[s.Actor]
	speed := u.Card.Speed
	gap := table.Root(t.Dist2(u.Centre)) - u.Depth/2
	near := gap < 4*speed
	if near || u.Arc(t.Centre) != table.Front {
		s.offerFacing(t.Centre)
	}
	s.offerTowards(t.Centre, speed)
	if short := gap - u.Card.Reach/2 + 2*pace; u.Card.Ranged != 0 && short > 2*pace && short < speed {
		s.offerTowards(t.Centre, short)
	}
	safe := gap - 2*t.Card.Speed - 2*pace
	switch {
	case safe > speed && safe < 2*speed:
		s.offerMove(rules.Action{Verb: rules.Double, Ahead: safe})
	case safe > 0 && safe < speed:
		s.offerTowards(t.Centre, safe)
	}
	if pivot := u.Facing.To(table.Bearing(u.At(speed, 0), t.Centre)); rules.Degrees(pivot) > 10 {
		s.offerMove(rules.Action{Verb: rules.Advance, Ahead: speed, Pivot: rules.ClampPivot(pivot)})
	}
	if u.Card.HoldsGround() && near {
		wide := t.Width/2 + 8*table.Inch
		s.offerTowards(t.At(0, wide), speed)
		s.offerTowards(t.At(0, -wide), speed)
	}
}

// offerObjectives heads for the nearest few objectives that the actor is not at.
func (s *State) offerObjectives() {
	const most = 3
	u := &s.Units[s.Actor]
	for _, o := range s.Field.Objectives {
		nearer := 0
		for _, other := range s.Field.Objectives {
			if other.At.Dist2(u.Centre) < o.At.Dist2(u.Centre) {
				nearer++
			}
		}
		if nearer >= most || u.Within(o.At, table.Inch) {
			continue
		}
		s.offerTowards(o.At, u.Card.Speed)
		s.offerFootholds(o)
		if at := u.Local(o.At); at.X > u.Card.Speed && at.X < 2*u.Card.Speed && at.Y.Abs() < u.Width/2+o.Radius {
			s.offerMove(rules.Action{Verb: rules.Double, Ahead: at.X})
		}
	}
}

// offerRallies takes an Inspiring unit to the rear of the nearest friend, and of the one most hurt.
func (s *State) offerRallies() {
	u := &s.Units[s.Actor]
	var nearest, worst *rules.Unit
	for j := range s.Units {
		v := &s.Units[j]
		if v.Seat != s.ToPlay || !v.Fielded() || v.Card.Inspiring {
			continue
		}
		if nearest == nil || v.Centre.Dist2(u.Centre) < nearest.Centre.Dist2(u.Centre) {
			nearest = v
		}
		if worst == nil || int(v.Damage)*v.Card.Points > int(worst.Damage)*worst.Card.Points {
			worst = v
		}
	}
	for _, v := range [...]*rules.Unit{nearest, worst} {
		if v != nil {
			s.offerTowards(v.At(-v.Depth/2-2*table.Inch, 0), u.Card.Speed)
		}
	}
}

// offerGround heads for the nearest cover or hill, if the actor can reach it.
func (s *State) offerGround(trait terrain.Traits) {
	u := &s.Units[s.Actor]
	var nearest *terrain.Piece
	for i := range s.Field.Pieces {
		p := &s.Field.Pieces[i]
		if p.Is(trait) && p.Centre.Within(u.Centre, p.Radius+u.Card.Speed) &&
			(nearest == nil || p.Centre.Dist2(u.Centre) < nearest.Centre.Dist2(u.Centre)) {
			nearest = p
		}
	}
	if nearest != nil && !nearest.Shape.Contains(u.Centre) {
		s.offerTowards(nearest.Centre, u.Card.Speed)
	}
}

func (s *State) offerFacing(p table.Point) {
	u := &s.Units[s.Actor]
	if pivot := u.Facing.To(table.Bearing(u.Centre, p)); rules.Degrees(pivot) > 5 {
		s.offer(rules.Action{Verb: rules.Face, Unit: s.Actor, Pivot: pivot})
	}
}

// offerTowards pivots to a point and advances on it, or only faces one that is well behind.
func (s *State) offerTowards(p table.Point, most table.Length) {
	u := &s.Units[s.Actor]
	pivot := u.Facing.To(table.Bearing(u.Centre, p))
	if rules.Degrees(pivot) > rules.WidestPivot+30 {
		s.offer(rules.Action{Verb: rules.Face, Unit: s.Actor, Pivot: pivot})
		return
	}
	a := rules.Action{Verb: rules.Advance, Pivot: rules.ClampPivot(pivot), Onward: min(most, u.Centre.Dist(p))}
	if pivot == 0 {
		a.Ahead, a.Onward = a.Onward, 0
	}
	s.offerMove(a)
}

// offerMove offers a move of one leg, and shortens it a few times if it is not legal.
func (s *State) offerMove(a rules.Action) {
	const tries = 4
	a.Unit = s.Actor
	length := a.Distance() / pace * pace
	for try := 0; try < tries && length >= 2*pace; try++ {
		a.Ahead, a.Left, a.Onward = withSign(length, a.Ahead), withSign(length, a.Left), withSign(length, a.Onward)
		switch s.CheckOrder(&a) {
		case nil:
			s.list(&a)
			return
		case rules.ErrEngine, rules.ErrWavering, rules.ErrShambling:
			return
		case rules.ErrSlowed:
			length = s.Allowance(&a, true) / pace * pace
		default:
			length -= max(table.Inch, length/5/pace*pace)
		}
		if a.Verb == rules.Double && length <= s.Units[a.Unit].Card.Speed {
			return
		}
	}
}

func withSign(length, of table.Length) table.Length { return length * min(max(of, -1), 1) }
