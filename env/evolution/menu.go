package evolution

import "github.com/sandtable/sandtable/env/internal/floats"

// The most entries of each kind. Together they make mostEntries.
const (
	mostShots     = 9
	mostCharges   = 2
	mostMoves     = 13
	mostBoardings = 2
	mostOthers    = 5
	// The other three are ready, hold and command.
	mostEntries = mostShots + mostCharges + mostMoves + mostBoardings + mostOthers + 3
)

func (s *state) Menu() int {
	if len(s.menu) > 0 {
		return len(s.menu)
	}
	switch s.phase {
	case rollingOff:
		s.offer(action{verb: doRoll})
	case choosingOrder:
		s.offer(action{verb: doFirst})
		s.offer(action{verb: doSecond})
	case deploying:
		s.offerDeployments(s.nextToDeploy(s.seat))
	case acting:
		s.offerActivation()
	case reacting:
		s.offerReactions(s.reactor())
	case placing, striking:
		s.offerPicks()
	case naming:
		members := s.members(&s.units[s.active])
		for i := range min(len(members), mostEntries) {
			s.offer(action{verb: doLead, unit: int16(s.active), target: members[i].ref()})
		}
	}
	return len(s.menu)
}

func (s *state) offer(a action) { s.menu = append(s.menu, a) }

// offerActivation offers the active unit's actions. Between activations it offers
// those of the most urgent unit, and to activate others instead: taking the
// suggested order then costs no decision.
func (s *state) offerActivation() {
	if s.active >= 0 {
		s.offerActions(&s.units[s.active])
		return
	}
	var queue [1 + mostOthers]*unit
	var urgencies [len(queue)]float32
	n, force := 0, s.force(s.seat)
	for i := range force {
		if force[i].actions == 0 {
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
	if s.actsAtOnce(queue[0]) {
		s.offerActions(queue[0])
		others = others[1:]
	}
	for _, u := range others {
		s.offer(action{verb: doActivate, unit: int16(u.id)})
	}
	if s.mayCommand() {
		s.offer(action{verb: doCommand, unit: int16(queue[0].id)})
	}
}

// actsAtOnce reports whether activating a waiting unit leads straight to an action.
func (s *state) actsAtOnce(u *unit) bool { return u.leader >= 0 && u.pinned < u.actions }

// urgency puts the best shots first, since suppression makes the way safer for
// the rest, and passengers in danger: but after the transport, which may carry them further.
func (s *state) urgency(u *unit) float32 {
	switch {
	case !s.actsAtOnce(u):
		return -2
	case u.place == aboard:
		transport := &s.units[u.carrier.unit]
		if transport.actions > 0 {
			return -1
		}
		return s.exposure(transport).worst
	}
	x := s.exposure(u)
	return x.fire + x.pins + x.worst*floats.Flag(s.outlook(u).cargo > 0)
}

func (s *state) offerActions(u *unit) {
	id := int16(u.id)
	if u.place == aboard {
		s.offerDismounts(u)
		s.offer(action{verb: doHold, unit: id})
		return
	}
	o := s.surroundings(u)
	for _, foe := range o.foes[:o.foeCount] {
		s.offerShots(u, &s.units[foe])
	}
	for _, foe := range o.foes[:min(o.foeCount, mostCharges)] {
		if s.within(u, &s.units[foe], o.move) && s.dents(u, &s.units[foe]) {
			s.offer(action{verb: doCharge, unit: id, target: ref{unit: foe}})
		}
	}
	s.offerMoves(u)
	s.offerBoardings(u, doBoard)
	if o.unready > 0 {
		s.offer(action{verb: doReady, unit: id})
	}
	s.offer(action{verb: doHold, unit: id})
}

func (s *state) offerReactions(u *unit) {
	if cause := &s.units[s.active]; u.pinned == 0 && cause.present() {
		s.offerShots(u, cause)
	}
	s.offerMoves(u)
	s.offerBoardings(u, doBoard)
	s.offer(action{verb: doDecline, unit: int16(u.id)})
}

// offerBoardings offers the transports that a unit may deploy in or board, unless it has just got out.
func (s *state) offerBoardings(u *unit, v verb) {
	offered, force := 0, s.force(u.side)
	for i := range force {
		if force[i].cards[0].seats == 0 || u.alighted {
			continue
		}
		transports := s.members(&force[i])
		for j := range transports {
			if offered < mostBoardings && s.barToBoarding(u, &transports[j]) == noBar {
				s.offer(action{verb: v, unit: int16(u.id), target: transports[j].ref(), end: transports[j].at})
				offered++
			}
		}
	}
}
