package evolution

import (
	"slices"

	"github.com/sandtable/sandtable/env/internal/floats"
	"github.com/sandtable/sandtable/env/internal/table"
)

// A purpose is why the menu offers a move.
type purpose uint8

const (
	noPurpose purpose = iota
	toCover
	toHide
	toObjective
	toAdvance
	toFlank
	toRetreat
	toTransport
)

// A scout looks for places worth sending one unit to.
type scout struct {
	s *state
	u *unit
	o *outlook
	// face is the bearing of the enemy, and first the index of the first move on the menu.
	face  table.Angle
	first int
}

func (s *state) newScout(u *unit) scout {
	o := s.surroundings(u)
	return scout{s, u, o, table.Bearing(o.at, o.enemy), len(s.menu)}
}

// bearings are the moves relative to the enemy.
var bearings = [...]struct {
	turn table.Angle
	purpose
}{{0, toAdvance}, {180, toRetreat}, {55, toFlank}, {-55, toFlank}, {115, toRetreat}, {-115, toRetreat}}

func (s *state) offerMoves(u *unit) {
	c := s.newScout(u)
	o := c.o
	shelters := c.shelters(o.at, 2*o.move+2*inch)
	for _, p := range shelters {
		if p != nil && p.cover {
			at, facing := c.coverAt(p)
			c.offerMove(at, facing, toCover)
		}
	}
	for _, at := range c.nearestObjectives() {
		c.offerMove(at, c.face, toObjective)
	}
	for _, b := range bearings[:4] {
		c.offerMove(o.at.Add((c.face + b.turn).Step(o.move+2*inch)).Snap(inch/2), c.face, b.purpose)
	}
	for _, p := range shelters[:2] {
		if p != nil && (p.solid || p.deep) {
			c.offerMove(c.hideBehind(p), c.face, toHide)
		}
	}
	if o.at.Within(o.enemy, 2*reactionRange) {
		for _, b := range bearings[4:] {
			c.offerMove(o.at.Add((c.face + b.turn).Step(o.move+2*inch)).Snap(inch/2), c.face, b.purpose)
		}
	} else if !u.alighted {
		c.offerLift()
	}
	// A vehicle may gain from turning on the spot, and a unit that is hemmed in still has a choice.
	m := &s.members(u)[0]
	if askew := m.armoured && m.facing.Arc(o.enemy.Sub(m.at)) != table.Front; len(s.menu) == c.first || askew && len(s.menu)-c.first < mostMoves {
		c.add(action{verb: doMove, at: o.at, end: o.at, facing: c.face, purpose: toCover})
	}
}

// add offers an action of the scout's unit, unless one has the same point.
func (c *scout) add(a action) {
	a.unit = int16(c.u.id)
	if !slices.ContainsFunc(c.s.menu[c.first:], func(b action) bool { return b.at == a.at }) {
		c.s.offer(a)
	}
}

// offerMove offers to head for a point, unless that would end about where another entry does.
func (c *scout) offerMove(goal point, facing table.Angle, why purpose) {
	s, from := c.s, c.o.at
	if len(s.menu)-c.first >= mostMoves {
		return
	}
	area := s.table.Grow(-c.u.widest)
	goal = area.Clamp(goal)
	ahead := goal
	if look := c.o.move + 3*inch; !from.Within(goal, look) {
		ahead = from.Towards(goal, look)
	}
	if p := s.barrier(table.Segment{A: from, B: ahead}, c.u.widest); p != nil {
		goal = area.Clamp(c.wayRound(p, goal).Snap(inch / 2))
	}
	end := s.stride(from, goal, c.o.move)
	if end.Within(from, inch/2) || slices.ContainsFunc(s.menu[c.first:], func(b action) bool { return b.end.Within(end, c.o.move/4) }) {
		return
	}
	if c.u.alive == 1 {
		facing = c.face
	}
	c.add(action{verb: doMove, at: goal, end: end, facing: facing, purpose: why})
}

// wayRound returns a point past the corner of a piece that is the shorter way to a goal.
func (c *scout) wayRound(p *piece, goal point) point {
	from, margin := c.o.at, c.u.widest*3/2+length(min(c.u.alive, 5))*inch/3
	best, least := goal, float32(-1)
	for _, corner := range p.Shape {
		via := corner.Towards(p.centre, -margin)
		if via.Within(from, margin) || !c.s.table.Contains(via) || p.cuts(table.Segment{A: from, B: via}) {
			continue
		}
		way := inches(from, via) + inches(via, goal) + p.radius.Inches()*floats.Flag(p.cuts(table.Segment{A: via, B: goal}))
		if least < 0 || way < least {
			best, least = from.Towards(via, max(from.Dist(via), c.o.move)), way
		}
	}
	return best
}

// shelters returns the nearest pieces within reach of a point that give cover or block sight, and then nils.
func (c *scout) shelters(from point, reach length) (found [3]*piece) {
	var gaps [len(found)]float32
	for p := range c.s.near(spot(from).Grow(reach)) {
		gap := inches(from, p.Bounds.Clamp(from))
		if !p.cover && !p.solid || gap > reach.Inches() {
			continue
		}
		for i := range found {
			if p != nil && (found[i] == nil || gap < gaps[i]) {
				found[i], gaps[i], p, gap = p, gap, found[i], gaps[i]
			}
		}
	}
	return found
}

// coverAt returns where a line takes cover from the enemy and still sees out:
// just inside the near edge of a wood, or against the far side of a wall.
func (c *scout) coverAt(p *piece) (point, table.Angle) {
	toEnemy, best, most := c.o.enemy.Sub(p.centre), 0, int64(-1)
	for i := range p.Shape {
		edge := p.Shape.Edge(i)
		// The cross product favours edges that are long as well as square to the enemy.
		shown := toEnemy.Cross(edge.B.Sub(edge.A))
		if p.low {
			shown = -shown
		}
		if shown > most {
			best, most = i, shown
		}
	}
	edge, half := p.Shape.Edge(best), length(c.u.alive)*(c.u.widest+elbowRoom/2)
	at := edge.Bounds().Centre()
	if room, ok := edge.Trim(half, half); ok {
		at = room.Closest(c.o.at)
	}
	outward := p.outward[best]
	if p.low {
		return at.Add(outward.Step(c.u.widest - inch/6)).Snap(inch / 10), (outward + 180).Normal()
	}
	return at.Sub(outward.Step(inch * 2 / 5)).Snap(inch / 10), outward
}

// hideBehind returns a point that has a piece between it and the enemy.
func (c *scout) hideBehind(p *piece) point {
	beyond := p.centre.Towards(c.o.enemy, -p.radius-inch)
	return p.Shape.Closest(beyond).Towards(beyond, c.u.widest+inch).Snap(inch / 2)
}

// nearestObjectives returns three objectives, nearest first, or for want of them where the unit is.
func (c *scout) nearestObjectives() (found [3]point) {
	var gaps [len(found)]int64
	for i := range found {
		found[i], gaps[i] = c.o.at, table.MaxLength.Squared()*2
	}
	for _, at := range c.s.objectives {
		gap := at.Dist2(c.o.at)
		for i := range found {
			if gap < gaps[i] {
				found[i], gaps[i], at, gap = at, gap, found[i], gaps[i]
			}
		}
	}
	return found
}

// offerLift offers to gather round a nearby transport that has room.
func (c *scout) offerLift() {
	force := c.s.force(c.u.side)
	for i := range force {
		if t := &force[i]; t.present() && t.cards[0].seats > 0 && t.centre.Within(c.o.at, 2*c.o.move) {
			if transport := &c.s.members(t)[0]; c.s.barToBoarding(c.u, transport) == tooFar {
				c.offerMove(transport.at.Towards(c.o.at, transport.radius+c.u.widest).Snap(inch/2), table.Bearing(c.o.at, transport.at), toTransport)
			}
		}
	}
}

// offerArrival offers to deploy or dismount at a point, if there is room and no other entry ends about there.
func (c *scout) offerArrival(v verb, at point, facing table.Angle, why purpose) {
	s, a := c.s, action{verb: v, unit: int16(c.u.id), at: at, facing: facing, purpose: why}
	if !s.table.Contains(at) || v == doDeploy && !s.zones[c.u.side].Contains(at) || len(s.menu) >= mostMoves+mostBoardings || !s.shorthand(c.u, a) {
		return
	}
	a.end = centreOf(s.plan)
	if !slices.ContainsFunc(s.menu[c.first:], func(b action) bool { return b.end.Within(a.end, inch) }) {
		c.add(a)
	}
}

// offerDismounts offers the sides of a transport: towards cover, an objective and the enemy, and behind it.
func (s *state) offerDismounts(u *unit) {
	c := s.newScout(u)
	from, door := c.o.at, s.find(u.carrier).radius+doorRange
	if p := c.shelters(from, door+inch)[0]; p != nil && p.cover {
		at, facing := c.coverAt(p)
		c.offerArrival(doLeave, at, facing, toCover)
	}
	if at := c.nearestObjectives()[0]; at != from {
		c.offerArrival(doLeave, from.Towards(at, door).Snap(inch/2), table.Bearing(from, at), toObjective)
	}
	for _, b := range bearings[:2] {
		c.offerArrival(doLeave, s.table.Clamp(from.Add((c.face + b.turn).Step(door)).Snap(inch/2)), c.face, b.purpose)
	}
}

// offerDeployments offers transports, cover in the zone, and places along its front.
func (s *state) offerDeployments(u *unit) {
	const places = 9
	s.offerBoardings(u, doDeploy)
	c, zone := s.newScout(u), s.zones[u.side]
	for p := range s.near(zone) {
		if p.cover && len(s.menu)+places < mostMoves+mostBoardings {
			at, facing := c.coverAt(p)
			c.offerArrival(doDeploy, at, facing, toCover)
		}
	}
	front := zone.Grow(-u.widest).Clamp(s.table.Centre()).Y
	for i := range length(places) {
		at := point{X: zone.Max.X * (i + 1) / (places + 1)}.Snap(inch)
		c.offerArrival(doDeploy, point{X: at.X, Y: front}, forward(u.side), toAdvance)
	}
	for next := 0; len(s.menu) < 2; {
		a, after, ok := s.findRoom(u, next)
		if !ok {
			break
		}
		next = after
		c.add(a)
	}
	if len(s.menu) == 0 {
		s.offer(action{verb: doWithhold, unit: int16(u.id)})
	}
}
