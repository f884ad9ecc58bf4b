package blitzkrieg

// The terms of shots, flights and combats.

import "github.com/sandtable/sandtable/env/internal/table"

func (s *state) weighShot(e *entry, r *row) {
	f := s.aim(&e.action, e.volley)
	c := s.forecast(&e.action, &f)
	r[tShoots], r[tDamage], r[tBlast] = 1, float32(c.worth)/100, float32(c.blast)/2
	r[tFirerThreatened], r[tPopsUp] = share(s.peril(int(e.who))/s.summaries[e.who].worth)*(r[tDamage]*3+r[tBlast]), bit(e.style&poppingUp != 0)
	if e.atMarker {
		r[tBlast] /= 4
		return
	}
	target, det := &s.summaries[e.target], &s.detachments[e.target]
	if target.class == bunker {
		r[tBlast], r[tTargetBunker] = 0, r[tDamage]
		r[tClears] = float32(s.chanceToReduce(&f, int(e.target), 0)) * s.urgency()
		return
	}
	_, strength := s.survivors(int(e.target))
	spare := float32(strength-target.strength/2) * target.hitWorth
	r[tHalves] = bit(!det.is(halved)) * share(r[tDamage]/max(spare, 0.01)) * float32(target.value) / 4
	r[tTargetUnfired] = (r[tDamage] + r[tBlast]/4) * bit(!det.is(done|broken) && det.order != march)
	r[tTargetOnObjective] = r[tDamage] * share((30-target.toObjective)/15)
	r[tSilences] = 3 * share(r[tDamage]/target.worth+float32(c.blast)/(target.firefight+1)) * s.fireToCome(int(e.target))
	r[tCargo] = r[tDamage] * target.riders / greater(target.units-target.riders, 1)
	s.weighMorale(e, &f, float32(c.blast), r)
}

// weighMorale fills in the morale that a volley is expected to cost the enemy, and its chance of ending the game.
func (s *state) weighMorale(e *entry, f *fire, blast float32, r *row) {
	target, morale := &s.summaries[e.target], float32(s.morale[s.seat.Other()])
	halves, wipes := float32(s.chanceToReduce(f, int(e.target), target.strength/2)), float32(s.chanceToReduce(f, int(e.target), 0))
	had := float32(target.blast)
	fromBlast := lingering(had+blast) - lingering(had) + wipes*(had+blast-lingering(had+blast))
	r[tMoraleLoss] = (halves*target.stakes + fromBlast*bit(target.class != flyer)) / 2
	r[tCollapses] = halves*bit(target.stakes > 0)*share((target.stakes+2-morale)/2) + share(fromBlast/greater(morale, 1))*bit(morale > 0)
	r[tClears] = wipes * bit(target.toObjective <= near.Inches()) * s.urgency()
}

// peril estimates the worth that the enemies who have yet to shoot can take off a detachment, whatever the terrain between.
func (s *state) peril(d int) (total float32) {
	k := &s.summaries[d]
	for e := s.sides[k.seat.Other()].first; e < s.sides[k.seat.Other()].end && k.present && s.stage <= shooting; e++ {
		if enemy := &s.summaries[e]; enemy.present && (s.stage < shooting || !s.detachments[e].is(done)) {
			total += enemy.harm(k, apart(k.at, enemy.at), k.cover) * enemy.zeal
		}
	}
	return total
}

// weighAssault fills in the combat that an assault move leads to. It makes the move, and takes it back.
func (s *state) weighAssault(a *action, r *row) {
	d := int(a.who)
	k, det := &s.summaries[d], s.detachments[d]
	const spread = 6
	reach := greater(k.speed+near.Inches(), k.sweep*bit(a.verb == doCharge)) + 2*spread
	if (a.verb == doHold || apart(k.at, s.summaries[a.target].at) > reach) && s.nearest(k.seat.Other(), k.at, leastAdvance+near+spread*cm) == none {
		return
	}
	var units [mostUnits]unit
	copy(units[:], s.units[k.first:k.end])
	s.dice = luckyDice{}
	if a.verb != doHold {
		s.chargeOrClose(a)
	}
	if s.compelled(d) {
		s.compel(d)
	}
	if melee := s.opposed(d, true); melee || s.opposed(d, false) {
		s.weighFight(d, melee, r)
	}
	copy(s.units[k.first:k.end], units[:])
	s.detachments[d], s.dice = det, nil
	for m := range s.markers {
		if s.markers[m].up {
			s.markers[m].tripper = none
		}
	}
}

// A party is rough figures of one side in a combat: its dice, and the hits, worth and morale that it has at risk.
type party struct{ dice, hits, worth, morale float32 }

func (s *state) parties(c combat) (parties [2]party) {
	for _, d := range c.members {
		k := &s.summaries[d]
		p, hits := &parties[k.seat], bit(!c.melee)
		for u := k.first; u < k.end && c.melee; u++ {
			if s.confronts(u, c, true) {
				p.dice, hits = p.dice+float32(half(int(s.units[u].capacity))), hits+float32(s.units[u].capacity)
			}
		}
		p.hits, p.worth, p.morale = p.hits+hits, p.worth+hits*k.hitWorth, p.morale+hits*k.stakes/greater(k.spare, 1)
	}
	return parties
}

// weighFight fills in the odds of the combat that a detachment is in, and what each side stands to lose by it.
func (s *state) weighFight(d int, melee bool, r *row) {
	var room crowd
	c := s.link(&room, d, melee)
	edge, parties := s.edgeIn(c, s.seat), s.parties(c)
	own, enemy, win := parties[s.seat], parties[s.seat.Other()], winning[edge+7]
	// These are the shares of what is at risk that each side loses.
	ownLoss, enemyLoss := 1-win, win
	if melee {
		kills := func(won bool, edge int) float32 { return float32(chanceOf(killsOn(max(2+edge, 1), won), false)) }
		enemyLoss = share(own.dice * (win*kills(true, edge) + (1-win)*kills(false, -edge)) / greater(enemy.hits, 1))
		ownLoss = share(enemy.dice * (win*kills(false, edge) + (1-win)*kills(true, -edge)) / greater(own.hits, 1))
	}
	r[tFightOdds], r[tFightWorth] = 2*win-1, 2*(enemyLoss*enemy.worth-ownLoss*own.worth)
	r[tFightMorale] = (enemyLoss*enemy.morale - ownLoss*own.morale) / 2
	for _, member := range c.members {
		if k := &s.summaries[member]; k.class == troops && k.toObjective <= near.Inches() {
			r[tFightClears] += either(k.seat == s.seat, win-1, win) * s.urgency()
		}
	}
}

func (s *state) weighFlight(a *action, r *row) {
	k, facing := &s.summaries[a.who], table.Bearing(a.from, a.at)
	for e := range s.summaries {
		if enemy := &s.summaries[e]; enemy.present && enemy.seat != k.seat && facing.Arc(enemy.at.Sub(a.at)) == table.Front {
			r[tDamage] = max(r[tDamage], k.harm(enemy, apart(a.at, enemy.at), enemy.cover))
		}
	}
	r[tShoots] = bit(r[tDamage] > 0)
	dice, _ := s.gauntlet(k.seat.Other(), table.Segment{A: a.from, B: a.at})
	r[tFlak] = share(float32(dice)*k.frailty[0]/2) * k.worth
}
