package evolution

import "slices"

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
	return x.fire + x.pins + x.worst*flag(s.outlook(u).cargo > 0)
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

// offerShots offers Fire Zones on an enemy unit: one that holds it all; if that
// takes in another unit, one shifted to leave that out; and one for its leader.
func (s *state) offerShots(u, foe *unit) {
	if len(s.menu) >= mostShots {
		return
	}
	firer, victim := s.sighting(u, foe)
	if firer == nil {
		return
	}
	// A centre short of the target is in the open when the target lines a wood.
	centre := foe.centre.Towards(firer.at, min(2*inch, foe.centre.Dist(firer.at)/2)).Snap(inch / 2)
	if !s.serves(centre, firer, victim) {
		centre = victim.at
	}
	s.offerZone(u, foe, centre)
	if other := s.intruder(u, foe, centre); other != nil {
		if shifted := foe.centre.Towards(other.centre, -4*inch).Snap(inch / 2); s.serves(shifted, firer, victim) {
			s.offerZone(u, foe, shifted)
		}
	}
	if foe.leader >= 0 && foe.alive > 2 {
		// A zone that just takes in the leader, from the side that the others leave open, puts most of the dice there.
		leader := &s.members(foe)[foe.leader]
		away := leader.at.Towards(foe.centre, -zoneRadius-leader.radius+inch/5).Snap(inch / 10)
		if s.serves(away, firer, leader) && s.attacks(firer, leader) {
			s.offerZone(u, foe, away)
		}
	}
}

// serves reports whether a Fire Zone holds a victim, and has a centre that the firer sees.
func (s *state) serves(centre point, firer, victim *model) bool {
	return s.table.Contains(centre) && inZone(victim, centre) && s.sight(firer.eye(), s.zoneEye(centre)) != blocked
}

// sighting returns a model that can attack an enemy unit and a model that it can
// attack, or nils. It samples the pairs, so it may miss a narrow line of sight.
func (s *state) sighting(u, foe *unit) (firer, victim *model) {
	const samples = 10
	firers, victims := s.members(u), s.members(foe)
	pairs := len(firers) * len(victims)
	for n, stride := 0, pairs/samples+1; n < pairs; n += stride {
		firer, victim = &firers[(n+n/len(firers))%len(firers)], &victims[n/len(firers)]
		if s.attacks(firer, victim) {
			return firer, victim
		}
	}
	// One long weapon among short ones must not fall between the samples.
	for i := range firers {
		if firer = &firers[i]; firer.card != firers[len(firers)/2].card {
			if victim = nearest(victims, firer.at); s.attacks(firer, victim) {
				return firer, victim
			}
		}
	}
	return nil, nil
}

// attacks reports whether a model can fire at another to some end: to suppress it, or with dice that could harm it.
func (s *state) attacks(firer, victim *model) bool {
	highest := 0
	for k, w := range firer.weapons {
		if w.bears(firer, victim) && s.mayFire(firer, k) {
			r := w.diceOf(firer)
			highest = max(highest, r.sides+r.bonus)
		}
	}
	if highest == 0 || !s.takesPart(firer) {
		return false
	}
	seen := s.sight(firer.eye(), victim.eye())
	toHit, _ := s.scores(victim, firer.at, seen)
	return seen != blocked && (highest >= toHit || !victim.armoured)
}

// dents reports whether a unit has Close Combat dice that could harm an enemy unit from where it comes.
func (s *state) dents(u, foe *unit) bool {
	members := s.members(u)
	for i := range members {
		m := &members[i]
		if toHit, _ := s.scores(nearest(s.members(foe), m.at), m.at, plain); m.melee.count > 0 && m.melee.chance(toHit) > 0 {
			return true
		}
	}
	return false
}

// intruder returns a third unit with a model in a Fire Zone, a friendly one if there is any, or nil.
func (s *state) intruder(u, foe *unit, centre point) (found *unit) {
	for i := range s.units {
		other := &s.units[i]
		if other != u && other != foe && other.present() && other.box.Grow(zoneRadius).Contains(centre) &&
			inZone(nearest(s.members(other), centre), centre) && (found == nil || other.side == u.side) {
			found = other
		}
	}
	return found
}

// offerZone offers a Fire Zone, and again with another weapon where a model would not choose its best.
func (s *state) offerZone(u, foe *unit, centre point) {
	a := action{verb: doShoot, unit: int16(u.id), target: ref{unit: int16(foe.id)}, at: centre}
	if len(s.menu) >= mostShots || slices.ContainsFunc(s.menu, func(b action) bool { return b.at == centre }) {
		return
	}
	s.offer(a)
	members := s.members(u)
	for i := range members {
		m := &members[i]
		if w := m.favourite[bit(s.armoured(foe))]; w != nil && w != m.weapons[0] && s.mayFire(m, 0) && len(s.menu) < mostShots {
			a.with = w
			s.offer(a)
			return
		}
	}
}
