package ai

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/kit/hash"
	"github.com/sandtable/sandtable/env/kit/table"
)

const MaxMenu = 32

// An entry is an action on the menu. A shot keeps its volley, for the features.
type entry struct {
	rules.Action
	volley rules.Volley
}

func (s *State) Menu() int {
	if len(s.menu) == 0 && s.ToPlay != env.Nobody {
		s.buildMenu()
	}
	return len(s.menu)
}

func (s *State) buildMenu() {
	switch s.Ask {
	case rules.AskEdge:
		s.offerWords(rules.DoEdge)
	case rules.AskObjective:
		s.offerObjectives()
	case rules.AskMarker, rules.AskDeploy:
		s.offerPositions()
	case rules.AskFortify:
		s.offerWorks()
	case rules.AskHide:
		s.offerMarkers()
	case rules.AskEntry:
		s.offerEntries()
	case rules.AskOrders:
		s.offerOrders()
	case rules.AskFirst:
		s.add(rules.Action{Verb: rules.DoFirst})
		s.add(rules.Action{Verb: rules.DoSecond})
	case rules.AskMove, rules.AskRetreat:
		s.offerMoves()
	case rules.AskIntercept:
		s.add(rules.Action{Verb: rules.DoPass})
		s.offerEach(rules.DoIntercept)
	case rules.AskShoot:
		s.offerShots()
	case rules.AskDeal:
		s.offerDeals()
	case rules.AskAssault:
		s.offerAssaults()
	case rules.AskFight:
		s.offerFights()
	case rules.AskCapture:
		s.offerWords(rules.DoCapture)
	case rules.AskOffer:
		s.add(rules.Action{Verb: rules.DoPass})
		s.offerReveals()
	case rules.AskReveal:
		s.offerReveal(s.Actor)
	case rules.AskTrap:
		s.offerTraps()
	}
	// A correction may have undone the fight or the capture that was asked about.
	if len(s.menu) == 0 && (s.Ask == rules.AskFight || s.Ask == rules.AskCapture) {
		s.add(rules.Action{Verb: rules.DoPass})
	}
}

// add puts an action that is known to be legal on the menu, if there is room.
func (s *State) add(a rules.Action) {
	if len(s.menu) < MaxMenu {
		s.menu = append(s.menu, entry{Action: a})
	}
}

// offer adds an action if it is legal, and unless one that differs only by a little distance is there.
func (s *State) offer(a rules.Action, apart table.Length) {
	for i := range s.menu {
		b := s.menu[i].Action
		alike := b.At.Within(a.At, apart)
		b.At = a.At
		if alike && b == a {
			return
		}
	}
	if s.Check(&a) == nil {
		s.add(a)
	}
}

func (s *State) offerWords(v rules.Verb) {
	for word := range rules.Grammars[v].Words {
		s.offer(rules.Action{Verb: v, Word: uint8(word)}, 0)
	}
}

// offerEach offers a verb for each of the deciding seat's detachments.
func (s *State) offerEach(v rules.Verb) {
	for d := s.Sides[s.ToPlay].First; d < s.Sides[s.ToPlay].End; d++ {
		s.offer(rules.Action{Verb: v, Who: int16(d)}, 0)
	}
}

// offerOrders offers special orders for as many detachments as there is room for. If that is not all,
// the first infantry and vehicles among them may Advance in place of the pass, so that the rest get their turn.
func (s *State) offerOrders() {
	const roomForOne = 8
	s.add(rules.Action{Verb: rules.DoPass})
	for d := s.Sides[s.ToPlay].First; d < s.Sides[s.ToPlay].End; d++ {
		if !s.TakesOrders(d) {
			continue
		}
		if len(s.menu) > MaxMenu-roomForOne {
			if first := s.Find(s.ToPlay, func(e int) bool {
				return s.CheckOrder(e, rules.Advance) == nil
			}); first != rules.None {
				s.menu[0].Action = rules.Action{Verb: rules.DoOrder, Who: int16(first)}
			}
			break
		}
		for o := rules.Assault; o <= rules.Intercept; o++ {
			if s.CheckSuits(d, o) == nil &&
				(o != rules.FlakWatch && o != rules.Intercept || s.airThreat(s.ToPlay.Other()) > 0) {
				s.add(rules.Action{Verb: rules.DoOrder, Who: int16(d), Word: uint8(o)})
			}
		}
	}
	s.offerReveals()
}

// offerReveals offers the markers that hide something. A dummy gains nothing by being revealed, and
// is offered only where the Defender would else have no choice, since not being asked would give it away.
func (s *State) offerReveals() {
	if s.ToPlay != rules.Defender || s.Active != rules.None {
		return
	}
	for m := range s.Markers {
		if s.Markers[m].Up && s.Under(m) != rules.None {
			s.offerReveal(m)
		}
	}
	for m := range s.Markers {
		if s.Markers[m].Up && len(s.menu) == 1 {
			s.offerReveal(m)
		}
	}
}

// offerReveal offers a marker with each of the orders that can still do something this turn.
func (s *State) offerReveal(m int) {
	a := rules.Action{Verb: rules.DoReveal, AtMarker: true, Target: int16(m)}
	s.add(a)
	for o := rules.Assault; o <= rules.Overwatch && s.Under(m) != rules.None; o++ {
		last := [...]rules.Stage{
			rules.Assault: rules.Assaulting, rules.March: rules.ChoosingMover, rules.Overwatch: rules.Shooting,
		}[o]
		a.Word = uint8(o)
		if s.Stage <= last || s.Ask == rules.AskReveal && o != rules.March {
			s.add(a)
		}
	}
}

func (s *State) offerShots() {
	s.add(rules.Action{Verb: rules.DoPass})
	for d := s.Sides[s.ToPlay].First; d < s.Sides[s.ToPlay].End; d++ {
		if s.MayShoot(d) {
			s.EachShot(d, func(a rules.Action) bool {
				s.offerShot(a)
				return len(s.menu) < MaxMenu
			})
		}
	}
	if s.Stage == rules.Shooting {
		s.offerReveals()
	}
}

// offerShot offers a plain shot, and the variants of it that would differ.
func (s *State) offerShot(a rules.Action) {
	v := s.VolleyOf(&a, false)
	s.addShot(a, v)
	if v.Covered > 0 {
		open := a
		open.Modifiers = rules.InTheOpen
		s.addShot(open, s.VolleyOf(&open, false))
	}
	if s.Rosters[a.Who].Abilities&rules.Skimmer != 0 {
		a.Modifiers = rules.PoppingUp
		if high := s.VolleyOf(&a, false); high != v {
			s.addShot(a, high)
		}
	}
}

// addShot adds a volley, unless it would neither roll a die nor place a Blast marker.
func (s *State) addShot(a rules.Action, v rules.Volley) {
	rolls := !a.AtMarker && v.Firepower+v.AntiTank > s.BlastOnFire(int(a.Who))
	if (rolls || v.BlastFor(false, false) > 0) && len(s.menu) < MaxMenu {
		s.menu = append(s.menu, entry{a, v})
	}
}

func (s *State) offerDeals() {
	var seen [rules.Priorities]hash.Sum
	for priority := range uint8(rules.Priorities) {
		for _, die := range s.DealBy(priority) {
			seen[priority].Add(uint64(die))
		}
		if !slices.Contains(seen[:priority], seen[priority]) {
			s.add(rules.Action{Verb: rules.DoDeal, Word: priority})
		}
	}
}

// offerFights offers each fight once, under its first detachment.
func (s *State) offerFights() {
	var room rules.UnitBuffer
	for d := s.Sides[s.ToPlay].First; d < s.Sides[s.ToPlay].End; d++ {
		if !s.MustFight(d) {
			continue
		}
		members := s.Link(&room, d, s.Stage == rules.CloseCombats).Members
		if first := slices.IndexFunc(members, func(m int16) bool {
			return s.Rosters[m].Seat == s.ToPlay
		}); int(members[first]) == d {
			s.add(rules.Action{Verb: rules.DoFight, Who: int16(d)})
		}
	}
}

func (s *State) offerTraps() {
	s.add(rules.Action{Verb: rules.DoTrap})
	m := &s.Markers[s.Trap]
	inwards := table.Bearing(s.Units[m.Tripper].At, m.At)
	s.offer(rules.Action{
		Verb: rules.DoMinefield, At: m.At, Bearing: (inwards + 90).Normal(), Length: rules.LongestMinefield,
	}, 0)
	s.offer(rules.Action{Verb: rules.DoMinefield, At: s.spot(
		m.At.Sub(inwards.Step(6 * rules.Cm))), Bearing: inwards, Length: rules.LongestMinefield}, 0)
}

// spot returns the nearest point on the table that is short to write.
func (s *State) spot(p table.Point) table.Point { return s.Table.Clamp(p.Snap(rules.Cm)) }
