package rules

import "github.com/sandtable/sandtable/env"

// A Verb is a kind of order. Verbs are in the order in which a game and a turn come to them.
type Verb uint8

const (
	Buy Verb = iota
	// Finish ends a side's buying, or its deployment.
	Finish
	Roll
	GoFirst
	GoSecond
	TakeStart
	Deploy
	Enter
	Leave
	// Begin closes the start of a turn, without moving anything.
	Begin
	// Act is a move, an attack, or a move and then an attack.
	Act
	Fly
	Hold
	EndTurn
)

// An Action is an order, from the menu or from text. What it does not use is Nowhere or NoUnit.
type Action struct {
	Verb Verb
	// Card is bought or deployed, and Weapon attacks.
	Card, Weapon uint8
	// Target is the unit that is attacked or entered.
	Unit, Target UnitID
	// To is where a unit ends, or where its flight leaves the map.
	To Square
	// Entry is where a flight comes on to the map, and From is where it attacks.
	Entry, From Square
}

func NewAction(v Verb, u UnitID) Action {
	return Action{Verb: v, Unit: u, Target: NoUnit, To: Nowhere, Entry: Nowhere, From: Nowhere}
}

// Strikes reports whether the order holds an attack. Other orders' targets are carriers.
func (o Action) Strikes() bool { return o.Target != NoUnit && (o.Verb == Act || o.Verb == Fly) }

// check returns why the deciding seat may not give an order, or nil.
func (s *State) check(o Action) error {
	if !s.Phase.takes(o.Verb) {
		return env.Refuse(PhaseRules[s.Phase].Rule, "%s", PhaseRules[s.Phase].expects)
	}
	switch o.Verb {
	case Buy:
		return s.CheckPurchase(s.CardOf(o))
	case Finish:
		return s.checkNoneWaiting()
	case TakeStart:
		return s.checkStart(o.To)
	case Deploy:
		return s.checkDeployment(o)
	case Roll, GoFirst, GoSecond:
		return nil
	}
	return s.checkTurnAction(o)
}

// takes reports whether a phase has orders with a verb.
func (p phase) takes(v Verb) bool {
	switch p {
	case Buying:
		return v == Buy || v == Finish
	case RollingForTurn, RollingForStart:
		return v == Roll
	case ChoosingTurn:
		return v == GoFirst || v == GoSecond
	case ChoosingStart:
		return v == TakeStart
	case Deploying:
		return v == Deploy || v == Finish
	}
	return p != Over && v >= Deploy
}

const turnOrders = `it is the side's turn: a unit may enter, leave, move, attack, fly or hold, and "end" ends the turn`

// PhaseRules names each phase, and says what it takes when it refuses a verb.
var PhaseRules = [...]struct{ name, Rule, expects string }{
	Buying:          {"buying", "B1", `the side is buying: "buy CARD" or "done"`},
	RollingForTurn:  {"rolling for the first turn", "B2", `the sides roll off next: "roll"`},
	ChoosingTurn:    {"choosing the first turn", "B2", `the side chooses who goes first: "first" or "second"`},
	RollingForStart: {"rolling for starting squares", "B2", `the sides roll off next: "roll"`},
	ChoosingStart:   {"choosing a starting square", "B2", `the side chooses its starting square: "start SQUARE"`},
	Deploying:       {"deploying", "B3", `the side is deploying: "deploy CARD at SQUARE" or "done"`},
	Arriving:        {"start of turn", "B4", turnOrders},
	Boarding:        {"start of turn", "B4", turnOrders},
	Acting:          {"turn", "B4", turnOrders},
	Over:            {"over", "B14", "the game is over"},
}

func (s *State) CardOf(o Action) *Card { return &s.Armies[s.ToPlay].Units[o.Card] }

// Resolve carries out a legal order.
func (s *State) Resolve(o Action, dice env.Dice, log *env.Log) {
	switch o.Verb {
	case Buy:
		s.purchase(s.CardOf(o), log)
	case Finish:
		if s.Phase == Buying {
			s.finishBuying(log)
		} else {
			s.finishDeploying(log)
		}
	case Roll:
		s.rollOff(dice, log)
	case GoFirst:
		s.chooseFirst(s.ToPlay, log)
	case GoSecond:
		s.chooseFirst(s.ToPlay.Other(), log)
	case TakeStart:
		s.chooseStart(o.To, log)
	case Deploy:
		s.DeployUnit(o, log)
	default:
		s.resolveTurnAction(o, dice, log)
	}
}
