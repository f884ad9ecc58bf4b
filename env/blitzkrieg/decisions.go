package blitzkrieg

import (
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
)

// A question is a kind of decision.
type question uint8

const (
	askEdge question = iota
	askObjective
	askMarker
	askDeploy
	askFortify
	askHide
	askEntry
	askOrders
	askFirst
	askMove
	askIntercept
	askShoot
	askDeal
	askAssault
	askFight
	askRetreat
	askCapture
	askOffer
	askReveal
	askTrap
)

// aboutMarker reports whether a question's actor is a marker, and not a detachment.
func (q question) aboutMarker() bool { return q == askReveal || q == askTrap }

// questions gives each question's name, its rule and the verbs that answer it.
var questions = [...]struct {
	name, rule string
	verbs      []verb
}{
	askEdge:      {"edge", "Z2", []verb{doEdge}},
	askObjective: {"objective", "Z4", []verb{doObjective, doDraw, doPass}},
	askMarker:    {"marker", "C11", []verb{doMarker}},
	askDeploy:    {"deploy", "Z7", []verb{doDeploy, doPass}},
	askFortify:   {"fortify", "C12", []verb{doTrench, doWire, doPass}},
	askHide:      {"hide", "C11", []verb{doHide, doPass}},
	askEntry:     {"entry", "Z9", []verb{doEnter}},
	askOrders:    {"orders", "C3", []verb{doOrder, doReveal, doPass}},
	askFirst:     {"initiative", "C2", []verb{doFirst, doSecond, doReveal}},
	askMove:      {"move", "C4", []verb{doMove, doHold, doFly, doReveal}},
	askIntercept: {"intercept", "C13", []verb{doIntercept, doPass}},
	askShoot:     {"shoot", "C5", []verb{doShoot, doReveal, doPass}},
	askDeal:      {"deal", "C5", []verb{doDeal}},
	askAssault:   {"assault", "C6", []verb{doCharge, doClose, doMove, doHold, doReveal}},
	askFight:     {"fight", "C6", []verb{doFight, doPass}},
	askRetreat:   {"retreat", "C6", []verb{doMove, doHold}},
	askCapture:   {"capture", "C9", []verb{doCapture, doPass}},
	askOffer:     {"offer", "C11", []verb{doReveal, doPass}},
	askReveal:    {"reveal", "C11", []verb{doReveal}},
	askTrap:      {"trap", "C11", []verb{doTrap, doMinefield}},
}

// refuse makes a refusal. Those that a menu can meet are made once, so that trying a candidate allocates nothing.
func refuse(rule, reason string) *env.Refusal { return &env.Refusal{Rule: rule, Reason: reason} }

// unless returns a refusal, or nil if a condition holds.
func unless(holds bool, refusal *env.Refusal) *env.Refusal {
	if holds {
		return nil
	}
	return refusal
}

var (
	errNotYours = refuse("C2", "that detachment is the enemy's")
	errStillDue = refuse("C2", "there is no passing, unless a correction has left nothing to do")
	errNoPass   = refuse("Z4", "there is room, so it must be placed")
)

// check returns why the deciding seat may not take an action, or nil.
func (s *state) check(a *action) *env.Refusal {
	if q := &questions[s.ask]; !slices.Contains(q.verbs, a.verb) {
		var names []string
		for _, v := range q.verbs {
			names = append(names, grammars[v].name)
		}
		return refuse(q.rule, "this decision takes one of: "+strings.Join(names, ", "))
	}
	if a.verb.acts() && s.rosters[a.who].seat != s.seat {
		return errNotYours
	}
	switch a.verb {
	case doPass:
		return s.checkPass()
	case doDraw, doObjective:
		return s.checkObjective(a)
	case doMarker:
		return s.checkMarker(a.at)
	case doDeploy:
		return s.checkDeployment(a)
	case doTrench, doWire, doMinefield:
		return s.checkWork(a)
	case doHide:
		return s.checkHiding(a)
	case doEnter:
		return s.checkEntry(a)
	case doOrder:
		return s.checkOrder(int(a.who), order(a.word))
	case doHold, doMove, doCharge, doClose, doFly:
		return s.checkMove(a)
	case doIntercept:
		return unless(s.canIntercept(int(a.who)), errNoInterceptors)
	case doShoot:
		return s.checkShot(a)
	case doDeal:
		return s.checkDeal(a)
	case doFight:
		return unless(s.mustFight(int(a.who)), errNoFight)
	case doCapture:
		return unless(s.captured() != none, errNoCapture)
	case doReveal:
		return s.checkReveal(a)
	}
	return nil
}

func (s *state) checkPass() *env.Refusal {
	switch s.ask {
	case askObjective, askDeploy:
		_, found := s.lastResort()
		return unless(!found, errNoPass)
	case askHide:
		return unless(s.find(defender, s.isUnplaced) == none, errUnhidden)
	case askFight:
		return unless(s.find(s.seat, s.mustFight) == none, errStillDue)
	case askCapture:
		return unless(s.captured() == none, errStillDue)
	}
	return nil
}

// resolve carries out a legal action.
func (s *state) resolve(a *action) {
	switch who := int(a.who); a.verb {
	case doPass:
		s.pass()
	case doEdge:
		s.front = front(a.word)
	case doDraw:
		s.drawObjective()
	case doObjective:
		s.placeObjective(a.kind(), a.at)
	case doMarker:
		s.markers = append(s.markers, marker{at: a.at, up: true, tripper: none})
	case doDeploy:
		s.deploy(a)
	case doTrench, doWire, doMinefield:
		s.works, s.trap = append(s.works, newWork(a)), none
	case doHide:
		s.detachments[who].lair = a.target
	case doEnter:
		s.enter(a)
	case doOrder:
		s.giveOrder(who, order(a.word))
		s.mover = s.seat.Other()
	case doFirst, doSecond:
		s.chooseFirst(either(a.verb == doFirst, s.seat, s.seat.Other()))
	case doHold, doMove, doCharge, doClose:
		s.move(a)
	case doFly:
		s.fly(a)
	case doIntercept:
		s.dogfight(who)
	case doShoot:
		s.shoot(a)
	case doDeal:
		s.deal(s.dealing(a))
	case doFight:
		s.fight(who)
	case doCapture:
		s.capture(a.word == raise)
	case doReveal:
		s.reveal(a)
	case doTrap:
		s.springTrap()
	}
}

func (s *state) pass() {
	switch s.ask {
	case askObjective:
		s.objectives, s.drawn = append(s.objectives, objective{owner: s.seat}), forgone
	case askDeploy:
		s.detachments[s.actor].status = inReserve
	case askIntercept:
		s.sortie.intercepted = true
	case askOffer:
		s.offered = false
	case askShoot:
		s.ceaseFire()
	default:
		s.passed[s.seat] = true
	}
}
