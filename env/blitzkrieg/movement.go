package blitzkrieg

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

const (
	overwatchMove = 5 * cm
	retreatMove   = 20 * cm
	roadBonus     = 5 * cm
	infiltration  = 30 * cm
)

func (s *state) asksToMove() bool {
	q := either(s.stage == moving, askMove, askAssault)
	switch {
	case s.sortie.flying:
		return s.asksOfSortie()
	case s.active != none && s.detachments[s.active].status == fielded:
		return s.asks(s.mover, q, s.active)
	}
	s.active = none
	return s.asksAbout(s.mover, q, s.mayMove)
}

// mayMove reports whether a detachment has its move in this stage still to make.
func (s *state) mayMove(d int) bool {
	det, r := &s.detachments[d], &s.rosters[d]
	switch {
	case det.status != fielded || det.is(done):
		return false
	case s.stage == assaulting:
		if !s.assaults(d) {
			return false
		}
	case r.class == flyer:
		return det.order == groundAttack
	case det.is(stalled):
		return false
	}
	for u := r.first; u < r.end; u++ {
		if s.mobile(u) || s.units[u].place == entering {
			return true
		}
	}
	return false
}

// mobile reports whether a unit is on its own feet and free to move.
func (s *state) mobile(u int) bool {
	unit := &s.units[u]
	return (unit.place == entering || unit.place == standing) && !unit.is(outOfCommand|immobilised|stopped) && !s.posted(u)
}

// readyToMove gives a detachment's units a fresh move.
func (s *state) readyToMove(d int) {
	for u := s.rosters[d].first; u < s.rosters[d].end; u++ {
		s.units[u].spent = 0
		s.units[u].flags &^= moveFlags
	}
}

// allowance returns the whole length of a unit's move (C3), on a road or off it.
func (s *state) allowance(u int, onRoad bool) length {
	c, det := s.cards[u], &s.detachments[s.owners[u]]
	one := c.speed + either(onRoad, roadBonus, 0)
	switch {
	case det.is(broken):
		return retreatMove
	case s.stage == assaulting:
		return one
	}
	return det.order.distance(one) + either(c.has(infiltrators) && !det.is(seasoned), infiltration, 0)
}

// distance returns how far a unit goes in the Movement phase on these orders, given one move.
func (o order) distance(move length) length {
	switch o {
	case march:
		return 3 * move
	case overwatch:
		return overwatchMove
	}
	return move
}

// left returns how far a unit can still go, if its next leg is as given.
func (s *state) left(u int, leg table.Segment) length {
	return s.allowance(u, !s.units[u].is(offRoad) && s.onRoad(leg)) - s.units[u].spent
}

// leftOffRoad returns how far a unit can still go without a road.
func (s *state) leftOffRoad(u int) length { return s.allowance(u, false) - s.units[u].spent }

var (
	errNotMoving  = refuse("C4", "that detachment has no move to make now")
	errUnfinished = refuse("C4", "the detachment that has begun its move finishes it first")
	errFlyersFly  = refuse("C13", "flyers fly or hold, and only flyers fly")
	errOffTable   = refuse("C1", "that point is off the table")
	errStyle      = refuse("C4", `"more" goes with a clause for each unit; "mount" or "dismount" goes with a point`)
	errNotForward = refuse("C6", "in the Assault phase, charge or close on an enemy, or give a clause for each unit")
	errNoEnemy    = refuse("C6", "the target is an enemy detachment on the table")
)

func (s *state) checkMove(a *action) *env.Refusal {
	d := int(a.who)
	switch {
	case s.ask == askRetreat && !s.detachments[d].is(mustRetreat), s.ask != askRetreat && d != s.active && !s.mayMove(d):
		return errNotMoving
	case s.active != none && d != s.active:
		return errUnfinished
	case a.verb == doHold:
		return nil
	case (a.verb == doFly) != (s.rosters[d].class == flyer):
		return errFlyersFly
	case a.verb == doFly:
		return s.checkFlight(a)
	case a.verb != doMove:
		return unless(!a.atMarker && s.rosters[a.target].seat != s.seat && s.onTable(int(a.target)), errNoEnemy)
	case a.unitByUnit() && a.style&^more != 0, !a.unitByUnit() && (a.style&more != 0 || a.style == mounting|dismounting):
		return errStyle
	case a.unitByUnit():
		return s.rehearse(a)
	case s.ask == askAssault:
		return errNotForward
	}
	return unless(s.table().Contains(a.at), errOffTable)
}

// move makes all or part of a detachment's move. One that comes near a marker
// breaks off for the reveal, and its side then says how it goes on.
func (s *state) move(a *action) {
	d := int(a.who)
	det := &s.detachments[d]
	stays := a.verb == doHold && !s.compelled(d)
	if stays || !det.is(tested|broken) && !s.leads(d) {
		s.finishMove(d)
		return
	}
	det.flags |= tested
	s.active = d
	switch {
	case a.unitByUnit():
		s.follow(a)
	case a.verb == doMove:
		s.moveInFormation(a)
	case a.verb != doHold:
		s.chargeOrClose(a)
	}
	if a.style&more == 0 && s.compelled(d) {
		s.compel(d)
	}
	if s.log != nil && len(s.rolls) > 0 {
		s.tell("ground", "%s picks its way through", s.rosters[d].id)
	}
	if a.style&more == 0 && !s.brokenOff() || det.status != fielded {
		s.finishMove(d)
	}
}

// brokenOff reports whether a marker must be revealed before the move goes on. A retreat does not wait.
func (s *state) brokenOff() bool {
	for i := range s.markers {
		if s.markers[i].up && s.markers[i].tripper != none {
			return s.ask != askRetreat
		}
	}
	return false
}

func (s *state) finishMove(d int) {
	det, r := &s.detachments[d], &s.rosters[d]
	stirs := false
	for u := r.first; u < r.end; u++ {
		if s.units[u].place == entering {
			s.settle(u, s.units[u].at)
		}
		stirs = stirs || s.units[u].is(stirred)
	}
	if det.is(mustRetreat) || det.is(broken) && stirs {
		s.cutOff(d)
	}
	s.active = none
	if s.ask != askRetreat {
		det.flags |= done
	}
	det.flags = det.flags&^mustRetreat | seasoned
	s.tighten(d)
	if stirs && s.ask == askMove && r.seat == attacker {
		s.warn(d)
	}
}
