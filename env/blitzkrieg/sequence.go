package blitzkrieg

import "github.com/sandtable/sandtable/env"

// A stage is a step of the set-up or of a turn (C2).
type stage uint8

const (
	choosingEdge stage = iota
	placingObjectives
	placingMarkers
	deployingEngines
	fortifying
	hiding
	markingEntries
	arriving
	givingOrders
	choosingMover
	bombardingBefore
	moving
	bombardingAfter
	shooting
	enginesShooting
	choosingAssaulter
	assaulting
	closeCombats
	firefights
	rallying
	capturing
	over
)

// A phase is the set-up, or one of the five parts of a turn.
type phase uint8

const (
	setUp phase = iota
	startPhase
	movementPhase
	shootingPhase
	assaultPhase
	rallyPhase
)

var phaseNames = []string{"set-up", "start", "movement", "shooting", "assault", "rally"}

func (st stage) phase() (p phase) {
	for _, first := range [...]stage{arriving, choosingMover, shooting, choosingAssaulter, rallying} {
		if st >= first {
			p++
		}
	}
	return p
}

// advance plays on until a seat has something to decide, or the game is over.
func (s *state) advance() {
	for !s.interrupted() && !s.stageAsks() {
		s.endStage()
	}
}

// asks sets the next decision, and returns true.
func (s *state) asks(seat env.Seat, q question, actor int) bool {
	s.seat, s.ask, s.actor = seat, q, actor
	return true
}

// find returns a seat's first detachment that passes a test, or none.
func (s *state) find(seat env.Seat, passes func(d int) bool) int {
	for d := s.sides[seat].first; d < s.sides[seat].end; d++ {
		if passes(d) {
			return d
		}
	}
	return none
}

// asksAbout asks a seat about its first detachment that passes a test, if there is one.
func (s *state) asksAbout(seat env.Seat, q question, passes func(d int) bool) bool {
	d := s.find(seat, passes)
	return d != none && s.asks(seat, q, d)
}

// interrupted sets a decision that comes before the stage goes on, if there is one.
func (s *state) interrupted() bool {
	if s.stage < arriving || s.stage == over {
		return false
	}
	switch m := s.trippedMarker(); {
	case s.hand.dice > 0:
		return s.asks(s.rosters[s.active].seat, askDeal, s.active)
	case s.trap != none:
		return s.asks(defender, askTrap, s.trap)
	case m != none:
		return s.asks(defender, askReveal, m)
	case s.offered && s.markersUp() > 0:
		return s.asks(defender, askOffer, none)
	}
	s.offered = false
	return s.stage >= closeCombats && s.asksToRetreat()
}

// stageAsks sets the stage's next decision, if it has one left.
func (s *state) stageAsks() bool {
	switch s.stage {
	case placingObjectives:
		return s.asksForObjective()
	case placingMarkers:
		return len(s.markers) < s.markerCount && s.asks(defender, askMarker, none)
	case deployingEngines:
		return s.asksAbout(defender, askDeploy, s.awaitsDeployment)
	case fortifying:
		return !s.passed[defender] && s.canFortify() && s.asks(defender, askFortify, none)
	case hiding:
		return !s.passed[defender] && len(s.markers) > 0 && s.asks(defender, askHide, none)
	case markingEntries:
		return s.asksAbout(attacker, askEntry, s.isDue)
	case arriving:
		return s.asksAbout(s.mover, askEntry, s.isDue) || s.asksAbout(s.mover.Other(), askEntry, s.isDue)
	case givingOrders:
		return s.asksForOrders()
	case choosingMover:
		return s.asks(s.mover, askFirst, none)
	case bombardingBefore, bombardingAfter:
		return s.asksToBombard()
	case moving, assaulting:
		return s.asksToMove()
	case shooting, enginesShooting:
		return s.asksToShoot()
	case choosingAssaulter:
		return s.assaultLooms() && s.asks(s.mover, askFirst, none)
	case closeCombats, firefights:
		return s.asksAbout(s.mover, askFight, s.mustFight)
	case capturing:
		return s.captured() != none && s.asks(attacker, askCapture, none)
	case over:
		return s.asks(env.Nobody, askEdge, none)
	}
	return false
}

// endStage goes on to the next stage, and does what opens it.
func (s *state) endStage() {
	was := s.stage
	s.stage++
	switch {
	case was == bombardingAfter && s.mover == s.first:
		s.stage, s.mover = bombardingBefore, s.mover.Other()
	case was == firefights && s.mover == s.first:
		s.stage, s.mover = assaulting, s.mover.Other()
	case was == rallying:
		s.rally()
	case was == capturing:
		s.checkMorale()
		s.stage = either(s.decide(), over, arriving)
	}
	if s.stage == over {
		return
	}
	s.passed = [2]bool{}
	for d := range s.detachments {
		s.detachments[d].flags &^= done
	}
	if s.stage.phase() != was.phase() {
		s.beginPhase()
	}
	s.beginStage()
}

func (s *state) beginPhase() {
	for d := range s.detachments {
		if s.detachments[d].status == fielded {
			s.checkCommand(d)
			s.scatter(d)
			s.readyToMove(d)
			if s.stage != choosingMover {
				s.detachments[d].flags &^= tested
			}
		}
	}
	// In the Start phase the offer of a reveal comes with the Defender's turn to give orders.
	s.offered = s.stage != arriving
}

func (s *state) beginStage() {
	switch s.stage {
	case placingMarkers:
		s.rollDispositions()
	case arriving:
		s.beginTurn()
	case choosingMover, shooting, enginesShooting, choosingAssaulter:
		s.mover = s.drawCounter()
		s.first = s.mover
	}
}

func (s *state) beginTurn() {
	s.turn++
	if s.turn == 1 {
		s.rankStrategies()
	}
	if s.log != nil {
		s.tell("turn", "Turn %d", s.turn).Data = map[string]any{"turn": s.turn}
	}
	for u := range s.units {
		s.units[u].flags &^= turnFlags
	}
	for d := range s.detachments {
		det := &s.detachments[d]
		det.flags &^= ordered | stalled
		if det.order != intercept {
			det.order = advance
		}
	}
	for m := range s.markers {
		s.markers[m].warned = false
	}
	s.mover = s.favoured.Other()
	s.cup[s.favoured], s.cup[s.favoured.Other()] = 3, 2
	s.rollReserves(attacker)
	s.rollReserves(defender)
}

// rankStrategies settles who has three counters in the cup, for the whole game.
func (s *state) rankStrategies() {
	a, d := s.sides[attacker].strategy, s.sides[defender].strategy
	for a == d {
		a, d = s.d6("roll-off"), s.d6("roll-off")
	}
	s.favoured = either(a > d, attacker, defender)
	if s.log != nil {
		s.tell("strategy", "The %s has three of the five counters", roleNames[s.favoured])
	}
}

// drawCounter takes a counter from the cup. The Attacker's are the low rolls.
func (s *state) drawCounter() env.Seat {
	holder := either(s.roll(s.cup[attacker]+s.cup[defender], "initiative") <= s.cup[attacker], attacker, defender)
	s.cup[holder]--
	if s.log != nil {
		s.rolls = s.rolls[:0]
		s.tell("initiative", "%s: the %s's counter", either(s.stage == enginesShooting, "war engines", phaseNames[s.stage.phase()]), roleNames[holder])
	}
	return holder
}

// chooseFirst settles who goes first in the Movement or the Assault phase.
func (s *state) chooseFirst(seat env.Seat) {
	s.first, s.mover = seat, seat
	s.endStage()
}
