package battle

import "github.com/sandtable/sandtable/env/internal/floats"

// describe fills in the columns of a menu entry.
func (s *state) describe(r *row, e *entry, outlooks []outlook) {
	switch e.verb {
	case buy:
		s.describePurchase(r, s.cardOf(e.order))
	case goFirst:
		r[choosesFirst] = 1
	case takeStart:
		r[startShelter] = min(float32(s.obstaclesNear(e.to))/16, 2)
	case deploy:
		u := s.recruit(s.cardOf(e.order))
		if r[deploys] = 1; e.target != noUnit {
			s.describeTransfer(r, &u, &s.units[e.target], 1, outlooks)
		} else if e.to != nowhere {
			s.describeSpot(r, &u, e, outlooks)
			s.describeRisk(r, &u, e.to, noUnit, outlooks)
		}
	case enter:
		s.describeTransfer(r, &s.units[e.unit], &s.units[e.target], 1, outlooks)
	case leave:
		s.describeTransfer(r, &s.units[e.unit], &s.units[s.units[e.unit].carrier], -1, outlooks)
		s.describeRisk(r, &s.units[e.unit], e.to, noUnit, outlooks)
	case act, fly, hold:
		s.describeAction(r, &s.units[e.unit], e, outlooks)
	default:
		r[passes] = 1
	}
}

func (s *state) describePurchase(r *row, c *card) {
	a, d := s.armies[s.seat], &s.sides[s.seat]
	var ofKind, antiAir, cheapestTroop int
	for i := range a.Units {
		other := &a.Units[i]
		if other.kind == c.kind {
			ofKind += d.owned(other) * other.Cost
		}
		if other.airReach > 0 && other.kind != flyby {
			antiAir += d.owned(other) * other.Cost
		}
		if other.kind == infantry && other.allows(d.owned(other)) && (cheapestTroop == 0 || other.Cost < cheapestTroop) {
			cheapestTroop = other.Cost
		}
	}
	money, short := float32(a.Money), s.crewShortage(s.seat)
	r[buys], r[buysInfantry+column(c.kind)] = 1, 1
	r[buysCost], r[buysBargain] = s.matchup.worth[s.seat][c.index], 2*s.matchup.bargain[s.seat][c.index]
	r[buysAgain], r[buysKindAgain] = 2*float32(d.owned(c)*c.Cost)/money, 2*float32(ofKind)/money
	r[buysNeededAntiAir] = floats.Flag(c.airReach > 0 && c.kind != flyby) * max(1-2*float32(antiAir)/money, 0)
	switch c.kind {
	case infantry:
		r[buysNeededCrew] = floats.Flag(short > 0) * float32(cheapestTroop) / float32(c.Cost)
		short--
	case vehicle:
		short += min(c.Seats, fullCrew)
	}
	// These are the seats that the money left afterwards cannot fill.
	if cheapestTroop > 0 {
		short -= (s.money(s.seat) - c.Cost) / cheapestTroop
	}
	r[buysUncrewed] = clamp(float32(max(short, 0)) / fullCrew)
	r[buysWaste] = min(4*float32(s.waste(c))/float32(s.matchup.dearest), 2)
}

// waste returns the money that would be left after buying a card and the one
// that then fits best, if that ends the buying. It counts against a side in B14.
func (s *state) waste(c *card) int {
	d, cards := s.sides[s.seat], s.armies[s.seat].Units
	d.reserve[c.index]++
	money := s.money(s.seat) - c.Cost
	least := money
	for i := range cards {
		if next := &cards[i]; d.canBuy(next, money) {
			if 2*next.Cost <= money {
				return 0
			}
			least = min(least, money-next.Cost)
		}
	}
	return least
}

const shelterRadius = 5

// obstaclesNear counts the squares with an obstacle within shelterRadius of a square.
func (f *field) obstaclesNear(q square) int {
	near := f.obstacles.within(q, shelterRadius)
	return near.count()
}

// describeTransfer describes a troop that enters a carrier, for a change of 1,
// or leaves it, for -1. The figures have the change's sign.
func (s *state) describeTransfer(r *row, troop, carrier *unit, change int, outlooks []outlook) {
	sign := float32(change)
	r[boards], r[leaves] = floats.Flag(change > 0), floats.Flag(change < 0)
	if carrier.kind == vehicle {
		r[crewGain] = (usefulness(int(carrier.riders)+change) - usefulness(int(carrier.riders))) * s.worth(carrier) * 2
		// This is the attack that the carrier has with the troop, and not without.
		with, without := *carrier, *carrier
		with.riders, without.riders = carrier.riders+int8(max(change, 0)), carrier.riders+int8(min(change, 0))
		r[carrierIdles] = -4 * sign * (s.bestGain(&with) - s.bestGain(&without))
	}
	// In deployment nothing is in reach yet, and what a troop is worth on foot is its price.
	if r[troopProspect] = sign * s.worth(troop); s.phase != deploying {
		r[troopProspect] = sign * 2 * s.prospectFrom(troop, carrier.at, 1+troop.Speed)
	}
	r[carrierDanger], r[carrierFlies] = sign*min(outlooks[carrier.id].danger, 1), sign*floats.Flag(carrier.flies())
}

func (s *state) describeAction(r *row, u *unit, e *entry, outlooks []outlook) {
	r[passes], r[moves], r[flies] = floats.Flag(e.verb == hold), floats.Flag(e.verb == act && e.to != nowhere), floats.Flag(e.verb == fly)
	r[wounded], r[airborne] = 1-float32(u.hp)/float32(u.HitPoints), floats.Flag(u.flies())
	arrives := float32(1)
	if e.verb == fly {
		early, total := s.flakOn(u, e.order)
		r[flakEarly], r[flakWorth] = min(early.mean/float32(u.hp), 1.5), min(total.mean/float32(u.hp), 1.5)*s.worth(u)
		r[addedThreat] = threatScale * min(total.mean/float32(u.hp), 1) * s.worth(u)
		s.describeLoss(r, u, total.disables(u))
		arrives = max(1-early.disables(u), 0.1)
	}
	if e.target != noUnit {
		s.describeAttack(r, u, e, arrives, outlooks)
	}
	if u.kind == flyby {
		return
	}
	s.describeSpot(r, u, e, outlooks)
	r[advance] = clamp((s.here.gap - e.spot.gap) / 8)
	if e.target != noUnit && s.units[e.target].crew() > 0 && s.threatens(&s.units[e.target], u.card, e.spot.at) {
		r[reprieve] = r[disableChance] * min(s.harm(&s.units[e.target], u)/float32(u.hp), 1)
	}
	last := e.spot.at
	if e.sparesMove(u) {
		r[keepsMove], last = 1, s.refuge.at
	}
	s.describeRisk(r, u, last, e.target, outlooks)
}

// sparesMove reports whether an order is an attack after which its unit can still move.
func (o order) sparesMove(u *unit) bool {
	return o.verb == act && o.to == nowhere && u.canMove() && u.crew() == fullCrew
}

// describeAttack describes an attack that its unit lives to make with a chance, arrives.
func (s *state) describeAttack(r *row, u *unit, e *entry, arrives float32, outlooks []outlook) {
	w, target := &u.Weapons[e.weapon], &s.units[e.target]
	c := w.chance(target.card, int(target.hp))
	y := s.yield(c, target)
	enemies, friends := s.splash(u, w, target)
	r[attacks], r[hitChance], r[disableChance] = 1, arrives*float32(c.hit), arrives*float32(c.disable)
	r[damageWorth], r[disableWorth] = 3*arrives*y.damage, 2*arrives*y.disabled
	r[silences] = 6 * arrives * float32(c.damage) / float32(target.hp) * outlooks[target.id].punch
	r[blastEnemies], r[blastFriends] = min(3*arrives*enemies, 2), min(3*arrives*friends, 2)
	s.describeFocus(r, u, target, w.volley(target.card).times(arrives), &outlooks[target.id])
}

// describeSpot describes where an entry leaves a unit.
func (s *state) describeSpot(r *row, u *unit, e *entry, outlooks []outlook) {
	p := &e.spot
	r[danger], r[dangerWorth], r[exposed] = min(p.danger/2, 1.5), min(p.danger, 1)*s.worth(u), floats.Flag(p.danger > 0)
	r[gap], r[stray], r[crowds] = min(p.gap/16, 2), min(p.stray/10, 2), p.crowded
	var best, fresh, friends float32
	foes := s.foesOf(u, outlooks)
	for i := range foes {
		f := &foes[i]
		distance := f.at.distance(p.at)
		if distance <= f.chase && f.prospect > best {
			best = f.prospect
		}
		if f.fresh > 0 && s.covers(f, p.at, distance) {
			fresh += f.fresh
		}
	}
	for i := range s.units {
		friend := &s.units[i]
		if friend.seat != u.seat || friend.place != onMap || friend.id == u.id {
			continue
		}
		if friend.at.distance(p.at) <= 3 {
			if friends++; crewsWith(u, p.at, friend) {
				r[meetsCrew] = 1
			}
		}
	}
	r[prospect], r[freshDanger], r[support] = 2*best, min(2*fresh, 2), min(friends/4, 1.5)
}
