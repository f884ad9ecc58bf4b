package blitzkrieg

// The terms of moves and entry points.

import "github.com/sandtable/sandtable/env/internal/table"

func (s *state) weighMove(w *weighing, a *action, r *row) {
	k, det := &s.summaries[w.d], &s.detachments[w.d]
	to := s.destination(w, a, r)
	o, fires := s.look(w.d, to, 0), det.order != march && !det.is(broken) && s.stage <= moving
	r[tFire] = o.fire * bit(fires) * either[float32](det.order == assault, 0.5, 1)
	r[tThreat], r[tLooming], r[tRisk] = o.threat*bit(s.stage <= moving), o.looming/2, o.risk
	settled := bit(s.stage == moving && s.first != k.seat)
	r[tFireSettled], r[tThreatSettled] = r[tFire]*settled, r[tThreat]*settled
	r[tProspect] = o.prospect * bit(s.stage == moving && (det.order == assault || k.class == engine))
	r[tFirefight], r[tCover], r[tEnemyNear] = o.firefight, o.cover*either(o.looming > 0, 0.5+k.infantry/2, 0.2), share(1-o.nearest/90)
	r[tSnapFire] = share((20-o.nearest)/10) * bit(a.verb == doMove && s.stage == moving) * k.frailty[0] * k.worth
	gain := (w.goal - s.goalCost(to)) / 20
	r[either(k.seat == attacker, tGoalAttacker, tGoalDefender)], r[tGoalLate] = gain, gain*s.progress()
	r[tClaims] = s.claims(w.d, to)
	r[tClaimsLast] = r[tClaims] * bit(s.turn == s.turns)
	s.weighExchange(w, to, &o, r)
	s.weighPoints(w, a, to, r)
	if a.verb == doMove {
		s.weighWay(w, table.Segment{A: w.from, B: to}, r)
	} else if s.ask == askAssault {
		s.weighAssault(a, r)
	}
	r[tNearMarker] = bit(k.seat == attacker && s.markerWithin(to, near+spacing) != none)
	for _, goal := range s.objectives {
		r[tCaptures] += bit(goal.kind == captureIt && goal.live() && to.Within(goal.at, 2*cm)) * either[float32](k.seat == attacker, 1, 0.3)
	}
	if det.is(broken) {
		if v := s.nearest(k.seat.Other(), to, 2*near); v != none {
			r[tCutOff] = share((21-apart(to, s.units[v].at))/10) * k.worth * bit(a.verb == doMove || s.ask == askRetreat)
		}
	}
	r[tLoomingLate], r[tFriendNear] = r[tLooming]*s.progress(), o.friends
	r[tMounts] = bit(a.style&mounting != 0)
	r[tDismounts] = bit(a.style&dismounting != 0)
	r[tDismountsClose] = r[tDismounts] * max(share((60-o.nearest)/30), share((30-s.toObjective(to))/15))
}

// weighExchange fills in what the fire both ways at a point means for morale, and what may yet appear there.
func (s *state) weighExchange(w *weighing, to point, o *outlook, r *row) {
	k := &s.summaries[w.d]
	attacks, zeal := bit(k.seat == attacker), k.zeal*bit(s.stage <= moving)
	r[tFireOrdered], r[tFireHalves], r[tFireSiege] = 2*o.fire*zeal, o.halves*bit(s.stage <= moving)/2, 2*o.siege*zeal
	r[tComing], r[tComingAdded], r[tHalvingRisk] = 2*o.coming, 2*o.added, k.halving(o.coming)/2
	r[tCollapseRisk] = 2 * share(k.halving(o.coming)/float32(max(s.morale[k.seat], 1)))
	r[tLoomingMorale] = k.halving(o.looming) / 4 * bit(s.turn < s.turns)
	r[tFireAttacker], r[tComingAttacker] = r[tFireOrdered]*attacks, r[tComing]*attacks
	r[tLoomingAttacker], r[tEnemyNearAttacker] = r[tLooming]*attacks, r[tEnemyNear]*attacks
	r[tCoverInfantry], r[tCoverEntrenched] = o.cover*k.infantry, bit(o.entrenched)*k.infantry
	if w.reserves > 0 && s.turn < s.turns {
		r[tReservesNear] = w.reserves / 4 * share((60-apart(to, s.nearestOn(s.entrance(defender), to)))/60)
	}
	for i := range s.markers {
		if m := &s.markers[i]; m.up && w.hidden > 0 {
			r[tAmbush] += w.hidden * share((50-apart(to, m.at))/25) * either[float32](k.marching, 1.5, 1)
		}
	}
	r[tAmbush] = lesser(r[tAmbush]*s.sides[k.seat].dilution(), 2)
}

// weighPoints fills in what a move does for the objectives, by the nearest units and not by the middles of detachments.
func (s *state) weighPoints(w *weighing, a *action, to point, r *row) {
	k, late := &s.summaries[w.d], s.progress()
	r[tOpenGoal] = (w.openGoal - s.toOpenGoal(to)) / 20
	r[tOpenGoalBehind] = r[tOpenGoal] * late * bit(s.lead <= 0)
	if a.verb == doHold {
		return
	}
	chance := float32(s.chanceToMove(w.d))
	points, income := s.swing(to, lesser((k.units-k.riders-1)*0.7, 5))
	r[tPoints], r[tPointsLate], r[tIncome] = chance*points/4, chance*points/4*late*late, chance*income/2
	r[tWins] = chance * bit(s.turn == s.turns) * (verdict(s.lead+points) - verdict(s.lead)) / 2
	r[tHesitates] = 1 - chance
}

// weighWay fills in what may befall a detachment on a leg: mines, dangerous ground and Snap Fire.
func (s *state) weighWay(w *weighing, leg table.Segment, r *row) {
	const width = 4 * cm
	k := &s.summaries[w.d]
	exposed := (k.units - k.riders/2) * k.hitWorth * k.frailty[0]
	for i := range s.works {
		if field := &s.works[i]; field.kind == minefield && k.seat == attacker && leg.Nearer(field.centre, field.length/2+width) {
			r[tMines] = greater(r[tMines], 2*exposed*either[float32](leg.Nearer(field.centre, field.length/2), 1, 0.4))
		}
	}
	if w.leader == none {
		return
	}
	if _, dangerous := s.cards[s.rosters[w.d].end-1].going(); s.cards[w.leader].class != infantry || k.infantry < 0.6 {
		var room [8]crossing
		r[tHazard] = share(float32(len(s.crossings(room[:0], leg, dangerous|marsh)))/2) * bit(k.abilities&(skimmer|jumpPacks) == 0)
	}
	for e := s.sides[k.seat.Other()].first; e < s.sides[k.seat.Other()].end && s.stage == moving; e++ {
		enemy := &s.summaries[e]
		if enemy.present && leg.Nearer(enemy.at, snapRange+width) && enemy.at.Sub(leg.A).Dot(leg.B.Sub(leg.A)) > 0 {
			r[tSnapOnTheWay] = 2 * exposed
		}
	}
	r[tStraggles] = share((apart(leg.A, leg.B)-k.pending-2)/15) * bit(s.ask == askMove && !s.detachments[w.d].is(broken))
}

// destination returns about where the middle of a detachment ends a move, and fills in the terms of the way there.
func (s *state) destination(w *weighing, a *action, r *row) point {
	k := &s.summaries[w.d]
	switch a.verb {
	case doEnter:
		goal, _ := s.nearestGoal(a.at)
		return a.at.Towards(goal, min(s.rosters[w.d].pace, a.at.Dist(goal)))
	case doCharge, doClose:
		enemy := &s.summaries[a.target]
		distance := apart(k.at, enemy.at)
		move := min(k.speed, max(distance-17, 5))
		r[tCloses], r[tStake] = 1, k.closeStake(enemy, distance)
		if a.verb == doCharge {
			r[tCloses], r[tCharges], r[tStake] = 0, 1, either(distance < k.sweep+8, k.chargeStake(enemy, distance), r[tStake])
			move = min(either(distance < k.sweep+8, k.sweep, k.speed), max(distance-5, 0))
		}
		return k.at.Towards(enemy.at, table.FromInches(float64(move)))
	case doMove:
		to := a.at
		if s.ask == askRetreat && !w.from.Within(to, retreatMove) {
			to = w.from.Towards(to, retreatMove)
		}
		r[tMoves] = 1
		if w.leader == none {
			return w.from
		}
		if free, blocked := s.groundAhead(w.leader, table.Segment{A: w.from, B: to}); blocked {
			r[tObstructed] = 1
			return w.from.Towards(to, (free+w.from.Dist(to))/2)
		}
		return to
	}
	return w.from
}
