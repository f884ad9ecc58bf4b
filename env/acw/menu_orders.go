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
	enemies := s.nearestEnemies(u.Centre)
	if enemies[0] != none {
		s.offerApproaches(&s.units[enemies[0]])
	}
	if enemies[1] != none {
		s.offerTowards(s.units[enemies[1]].Centre, speed)
		s.offerFacing(s.units[enemies[1]].Centre)
	}
	switch u.card.arm {
	case hero:
		s.offerRallies()
	case warEngine:
		if enemies[2] != none {
			s.offerFacing(s.units[enemies[2]].Centre)
		}
	default:
		s.offerObjectives()
	}
	s.offerCover()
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
	s.offerFacing(t.Centre)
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
	if pivot := u.Facing.To(table.Bearing(u.At(speed, 0), t.Centre)); max(pivot, -pivot) > 10 {
		s.offerMove(action{verb: advance, ahead: speed, pivot: clampPivot(pivot)})
	}
	if u.card.holdsGround() {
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
	if pivot := u.Facing.To(table.Bearing(u.Centre, p)); max(pivot, -pivot) > 5 {
		s.offer(action{verb: face, unit: s.actor, pivot: pivot})
	}
}

// offerTowards pivots to a point and advances on it, or only faces one that is well behind.
func (s *state) offerTowards(p table.Point, most table.Length) {
	u := &s.units[s.actor]
	pivot := u.Facing.To(table.Bearing(u.Centre, p))
	if max(pivot, -pivot) > widestPivot+30 {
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
