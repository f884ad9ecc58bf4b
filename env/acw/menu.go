package acw

import (
	"github.com/sandtable/sandtable/env/internal/table"
)

const maxMenu = 32

func (s *state) Menu() int { return len(s.entries()) }

// entries returns the menu, and builds it if it is not there. It lists the
// choices of one unit; action text may take the units in any order.
func (s *state) entries() []action {
	if len(s.menu) > 0 {
		return s.menu
	}
	switch s.phase {
	case rollingOff, summoning, testingNerve:
		s.offer(action{verb: roll})
	case choosing:
		s.offer(action{verb: first})
		s.offer(action{verb: second})
	case deploying:
		s.offerDeployments()
	case moving:
		if s.units[s.actor].place == summoned {
			s.offerRisings()
		} else {
			s.offerOrders()
		}
		if len(s.menu) == 1 {
			// There may be a choice off the menu, so the referee must still ask.
			s.offer(action{verb: end})
		}
	case shooting:
		// It never pays to hold fire, but the referee must still ask, as another unit may shoot first.
		if s.offerEach(shoot, s.actor); len(s.menu) < 2 {
			s.offer(action{verb: hold, unit: s.actor})
		}
	case fighting:
		s.offerEach(fight, 0)
	case regrouping:
		for _, v := range [...]verb{stay, pursue, retire} {
			s.offer(action{verb: v, unit: s.actor})
		}
	}
	return s.menu
}

// offer adds an action to the menu if it is legal.
func (s *state) offer(a action) bool {
	legal := s.check(&a) == nil
	if legal {
		s.list(&a)
	}
	return legal
}

// list adds a legal action, unless the menu is full or has one much the same.
func (s *state) list(a *action) {
	const sameSpot, sameTurn = 3 * inch / 4, 8
	for i := range s.menu {
		b := &s.menu[i]
		if b.verb != a.verb || b.target != a.target || !b.end.Centre.Within(a.end.Centre, sameSpot) {
			continue
		}
		if turn := b.end.Facing.To(a.end.Facing); degrees(turn) <= sameTurn {
			return
		}
	}
	if len(s.menu) < maxMenu {
		s.menu = append(s.menu, *a)
	}
}

// offerEach offers a verb against every target that it may have.
func (s *state) offerEach(v verb, unit int) {
	for j := range s.units {
		if s.units[j].seat != s.seat {
			s.offer(action{verb: v, unit: unit, target: j})
		}
	}
}

// offerDeployments spreads places along the front of the zone, with a few at the back.
func (s *state) offerDeployments() {
	const files, rearFiles = 14, 4
	u, size := &s.units[s.actor], s.field.bounds.Max
	front := size.Y/2 - setBack - u.Depth/2
	for _, o := range s.field.objectives[:min(len(s.field.objectives), 5)] {
		s.offerInFile(deploy, s.field.seenBy(s.seat, o.At).X, front)
	}
	for file := range table.Length(files) {
		s.offerInFile(deploy, size.X*(file+1)/(files+1), front)
	}
	for file := range table.Length(rearFiles) {
		s.offerInFile(deploy, size.X*(file+1)/(rearFiles+1), max(front-6*inch, u.Depth/2))
	}
	if len(s.menu) == 0 {
		if b, found := s.firstPlace(s.actor); found {
			s.offer(action{verb: deploy, unit: s.actor, end: b})
		}
	}
	switch len(s.menu) {
	case 0:
		s.offer(action{verb: leave, unit: s.actor})
	case 1:
		s.offer(action{verb: deploy, unit: s.actor, end: s.menu[0].end.Turned(180)})
	}
	s.offer(action{verb: reserve, unit: s.actor})
}

// offerInFile offers the first of a few places, from a point in the seat's own frame backwards.
func (s *state) offerInFile(v verb, x, y table.Length) {
	const ranks, rankDepth = 3, 4 * inch
	c := s.units[s.actor].card
	for rank := range table.Length(ranks) {
		centre := s.field.seenBy(s.seat, table.Point{X: x / (inch / 2) * (inch / 2), Y: y - rank*rankDepth})
		if s.offer(action{verb: v, unit: s.actor, end: c.block(centre, forwards(s.seat))}) {
			return
		}
	}
}

// offerRisings offers places by the objectives, along the centre line, and
// facing each side of the enemies that have come furthest.
func (s *state) offerRisings() {
	const files = 6
	u, size := &s.units[s.actor], s.field.bounds.Max
	s.offer(action{verb: wait, unit: s.actor})
	front := size.Y/2 - u.Depth/2
	for _, o := range s.field.objectives[:min(len(s.field.objectives), 5)] {
		at := s.field.seenBy(s.seat, o.At)
		s.offerInFile(rise, at.X, min(at.Y, front))
	}
	for file := range table.Length(files) {
		s.offerInFile(rise, size.X*(file+1)/(files+1), front)
	}
	home := s.field.seenBy(s.seat, table.Point{X: size.X / 2})
	for _, j := range s.nearestEnemies(home) {
		for arc := table.Front; arc <= table.Right && j != none; arc++ {
			side := s.units[j].Side(arc)
			centre := side.At((side.Depth+u.Depth)/2+risingGap+inch/2, 0).Snap(inch / 2)
			s.offer(action{verb: rise, unit: s.actor, end: u.card.block(centre, side.Facing+180)})
		}
	}
}

// nearestEnemies returns the three nearest a point, in order, with none where there are fewer.
func (s *state) nearestEnemies(p table.Point) [3]int {
	nearest := [3]int{none, none, none}
	for j := range s.units {
		if v := &s.units[j]; v.seat == s.seat || !v.fielded() {
			continue
		}
		for k, next := 0, j; k < len(nearest) && next != none; k++ {
			if nearest[k] == none || p.Dist2(s.units[next].Centre) < p.Dist2(s.units[nearest[k]].Centre) {
				nearest[k], next = next, nearest[k]
			}
		}
	}
	return nearest
}
