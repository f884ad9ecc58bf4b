package rules

import (
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
)

// A Question is a kind of decision.
type Question uint8

const (
	AskEdge Question = iota
	AskObjective
	AskDrop
	AskMarker
	AskDeploy
	AskFortify
	AskHide
	AskEntry
	AskOrders
	AskFirst
	AskMove
	AskIntercept
	AskShoot
	AskDeal
	AskAssault
	AskFight
	AskRetreat
	AskCapture
	AskOffer
	AskReveal
	AskTrap
	AskFlak
	AskGunnery
	AskReroll
	AskStrike
)

// aboutMarker reports whether a question's actor is a marker, and not a detachment.
func (q Question) aboutMarker() bool { return q == AskReveal || q == AskTrap }

// Questions gives each question's name, its rule and the verbs that answer it.
var Questions = [...]struct {
	Name, Rule string
	verbs      []Verb
}{
	AskEdge:      {"edge", "Z2", []Verb{DoEdge}},
	AskObjective: {"objective", "Z4", []Verb{DoObjective, DoDraw, DoPass}},
	AskDrop:      {"drop", "C16", []Verb{DoDrop, DoPass}},
	AskMarker:    {"marker", "C11", []Verb{DoMarker}},
	AskDeploy:    {"deploy", "Z7", []Verb{DoDeploy, DoPass}},
	AskFortify:   {"fortify", "C12", []Verb{DoTrench, DoWire, DoPass}},
	AskHide:      {"hide", "C11", []Verb{DoHide, DoPass}},
	AskEntry:     {"entry", "Z9", []Verb{DoEnter}},
	AskOrders:    {"orders", "C2", []Verb{DoOrder, DoReveal, DoPass}},
	AskFirst:     {"initiative", "C2", []Verb{DoFirst, DoSecond, DoReveal}},
	AskMove:      {"move", "C4", []Verb{DoOrder, DoMove, DoHold, DoBoard, DoFly, DoReveal}},
	AskIntercept: {"intercept", "C13", []Verb{DoIntercept, DoPass}},
	AskShoot:     {"shoot", "C5", []Verb{DoShoot, DoReveal, DoPass}},
	AskDeal:      {"deal", "C5", []Verb{DoDeal}},
	AskAssault:   {"assault", "C6", []Verb{DoCharge, DoClose, DoMove, DoHold, DoReveal}},
	AskFight:     {"fight", "C6", []Verb{DoFight, DoPass}},
	AskRetreat:   {"retreat", "C6", []Verb{DoMove, DoHold}},
	AskCapture:   {"capture", "C9", []Verb{DoCapture, DoPass}},
	AskOffer:     {"offer", "C11", []Verb{DoReveal, DoPass}},
	AskReveal:    {"reveal", "C11", []Verb{DoReveal}},
	AskTrap:      {"trap", "C11", []Verb{DoTrap, DoMinefield}},
	AskFlak:      {"flak", "C13", []Verb{DoFlak, DoPass}},
	AskGunnery:   {"gunnery", "C13", []Verb{DoStrike}},
	AskReroll:    {"reroll", "C15", []Verb{DoReroll, DoPass}},
	AskStrike:    {"strike", "C6", []Verb{DoStrike}},
}

// unless returns a refusal, or nil if a condition holds. The refusals that a menu can meet are
// made once, so that trying a candidate allocates nothing.
func unless(holds bool, refusal *env.Refusal) *env.Refusal {
	if holds {
		return nil
	}
	return refusal
}

var (
	errNotYours = env.Refuse("C2", "that detachment is the enemy's")
	errStillDue = env.Refuse("C2", "there is no passing, unless a correction has left nothing to do")
	errNoPass   = env.Refuse("Z4", "there is room, so it must be placed")
)

// Check returns why the deciding seat may not take an action, or nil.
func (s *State) Check(a *Action) *env.Refusal {
	if q := &Questions[s.Ask]; !slices.Contains(q.verbs, a.Verb) {
		var names []string
		for _, v := range q.verbs {
			names = append(names, Grammars[v].Name)
		}
		return env.Refuse(q.Rule, "this decision takes one of: %s", strings.Join(names, ", "))
	}
	if a.Verb.Acts() && s.Rosters[a.Who].Seat != s.ToPlay {
		return errNotYours
	}
	switch a.Verb {
	case DoPass:
		return s.checkPass()
	case DoEdge:
		return s.checkEdge(Front(a.Word))
	case DoDrop:
		return unless(s.MayChooseDrop(int(a.Who)), errNoPods)
	case DoFlak:
		return s.checkFlak(a)
	case DoStrike:
		return unless(s.MayStrike(int(a.Unit)), cond.If(s.Ask == AskStrike, errNotEngaged, errNotAloft))
	case DoDraw, DoObjective:
		return s.checkObjective(a)
	case DoMarker:
		return s.checkMarker(a.At)
	case DoDeploy:
		return s.checkDeployment(a)
	case DoTrench, DoWire, DoMinefield:
		return s.checkWork(a)
	case DoHide:
		return s.checkHiding(a)
	case DoEnter:
		return s.checkEntry(a)
	case DoOrder:
		return s.CheckOrder(int(a.Who), Order(a.Word))
	case DoHold, DoMove, DoBoard, DoCharge, DoClose, DoFly:
		return s.checkMove(a)
	case DoIntercept:
		return unless(s.CanIntercept(int(a.Who)), errNoInterceptors)
	case DoShoot:
		return s.checkShot(a)
	case DoDeal:
		return s.CheckDeal(a)
	case DoFight:
		return unless(s.MustFight(int(a.Who)), errNoFight)
	case DoCapture:
		return unless(s.Captured() != None, errNoCapture)
	case DoReveal:
		return s.checkReveal(a)
	}
	return nil
}

func (s *State) checkPass() *env.Refusal {
	switch s.Ask {
	case AskObjective, AskDeploy:
		_, found := s.LastResort()
		return unless(!found, errNoPass)
	case AskHide:
		return unless(s.Find(Defender, s.IsUnplaced) == None, errUnhidden)
	case AskFight:
		return unless(s.Find(s.ToPlay, s.MustFight) == None, errStillDue)
	case AskCapture:
		return unless(s.Captured() == None, errStillDue)
	}
	return nil
}

// Resolve carries out a legal action.
func (s *State) Resolve(a *Action) {
	switch who := int(a.Who); a.Verb {
	case DoPass:
		s.pass()
	case DoEdge:
		s.Front = Front(a.Word)
	case DoDraw:
		s.drawObjective()
	case DoObjective:
		s.PlaceObjective(a.Kind(), a.At)
	case DoMarker:
		s.Markers = append(s.Markers, Marker{At: a.At, Up: true, Tripper: None})
	case DoDeploy:
		s.deploy(a)
	case DoTrench, DoWire, DoMinefield:
		s.Works, s.Trap = append(s.Works, NewWork(a)), None
	case DoHide:
		s.Detachments[who].HiddenUnder = a.Target
	case DoEnter:
		s.Enter(a)
	case DoOrder:
		s.order(who, Order(a.Word))
	case DoDrop:
		s.chooseDrop(who)
	case DoFlak:
		s.fireFlak(a)
	case DoStrike:
		s.strike(int(a.Unit))
	case DoReroll:
		s.reroll(true)
	case DoFirst, DoSecond:
		s.chooseFirst(cond.If(a.Verb == DoFirst, s.ToPlay, s.ToPlay.Other()))
	case DoHold, DoMove, DoBoard, DoCharge, DoClose:
		s.move(a)
	case DoFly:
		s.fly(a)
	case DoIntercept:
		s.intercept(who)
	case DoShoot:
		s.Shoot(a)
	case DoDeal:
		s.deal(s.dealing(a))
		s.splashOthers()
	case DoFight:
		s.beginFight(who)
	case DoCapture:
		s.capture(a.Word == Raise)
	case DoReveal:
		s.reveal(a)
	case DoTrap:
		s.springTrap()
	}
}

func (s *State) pass() {
	switch s.Ask {
	case AskObjective:
		s.Objectives, s.Drawn = append(s.Objectives, Objective{Owner: s.ToPlay}), Forgone
	case AskDeploy:
		s.Detachments[s.Actor].Status = InReserve
	case AskIntercept:
		s.declineInterception()
	case AskFlak:
		s.Sortie.pastFlak = true
	case AskReroll:
		s.reroll(false)
	case AskOrders:
		s.forgoOrders()
	case AskOffer:
		s.Offered = false
	case AskShoot:
		s.ceaseFire()
	default:
		s.passed[s.ToPlay] = true
	}
}
