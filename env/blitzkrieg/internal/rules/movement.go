package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

const (
	roadBonus    = 5 * Cm
	infiltration = 30 * Cm
)

func (s *State) asksToMove() bool {
	q := cond.If(s.Stage == Moving, AskMove, AskAssault)
	switch {
	case s.Sortie.flying:
		return s.asksOfSortie()
	case s.Sortie.dropping && s.asksForFlak():
		return true
	case s.Sortie.dropping:
		s.Sortie = sortie{}
		return s.asksToMove()
	case s.Active != None && s.Detachments[s.Active].Status == Fielded:
		return s.asks(s.Mover, q, s.Active)
	}
	s.Active = None
	return s.asksAbout(s.Mover, q, s.MayMove)
}

// MayMove reports whether a detachment has its move in this stage still to make.
func (s *State) MayMove(d int) bool {
	det, r := &s.Detachments[d], &s.Rosters[d]
	switch {
	case det.Status != Fielded || det.Is(Done):
		return false
	case s.Stage == Assaulting:
		if !s.Assaults(d) {
			return false
		}
	case r.Class == Flyer:
		return det.Order == GroundAttack
	case det.Is(Stalled):
		return false
	}
	for u := r.First; u < r.End; u++ {
		if s.Mobile(u) || s.Units[u].Place == Entering || s.isGuest(u) && s.canDismount(u) {
			return true
		}
	}
	return false
}

// Mobile reports whether a unit is on its own feet and free to move.
func (s *State) Mobile(u int) bool {
	unit := &s.Units[u]
	return (unit.Place == Entering || unit.Place == Standing) &&
		!unit.Is(OutOfCommand|Immobilised|stopped) && !s.Reloading(u) && !s.posted(u)
}

// Reloading reports whether a unit on the ground has yet to recover from firing a Heavy Barrage (C5).
func (s *State) Reloading(u int) bool { return int(s.Units[u].Ready) > s.Turn }

// ReadyToMove gives a detachment's units a fresh move.
func (s *State) ReadyToMove(d int) {
	for u := s.Rosters[d].First; u < s.Rosters[d].End; u++ {
		s.Units[u].Spent = 0
		s.Units[u].Flags &^= moveFlags
	}
}

// Allowance returns the whole length of a unit's move (C3), on a road or off it.
func (s *State) Allowance(u int, onRoad bool) table.Length {
	c, det := s.Cards[u], &s.Detachments[s.Owners[u]]
	one := c.Speed + cond.If(onRoad, roadBonus, 0)
	switch {
	case det.Is(Broken):
		return s.RetreatMove
	case s.Stage == Assaulting:
		return one
	}
	ahead := c.Has(infiltrators) && !det.Is(HasMovedBefore)
	return s.MoveOnOrders(det, one) + cond.If(ahead, infiltration, 0)
}

// MoveOnOrders returns how far a unit of a detachment goes in the Movement phase, given one move.
func (o *Options) MoveOnOrders(det *Detachment, move table.Length) table.Length {
	switch {
	case det.Order == March:
		return table.Length(o.MarchMoves) * move
	case det.Order == Overwatch || det.Is(Bombarding):
		return o.OverwatchMove
	}
	return move
}

// left returns how far a unit can still go, if its next leg is as given.
func (s *State) left(u int, leg table.Segment) table.Length {
	return s.Allowance(u, !s.Units[u].Is(offRoad) && s.OnRoad(leg)) - s.Units[u].Spent
}

// leftOffRoad returns how far a unit can still go without a road.
func (s *State) leftOffRoad(u int) table.Length { return s.Allowance(u, false) - s.Units[u].Spent }

var (
	errNotMoving  = env.Refuse("C4", "that detachment has no move to make now")
	errUnfinished = env.Refuse("C4", "the detachment that has begun its move finishes it first")
	errFlyersFly  = env.Refuse("C13", "flyers fly or hold, and only flyers fly")
	errOffTable   = env.Refuse("C1", "that point is off the table")
	errModifiers  = env.Refuse("C4", `"more" goes with a clause for each unit; "mount" or "dismount" goes with a point`)
	errNotForward = env.Refuse("C6",
		"in the Assault phase, charge or close on an enemy, or give a clause for each unit")
	errInPods  = env.Refuse("C16", "give it Advance or Assault orders first, and it lands")
	errNoEnemy = env.Refuse("C6", "the target is an enemy detachment on the table")
)

func (s *State) checkMove(a *Action) *env.Refusal {
	d := int(a.Who)
	switch {
	case s.Ask == AskRetreat && !s.Detachments[d].Is(mustRetreat),
		s.Ask != AskRetreat && d != s.Active && !s.MayMove(d):
		return errNotMoving
	case s.Active != None && d != s.Active:
		return errUnfinished
	case s.Detachments[d].Is(Dropping):
		return errInPods
	case a.Verb == DoHold:
		return nil
	case (a.Verb == DoFly) != (s.Rosters[d].Class == Flyer):
		return errFlyersFly
	case a.Verb == DoFly:
		return s.checkFlight(a)
	case a.Verb == DoBoard:
		return unless(!a.AtMarker && s.CanBoard(d, int(a.Target)), errNoSeat)
	case a.Verb != DoMove:
		return unless(!a.AtMarker && s.Rosters[a.Target].Seat != s.ToPlay && s.OnTable(int(a.Target)), errNoEnemy)
	case a.unitByUnit() && a.Modifiers&^more != 0, !a.unitByUnit() &&
		(a.Modifiers&more != 0 || a.Modifiers == Mounting|Dismounting):
		return errModifiers
	case a.unitByUnit():
		return s.rehearse(a)
	case s.Ask == AskAssault:
		return errNotForward
	}
	return unless(s.Table.Contains(a.At), errOffTable)
}

// move makes all or part of a detachment's move. One that comes near a marker
// breaks off for the reveal, and its side then says how it goes on.
func (s *State) move(a *Action) {
	d := int(a.Who)
	det := &s.Detachments[d]
	if s.Ask == AskMove && s.TakesOrders(d) {
		det.Flags |= Ordered
		s.shareOrders(d)
	}
	stays := a.Verb == DoHold && !s.Compelled(d)
	if stays || !det.Is(tested|Broken) && !s.leads(d) {
		s.FinishMove(d)
		return
	}
	det.Flags |= tested
	s.Active = d
	switch {
	case a.unitByUnit():
		s.follow(a)
	case a.Verb == DoMove:
		s.moveInFormation(a)
	case a.Verb == DoBoard:
		s.mountAll(d, int(a.Target))
	case a.Verb != DoHold:
		s.ChargeOrClose(a)
	}
	if a.Modifiers&more == 0 && s.Compelled(d) {
		s.Compel(d)
	}
	if s.Log != nil && len(s.Rolls) > 0 {
		s.tell("ground", "%s picks its way through", s.Rosters[d].ID)
	}
	if a.Modifiers&more == 0 && !s.brokenOff() || det.Status != Fielded {
		s.FinishMove(d)
	}
}

// brokenOff reports whether a marker must be revealed before the move goes on. A retreat does not wait.
func (s *State) brokenOff() bool {
	for i := range s.Markers {
		if s.Markers[i].Up && s.Markers[i].Tripper != None {
			return s.Ask != AskRetreat
		}
	}
	return false
}

func (s *State) FinishMove(d int) {
	det, r := &s.Detachments[d], &s.Rosters[d]
	stirs := false
	for u := r.First; u < r.End; u++ {
		if s.Units[u].Place == Entering {
			s.settle(u, s.Units[u].At)
		}
		stirs = stirs || s.Units[u].Is(Moved)
	}
	if det.Is(mustRetreat) || det.Is(Broken) && stirs {
		s.cutOff(d)
	}
	s.Active = None
	if s.Ask != AskRetreat {
		det.Flags |= Done
	}
	det.Flags &^= mustRetreat
	if stirs {
		det.Flags |= HasMovedBefore
	}
	s.tighten(d)
	if stirs && s.Ask == AskMove && r.Seat == Attacker {
		s.warn(d)
	}
}
