package battle

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
)

// A verb is a kind of order. Verbs are in the order in which a game and a turn come to them.
type verb uint8

const (
	buy verb = iota
	// finish ends a side's buying, or its deployment.
	finish
	roll
	goFirst
	goSecond
	takeStart
	deploy
	enter
	leave
	// begin closes the start of a turn, without moving anything.
	begin
	// act is a move, an attack, or a move and then an attack.
	act
	fly
	hold
	endTurn
)

// An order is an action, from the menu or from text. What it does not use is nowhere or noUnit.
type order struct {
	verb verb
	// card is bought or deployed, and weapon attacks.
	card, weapon uint8
	// target is the unit that is attacked or entered.
	unit, target unitID
	// to is where a unit ends, or where its flight leaves the map.
	to square
	// entry is where a flight comes on to the map, and from is where it attacks.
	entry, from square
}

func newOrder(v verb, u unitID) order {
	return order{verb: v, unit: u, target: noUnit, to: nowhere, entry: nowhere, from: nowhere}
}

// strikes reports whether the order holds an attack. Other orders' targets are carriers.
func (o order) strikes() bool { return o.target != noUnit && (o.verb == act || o.verb == fly) }

// check returns why the deciding seat may not give an order, or nil.
func (s *state) check(o order) error {
	if !s.phase.takes(o.verb) {
		return phrase.Refuse(phaseRules[s.phase].rule, "%s", phaseRules[s.phase].expects)
	}
	switch o.verb {
	case buy:
		return s.checkPurchase(s.cardOf(o))
	case finish:
		return s.checkNoneWaiting()
	case takeStart:
		return s.checkStart(o.to)
	case deploy:
		return s.checkDeployment(o)
	case roll, goFirst, goSecond:
		return nil
	}
	return s.checkTurnOrder(o)
}

// takes reports whether a phase has orders with a verb.
func (p phase) takes(v verb) bool {
	switch p {
	case buying:
		return v == buy || v == finish
	case rollingForTurn, rollingForStart:
		return v == roll
	case choosingTurn:
		return v == goFirst || v == goSecond
	case choosingStart:
		return v == takeStart
	case deploying:
		return v == deploy || v == finish
	}
	return p != over && v >= deploy
}

const turnOrders = `it is the side's turn: a unit may enter, leave, move, attack, fly or hold, and "end" ends the turn`

// phaseRules names each phase, and says what it takes when it refuses a verb.
var phaseRules = [...]struct{ name, rule, expects string }{
	buying:          {"buying", "B1", `the side is buying: "buy CARD" or "done"`},
	rollingForTurn:  {"rolling for the first turn", "B2", `the sides roll off next: "roll"`},
	choosingTurn:    {"choosing the first turn", "B2", `the side chooses who goes first: "first" or "second"`},
	rollingForStart: {"rolling for starting squares", "B2", `the sides roll off next: "roll"`},
	choosingStart:   {"choosing a starting square", "B2", `the side chooses its starting square: "start SQUARE"`},
	deploying:       {"deploying", "B3", `the side is deploying: "deploy CARD at SQUARE" or "done"`},
	arriving:        {"start of turn", "B4", turnOrders},
	boarding:        {"start of turn", "B4", turnOrders},
	acting:          {"turn", "B4", turnOrders},
	over:            {"over", "B14", "the game is over"},
}

func (s *state) cardOf(o order) *card { return &s.armies[s.seat].Units[o.card] }

// resolve carries out a legal order.
func (s *state) resolve(o order, dice env.Dice, log *env.Log) {
	s.menu = s.menu[:0]
	switch o.verb {
	case buy:
		s.purchase(s.cardOf(o), log)
	case finish:
		if s.phase == buying {
			s.finishBuying(log)
		} else {
			s.finishDeploying(log)
		}
	case roll:
		s.rollOff(dice, log)
	case goFirst:
		s.chooseFirst(s.seat, log)
	case goSecond:
		s.chooseFirst(s.seat.Other(), log)
	case takeStart:
		s.chooseStart(o.to, log)
	case deploy:
		s.deployUnit(o, log)
	default:
		s.resolveTurnOrder(o, dice, log)
	}
}
