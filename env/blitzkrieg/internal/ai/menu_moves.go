package ai

import (
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A moveRange is where a detachment stands, and how far it can go.
type moveRange struct {
	d    int16
	from table.Point
	// reach is how far it can go together, and dash how far its fastest unit can.
	reach, dash table.Length
}

func (s *State) rangeOf(d int) moveRange {
	m := moveRange{d: int16(d), from: s.Centre(d), reach: table.MaxLength}
	var spent, units table.Length
	for u := s.Rosters[d].First; u < s.Rosters[d].End; u++ {
		if unit := &s.Units[u]; s.Mobile(u) {
			allowance := s.Allowance(u,
				s.OnRoad(table.Segment{A: unit.At, B: unit.At}) && s.TerrainAt(m.from) == rules.Road)
			m.reach, m.dash = min(m.reach, allowance), max(m.dash, allowance-unit.Spent)
			spent, units = spent+unit.Spent, units+1
		}
	}
	m.reach = max(min(m.reach, m.dash+spent)-spent/max(units, 1), 0)
	return m
}

// offerMove offers a move towards a goal.
// It names a goal that is just out of reach, as the units at the front may get there.
func (s *State) offerMove(m *moveRange, goal table.Point, how rules.Modifier) {
	reach := max(m.reach-cond.If(how != 0, rules.Transfer, 0), 0)
	if !m.from.Within(goal, reach+rules.Spacing) {
		goal = m.from.Towards(goal, reach+rules.Cm)
	}
	a := rules.Action{Verb: rules.DoMove, Who: m.d, At: s.spot(goal), Modifiers: how}
	if how == 0 && a.At.Within(m.from, rules.Cm) {
		return
	}
	for i := range s.menu {
		if b := &s.menu[i]; b.Verb == rules.DoMove && b.Modifiers == how && b.At.Within(a.At, rules.Spacing) {
			return
		}
	}
	s.add(a)
}

func (s *State) offerMoves() {
	d := s.Actor
	if s.choosesOrders() {
		s.offerOrders(d, rules.Advance, rules.Overwatch)
		return
	}
	s.add(rules.Action{Verb: rules.DoHold, Who: int16(d)})
	if s.Rosters[d].Class == rules.Flyer {
		s.offerFlights(d)
		return
	}
	m := s.rangeOf(d)
	if s.Ask == rules.AskRetreat {
		for bearing := table.Angle(0); bearing < 360; bearing += 20 {
			goal := s.spot(m.from.Add(bearing.Step(s.RetreatMove + retreatLead)))
			s.offer(rules.Action{Verb: rules.DoMove, Who: m.d, At: goal}, rules.Spacing)
		}
		return
	}
	riders, seats := s.Cargo(d)
	if riders > 0 {
		s.offerMove(&m, m.from, rules.Dismounting)
	}
	s.offerGoals(&m, 0)
	s.offerDash(m)
	s.offerStandOffs(&m, riders > 0)
	for bearing := table.Angle(0); bearing < 360; bearing += 45 {
		s.offerMove(&m, m.from.Add(bearing.Step(m.reach)), 0)
	}
	if riders > 0 {
		s.offerGoals(&m, rules.Dismounting)
	} else if seats > 0 {
		s.offerMountedMoves(m)
	}
	s.offerLifts(&m)
}

// offerLifts offers to board the carriers of each other detachment that is in reach.
func (s *State) offerLifts(m *moveRange) {
	reach := s.Detachments[m.d].Bounds.Grow(m.dash)
	for host := s.Sides[s.ToPlay].First; host < s.Sides[s.ToPlay].End; host++ {
		if s.Rosters[host].Seats > 0 && reach.Meets(s.Detachments[host].Bounds) && s.CanBoard(int(m.d), host) {
			s.add(rules.Action{Verb: rules.DoBoard, Who: m.d, Target: int16(host)})
		}
	}
}

// retreatLead puts the goal of a retreat so far beyond its reach that every unit goes all the way.
const retreatLead = 6 * rules.Cm

// Cargo counts a detachment's passengers, and its infantry on foot for whom a carrier has room.
func (s *State) Cargo(d int) (riders, seats int) {
	room, afoot := 0, 0
	for u := s.Rosters[d].First; u < s.Rosters[d].End; u++ {
		switch c := s.Cards[u]; {
		case s.Units[u].Place == rules.Aboard:
			riders++
		case !s.Mobile(u):
		case c.Class == rules.Infantry:
			afoot++
		default:
			room += c.Transport
		}
	}
	return riders, min(room-riders, afoot)
}

func (s *State) offerMountedMoves(m moveRange) {
	for u := s.Rosters[m.d].First; u < s.Rosters[m.d].End; u++ {
		if s.Cards[u].Transport > 0 && s.Mobile(u) {
			m.reach = s.Allowance(u, false)
		}
	}
	for _, goal := range s.nearestObjectives(m.from).list() {
		if !m.from.Within(goal, s.ObjectiveRange) {
			s.offerMove(&m, goal, rules.Mounting)
		}
	}
}

// A shortlist keeps the few points that are nearest to one, in order.
type shortlist struct {
	from   table.Point
	points [4]table.Point
	// count is how many it has considered.
	count int
}

func (l *shortlist) consider(at table.Point) {
	l.count++
	for i := range min(l.count, len(l.points)) {
		if i == l.count-1 || at.Dist2(l.from) < l.points[i].Dist2(l.from) {
			l.points[i], at = at, l.points[i]
		}
	}
}

func (l shortlist) list() []table.Point { return l.points[:min(l.count, len(l.points))] }

// nearestObjectives lists a few to make for. Among many, it leaves out those further off that friends control.
func (s *State) nearestObjectives(from table.Point) shortlist {
	nearest := shortlist{from: from}
	many := len(s.Objectives) > len(nearest.points)
	for i := range s.Objectives {
		if o := &s.Objectives[i]; o.Live() &&
			(!many || from.Within(o.At, s.ObjectiveRange) || !o.Kind.Held() || s.Controller(o) != s.ToPlay) {
			nearest.consider(o.At)
		}
	}
	return nearest
}

// offerDash offers to let the fast units run ahead of the slow, to an objective that only they can get to.
func (s *State) offerDash(m moveRange) {
	const worthwhile = 10 * rules.Cm
	if m.dash < m.reach+worthwhile {
		return
	}
	m.reach = m.dash
	for _, goal := range s.nearestObjectives(m.from).list() {
		if m.from.Within(goal, m.dash+s.ObjectiveRange) {
			s.offerMove(&m, goal, 0)
		}
	}
}

// offerGoals offers moves to the objectives, and into the trenches, cover and high ground that are in reach.
func (s *State) offerGoals(m *moveRange, how rules.Modifier) {
	const mostShelters, toTheEdge = 5, 10 * rules.Cm
	for _, goal := range s.nearestObjectives(m.from).list() {
		s.offerMove(m, goal, how)
	}
	limit := len(s.menu) + mostShelters
	for i := range s.Works {
		if w := &s.Works[i]; w.Kind == rules.Fortification &&
			len(s.menu) < limit && m.from.Within(w.Centre, m.reach+rules.Spacing) {
			s.offerMove(m, w.Centre, how)
		}
	}
	for i := range s.Pieces {
		if p := &s.Pieces[i]; p.Is(rules.GivesCover|rules.Hill) && len(s.menu) < limit &&
			m.from.Within(p.Bounds.Centre(), m.reach+toTheEdge) {
			s.offerMove(m, p.Bounds.Centre(), how)
		}
	}
}

// offerStandOffs offers, for the two nearest enemies, the places at long range, at rifle range and just
// outside Snap Fire, and those to either side that have a line of fire.
func (s *State) offerStandOffs(m *moveRange, riders bool) {
	const spread, rifleRange = 4 * rules.Cm, 30 * rules.Cm
	nearest := shortlist{from: m.from}
	for e := range s.Rosters {
		if s.Rosters[e].Seat != s.ToPlay && s.Detachments[e].Status == rules.Fielded &&
			s.Rosters[e].Class != rules.Flyer && s.Centre(e) != (table.Point{}) {
			nearest.consider(s.Centre(e))
		}
	}
	long := s.Rosters[m.d].Reach - spread
	for _, enemy := range nearest.points[:min(nearest.count, 2)] {
		for _, gap := range [...]table.Length{long, rifleRange - spread, s.SnapRange + 2*spread} {
			s.offerMove(m, enemy.Towards(m.from, gap), 0)
		}
		if riders && m.from.Within(enemy, m.reach+rifleRange) {
			s.offerMove(m, enemy.Towards(m.from, rifleRange-spread), rules.Dismounting)
		}
		for _, turn := range [...]table.Angle{22, -22} {
			if at := enemy.Add(turn.Rotate(enemy.Towards(m.from, long).Sub(enemy))); m.from.Within(at, m.reach) &&
				s.InSight(at, enemy) {
				s.offerMove(m, at, 0)
			}
		}
	}
}

// offerFlights offers, for each enemy on the table, runs from the two edges that are nearest to it.
func (s *State) offerFlights(d int) {
	const spread = 6 * rules.Cm
	if s.CanUnload(d) {
		s.offerLandings(d)
	}
	s.EachShot(d, func(shot rules.Action) bool {
		if !shot.AtMarker && !s.OnTable(int(shot.Target)) {
			return true
		}
		target := s.spot(s.TargetAt(&shot))
		for _, sides := range [...]rules.Stretch{0b00110011, 0b11001100} {
			from := s.NearestOn(sides, target)
			stop := from.Towards(target, max(from.Dist(target)-s.Rosters[d].Reach+spread, 2*rules.Cm))
			s.offer(rules.Action{Verb: rules.DoFly, Who: int16(d), From: from, At: s.spot(stop)}, rules.Spacing)
		}
		return true
	})
	if len(s.menu) == 1 {
		s.offer(rules.Action{Verb: rules.DoFly, Who: int16(d), From: s.Rim(1), At: s.Table.Centre()}, 0)
	}
}

// offerLandings offers to set cargo down on each of some objectives, and a little short of it, from the nearest edge.
func (s *State) offerLandings(d int) {
	const short = 20 * rules.Cm
	for _, goal := range s.nearestObjectives(s.Table.Centre()).list() {
		from := s.NearestOn(rules.WholeRim, s.spot(goal))
		for _, stop := range [...]table.Point{goal, goal.Towards(from, short), goal.Towards(s.Table.Centre(), short)} {
			s.offer(rules.Action{
				Verb: rules.DoFly, Who: int16(d), From: from, At: s.spot(stop), Modifiers: rules.Unloading,
			}, rules.Spacing)
		}
	}
}

// offerAssaults offers to charge or close on the enemies that are in reach, and on the nearest in any case.
func (s *State) offerAssaults() {
	const inReach, spread = 60 * rules.Cm, 10 * rules.Cm
	d, from := int16(s.Actor), s.Centre(s.Actor)
	s.add(rules.Action{Verb: rules.DoHold, Who: d})
	nearest, reach := s.Nearest(s.ToPlay.Other(), from, rules.AnyDistance), table.Length(0)
	for _, c := range s.Cards[s.Rosters[d].First:s.Rosters[d].End] {
		reach = max(reach, c.Charge+spread, c.Speed+s.FirefightRange)
	}
	for e := range s.Rosters {
		if s.Rosters[e].Seat == s.ToPlay {
			continue
		}
		if v := s.NearestOf(e, from); v != rules.None &&
			(v == nearest || nearest == rules.None || s.Units[v].At.Within(from, inReach)) {
			// From further off, both come to going as far as it can.
			if s.Units[v].At.Within(from, reach) {
				s.add(rules.Action{Verb: rules.DoCharge, Who: d, Target: int16(e)})
			}
			s.add(rules.Action{Verb: rules.DoClose, Who: d, Target: int16(e)})
		}
	}
}
