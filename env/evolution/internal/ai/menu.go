package ai

import (
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
)

// The most entries of each kind. Together they make MostEntries.
const (
	mostShots     = 9
	mostCharges   = 2
	mostMoves     = 13
	mostBoardings = 2
	mostOthers    = 5
	// The other three are ready, hold and command.
	MostEntries = mostShots + mostCharges + mostMoves + mostBoardings + mostOthers + 3
)

// A MenuEntry is an action on the menu.
type MenuEntry struct {
	rules.Action
	// Purpose is why the menu offers a move, and end about where the unit would then be.
	Purpose purpose
	End     table.Point
	// policy is how the menu would give out waiting dice.
	policy policy
}

// Menu returns the number of entries, and builds them if they are not there.
func (s *State) Menu() int {
	if len(s.Entries) > 0 {
		return len(s.Entries)
	}
	switch s.Phase {
	case rules.RollingOff:
		s.offer(rules.Action{Verb: rules.DoRoll})
	case rules.ChoosingOrder:
		s.offer(rules.Action{Verb: rules.DoFirst})
		s.offer(rules.Action{Verb: rules.DoSecond})
	case rules.Deploying:
		s.offerDeployments(s.NextToDeploy(s.ToPlay))
	case rules.Acting:
		s.offerActivation()
	case rules.Reacting:
		s.offerReactions(s.Reactor())
	case rules.Placing, rules.Striking:
		s.offerPicks()
	case rules.Naming:
		members := s.Members(&s.Units[s.Active])
		for i := range min(len(members), MostEntries) {
			s.offer(rules.Action{Verb: rules.DoLead, Unit: int16(s.Active), Target: members[i].Ref()})
		}
	}
	return len(s.Entries)
}

func (s *State) offer(a rules.Action) { s.list(MenuEntry{Action: a}) }

func (s *State) list(e MenuEntry) { s.Entries = append(s.Entries, e) }

// offerActivation offers the active unit's actions. Between activations it offers
// those of the most urgent unit, and to activate others instead: taking the
// suggested order then costs no decision.
func (s *State) offerActivation() {
	if s.Active >= 0 {
		s.offerActions(&s.Units[s.Active])
		return
	}
	var queue [1 + mostOthers]*rules.Unit
	var urgencies [len(queue)]float32
	n, force := 0, s.Force(s.ToPlay)
	for i := range force {
		if force[i].Actions == 0 {
			continue
		}
		urgency := s.urgency(&force[i])
		if n == len(queue) && urgency <= urgencies[n-1] {
			continue
		}
		n = min(n+1, len(queue))
		j := n - 1
		for ; j > 0 && urgencies[j-1] < urgency; j-- {
			queue[j], urgencies[j] = queue[j-1], urgencies[j-1]
		}
		queue[j], urgencies[j] = &force[i], urgency
	}
	others := queue[:n]
	if s.ActsAtOnce(queue[0]) {
		s.offerActions(queue[0])
		others = others[1:]
	}
	for _, u := range others {
		s.offer(rules.Action{Verb: rules.DoActivate, Unit: int16(u.ID)})
	}
	if s.MayCommand() {
		s.offer(rules.Action{Verb: rules.DoCommand, Unit: int16(queue[0].ID)})
	}
}

// urgency puts the best shots first, since suppression makes the way safer for
// the rest, and passengers in danger: but after the transport, which may carry them further.
func (s *State) urgency(u *rules.Unit) float32 {
	switch {
	case !s.ActsAtOnce(u):
		return -2
	case u.Place == rules.Aboard:
		transport := &s.Units[u.Carrier.Unit]
		if transport.Actions > 0 {
			return -1
		}
		return s.exposure(transport).worst
	}
	x := s.exposure(u)
	return x.fire + x.pins + x.worst*feature.Flag(s.Summary(u).cargo > 0)
}

func (s *State) offerActions(u *rules.Unit) {
	id := int16(u.ID)
	if u.Place == rules.Aboard {
		s.offerDismounts(u)
		s.offer(rules.Action{Verb: rules.DoHold, Unit: id})
		return
	}
	o := s.surroundings(u)
	for _, foe := range o.foes[:o.foeCount] {
		s.offerShots(u, &s.Units[foe])
	}
	for _, foe := range o.foes[:min(o.foeCount, mostCharges)] {
		if s.Within(u, &s.Units[foe], o.move) && s.canHarmInMelee(u, &s.Units[foe]) {
			s.offer(rules.Action{Verb: rules.DoCharge, Unit: id, Target: rules.Ref{Unit: foe}})
		}
	}
	s.offerMoves(u)
	s.offerBoardings(u, rules.DoBoard)
	if o.unready > 0 {
		s.offer(rules.Action{Verb: rules.DoReady, Unit: id})
	}
	s.offer(rules.Action{Verb: rules.DoHold, Unit: id})
}

func (s *State) offerReactions(u *rules.Unit) {
	cause := s.Provoker()
	if u.Suppressed == 0 && cause.Present() {
		s.offerShots(u, cause)
	}
	s.offerMoves(u)
	s.offerBoardings(u, rules.DoBoard)
	s.offer(rules.Action{Verb: rules.DoDecline, Unit: int16(u.ID)})
}

// offerBoardings offers the transports that a unit may deploy in or board, unless it has just got out.
func (s *State) offerBoardings(u *rules.Unit, v rules.Verb) {
	offered, force := 0, s.Force(u.Side)
	for i := range force {
		if force[i].Cards[0].Seats == 0 || u.Dismounted {
			continue
		}
		transports := s.Members(&force[i])
		for j := range transports {
			if offered < mostBoardings && s.CheckBoarding(u, &transports[j]) == rules.MayBoard {
				a := rules.Action{Verb: v, Unit: int16(u.ID), Target: transports[j].Ref()}
				s.list(MenuEntry{Action: a, End: transports[j].At})
				offered++
			}
		}
	}
}
