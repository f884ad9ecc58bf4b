package ai

import (
	"slices"

	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// A purpose is why the menu offers a move.
type purpose uint8

const (
	noPurpose purpose = iota
	toCover
	toHide
	toObjective
	ToAdvance
	toFlank
	toRetreat
	toTransport
)

// A moveFinder looks for places worth sending one unit to.
type moveFinder struct {
	s *State
	u *rules.Unit
	o *Summary
	// face is the bearing of the enemy, and first the index of the first move on the menu.
	face  table.Angle
	first int
}

func (s *State) newMoveFinder(u *rules.Unit) moveFinder {
	o := s.surroundings(u)
	return moveFinder{s, u, o, table.Bearing(o.at, o.enemy), len(s.Entries)}
}

// bearings are the moves relative to the enemy.
var bearings = [...]struct {
	turn table.Angle
	purpose
}{{0, ToAdvance}, {180, toRetreat}, {55, toFlank}, {-55, toFlank}, {115, toRetreat}, {-115, toRetreat}}

func (s *State) offerMoves(u *rules.Unit) {
	c := s.newMoveFinder(u)
	o := c.o
	shelters := c.shelters(o.at, 2*o.move+2*table.Inch)
	for _, p := range shelters {
		if p != nil && p.Is(rules.GivesCover) {
			at, facing := c.coverAt(p)
			c.offerMove(at, facing, toCover)
		} else if p != nil && p.Is(rules.Hill) {
			c.offerMove(p.Centre.Snap(table.Inch/2), c.face, toFlank)
		}
	}
	for _, at := range c.nearestObjectives() {
		c.offerMove(at, c.face, toObjective)
	}
	for _, b := range bearings[:4] {
		c.offerMove(o.at.Add((c.face + b.turn).Step(o.move+2*table.Inch)).Snap(table.Inch/2), c.face, b.purpose)
	}
	for _, p := range shelters[:2] {
		if p != nil && p.Is(rules.Solid|rules.Deep|rules.Hill) {
			c.offerMove(c.hideBehind(p), c.face, toHide)
		}
	}
	if o.at.Within(o.enemy, 2*s.ReactionRange) {
		for _, b := range bearings[4:] {
			c.offerMove(o.at.Add((c.face + b.turn).Step(o.move+2*table.Inch)).Snap(table.Inch/2), c.face, b.purpose)
		}
	} else if !u.Dismounted {
		c.offerLift()
	}
	// A vehicle may gain from turning on the spot, and a unit that is hemmed in still has a choice.
	m := &s.Members(u)[0]
	if askew := m.Armoured && m.Facing.Arc(o.enemy.Sub(m.At)) != table.Front; len(s.Entries) == c.first ||
		askew && len(s.Entries)-c.first < mostMoves {
		c.add(rules.Action{Verb: rules.DoMove, At: o.at, Facing: c.face}, o.at, toCover)
	}
}

// add offers an action of the unit, unless one has the same point.
func (c *moveFinder) add(a rules.Action, end table.Point, why purpose) {
	a.Unit = int16(c.u.ID)
	if !slices.ContainsFunc(c.s.Entries[c.first:], func(b MenuEntry) bool { return b.At == a.At }) {
		c.s.list(MenuEntry{Action: a, End: end, Purpose: why})
	}
}

// offerMove offers to head for a point, unless that would end about where another entry does.
func (c *moveFinder) offerMove(goal table.Point, facing table.Angle, why purpose) {
	s, from := c.s, c.o.at
	if len(s.Entries)-c.first >= mostMoves {
		return
	}
	area := s.Table.Grow(-c.u.Widest)
	goal = area.Clamp(goal)
	ahead := goal
	if look := c.o.move + 3*table.Inch; !from.Within(goal, look) {
		ahead = from.Towards(goal, look)
	}
	p := s.Obstacle(table.Segment{A: from, B: ahead}, c.u.Widest)
	if p != nil {
		goal = area.Clamp(c.wayPast(p, goal).Snap(table.Inch / 2))
	}
	end := s.Stride(from, goal, c.o.move)
	if end.Within(from, table.Inch/2) ||
		slices.ContainsFunc(s.Entries[c.first:], func(b MenuEntry) bool { return b.End.Within(end, c.o.move/4) }) {
		return
	}
	if c.u.Alive == 1 {
		facing = c.face
	}
	c.add(rules.Action{Verb: rules.DoMove, At: goal, Facing: facing}, end, why)
}

// wayPast returns a point on the way to a goal past an impassable piece: over a bridge if it has one, or else round it.
func (c *moveFinder) wayPast(p *terrain.Piece, goal table.Point) table.Point {
	if p.Is(rules.Solid) {
		return c.wayRound(p, goal)
	}
	for road := range c.s.Near(p.Bounds, rules.Road) {
		if !road.Shape.Overlaps(p.Shape) {
			continue
		}
		// The unit makes for the middle of the road on its own bank, and then follows it.
		r, from := &c.s.rectangles[road.Index], c.o.at
		half := table.Point{X: table.Length(r.cos * r.along), Y: table.Length(r.sin * r.along)}
		if half.Dot(goal.Sub(from)) < 0 {
			half = table.Point{}.Sub(half)
		}
		axis := table.Segment{A: road.Centre.Sub(half), B: road.Centre.Add(half)}
		if road.Contains(from) {
			return axis.Closest(from).Towards(axis.B, c.s.RoadMove(c.o.move))
		}
		return axis.Closest(from)
	}
	return c.wayRound(p, goal)
}

// wayRound returns a point past the corner of a piece that is the shorter way to a goal.
func (c *moveFinder) wayRound(p *terrain.Piece, goal table.Point) table.Point {
	from, margin := c.o.at, c.u.Widest*3/2+table.Length(min(c.u.Alive, 5))*table.Inch/3
	best, least := goal, float32(-1)
	for _, corner := range p.Shape {
		via := corner.Towards(p.Centre, -margin)
		if via.Within(from, margin) || !c.s.Table.Contains(via) || p.Cuts(table.Segment{A: from, B: via}) {
			continue
		}
		detour := c.s.rectangles[p.Index].radius.Inches() * feature.Flag(p.Cuts(table.Segment{A: via, B: goal}))
		way := feature.Distance(from, via) + feature.Distance(via, goal) + detour
		if least < 0 || way < least {
			best, least = from.Towards(via, max(from.Dist(via), c.o.move)), way
		}
	}
	return best
}

// shelters returns the nearest pieces within reach of a point that give cover or block sight, and then nils.
func (c *moveFinder) shelters(from table.Point, reach table.Length) (found [3]*terrain.Piece) {
	var gaps [len(found)]float32
	for p := range c.s.Near(from.Around(reach), rules.GivesCover|rules.Solid|rules.Hill) {
		gap := feature.Distance(from, p.Bounds.Clamp(from))
		if gap > reach.Inches() {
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
func (c *moveFinder) coverAt(p *terrain.Piece) (table.Point, table.Angle) {
	toEnemy, best, most := c.o.enemy.Sub(p.Centre), 0, int64(-1)
	for i := range p.Shape {
		edge := p.Shape.Edge(i)
		// The cross product favours edges that are long as well as square to the enemy.
		shown := toEnemy.Cross(edge.B.Sub(edge.A))
		if p.Is(rules.Linear) {
			shown = -shown
		}
		if shown > most {
			best, most = i, shown
		}
	}
	edge, half := p.Shape.Edge(best), table.Length(c.u.Alive)*(c.u.Widest+rules.ElbowRoom/2)
	at := edge.Bounds().Centre()
	if room, ok := edge.Trim(half, half); ok {
		at = room.Closest(c.o.at)
	}
	outward := (table.Bearing(edge.A, edge.B) - 90).Normal()
	if p.Is(rules.Linear) {
		return at.Add(outward.Step(c.u.Widest - table.Inch/6)).Snap(table.Inch / 10), (outward + 180).Normal()
	}
	return at.Sub(outward.Step(table.Inch * 2 / 5)).Snap(table.Inch / 10), outward
}

// hideBehind returns a point that has a piece between it and the enemy.
func (c *moveFinder) hideBehind(p *terrain.Piece) table.Point {
	beyond := p.Centre.Towards(c.o.enemy, -c.s.rectangles[p.Index].radius-table.Inch)
	return p.Shape.Closest(beyond).Towards(beyond, c.u.Widest+table.Inch).Snap(table.Inch / 2)
}

// nearestObjectives returns three objectives, nearest first, or for want of them where the unit is.
func (c *moveFinder) nearestObjectives() (found [3]table.Point) {
	var gaps [len(found)]int64
	for i := range found {
		found[i], gaps[i] = c.o.at, table.MaxLength.Squared()*2
	}
	for _, at := range c.s.Objectives {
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
func (c *moveFinder) offerLift() {
	force := c.s.Force(c.u.Side)
	for i := range force {
		if t := &force[i]; t.Present() && t.Cards[0].Seats > 0 && t.Centre.Within(c.o.at, 2*c.o.move) {
			if transport := &c.s.Members(t)[0]; c.s.CheckBoarding(c.u, transport) == rules.TooFar {
				c.offerMove(transport.At.Towards(c.o.at, transport.Radius+c.u.Widest).Snap(table.Inch/2),
					table.Bearing(c.o.at, transport.At), toTransport)
			}
		}
	}
}

// offerArrival offers to deploy or dismount at a point, if there is room and no other entry ends about there.
func (c *moveFinder) offerArrival(v rules.Verb, at table.Point, facing table.Angle, why purpose) {
	s, a := c.s, rules.Action{Verb: v, Unit: int16(c.u.ID), At: at, Facing: facing}
	if !s.Table.Contains(at) || v == rules.DoDeploy && !s.Zones[c.u.Side].Holds(at, 0) ||
		len(s.Entries) >= mostMoves+mostBoardings || !s.Shorthand(c.u, a) {
		return
	}
	end := rules.CentreOf(s.Plan)
	if !slices.ContainsFunc(s.Entries[c.first:], func(b MenuEntry) bool { return b.End.Within(end, table.Inch) }) {
		c.add(a, end, why)
	}
}

// offerDismounts offers the sides of a transport: towards cover, an objective and the enemy, and behind it.
func (s *State) offerDismounts(u *rules.Unit) {
	c := s.newMoveFinder(u)
	from, door := c.o.at, s.Find(u.Carrier).Radius+rules.DoorRange
	if p := c.shelters(from, door+table.Inch)[0]; p != nil && p.Is(rules.GivesCover) {
		at, facing := c.coverAt(p)
		c.offerArrival(rules.DoLeave, at, facing, toCover)
	}
	if at := c.nearestObjectives()[0]; at != from {
		c.offerArrival(rules.DoLeave, from.Towards(at, door).Snap(table.Inch/2), table.Bearing(from, at), toObjective)
	}
	for _, b := range bearings[:2] {
		c.offerArrival(rules.DoLeave,
			s.Table.Clamp(from.Add((c.face + b.turn).Step(door)).Snap(table.Inch/2)), c.face, b.purpose)
	}
}

// offerDeployments offers transports, cover in the zone, and places along its front.
func (s *State) offerDeployments(u *rules.Unit) {
	const places = 9
	s.offerBoardings(u, rules.DoDeploy)
	c, zone := s.newMoveFinder(u), &s.Zones[u.Side]
	for p := range s.Near(zone.Bounds, rules.GivesCover) {
		if len(s.Entries)+places < mostMoves+mostBoardings {
			at, facing := c.coverAt(p)
			c.offerArrival(rules.DoDeploy, at, facing, toCover)
		}
	}
	// Once most of the front is taken, there are rows behind it.
	const rows, rowDepth = 4, 3 * table.Inch
	for row := table.Length(0); row == 0 || row < rows && len(s.Entries) < places/3; row++ {
		for i := range places {
			at := zone.Front(i, places).Sub(zone.Facing.Step(row * rowDepth)).Snap(table.Inch)
			c.offerArrival(rules.DoDeploy, zone.Clamp(at, u.Widest), zone.Facing, ToAdvance)
		}
	}
	for next := 0; len(s.Entries) < 2; {
		a, after, ok := s.FindRoom(u, next)
		if !ok {
			break
		}
		next = after
		c.add(a, a.At, noPurpose)
	}
	if len(s.Entries) == 0 {
		s.offer(rules.Action{Verb: rules.DoWithhold, Unit: int16(u.ID)})
	}
}
