package blitzkrieg

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

const maxMenu = 32

// An entry is an action on the menu. A shot keeps its volley, for the features.
type entry struct {
	action
	volley volley
}

func (s *state) Menu() int {
	if len(s.menu) == 0 && s.seat != env.Nobody {
		s.buildMenu()
	}
	return len(s.menu)
}

func (s *state) buildMenu() {
	switch s.ask {
	case askEdge:
		s.offerWords(doEdge)
	case askObjective:
		s.offerObjectives()
	case askMarker, askDeploy:
		s.offerPositions()
	case askFortify:
		s.offerWorks()
	case askHide:
		s.offerLairs()
	case askEntry:
		s.offerEntries()
	case askOrders:
		s.offerOrders()
	case askFirst:
		s.add(action{verb: doFirst})
		s.add(action{verb: doSecond})
	case askMove, askRetreat:
		s.offerMoves()
	case askIntercept:
		s.add(action{verb: doPass})
		s.offerEach(doIntercept)
	case askShoot:
		s.offerShots()
	case askDeal:
		s.offerDeals()
	case askAssault:
		s.offerAssaults()
	case askFight:
		s.offerFights()
	case askCapture:
		s.offerWords(doCapture)
	case askOffer:
		s.add(action{verb: doPass})
		s.offerReveals()
	case askReveal:
		s.offerReveal(s.actor)
	case askTrap:
		s.offerTraps()
	}
	// A correction may have undone the fight or the capture that was asked about.
	if len(s.menu) == 0 && (s.ask == askFight || s.ask == askCapture) {
		s.add(action{verb: doPass})
	}
}

// add puts an action that is known to be legal on the menu, if there is room.
func (s *state) add(a action) {
	if len(s.menu) < maxMenu {
		s.menu = append(s.menu, entry{action: a})
	}
}

// offer adds an action if it is legal, and unless one that differs only by a little distance is there.
func (s *state) offer(a action, apart length) {
	for i := range s.menu {
		b := s.menu[i].action
		alike := b.at.Within(a.at, apart)
		b.at = a.at
		if alike && b == a {
			return
		}
	}
	if s.check(&a) == nil {
		s.add(a)
	}
}

func (s *state) offerWords(v verb) {
	for word := range grammars[v].words {
		s.offer(action{verb: v, word: uint8(word)}, 0)
	}
}

// offerEach offers a verb for each of the deciding seat's detachments.
func (s *state) offerEach(v verb) {
	for d := s.sides[s.seat].first; d < s.sides[s.seat].end; d++ {
		s.offer(action{verb: v, who: int16(d)}, 0)
	}
}

// offerOrders offers special orders for as many detachments as there is room for. If that is not all,
// the first infantry and vehicles among them may Advance in place of the pass, so that the rest get their turn.
func (s *state) offerOrders() {
	const roomForOne = 8
	s.add(action{verb: doPass})
	for d := s.sides[s.seat].first; d < s.sides[s.seat].end; d++ {
		if !s.takesOrders(d) {
			continue
		}
		if len(s.menu) > maxMenu-roomForOne {
			if first := s.find(s.seat, func(e int) bool { return s.checkOrder(e, advance) == nil }); first != none {
				s.menu[0].action = action{verb: doOrder, who: int16(first)}
			}
			break
		}
		for o := assault; o <= intercept; o++ {
			if s.checkSuits(d, o) == nil && (o != flakWatch && o != intercept || s.airThreat(s.seat.Other()) > 0) {
				s.add(action{verb: doOrder, who: int16(d), word: uint8(o)})
			}
		}
	}
	s.offerReveals()
}

// offerReveals offers the markers that hide something. A dummy gains nothing by being revealed, and
// is offered only where the Defender would else have no choice, since not being asked would give it away.
func (s *state) offerReveals() {
	if s.seat != defender || s.active != none {
		return
	}
	for m := range s.markers {
		if s.markers[m].up && s.under(m) != none {
			s.offerReveal(m)
		}
	}
	for m := range s.markers {
		if s.markers[m].up && len(s.menu) == 1 {
			s.offerReveal(m)
		}
	}
}

// offerReveal offers a marker with each of the orders that can still do something this turn.
func (s *state) offerReveal(m int) {
	a := action{verb: doReveal, atMarker: true, target: int16(m)}
	s.add(a)
	for o := assault; o <= overwatch && s.under(m) != none; o++ {
		last := [...]stage{assault: assaulting, march: choosingMover, overwatch: shooting}[o]
		a.word = uint8(o)
		if s.stage <= last || s.ask == askReveal && o != march {
			s.add(a)
		}
	}
}

func (s *state) offerShots() {
	s.add(action{verb: doPass})
	for d := s.sides[s.seat].first; d < s.sides[s.seat].end; d++ {
		if s.mayShoot(d) {
			s.eachShot(d, func(a action) bool {
				s.offerShot(a)
				return len(s.menu) < maxMenu
			})
		}
	}
	if s.stage == shooting {
		s.offerReveals()
	}
}

// offerShot offers a plain shot, and the variants of it that would differ.
func (s *state) offerShot(a action) {
	v := s.volleyOf(&a, false)
	s.addShot(a, v)
	if v.covered > 0 {
		open := a
		open.style = inTheOpen
		s.addShot(open, s.volleyOf(&open, false))
	}
	if s.rosters[a.who].abilities&skimmer != 0 {
		a.style = poppingUp
		if high := s.volleyOf(&a, false); high != v {
			s.addShot(a, high)
		}
	}
}

// addShot adds a volley, unless it would neither roll a die nor place a Blast marker.
func (s *state) addShot(a action, v volley) {
	rolls := !a.atMarker && v.firepower+v.antiTank > s.muffling(int(a.who))
	if (rolls || v.blastFor(false, false) > 0) && len(s.menu) < maxMenu {
		s.menu = append(s.menu, entry{a, v})
	}
}

func (s *state) offerDeals() {
	var seen [priorities]digest
	for priority := range uint8(priorities) {
		for _, die := range s.dealBy(priority) {
			seen[priority].add(uint64(die))
		}
		if !slices.Contains(seen[:priority], seen[priority]) {
			s.add(action{verb: doDeal, word: priority})
		}
	}
}

// offerFights offers each fight once, under its first detachment.
func (s *state) offerFights() {
	var room crowd
	for d := s.sides[s.seat].first; d < s.sides[s.seat].end; d++ {
		if !s.mustFight(d) {
			continue
		}
		members := s.link(&room, d, s.stage == closeCombats).members
		if first := slices.IndexFunc(members, func(m int16) bool { return s.rosters[m].seat == s.seat }); int(members[first]) == d {
			s.add(action{verb: doFight, who: int16(d)})
		}
	}
}

func (s *state) offerTraps() {
	s.add(action{verb: doTrap})
	m := &s.markers[s.trap]
	inwards := table.Bearing(s.units[m.tripper].at, m.at)
	s.offer(action{verb: doMinefield, at: m.at, bearing: (inwards + 90).Normal(), length: longestMinefield}, 0)
	s.offer(action{verb: doMinefield, at: s.spot(m.at.Sub(inwards.Step(6 * cm))), bearing: inwards, length: longestMinefield}, 0)
}

// spot returns the nearest point on the table that is short to write.
func (s *state) spot(p point) point { return s.table().Clamp(p.Snap(cm)) }
