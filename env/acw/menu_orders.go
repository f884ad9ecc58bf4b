package acw

import "github.com/sandtable/sandtable/env/internal/table"

// pace is the grid of the distances on the menu, which keeps their text short.
const pace = inch / 4

// offerOrders lists orders for the actor, the most telling first, in case the menu fills.
func (s *state) offerOrders() {
	u := &s.units[s.actor]
	speed := u.card.speed
	s.offer(action{verb: halt, unit: s.actor})
	s.offerCharges()
	s.offerMove(action{verb: advance, ahead: speed})
	s.offerMove(action{verb: double, ahead: 2 * speed})
	s.offerMove(action{verb: back, ahead: -speed / 2})
	s.offerMove(action{verb: sidestep, left: speed / 2})
	s.offerMove(action{verb: sidestep, left: -speed / 2})
	nearest := s.nearestEnemies(u.Centre)
	if nearest[0] != none {
		s.offerApproaches(&s.units[nearest[0]])
	}
	if nearest[1] != none {
		other := &s.units[nearest[1]]
		s.offerTowards(other.Centre, speed)
		if u.Arc(other.Centre) != table.Front {
			s.offerFacing(other.Centre)
		}
		s.offerBetween(&s.units[nearest[0]], other)
	}
	switch u.card.arm {
	case hero:
		s.offerRallies()
	case warEngine:
		if nearest[2] != none {
			s.offerFacing(s.units[nearest[2]].Centre)
		}
	default:
		s.offerObjectives()
	}
	s.offerCover()
	s.offerPrey()
	if nearest[0] != none {
		s.offerEscapes(&s.units[nearest[0]])
	}
}

// offerEscapes takes the actor to either side of an enemy that could charge it.
func (s *state) offerEscapes(t *unit) {
	u := &s.units[s.actor]
	if t.card.arm == warEngine || !u.Within(champion(t.Block), 2*t.card.speed) || t.Arc(u.Centre) != table.Front {
		return
	}
	away := table.Bearing(t.Centre, u.Centre)
	for _, way := range [...]table.Angle{away - 80, away + 80} {
		s.offerMove(action{verb: advance, pivot: clampPivot(u.Facing.To(way)), onward: u.card.speed})
	}
}

// offerBetween faces half-way between two enemies that are near, so as to have both in front.
func (s *state) offerBetween(one, other *unit) {
	u := &s.units[s.actor]
	bearing := table.Bearing(u.Centre, one.Centre)
	if between := bearing.To(table.Bearing(u.Centre, other.Centre)); degrees(between) > 40 && u.Within(other.Centre, 20*inch) {
		s.offerFacing(u.Centre.Add((bearing + between/2).Step(10 * inch)))
	}
}

// offerPrey turns on the enemy within reach that is nearest to breaking.
func (s *state) offerPrey() {
	u := &s.units[s.actor]
	reach := max(u.card.reach, 2*u.card.speed) + u.card.speed
	var prey *unit
	worst := -1
	for j := range s.units {
		v := &s.units[j]
		if strain := int(v.damage) - v.card.nerve; strain > worst && v.seat != s.seat && v.fielded() && !v.is(attacked) && v.Within(u.Centre, reach) {
			prey, worst = v, strain
		}
	}
	if prey != nil {
		s.offerTowards(prey.Centre, u.card.speed)
	}
}

// offerFootholds lists other ways on to an objective that is one move off: its
// near edge and, if a unit is there already, either side of it.
func (s *state) offerFootholds(o objective) {
	u := &s.units[s.actor]
	if u.holds(o) || !u.Centre.Within(o.At, u.card.speed+holding+u.Depth/2) {
		return
	}
	bearing, far := table.Bearing(u.Centre, o.At), u.Centre.Dist(o.At)
	s.offerTowards(o.At, far-holding-u.Depth/2+2*pace)
	if s.unitNear(table.Block{Centre: o.At}, holding, func(j int) bool { return j != s.actor }) != none {
		s.offerTowards(o.At.Add((bearing + 90).Step(4*inch)), u.card.speed)
		s.offerTowards(o.At.Add((bearing - 90).Step(4*inch)), u.card.speed)
	}
}

func (s *state) offerCharges() {
	u := &s.units[s.actor]
	reach := 2*u.card.speed + u.Radius()
	for j := range s.units {
		if t := &s.units[j]; t.seat != s.seat && t.fielded() && t.Centre.Within(u.Centre, reach+t.Radius()) {
			if a := (action{verb: charge, unit: s.actor, target: j}); s.routeCharge(&a) == nil {
				s.list(&a)
			}
		}
	}
}

// offerApproaches lists ways to meet an enemy: face it, close, stop at short
// range or out of its reach, or work round a flank.
func (s *state) offerApproaches(t *unit) {
	u := &s.units[s.actor]
	speed := u.card.speed
	gap := table.Root(t.Dist2(u.Centre)) - u.Depth/2
	near := gap < 4*speed
	if near || u.Arc(t.Centre) != table.Front {
		s.offerFacing(t.Centre)
	}
	s.offerTowards(t.Centre, speed)
	if short := gap - u.card.reach/2 + 2*pace; u.card.ranged != 0 && short > 2*pace && short < speed {
		s.offerTowards(t.Centre, short)
	}
	switch safe := gap - 2*t.card.speed - 2*pace; {
	case safe > speed && safe < 2*speed:
		s.offerMove(action{verb: double, ahead: safe})
	case safe > 0 && safe < speed:
		s.offerTowards(t.Centre, safe)
	}
	if pivot := u.Facing.To(table.Bearing(u.At(speed, 0), t.Centre)); degrees(pivot) > 10 {
		s.offerMove(action{verb: advance, ahead: speed, pivot: clampPivot(pivot)})
	}
	if u.card.holdsGround() && near {
		wide := t.Width/2 + 8*inch
		s.offerTowards(t.At(0, wide), speed)
		s.offerTowards(t.At(0, -wide), speed)
	}
}

// offerObjectives heads for the nearest few objectives that the actor is not at.
func (s *state) offerObjectives() {
	const most = 3
	u := &s.units[s.actor]
	for _, o := range s.field.objectives {
		nearer := 0
		for _, other := range s.field.objectives {
			if other.At.Dist2(u.Centre) < o.At.Dist2(u.Centre) {
				nearer++
			}
		}
		if nearer >= most || u.Within(o.At, inch) {
			continue
		}
		s.offerTowards(o.At, u.card.speed)
		s.offerFootholds(o)
		if at := u.Local(o.At); at.X > u.card.speed && at.X < 2*u.card.speed && at.Y.Abs() < u.Width/2+holding {
			s.offerMove(action{verb: double, ahead: at.X})
		}
	}
}

// offerRallies takes an officer to the rear of the nearest friend, and of the one most hurt.
func (s *state) offerRallies() {
	u := &s.units[s.actor]
	var nearest, worst *unit
	for j := range s.units {
		v := &s.units[j]
		if v.seat != s.seat || !v.fielded() || v.card.arm == hero {
			continue
		}
		if nearest == nil || v.Centre.Dist2(u.Centre) < nearest.Centre.Dist2(u.Centre) {
			nearest = v
		}
		if worst == nil || int(v.damage)*v.card.points > int(worst.damage)*worst.card.points {
			worst = v
		}
	}
	for _, v := range [...]*unit{nearest, worst} {
		if v != nil {
			s.offerTowards(v.At(-v.Depth/2-2*inch, 0), u.card.speed)
		}
	}
}

// offerCover heads for the nearest wood or field, if the actor can reach it.
func (s *state) offerCover() {
	u := &s.units[s.actor]
	var nearest *piece
	for i := range s.field.pieces {
		p := &s.field.pieces[i]
		if p.going&difficult != 0 && p.centre.Within(u.Centre, p.radius+u.card.speed) &&
			(nearest == nil || p.centre.Dist2(u.Centre) < nearest.centre.Dist2(u.Centre)) {
			nearest = p
		}
	}
	if nearest != nil && !nearest.shape.Contains(u.Centre) {
		s.offerTowards(nearest.centre, u.card.speed)
	}
}

func (s *state) offerFacing(p table.Point) {
	u := &s.units[s.actor]
	if pivot := u.Facing.To(table.Bearing(u.Centre, p)); degrees(pivot) > 5 {
		s.offer(action{verb: face, unit: s.actor, pivot: pivot})
	}
}

// offerTowards pivots to a point and advances on it, or only faces one that is well behind.
func (s *state) offerTowards(p table.Point, most table.Length) {
	u := &s.units[s.actor]
	pivot := u.Facing.To(table.Bearing(u.Centre, p))
	if degrees(pivot) > widestPivot+30 {
		s.offer(action{verb: face, unit: s.actor, pivot: pivot})
		return
	}
	a := action{verb: advance, pivot: clampPivot(pivot), onward: min(most, u.Centre.Dist(p))}
	if pivot == 0 {
		a.ahead, a.onward = a.onward, 0
	}
	s.offerMove(a)
}

// offerMove offers a move of one leg, and shortens it a few times if it is not legal.
func (s *state) offerMove(a action) {
	const tries = 4
	a.unit = s.actor
	length := a.distance() / pace * pace
	for try := 0; try < tries && length >= 2*pace; try++ {
		a.ahead, a.left, a.onward = withSign(length, a.ahead), withSign(length, a.left), withSign(length, a.onward)
		switch s.checkOrder(&a) {
		case nil:
			s.list(&a)
			return
		case errEngine, errWavering:
			return
		case errSlowed:
			length = s.allowance(&a, true) / pace * pace
		default:
			length -= max(inch, length/5/pace*pace)
		}
		if a.verb == double && length <= s.units[a.unit].card.speed {
			return
		}
	}
}

func withSign(length, of table.Length) table.Length { return length * min(max(of, -1), 1) }
