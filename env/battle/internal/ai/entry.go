package ai

import (
	"slices"

	"github.com/sandtable/sandtable/env/battle/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
)

// describe fills in the columns of a menu entry.
func (s *State) describe(r *row, e *entry, summaries []summary) {
	switch e.Verb {
	case rules.Buy:
		s.describePurchase(r, s.CardOf(e.Action))
	case rules.GoFirst:
		r.choosesFirst = 1
	case rules.TakeStart:
		r.startShelter = min(float32(obstaclesNear(s.Field, e.To))/16, 2)
	case rules.Deploy:
		u := s.Recruit(s.CardOf(e.Action))
		r.deploys = 1
		if e.Target != rules.NoUnit {
			s.describeTransfer(r, &u, &s.Units[e.Target], 1, summaries)
		} else if e.To != rules.Nowhere {
			s.describeSpot(r, &u, e, summaries)
			s.describeRisk(r, &u, e.To, rules.NoUnit, summaries)
		}
	case rules.Enter:
		s.describeTransfer(r, &s.Units[e.Unit], &s.Units[e.Target], 1, summaries)
	case rules.Leave:
		s.describeTransfer(r, &s.Units[e.Unit], &s.Units[s.Units[e.Unit].Carrier], -1, summaries)
		s.describeRisk(r, &s.Units[e.Unit], e.To, rules.NoUnit, summaries)
	case rules.Act, rules.Fly, rules.Hold:
		s.describeAction(r, &s.Units[e.Unit], e, summaries)
	default:
		r.passes = 1
	}
}

// A card's reach and Speed are measured against these.
const usualReach, usualSpeed = 6, 4

func (s *State) describePurchase(r *row, c *rules.Card) {
	a, d := s.Armies[s.ToPlay], &s.Sides[s.ToPlay]
	var ofKind, antiAir, cheapestTroop int
	for i := range a.Units {
		other := &a.Units[i]
		if other.Kind == c.Kind {
			ofKind += d.Owned(other) * other.Cost
		}
		if other.AirReach > 0 && other.Kind != rules.Flyby {
			antiAir += d.Owned(other) * other.Cost
		}
		if other.Kind == rules.Infantry && other.Allows(d.Owned(other)) &&
			(cheapestTroop == 0 || other.Cost < cheapestTroop) {
			cheapestTroop = other.Cost
		}
	}
	money, short := float32(a.Money), s.CrewShortage(s.ToPlay)
	r.buys = 1
	r.buysInfantry = feature.Flag(c.Kind == rules.Infantry)
	r.buysVehicle = feature.Flag(c.Kind == rules.Vehicle)
	r.buysHovering, r.buysFlyby = feature.Flag(c.Kind == rules.Hovering), feature.Flag(c.Kind == rules.Flyby)
	r.buysAirlift, r.buysUnarmed = feature.Flag(c.Kind == rules.Flyby && c.Seats > 0), feature.Flag(len(c.Weapons) == 0)
	if c.Kind != rules.Flyby {
		r.buysReach, r.buysSpeed = ratio(float32(c.GroundReach), usualReach), ratio(float32(c.Speed), usualSpeed)
	}
	r.buysCost, r.buysBargain = s.matchup.worth[s.ToPlay][c.Index], 2*s.matchup.bargain[s.ToPlay][c.Index]
	s.describeMatchup(r, c)
	r.buysAgain, r.buysKindAgain = 2*float32(d.Owned(c)*c.Cost)/money, 2*float32(ofKind)/money
	r.buysNeededAntiAir = feature.Flag(c.AirReach > 0 && c.Kind != rules.Flyby) * max(1-2*float32(antiAir)/money, 0)
	switch c.Kind {
	case rules.Infantry:
		r.buysNeededCrew = feature.Flag(short > 0) * float32(cheapestTroop) / float32(c.Cost)
		short--
	case rules.Vehicle:
		short += min(c.Seats, c.CrewNeeded)
	}
	// These are the seats that the money left afterwards cannot fill.
	if cheapestTroop > 0 {
		short -= (s.Money(s.ToPlay) - c.Cost) / cheapestTroop
	}
	r.buysUncrewed = feature.Share(float32(short) / float32(s.Options.FullCrew))
	r.buysWaste = min(4*float32(s.waste(c))/float32(s.matchup.dearest), 2)
}

// describeMatchup sets a card beside each of the enemy's, cost for cost.
func (s *State) describeMatchup(r *row, c *rules.Card) {
	m, us, them := s.matchup, s.ToPlay, s.ToPlay.Other()
	cards := s.Armies[them].Units
	var deals, suffers, countered float32
	each, furthest := 1/float32(len(cards)), 0
	for i := range cards {
		e := &cards[i]
		dealt, taken, dearer := m.harm[us][c.Index][i], m.harm[them][i][c.Index], float32(e.Cost)/float32(c.Cost)
		lost := feature.Share(taken/float32(c.HitPoints)) / dearer
		deals += each * feature.Share(dealt/float32(e.HitPoints)) * dearer
		suffers, countered = suffers+each*lost, max(countered, lost)
		r.buysUntouched += each * feature.Flag(taken == 0)
		r.buysHarmless += each * feature.Flag(dealt == 0)
		if e.Kind != rules.Flyby {
			furthest = max(furthest, e.Speed+e.GroundReach)
		}
	}
	r.buysDeals, r.buysSuffers = min(2*feature.Root(deals), 3), min(2*feature.Root(suffers), 3)
	r.buysCountered = min(2*feature.Root(countered), 3)
	r.buysOutreach = feature.Flag(c.Kind != rules.Flyby) * ratio(float32(c.Speed+c.GroundReach), float32(furthest))
	r.buysBestBargain = 2 * (m.bargain[us][c.Index] - slices.Max(m.bargain[us][:len(s.Armies[us].Units)]))
}

// waste returns the money that would be left after buying a card and the one
// that then fits best, if that ends the buying. It counts against a side in B14.
func (s *State) waste(c *rules.Card) int {
	d, cards := s.Sides[s.ToPlay], s.Armies[s.ToPlay].Units
	d.Reserve[c.Index]++
	money := s.Money(s.ToPlay) - c.Cost
	least := money
	for i := range cards {
		if next := &cards[i]; d.CanBuy(next, money) {
			if 2*next.Cost <= money {
				return 0
			}
			least = min(least, money-next.Cost)
		}
	}
	return least
}

// shelterRadius is how near to a starting square an obstacle counts as shelter.
const shelterRadius = 5

// obstaclesNear counts the squares with an obstacle within shelterRadius of a square.
func obstaclesNear(f *rules.Field, q rules.Square) int {
	near := f.Obstacles.Within(q, shelterRadius)
	return near.Count()
}

// describeTransfer describes a troop that enters a carrier, for a change of 1,
// or leaves it, for -1. The figures have the change's sign.
func (s *State) describeTransfer(r *row, troop, carrier *rules.Unit, change int, summaries []summary) {
	sign := float32(change)
	r.boards, r.leaves = feature.Flag(change > 0), feature.Flag(change < 0)
	if carrier.Kind == rules.Vehicle {
		before, after := int(carrier.Riders), int(carrier.Riders)+change
		r.crewGain = (usefulnessWith(carrier.Card, after) - usefulnessWith(carrier.Card, before)) * s.worth(carrier) * 2
		if s.Phase == rules.Deploying && carrier.Crew() < rules.FullCrew {
			r.neededAboard = feature.Flag(s.spareTroops(carrier.At.Distance(s.Sides[s.ToPlay].Start)) <= 0)
		}
		// This is the attack that the carrier has with the troop, and not without.
		with, without := *carrier, *carrier
		with.Riders, without.Riders = carrier.Riders+int8(max(change, 0)), carrier.Riders+int8(min(change, 0))
		r.carrierIdles = -4 * sign * (s.bestGain(&with) - s.bestGain(&without))
	}
	// In deployment nothing is in reach yet, and what a troop is worth on foot is its price.
	r.troopProspect = sign * s.worth(troop)
	if s.Phase != rules.Deploying {
		r.troopProspect = sign * 2 * s.prospectFrom(troop, carrier.Stop(), 1+troop.Speed)
	}
	if carrier.Kind == rules.Flyby {
		r.carrierFlyby, r.airliftLastLegs = sign, sign/float32(max(s.ownFighters(), 1))
	}
	r.carrierDanger, r.carrierFlies = sign*min(summaries[carrier.ID].danger, 1), sign*feature.Flag(carrier.Flies())
}

func (s *State) describeAction(r *row, u *rules.Unit, e *entry, summaries []summary) {
	r.passes = feature.Flag(e.Verb == rules.Hold)
	r.moves = feature.Flag(e.Verb == rules.Act && e.To != rules.Nowhere)
	r.flies = feature.Flag(e.Verb == rules.Fly)
	r.wounded, r.airborne = 1-float32(u.HP)/float32(u.HitPoints), feature.Flag(u.Flies())
	arrives := float32(1)
	if e.Verb == rules.Fly {
		arrives = s.describeFlight(r, u, e.Action)
	}
	if reads := &s.work.reads; u.Berth != rules.Nowhere && reads.pickupGap+reads.dropGap+reads.dropProspect > 0 {
		s.describeBerth(r, u, berthAfter(e.Action, u))
	}
	if e.Target != rules.NoUnit {
		s.describeAttack(r, u, e, arrives, summaries)
	}
	if u.Kind == rules.Flyby {
		return
	}
	s.describeSpot(r, u, e, summaries)
	r.advance = feature.Clamp((s.here.gap-e.spot.gap)/8, -1, 1)
	if e.Target != rules.NoUnit && isActive(&s.Units[e.Target]) && s.threatens(&s.Units[e.Target], u.Card, e.spot.at) {
		r.reprieve = r.disableChance * min(s.harm(&s.Units[e.Target], u)/float32(u.HP), 1)
	}
	last := e.spot.at
	if sparesMove(e.Action, u) {
		r.keepsMove, last = 1, s.refuge.at
	}
	s.describeRisk(r, u, last, e.Target, summaries)
}

// describeFlight describes the free attacks on a flight, and returns the chance that it lives to make its own.
func (s *State) describeFlight(r *row, u *rules.Unit, o rules.Action) (arrives float32) {
	early, total := s.FlakOn(u, o)
	r.flakEarly, r.flakWorth = min(early.mean/float32(u.HP), 1.5), min(total.mean/float32(u.HP), 1.5)*s.worth(u)
	r.addedThreat = threatScale * min(total.mean/float32(u.HP), 1) * s.worth(u)
	s.describeLoss(r, u, total.Disables(u))
	for i := 0; total.mean > 0 && s.work.reads.drawsFire > 0 && i < len(s.Units); i++ {
		if other := &s.Units[i]; follows(other, u) {
			r.drawsFire = max(r.drawsFire, min(s.drawnFire(u, o, other)/float32(other.HP), 1.5)*s.worth(other))
		}
	}
	return max(1-early.Disables(u), 0.1)
}

// berthAfter returns the berth of an aircraft with seats once it has flown, or held.
func berthAfter(o rules.Action, u *rules.Unit) rules.Square {
	if o.Verb == rules.Fly {
		return o.To
	}
	return u.Berth
}

// sparesMove reports whether an order is an attack after which its unit can still move.
func sparesMove(o rules.Action, u *rules.Unit) bool {
	return o.Verb == rules.Act && o.To == rules.Nowhere && u.CanMove() && u.Crew() == rules.FullCrew
}

// describeAttack describes an attack that its unit lives to make with a chance, arrives.
func (s *State) describeAttack(r *row, u *rules.Unit, e *entry, arrives float32, summaries []summary) {
	w, target := &u.Weapons[e.Weapon], &s.Units[e.Target]
	c := w.Chance(target.Card, int(target.HP))
	y := s.expectedLoss(c, target)
	enemies, friends := s.splash(u, w, target)
	r.attacks, r.hitChance, r.disableChance = 1, arrives*float32(c.Hit), arrives*float32(c.Disable)
	r.damageWorth, r.disableWorth = 3*arrives*y.damage, 2*arrives*y.disabled
	r.silences = 6 * arrives * float32(c.Damage) / float32(target.HP) * summaries[target.ID].punch
	r.blastEnemies, r.blastFriends = min(3*arrives*enemies, 2), min(3*arrives*friends, 2)
	s.describeFocus(r, u, target, weaponDamage(w, target.Card).times(arrives), &summaries[target.ID])
}

// supportRadius is how near a friend must be to count as support.
const supportRadius = 3

// describeSpot describes where an entry leaves a unit.
func (s *State) describeSpot(r *row, u *rules.Unit, e *entry, summaries []summary) {
	p := &e.spot
	r.danger, r.dangerWorth, r.exposed = min(p.danger/2, 1.5), min(p.danger, 1)*s.worth(u), feature.Flag(p.danger > 0)
	r.gap, r.stray, r.crowds = min(p.gap/16, 2), min(p.stray/10, 2), p.crowded
	var best, fresh, friends float32
	foes := s.foesOf(u, summaries)
	for i := range foes {
		f := &foes[i]
		distance := f.At.Distance(p.at)
		if distance <= f.chase && f.prospect > best {
			best = f.prospect
		}
		if f.fresh > 0 && s.covers(f, p.at, distance) {
			fresh += f.fresh
		}
	}
	for i := range s.Units {
		friend := &s.Units[i]
		if friend.Seat != u.Seat || friend.Place != rules.OnMap || friend.ID == u.ID {
			continue
		}
		if friend.At.Distance(p.at) <= supportRadius {
			friends++
			if crewsWith(u, p.at, friend) {
				r.meetsCrew = 1
			}
		}
	}
	r.prospect, r.freshDanger, r.support = 2*best, min(2*fresh, 2), min(friends/4, 1.5)
}
