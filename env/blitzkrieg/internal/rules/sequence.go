package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
)

// A Stage is a step of the set-up or of a turn (C2).
type Stage uint8

const (
	ChoosingEdge Stage = iota
	placingObjectives
	choosingDrops
	PlacingMarkers
	deployingEngines
	Fortifying
	Hiding
	MarkingEntries
	Arriving
	GivingOrders
	ChoosingMover
	BombardingBefore
	Moving
	BombardingAfter
	Shooting
	EnginesShooting
	ChoosingAssaulter
	Assaulting
	CloseCombats
	Firefights
	Rallying
	Capturing
	Over
)

// A Phase is the set-up, or one of the five parts of a turn.
type Phase uint8

const (
	SetUp Phase = iota
	StartPhase
	MovementPhase
	ShootingPhase
	AssaultPhase
	RallyPhase
)

var PhaseNames = []string{"set-up", "start", "movement", "shooting", "assault", "rally"}

func (st Stage) Phase() (p Phase) {
	for _, first := range [...]Stage{Arriving, ChoosingMover, Shooting, ChoosingAssaulter, Rallying} {
		if st >= first {
			p++
		}
	}
	return p
}

// Advance plays on until a seat has something to decide, or the game is over.
func (s *State) Advance() {
	for !s.Interrupted() && !s.StageAsks() {
		s.endStage()
	}
}

// asks sets the next decision, and returns true.
func (s *State) asks(seat env.Seat, q Question, actor int) bool {
	s.ToPlay, s.Ask, s.Actor = seat, q, actor
	return true
}

// Find returns a seat's first detachment that passes a test, or none.
func (s *State) Find(seat env.Seat, passes func(d int) bool) int {
	for d := s.Sides[seat].First; d < s.Sides[seat].End; d++ {
		if passes(d) {
			return d
		}
	}
	return None
}

// asksAbout asks a seat about its first detachment that passes a test, if there is one.
func (s *State) asksAbout(seat env.Seat, q Question, passes func(d int) bool) bool {
	d := s.Find(seat, passes)
	return d != None && s.asks(seat, q, d)
}

// Interrupted sets a decision that comes before the stage goes on, if there is one.
func (s *State) Interrupted() bool {
	if s.Stage < Arriving || s.Stage == Over {
		return false
	}
	if s.Fight.on {
		return s.asksOfFight()
	}
	switch m := s.trippedMarker(); {
	case s.Kept.Dice > 0:
		return s.asks(s.Rosters[s.Active].Seat, AskDeal, s.Active)
	case s.Trap != None:
		return s.asks(Defender, AskTrap, s.Trap)
	case m != None:
		return s.asks(Defender, AskReveal, m)
	case s.Offered && s.MarkersUp() > 0:
		return s.asks(Defender, AskOffer, None)
	}
	s.Offered = false
	return s.Stage >= CloseCombats && s.asksToRetreat()
}

// StageAsks sets the stage's next decision, if it has one left.
func (s *State) StageAsks() bool {
	switch s.Stage {
	case placingObjectives:
		return s.asksForObjective()
	case choosingDrops:
		return s.asksWhoDrops()
	case PlacingMarkers:
		return len(s.Markers) < s.markerCount && s.asks(Defender, AskMarker, None)
	case deployingEngines:
		return s.asksAbout(Defender, AskDeploy, s.AwaitsDeployment)
	case Fortifying:
		return !s.passed[Defender] && s.canFortify() && s.asks(Defender, AskFortify, None)
	case Hiding:
		return !s.passed[Defender] && len(s.Markers) > 0 && s.asks(Defender, AskHide, None)
	case MarkingEntries:
		return s.asksAbout(Attacker, AskEntry, s.IsDue)
	case Arriving:
		return s.asksAbout(s.Mover, AskEntry, s.IsDue) || s.asksAbout(s.Mover.Other(), AskEntry, s.IsDue)
	case GivingOrders:
		return s.asksForOrders()
	case ChoosingMover:
		return s.asks(s.Mover, AskFirst, None)
	case BombardingBefore, BombardingAfter:
		return s.asksToBombard()
	case Moving, Assaulting:
		return s.asksToMove()
	case Shooting, EnginesShooting:
		return s.asksToShoot()
	case ChoosingAssaulter:
		return s.assaultLooms() && s.asks(s.Mover, AskFirst, None)
	case CloseCombats:
		return s.asksAbout(s.Mover, AskFight, s.MustFight)
	case Firefights:
		return s.asksAbout(s.Holder, AskFight, s.MustFight)
	case Capturing:
		return s.Captured() != None && s.asks(Attacker, AskCapture, None)
	case Over:
		return s.asks(env.Nobody, AskEdge, None)
	}
	return false
}

// endStage goes on to the next stage, and does what opens it.
func (s *State) endStage() {
	was := s.Stage
	s.Stage++
	switch {
	case was == BombardingAfter && s.Mover == s.First:
		s.Stage, s.Mover = BombardingBefore, s.Mover.Other()
	case was == Firefights && s.Mover == s.First:
		s.Stage, s.Mover = Assaulting, s.Mover.Other()
	case was == Rallying:
		s.Rally()
	case was == Capturing:
		s.CheckMorale()
		s.Stage = cond.If(s.Decide(), Over, Arriving)
	}
	if s.Stage == Over {
		return
	}
	s.passed = [2]bool{}
	for d := range s.Detachments {
		s.Detachments[d].Flags &^= Done
	}
	if s.Stage.Phase() != was.Phase() {
		s.beginPhase()
	}
	s.beginStage()
}

func (s *State) beginPhase() {
	for d := range s.Detachments {
		if s.Detachments[d].Status == Fielded {
			s.CheckCommand(d)
			s.scatter(d)
			s.ReadyToMove(d)
			if s.Stage != ChoosingMover {
				s.Detachments[d].Flags &^= tested
			}
		}
	}
	// In the Start phase the offer of a reveal comes with the Defender's turn to give orders.
	s.Offered = s.Stage != Arriving
}

func (s *State) beginStage() {
	switch s.Stage {
	case PlacingMarkers:
		s.rollDispositions()
	case Arriving:
		s.BeginTurn()
	case ChoosingMover, Shooting, EnginesShooting, ChoosingAssaulter:
		s.Mover = s.drawCounter()
		s.First, s.Holder = s.Mover, s.Mover
	case Firefights:
		s.freeSupporters()
	}
}

func (s *State) BeginTurn() {
	s.Turn++
	if s.Turn == 1 {
		s.RankStrategies()
	}
	if s.Log != nil {
		s.tell("turn", "Turn %d", s.Turn).Data = map[string]any{"turn": s.Turn}
	}
	for u := range s.Units {
		unit := &s.Units[u]
		unit.Flags &^= turnFlags
		unit.Used, unit.FlakSpent = 0, 0
	}
	s.Mined = s.Mined[:0]
	for d := range s.Detachments {
		det := &s.Detachments[d]
		det.Flags &^= Ordered | Stalled | OnFlak | Bombarding | Landed
		if det.Order != Intercept {
			det.Order = Advance
		}
	}
	for m := range s.Markers {
		s.Markers[m].warned = false
	}
	s.Mover = s.Favoured.Other()
	s.Cup[s.Favoured], s.Cup[s.Favoured.Other()] = 3, 2
	s.RollReserves(Attacker)
	s.RollReserves(Defender)
}

// RankStrategies settles who has three counters in the cup, for the whole game.
func (s *State) RankStrategies() {
	a, d := s.Sides[Attacker].Strategy, s.Sides[Defender].Strategy
	for a == d {
		a, d = s.d6("roll-off"), s.d6("roll-off")
	}
	s.Favoured = cond.If(a > d, Attacker, Defender)
	if s.Log != nil {
		s.tell("strategy", "The %s is the likelier to have the initiative, with three of the five counters", RoleNames[s.Favoured])
	}
}

// drawCounter takes a counter from the cup. The Attacker's are the low rolls.
func (s *State) drawCounter() env.Seat {
	holder := cond.If(s.roll(s.Cup[Attacker]+s.Cup[Defender], "initiative") <= s.Cup[Attacker], Attacker, Defender)
	s.Cup[holder]--
	if s.Log != nil {
		s.Rolls = s.Rolls[:0]
		s.tell("initiative", "The %s has the initiative for %s",
			RoleNames[holder], cond.If(s.Stage == EnginesShooting, "war engines", PhaseNames[s.Stage.Phase()]))
	}
	return holder
}

// chooseFirst settles who goes first in the Movement or the Assault phase.
func (s *State) chooseFirst(seat env.Seat) {
	s.First, s.Mover = seat, seat
	s.endStage()
}
