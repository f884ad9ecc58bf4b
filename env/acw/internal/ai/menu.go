package ai

import (
	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/kit/table"
)

const MaxMenu = 32

func (s *State) Menu() int { return len(s.Entries()) }

// Entries returns the menu, and builds it if it is not there. It lists the
// choices of one unit; action text may take the units in any order.
func (s *State) Entries() []rules.Action {
	if len(s.menu) > 0 {
		return s.menu
	}
	switch s.Phase {
	case rules.RollingOff, rules.Summoning, rules.TestingNerve:
		s.offer(rules.Action{Verb: rules.Roll})
	case rules.Choosing:
		s.offer(rules.Action{Verb: rules.First})
		s.offer(rules.Action{Verb: rules.Second})
	case rules.Deploying:
		s.offerDeployments()
	case rules.Moving:
		if s.Units[s.Actor].Place == rules.Summoned {
			s.offerRisings()
		} else {
			s.offerOrders()
		}
		if len(s.menu) == 1 {
			// There may be a choice off the menu, so the referee must still ask.
			s.offer(rules.Action{Verb: rules.End})
		}
	case rules.Shooting:
		// It never pays to hold fire, but the referee must still ask, as another unit may shoot first.
		s.offerEach(rules.Shoot, s.Actor)
		if len(s.menu) < 2 {
			s.offer(rules.Action{Verb: rules.Hold, Unit: s.Actor})
		}
	case rules.Fighting:
		s.offerEach(rules.Fight, 0)
	case rules.Regrouping:
		for _, v := range [...]rules.Verb{rules.Stay, rules.Pursue, rules.Retire} {
			s.offer(rules.Action{Verb: v, Unit: s.Actor})
		}
	}
	return s.menu
}

// offer adds an action to the menu if it is legal.
func (s *State) offer(a rules.Action) bool {
	legal := s.Check(&a) == nil
	if legal {
		s.list(&a)
	}
	return legal
}

// list adds a legal action, unless the menu is full or has one much the same.
func (s *State) list(a *rules.Action) {
	const sameSpot, sameTurn = 3 * table.Inch / 4, 8
	for i := range s.menu {
		b := &s.menu[i]
		if b.Verb != a.Verb || b.Target != a.Target || !b.End.Centre.Within(a.End.Centre, sameSpot) {
			continue
		}
		if turn := b.End.Facing.To(a.End.Facing); rules.Degrees(turn) <= sameTurn {
			return
		}
	}
	if len(s.menu) < MaxMenu {
		s.menu = append(s.menu, *a)
	}
}

// offerEach offers a verb against every target that it may have.
func (s *State) offerEach(v rules.Verb, unit int) {
	for j := range s.Units {
		if s.Units[j].Seat != s.ToPlay {
			s.offer(rules.Action{Verb: v, Unit: unit, Target: j})
		}
	}
}

// mostAims bounds the objectives, and the hills, that each get a place on a menu of placements.
const mostAims = 5

// offerDeployments spreads places along the front of the zone, with a few at the back and on its hills.
func (s *State) offerDeployments() {
	const files, rearFiles, rearGap = 14, 4, 6 * table.Inch
	u, camp := &s.Units[s.Actor], &s.Field.Camps[s.ToPlay]
	zone := camp.Extent
	front, width := zone.Max.Y-u.Depth/2, zone.Max.X-zone.Min.X
	for _, o := range s.Field.Objectives[:min(len(s.Field.Objectives), mostAims)] {
		s.offerInZone(camp.Seen(o.At).X, front)
	}
	for file := range table.Length(files) {
		s.offerInZone(zone.Min.X+width*(file+1)/(files+1), front)
	}
	for file := range table.Length(rearFiles) {
		s.offerInZone(zone.Min.X+width*(file+1)/(rearFiles+1), max(front-rearGap, zone.Min.Y+u.Depth/2))
	}
	hills := 0
	for hill := range s.Field.Near(camp.Bounds, rules.Hill) {
		if top := camp.Seen(hill.Centre); hills < mostAims && u.Card.Ranged != 0 {
			s.offerInZone(top.X, min(top.Y, front))
			hills++
		}
	}
	if len(s.menu) == 0 {
		if b, found := s.FirstPlace(s.Actor); found {
			s.offer(rules.Action{Verb: rules.Deploy, Unit: s.Actor, End: b})
		}
	}
	switch len(s.menu) {
	case 0:
		s.offer(rules.Action{Verb: rules.Leave, Unit: s.Actor})
	case 1:
		s.offer(rules.Action{Verb: rules.Deploy, Unit: s.Actor, End: s.menu[0].End.Turned(180)})
	}
	s.offer(rules.Action{Verb: rules.Reserve, Unit: s.Actor})
}

// placeGrid keeps the text of a placement short.
const placeGrid = table.Inch / 2

// offerInZone offers a place in a file, from where that first lies in the zone.
func (s *State) offerInZone(x, y table.Length) {
	card, camp := s.Units[s.Actor].Card, &s.Field.Camps[s.ToPlay]
	for x = x / placeGrid * placeGrid; y > camp.Extent.Min.Y; y -= placeGrid {
		if camp.Encloses(camp.Stand(card, table.Point{X: x, Y: y})) {
			s.offerInFile(rules.Deploy, x, y)
			return
		}
	}
}

// offerInFile offers the first of a few places, from a point in the seat's own frame backwards.
func (s *State) offerInFile(v rules.Verb, x, y table.Length) {
	const ranks, rankDepth = 3, 4 * table.Inch
	card, camp := s.Units[s.Actor].Card, &s.Field.Camps[s.ToPlay]
	for rank := range table.Length(ranks) {
		b := camp.Stand(card, table.Point{X: x / placeGrid * placeGrid, Y: y - rank*rankDepth})
		if s.offer(rules.Action{Verb: v, Unit: s.Actor, End: b}) {
			return
		}
	}
}

// offerRisings offers places by the objectives, along the centre line, and
// facing each side of the enemies that have come furthest.
func (s *State) offerRisings() {
	const files = 6
	u, camp := &s.Units[s.Actor], &s.Field.Camps[s.ToPlay]
	s.offer(rules.Action{Verb: rules.Wait, Unit: s.Actor})
	front, width := camp.Halfway-u.Depth/2, camp.Size().X
	if camp.Facing%90 != 0 {
		// The corners of a slanted block are rounded.
		front -= table.Slack
	}
	for _, o := range s.Field.Objectives[:min(len(s.Field.Objectives), mostAims)] {
		at := camp.Seen(o.At)
		s.offerInFile(rules.Rise, at.X, min(at.Y, front))
	}
	for file := range table.Length(files) {
		s.offerInFile(rules.Rise, width*(file+1)/(files+1), front)
	}
	home := camp.OnTable(table.Point{X: width / 2})
	for _, j := range s.NearestEnemies(home) {
		for arc := table.Front; arc <= table.Right && j != rules.None; arc++ {
			side := s.Units[j].Side(arc)
			centre := side.At((side.Depth+u.Depth)/2+s.Field.ReserveGap+placeGrid, 0).Snap(placeGrid)
			s.offer(rules.Action{Verb: rules.Rise, Unit: s.Actor, End: u.Card.Block(centre, side.Facing+180)})
		}
	}
}
