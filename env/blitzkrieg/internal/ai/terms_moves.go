package ai

import (
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
)

func (s *State) weighMove(w *detachmentContext, a *rules.Action, r *Row) {
	k, det := &s.summaries[w.d], &s.Detachments[w.d]
	to := s.destination(w, a, r)
	o, fires := s.exposureAt(w.d, to, 0), det.Order != rules.March && !det.Is(rules.Broken) && s.Stage <= rules.Moving
	r.fire = o.fire * feature.Flag(fires) * cond.If[float32](det.Order == rules.Assault, 0.5, 1)
	r.threat, r.looming, r.assaultRisk = o.threat*feature.Flag(s.Stage <= rules.Moving), o.looming/2, o.risk
	settled := feature.Flag(s.Stage == rules.Moving && s.First != k.Seat)
	r.fireSettled, r.threatSettled = r.fire*settled, r.threat*settled
	r.assaultProspect = o.prospect * feature.Flag(s.Stage == rules.Moving &&
		(det.Order == rules.Assault || k.Class == rules.Engine))
	r.firefight = o.firefight
	r.cover = o.cover * cond.If(o.looming > 0, 0.5+k.infantry/2, 0.2)
	r.enemyNear = feature.Share(1 - o.nearest/90)
	r.snapFire = feature.Share((s.SnapRange.Inches()+10-o.nearest)/10) * feature.Flag(a.Verb == rules.DoMove &&
		s.Stage == rules.Moving) * k.frailty[0] * k.worth
	gain := (w.goal - s.goalCost(to)) / 20
	r.goalAttacker = gain * feature.Flag(k.Seat == rules.Attacker)
	r.goalDefender = gain * feature.Flag(k.Seat == rules.Defender)
	r.goalLate = gain * s.progress()
	r.claims = s.claims(w.d, to)
	r.claimsLast = r.claims * feature.Flag(s.Turn == s.Turns)
	s.weighExchange(w, to, &o, r)
	s.weighPoints(w, a, to, r)
	if a.Verb == rules.DoMove {
		s.weighWay(w, table.Segment{A: w.from, B: to}, r)
	} else if s.Ask == rules.AskAssault {
		s.weighAssault(a, r)
	}
	r.nearMarker = feature.Flag(k.Seat == rules.Attacker &&
		s.MarkerWithin(to, s.RevealRange+rules.Spacing) != rules.None)
	for _, goal := range s.Objectives {
		r.captures += feature.Flag(goal.Kind == rules.CaptureIt && goal.Live() &&
			to.Within(goal.At, 2*rules.Cm)) * cond.If[float32](k.Seat == rules.Attacker, 1, 0.3)
	}
	if det.Is(rules.Broken) {
		if v := s.Nearest(k.Seat.Other(), to, 2*s.FirefightRange); v != rules.None {
			inside := k.firefightRange + 6 - feature.Distance(to, s.Units[v].At)
			r.cutOff = feature.Share(inside/10) * k.worth *
				feature.Flag(a.Verb == rules.DoMove || s.Ask == rules.AskRetreat)
		}
	}
	r.loomingLate, r.friendNear = r.looming*s.progress(), o.friends
	r.highGround = feature.Flag(s.reads.highGround > 0 && k.longRange > 30 && s.OnHill(to))
	r.mounts = feature.Flag(a.Modifiers&rules.Mounting != 0)
	r.dismounts = feature.Flag(a.Modifiers&rules.Dismounting != 0)
	r.dismountsClose = r.dismounts * max(feature.Share((60-o.nearest)/30), feature.Share((30-s.toObjective(to))/15))
}

// weighExchange fills in what the fire both ways at a point means for morale, and what may yet appear there.
func (s *State) weighExchange(w *detachmentContext, to table.Point, o *exposure, r *Row) {
	k := &s.summaries[w.d]
	attacks, zeal := feature.Flag(k.Seat == rules.Attacker), k.fireShare*feature.Flag(s.Stage <= rules.Moving)
	r.fireOrdered = 2 * o.fire * zeal
	r.fireHalves = o.halves * feature.Flag(s.Stage <= rules.Moving) / 2
	r.fireSiege = 2 * o.siege * zeal
	r.coming, r.comingAdded, r.halvingRisk = 2*o.coming, 2*o.added, k.halving(o.coming)/2
	r.collapseRisk = 2 * feature.Share(k.halving(o.coming)/float32(max(s.Morale[k.Seat], 1)))
	r.loomingMorale = k.halving(o.looming) / 4 * feature.Flag(s.Turn < s.Turns)
	r.fireAttacker, r.comingAttacker = r.fireOrdered*attacks, r.coming*attacks
	r.loomingAttacker, r.enemyNearAttacker = r.looming*attacks, r.enemyNear*attacks
	r.coverInfantry, r.coverEntrenched = o.cover*k.infantry, feature.Flag(o.entrenched)*k.infantry
	if w.reserves > 0 && s.Turn < s.Turns {
		r.reservesNear = w.reserves / 4 * feature.Share(
			(60-feature.Distance(to, s.NearestOn(s.Entrance(rules.Defender), to)))/60)
	}
	for i := range s.Markers {
		if m := &s.Markers[i]; m.Up && w.hidden > 0 {
			r.ambush += w.hidden * feature.Share((50-feature.Distance(to, m.At))/25) *
				cond.If[float32](k.marching, 1.5, 1)
		}
	}
	r.ambush = feature.Min(r.ambush*dilution(&s.Sides[k.Seat]), 2)
}

// weighPoints fills in what a move does for the objectives, by the nearest units and not by the middles of detachments.
func (s *State) weighPoints(w *detachmentContext, a *rules.Action, to table.Point, r *Row) {
	k, late := &s.summaries[w.d], s.progress()
	r.openGoal = (w.openGoal - s.toOpenGoal(to)) / 20
	r.openGoalBehind = r.openGoal * late * feature.Flag(s.lead <= 0)
	if a.Verb == rules.DoHold {
		return
	}
	chance := float32(s.ChanceToMove(w.d))
	points, income := s.swing(to, feature.Min((k.units-k.riders-1)*0.7, 5))
	r.pointsSwing, r.pointsSwingLate, r.income = chance*points/4, chance*points/4*late*late, chance*income/2
	r.WinsOnPoints = chance * feature.Flag(s.Turn == s.Turns) * (verdict(s.lead+points) - verdict(s.lead)) / 2
	r.hesitates = 1 - chance
}

// weighWay fills in what may befall a detachment on a leg: mines, dangerous ground and Snap Fire.
func (s *State) weighWay(w *detachmentContext, leg table.Segment, r *Row) {
	const width = 4 * rules.Cm
	k := &s.summaries[w.d]
	exposed := (k.units - k.riders/2) * k.hitWorth * k.frailty[0]
	for i := range s.Works {
		if field := &s.Works[i]; field.Kind == rules.Minefield &&
			k.Seat == rules.Attacker && leg.Nearer(field.Centre, field.Length/2+width) {
			r.mines = feature.Max(r.mines, 2*exposed*cond.If[float32](leg.Nearer(field.Centre, field.Length/2), 1, 0.4))
		}
	}
	if w.leader == rules.None {
		return
	}
	if _, dangerous := s.Cards[s.Rosters[w.d].End-1].Going(); s.Cards[w.leader].Class != rules.Infantry ||
		k.infantry < 0.6 {
		var crossings float32
		for range s.Crossings(leg, dangerous|rules.Marsh) {
			crossings++
		}
		r.hazard = feature.Share(crossings/2) * feature.Flag(k.Abilities&(rules.Skimmer|rules.JumpPacks) == 0)
	}
	for e := s.Sides[k.Seat.Other()].First; e < s.Sides[k.Seat.Other()].End && s.Stage == rules.Moving; e++ {
		enemy := &s.summaries[e]
		if enemy.present && leg.Nearer(enemy.at, s.SnapRange+width) &&
			enemy.at.Sub(leg.A).Dot(leg.B.Sub(leg.A)) > 0 {
			r.snapOnTheWay = 2 * exposed
		}
	}
	r.straggles = feature.Share((feature.Distance(leg.A, leg.B)-k.pending-2)/15) * feature.Flag(
		s.Ask == rules.AskMove && !s.Detachments[w.d].Is(rules.Broken))
}

// destination returns about where the middle of a detachment ends a move, and fills in the terms of the way there.
func (s *State) destination(w *detachmentContext, a *rules.Action, r *Row) table.Point {
	k := &s.summaries[w.d]
	switch a.Verb {
	case rules.DoBoard:
		r.boards = 1
		return s.summaries[a.Target].at
	case rules.DoEnter:
		if s.Detachments[w.d].Is(rules.Dropping) && s.reads.dropLosses > 0 {
			r.dropLosses = s.dropLosses(k, a.At)
		}
		goal, _ := s.nearestGoal(a.At)
		return a.At.Towards(goal, min(s.Rosters[w.d].Pace, a.At.Dist(goal)))
	case rules.DoCharge, rules.DoClose:
		enemy := &s.summaries[a.Target]
		distance := feature.Distance(k.at, enemy.at)
		move := min(k.speed, max(distance-k.firefightRange-2, 5))
		r.closes, r.stake = 1, k.closeStake(enemy, distance)
		if a.Verb == rules.DoCharge {
			r.closes, r.charges, r.stake = 0, 1, cond.If(distance < k.sweep+8, k.chargeStake(enemy, distance), r.stake)
			move = min(cond.If(distance < k.sweep+8, k.sweep, k.speed), max(distance-5, 0))
		}
		return k.at.Towards(enemy.at, table.FromInches(float64(move)))
	case rules.DoMove:
		to := a.At
		if s.Ask == rules.AskRetreat && !w.from.Within(to, s.RetreatMove) {
			to = w.from.Towards(to, s.RetreatMove)
		}
		r.moves = 1
		if w.leader == rules.None {
			return w.from
		}
		if free, blocked := s.GroundAhead(w.leader, table.Segment{A: w.from, B: to}); blocked {
			r.obstructed = 1
			return w.from.Towards(to, (free+w.from.Dist(to))/2)
		}
		return to
	}
	return w.from
}

// dropLosses estimates the worth that a detachment loses by dropping round a point, from six places that pods may hit.
func (s *State) dropLosses(k *summary, at table.Point) (share float32) {
	const meanScatter, places = 21 * rules.Cm / 2, 6
	for i := range table.Angle(places) {
		switch pod := at.Add((i * 360 / places).Step(meanScatter)); {
		case !s.SafeLanding(pod):
			share++
		case s.Nearest(k.Seat.Other(), pod, s.SnapRange) != rules.None:
			share += feature.Share(2 * k.frailty[0])
		}
	}
	return share / places * k.worth
}
