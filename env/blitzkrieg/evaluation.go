package blitzkrieg

// The terms by which a position is judged. They are also the first of the global features.

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/floats"
)

var evaluationNames = []string{
	"attacker", "attacker_progress", "morale", "morale_ratio", "morale_low", "blast", "material", "fielded", "broken", "near_half",
	"points", "points_late", "points_last", "achieved", "approach", "approach_late", "local_strength", "threat", "cover", "holding",
	"ambush", "ambush_late",
	"morale_next", "collapse", "morale_at_stake", "verdict_last", "verdict_late", "fire_to_come", "morale_late", "attacker_morale",
	"material_early", "moves_last",
}

// A balance is the sums over one side's detachments.
type balance struct {
	worth, fielded, broken, nearHalf, approach, threat, cover float32
	// next is the morale to be expected after this turn's Rally phase, and atStake what the halving of worn detachments would cost.
	next, atStake float32
	// toCome is the fire that it has left in this turn.
	toCome float32
}

func (s *state) balanceOf(seat env.Seat) (b balance) {
	b.next = s.nextMorale(seat)
	for d := s.sides[seat].first; d < s.sides[seat].end; d++ {
		k, det := &s.summaries[d], &s.detachments[d]
		b.worth += k.worth
		if !k.present {
			continue
		}
		_, strength := s.survivors(d)
		b.fielded += k.worth
		b.broken += k.worth * bit(det.is(broken))
		b.nearHalf += bit(!det.is(halved)) * float32(k.value) * 2 * (1 - float32(strength)/float32(k.strength))
		b.approach += k.worth * share(1-k.toObjective/100)
		b.cover += k.worth * k.cover
		b.atStake += k.stakes / greater(k.spare, 1)
		b.toCome += s.fireToCome(d)
		if det.is(broken) || k.marching && s.stage <= enginesShooting || det.is(done) && s.stage == shooting {
			continue
		}
		b.threat += s.bestShot(d) * either[float32](det.order == overwatch, 1.4, 1)
	}
	return b
}

// nextMorale returns the morale that a seat may expect after this turn's Rally phase, as things stand (C8, C9).
func (s *state) nextMorale(seat env.Seat) float32 {
	next := float32(s.morale[seat])
	for _, det := range s.detachments[s.sides[seat].first:s.sides[seat].end] {
		next -= either(s.stage == capturing, float32(det.blast), lingering(float32(det.blast)))
	}
	for i := range s.objectives {
		if o := &s.objectives[i]; o.owner == seat && s.controls[i] == s.favours(seat) {
			next += o.kind.income()
		}
	}
	return next
}

// absentWorth adds up a seat's ground detachments that are hidden or in Reserves.
func (s *state) absentWorth(seat env.Seat) (worth float32) {
	for d := s.sides[seat].first; d < s.sides[seat].end; d++ {
		worth += s.summaries[d].worth * bit(s.detachments[d].status <= inReserve && s.rosters[d].class != flyer)
	}
	return worth
}

// localStrength adds up, over the objectives, who has the more worth near each.
func (s *state) localStrength() (total float32) {
	for _, o := range s.objectives {
		var lead, sum float32
		for d := range s.summaries {
			if k := &s.summaries[d]; k.present && k.class != bunker && o.live() {
				pull := k.worth * share(1-apart(k.at, o.at)/(30+2*k.speed))
				lead, sum = lead+s.favours(k.seat)*pull, sum+pull
			}
		}
		total += lead / (sum + 0.5) * either[float32](o.kind.held(), 1, 0.5)
	}
	return total
}

// hiddenWorth estimates what is under the markers, from what both sides know.
func (s *state) hiddenWorth() float32 {
	var worth, expected float32
	markers := s.markersUp()
	for d := s.sides[defender].first; d < s.sides[defender].end && markers > 0; d++ {
		if s.detachments[d].status == unseen {
			chance := either(s.exhausted, 1, s.chanceHidden(d, markers, 0))
			worth, expected = worth+chance*s.summaries[d].worth, expected+chance
		}
	}
	if !s.accounted && expected > 0 {
		return worth * max(1+expected/2, expected) / expected
	}
	return worth
}

func (s *state) EvaluationTerms(row []float32) []float32 {
	s.takeSurvey()
	us, them := s.seat, s.seat.Other()
	own, enemy := s.balanceOf(us), s.balanceOf(them)
	scale, role, progress := float32(s.sides[0].points+s.sides[1].points)/800, s.favours(attacker), s.progress()
	full := float32(s.sides[0].morale+s.sides[1].morale) / 2
	ownMorale, enemyMorale := float32(s.morale[us])/full, float32(s.morale[them])/full
	var points, achieved, holding float32
	for i := range s.objectives {
		if o := &s.objectives[i]; o.kind.held() {
			control := s.controls[i]
			points, holding = points+control, holding+control*bit(control == s.favours(o.owner))
		} else if o.kind != forgone {
			points, achieved = points+role*(bit(o.achieved)-0.5), achieved+role*bit(o.achieved)
		}
	}
	ambush := -role * s.hiddenWorth() / scale
	approach, start := (own.approach-enemy.approach)/scale, len(row)
	row = append(row,
		role, role*progress, 2*(ownMorale-enemyMorale), (ownMorale-enemyMorale)/(max(ownMorale, 0)+max(enemyMorale, 0)+0.2),
		share(1-4*enemyMorale)-share(1-4*ownMorale), 4*float32(s.blastOn(them)-s.blastOn(us))/full,
		(own.worth-enemy.worth)/scale, (own.fielded-enemy.fielded)/scale/2, (enemy.broken-own.broken)/scale, 4*(enemy.nearHalf-own.nearHalf)/full,
		points/2, points*progress/2, min(max(2*points, -1), 1)*bit(s.turn == s.turns)*float32(s.stage-arriving)/float32(over-arriving), achieved,
		approach, approach*progress, s.localStrength(), 2*(own.threat-enemy.threat)/scale, (own.cover-enemy.cover)/scale, holding*(1-progress),
		ambush, ambush*progress,
	)
	row = s.appendEndgame(row, &own, &enemy, scale, full)
	bound(row[start:])
	return row
}

// appendEndgame appends the evaluation's terms for how near each way of winning is. The scales are of worth and of morale.
func (s *state) appendEndgame(row []float32, own, enemy *balance, scale, full float32) []float32 {
	progress, turnGone := s.progress(), share(float32(int(s.stage)-int(arriving))/float32(over-arriving))
	doom := func(b *balance) float32 { return share(0.6 - b.next/(full*(0.5-0.4*turnGone))) }
	safety := func(b *balance) float32 { return floats.Root(greater(b.next, 0) / full) }
	collapse, result := doom(enemy)-doom(own), verdict(s.lead)*(1-greater(doom(own), doom(enemy)))
	return append(row,
		2*(safety(own)-safety(enemy)), collapse, enemy.atStake/greater(enemy.next, full/4)-own.atStake/greater(own.next, full/4),
		result*bit(s.turn == s.turns)*(0.25+turnGone), result*progress*progress, 4*(own.toCome-enemy.toCome)/scale,
		(own.next-enemy.next)/full*progress, s.favours(attacker)*either(s.seat == attacker, own, enemy).next/full,
		(own.worth-enemy.worth)/scale*(1-progress), bit(s.stage.phase() == movementPhase && s.stage > choosingMover)*-s.favours(s.first)*(0.25+progress),
	)
}
