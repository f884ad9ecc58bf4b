package blitzkrieg

import "github.com/sandtable/sandtable/env/internal/table"

// A moveRange is where a detachment stands, and how far it can go.
type moveRange struct {
	d    int16
	from point
	// reach is how far it can go together, and dash how far its fastest unit can.
	reach, dash length
}

func (s *state) rangeOf(d int) moveRange {
	m := moveRange{d: int16(d), from: s.centre(d), reach: table.MaxLength}
	var spent, units length
	for u := s.rosters[d].first; u < s.rosters[d].end; u++ {
		if unit := &s.units[u]; s.mobile(u) {
			allowance := s.allowance(u, s.onRoad(table.Segment{A: unit.at, B: unit.at}) && s.terrainAt(m.from) == road)
			m.reach, m.dash = min(m.reach, allowance), max(m.dash, allowance-unit.spent)
			spent, units = spent+unit.spent, units+1
		}
	}
	m.reach = max(m.reach-spent/max(units, 1), 0)
	return m
}

// centre returns the middle of a detachment's units.
func (s *state) centre(d int) point {
	var sum point
	n := 0
	for _, u := range s.units[s.rosters[d].first:s.rosters[d].end] {
		if u.place == standing || u.place == entering {
			sum, n = sum.Add(u.at), n+1
		}
	}
	return sum.Scale(1, int64(max(n, 1)))
}

// offerMove offers a move towards a goal. It names a goal that is just out of reach, as the units at the front may get there.
func (s *state) offerMove(m *moveRange, goal point, how style) {
	reach := max(m.reach-either(how != 0, transfer, 0), 0)
	if !m.from.Within(goal, reach+spacing) {
		goal = m.from.Towards(goal, reach+cm)
	}
	a := action{verb: doMove, who: m.d, at: s.spot(goal), style: how}
	if how == 0 && a.at.Within(m.from, cm) {
		return
	}
	for i := range s.menu {
		if b := &s.menu[i]; b.verb == doMove && b.style == how && b.at.Within(a.at, spacing) {
			return
		}
	}
	s.add(a)
}

func (s *state) offerMoves() {
	d := s.actor
	s.add(action{verb: doHold, who: int16(d)})
	if s.rosters[d].class == flyer {
		s.offerFlights(d)
		return
	}
	m := s.rangeOf(d)
	if s.ask == askRetreat {
		for bearing := table.Angle(0); bearing < 360; bearing += 20 {
			s.offer(action{verb: doMove, who: m.d, at: s.spot(m.from.Add(bearing.Step(retreatMove + retreatLead)))}, spacing)
		}
		return
	}
	riders, seats := s.cargo(d)
	if riders > 0 {
		s.offerMove(&m, m.from, dismounting)
	}
	s.offerGoals(&m, 0)
	s.offerDash(m)
	s.offerStandOffs(&m, riders > 0)
	for bearing := table.Angle(0); bearing < 360; bearing += 45 {
		s.offerMove(&m, m.from.Add(bearing.Step(m.reach)), 0)
	}
	if riders > 0 {
		s.offerGoals(&m, dismounting)
	} else if seats > 0 {
		s.offerMountedMoves(m)
	}
}

// retreatLead puts the goal of a retreat so far beyond its reach that every unit goes all the way.
const retreatLead = 6 * cm

// cargo counts a detachment's passengers, and its infantry on foot for whom a carrier has room.
func (s *state) cargo(d int) (riders, seats int) {
	room, afoot := 0, 0
	for u := s.rosters[d].first; u < s.rosters[d].end; u++ {
		switch c := s.cards[u]; {
		case s.units[u].place == aboard:
			riders++
		case !s.mobile(u):
		case c.class == infantry:
			afoot++
		default:
			room += c.transport
		}
	}
	return riders, min(room-riders, afoot)
}

func (s *state) offerMountedMoves(m moveRange) {
	for u := s.rosters[m.d].first; u < s.rosters[m.d].end; u++ {
		if s.cards[u].transport > 0 && s.mobile(u) {
			m.reach = s.allowance(u, false)
		}
	}
	for _, goal := range s.nearestObjectives(m.from).list() {
		if !m.from.Within(goal, near) {
			s.offerMove(&m, goal, mounting)
		}
	}
}

// A shortlist keeps the few points that are nearest to one, in order.
type shortlist struct {
	from   point
	points [4]point
	// count is how many it has considered.
	count int
}

func (l *shortlist) consider(at point) {
	l.count++
	for i := range min(l.count, len(l.points)) {
		if i == l.count-1 || at.Dist2(l.from) < l.points[i].Dist2(l.from) {
			l.points[i], at = at, l.points[i]
		}
	}
}

func (l shortlist) list() []point { return l.points[:min(l.count, len(l.points))] }

// nearestObjectives lists a few to make for. Among many, it leaves out those further off that friends control.
func (s *state) nearestObjectives(from point) shortlist {
	nearest := shortlist{from: from}
	many := len(s.objectives) > len(nearest.points)
	for i := range s.objectives {
		if o := &s.objectives[i]; o.live() && (!many || from.Within(o.at, near) || !o.kind.held() || s.controller(o) != s.seat) {
			nearest.consider(o.at)
		}
	}
	return nearest
}

// offerDash offers to let the fast units run ahead of the slow, to an objective that only they can get to.
func (s *state) offerDash(m moveRange) {
	if m.dash < m.reach+snapRange {
		return
	}
	m.reach = m.dash
	for _, goal := range s.nearestObjectives(m.from).list() {
		if m.from.Within(goal, m.dash+near) {
			s.offerMove(&m, goal, 0)
		}
	}
}

// offerGoals offers moves to the objectives, and into the trenches and cover that are in reach.
func (s *state) offerGoals(m *moveRange, how style) {
	const mostShelters = 5
	for _, goal := range s.nearestObjectives(m.from).list() {
		s.offerMove(m, goal, how)
	}
	limit := len(s.menu) + mostShelters
	for i := range s.works {
		if w := &s.works[i]; w.kind == fortification && len(s.menu) < limit && m.from.Within(w.centre, m.reach+spacing) {
			s.offerMove(m, w.centre, how)
		}
	}
	for i := range s.pieces {
		if p := &s.pieces[i]; p.kind&givesCover != 0 && len(s.menu) < limit && m.from.Within(p.bounds.Centre(), m.reach+snapRange) {
			s.offerMove(m, p.bounds.Centre(), how)
		}
	}
}

// offerStandOffs offers, for the two nearest enemies, the places at long range, at rifle range and just
// outside Snap Fire, and those to either side that have a line of fire.
func (s *state) offerStandOffs(m *moveRange, riders bool) {
	const spread, rifleRange = 4 * cm, 30 * cm
	nearest := shortlist{from: m.from}
	for e := range s.rosters {
		if s.rosters[e].seat != s.seat && s.detachments[e].status == fielded && s.rosters[e].class != flyer {
			nearest.consider(s.centre(e))
		}
	}
	long := s.rosters[m.d].reach - spread
	for _, enemy := range nearest.points[:min(nearest.count, 2)] {
		for _, gap := range [...]length{long, rifleRange - spread, snapRange + 2*spread} {
			s.offerMove(m, enemy.Towards(m.from, gap), 0)
		}
		if riders && m.from.Within(enemy, m.reach+rifleRange) {
			s.offerMove(m, enemy.Towards(m.from, rifleRange-spread), dismounting)
		}
		for _, turn := range [...]table.Angle{22, -22} {
			if at := enemy.Add(turn.Rotate(enemy.Towards(m.from, long).Sub(enemy))); m.from.Within(at, m.reach) && s.clearLine(at, enemy) {
				s.offerMove(m, at, 0)
			}
		}
	}
}

// offerFlights offers, for each enemy on the table, runs from the two edges that are nearest to it.
func (s *state) offerFlights(d int) {
	const spread = 6 * cm
	s.eachShot(d, func(shot action) bool {
		if !shot.atMarker && !s.onTable(int(shot.target)) {
			return true
		}
		target := s.spot(s.targetAt(&shot))
		for _, sides := range [...]stretch{0b00110011, 0b11001100} {
			from := s.nearestOn(sides, target)
			stop := from.Towards(target, max(from.Dist(target)-s.rosters[d].reach+spread, 2*cm))
			s.offer(action{verb: doFly, who: int16(d), from: from, at: s.spot(stop)}, spacing)
		}
		return true
	})
	if len(s.menu) == 1 {
		s.offer(action{verb: doFly, who: int16(d), from: s.rim(1), at: s.table().Centre()}, 0)
	}
}

func (s *state) targetAt(a *action) point {
	if a.atMarker {
		return s.markers[a.target].at
	}
	return s.centre(int(a.target))
}

// offerAssaults offers to charge or close on the enemies that are in reach, and on the nearest in any case.
func (s *state) offerAssaults() {
	const inReach = 60 * cm
	d, from := int16(s.actor), s.centre(s.actor)
	s.add(action{verb: doHold, who: d})
	nearest, reach := s.nearest(s.seat.Other(), from, anyDistance), length(0)
	for _, c := range s.cards[s.rosters[d].first:s.rosters[d].end] {
		reach = max(reach, c.charge+snapRange, c.speed+near)
	}
	for e := range s.rosters {
		if s.rosters[e].seat == s.seat {
			continue
		}
		if v := s.nearestOf(e, from); v != none && (v == nearest || nearest == none || s.units[v].at.Within(from, inReach)) {
			// From further off, both come to going as far as it can.
			if s.units[v].at.Within(from, reach) {
				s.add(action{verb: doCharge, who: d, target: int16(e)})
			}
			s.add(action{verb: doClose, who: d, target: int16(e)})
		}
	}
}
