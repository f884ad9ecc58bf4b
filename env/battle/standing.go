package battle

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/floats"
)

// The terms of the evaluation, which are also global features. A lead is the
// deciding seat's figure less the other's, over an army's money; a ratio is the
// same over their sum.
const (
	tempo = iota
	costLead
	ahead
	aheadLate
	aheadAtEnd
	aheadAndAway
	healthLead
	healthRatio
	punchRatio
	attritionRatio
	fighterRatio
	infantryLead
	vehicleLead
	hoveringLead
	flybyLead
	idleLead
	untouchableLead
	attacksInHand
	attacksNextTurn
	attacksAgainst
	attacksCertain
	spreadLead
	setupFirst
	setupBargains
	killsInHand
	killsAgainst
	killsCertain
	aheadSoon
	marginToClock
	healthToClock
	attritionToClock
	groundedLead
	lastLegsLead
	standingTerms
)

var standingNames = [standingTerms]string{
	tempo: "tempo", costLead: "cost_lead", ahead: "ahead", aheadLate: "ahead_late", aheadAtEnd: "ahead_at_end",
	aheadAndAway: "ahead_and_away", healthLead: "health_lead",
	healthRatio: "health_ratio", punchRatio: "punch_ratio", attritionRatio: "attrition_ratio", fighterRatio: "fighter_ratio",
	infantryLead: "infantry_lead", vehicleLead: "vehicle_lead", hoveringLead: "hovering_lead", flybyLead: "flyby_lead",
	idleLead: "idle_lead", untouchableLead: "untouchable_lead", attacksInHand: "attacks_in_hand",
	attacksNextTurn: "attacks_next_turn", attacksAgainst: "attacks_against", attacksCertain: "attacks_certain",
	spreadLead: "spread_lead", setupFirst: "setup_first", setupBargains: "setup_bargains",
	killsInHand: "kills_in_hand", killsAgainst: "kills_against", killsCertain: "kills_certain", aheadSoon: "ahead_soon",
	marginToClock: "margin_to_clock", healthToClock: "health_to_clock", attritionToClock: "attrition_to_clock",
	groundedLead: "grounded_lead", lastLegsLead: "last_legs_lead",
}

// A force sums up a side, as the deciding seat knows it. Amounts are in money.
type force struct {
	cost, health float32
	// byKind is the health of each kind of unit, and idle what vehicles lack for want of crews.
	byKind [kinds]float32
	idle   float32
	// punch is in worth; see outlook.
	punch float32
	// spread is the mean distance of its units from their middle, and away that from the nearest enemy.
	spread, away float32
	antiAir      bool
}

// outstanding returns the price of what a seat has yet to deploy. Where that is
// secret or unsettled, it is all the money that the seat has not shown.
func (s *state) outstanding(seat env.Seat) int {
	switch d := &s.sides[seat]; {
	case d.unseen == 0:
		return 0
	case seat == s.seat && s.phase != buying:
		return s.price(seat, &d.reserve)
	default:
		return s.armies[seat].Money - s.price(seat, &d.fielded)
	}
}

func (s *state) forces(outlooks []outlook) (forces [2]force) {
	var x, y, n [2]int
	for i := range s.units {
		u := &s.units[i]
		if u.place == disabled {
			continue
		}
		f, health := &forces[u.seat], float32(u.Cost)*float32(u.hp)/float32(u.HitPoints)
		f.cost, f.health = f.cost+float32(u.Cost), f.health+health
		f.byKind[u.kind] += health
		f.idle += health * (1 - usefulness(u.crew()))
		f.punch += outlooks[i].punch
		f.antiAir = f.antiAir || u.airReach > 0 && u.crew() > 0
		if u.place == onMap {
			x[u.seat], y[u.seat], n[u.seat] = x[u.seat]+int(u.at.x), y[u.seat]+int(u.at.y), n[u.seat]+1
		}
	}
	for i := range s.units {
		if u := &s.units[i]; u.place == onMap {
			k := n[u.seat]
			forces[u.seat].spread += float32(max(abs(k*int(u.at.x)-x[u.seat]), abs(k*int(u.at.y)-y[u.seat]))) / float32(k*k)
			forces[u.seat].away += float32(outlooks[i].nearest) / float32(k)
		}
	}
	for seat := range forces {
		outstanding := float32(s.outstanding(env.Seat(seat)))
		forces[seat].cost += outstanding
		forces[seat].health += outstanding
	}
	return forces
}

func ratio(mine, theirs float32) float32 { return (mine - theirs) / (mine + theirs + 1e-6) }

// clamp holds x from -1 to 1.
func clamp(x float32) float32 { return min(max(x, -1), 1) }

// lateness is the share of the rounds that have begun.
func (s *state) lateness() float32 { return float32(s.round) / float32(s.rounds) }

// standing returns the terms of the evaluation.
func (s *state) standing(outlooks []outlook) (t [standingTerms]float32) {
	forces := s.forces(outlooks)
	mine, theirs, money := &forces[s.seat], &forces[s.seat.Other()], s.matchup.money
	t[costLead] = (mine.cost - theirs.cost) / money
	t[healthLead], t[healthRatio] = (mine.health-theirs.health)/money, ratio(mine.health, theirs.health)
	if s.phase <= deploying {
		t[setupFirst] = floats.Flag(s.first == s.seat) - floats.Flag(s.first == s.seat.Other())
		for i := range s.armies[s.seat].Units {
			c := &s.armies[s.seat].Units[i]
			t[setupBargains] += float32(s.sides[s.seat].owned(c)*c.Cost) / money * s.matchup.bargain[s.seat][i]
		}
		return t
	}
	t[tempo] = 1
	t[ahead] = (clamp(10*t[costLead]) + floats.Flag(t[costLead] > 0) - floats.Flag(t[costLead] < 0)) / 2
	t[aheadLate], t[aheadAtEnd] = t[ahead]*s.lateness(), t[ahead]/float32(1+s.rounds-s.round)
	t[aheadAndAway] = t[aheadLate] * min((mine.away+theirs.away)/20, 1.5)
	t[punchRatio], t[attritionRatio] = ratio(mine.punch, theirs.punch), ratio(mine.punch*mine.health, theirs.punch*theirs.health)
	t[fighterRatio] = ratio(mine.byKind[infantry]+mine.byKind[hovering], theirs.byKind[infantry]+theirs.byKind[hovering])
	for k := range kinds {
		t[infantryLead+k] = (mine.byKind[k] - theirs.byKind[k]) / money
	}
	t[idleLead] = (mine.idle - theirs.idle) / money
	t[untouchableLead] = floats.Flag(mine.byKind[hovering] > 0 && !theirs.antiAir) - floats.Flag(theirs.byKind[hovering] > 0 && !mine.antiAir)
	t[spreadLead] = (mine.spread - theirs.spread) / 8
	// Attacks are weighed against what is left to destroy.
	scale := 2 * float32(s.matchup.dearest) / (mine.cost + theirs.cost + 1)
	for i, worth := range s.pendingAttacks(outlooks) {
		t[attacksInHand+i] = min(worth*scale, 2)
	}
	s.forecast(&t, outlooks, mine.cost+theirs.cost+1)
	return t
}

// forecast adds the terms that weigh the losses to come, and the lead, against
// the clock. The total is the surviving cost of both sides.
func (s *state) forecast(t *[standingTerms]float32, outlooks []outlook, total float32) {
	var inHand, against, certain float32
	for i := range s.units {
		u, o := &s.units[i], &outlooks[i]
		switch cost := float32(s.forfeit(u)); {
		case u.place == circling:
			t[groundedLead] += (2*floats.Flag(u.side() == s.seat) - 1) * s.grounded(u) * 4 * cost / total
		case u.place != onMap:
		case u.side() != s.seat:
			inHand += o.aimed.disables(u) * cost
		case s.work.stakes.replies > 0:
			against, certain = against+o.aimed.disables(u)*cost, certain+o.sure.disables(u)*cost
		}
	}
	k := &s.work.stakes
	t[killsInHand], t[killsAgainst], t[killsCertain] = min(4*inHand/total, 2), min(4*against/total, 2), min(4*certain/total, 2)
	// A lead counts for as much as the fighting that is left is unlikely to undo.
	soon, rounds := float32(k.lead)+inHand-certain, floats.Root(float32(k.replies)+0.25)
	t[aheadSoon] = clamp(40*soon/total) * k.urgency() * k.urgency()
	t[marginToClock] = squash(8 * soon / total / rounds)
	t[healthToClock] = squash(4 * t[healthRatio] / rounds)
	t[attritionToClock] = t[attritionRatio] * (1 - k.urgency())
	t[lastLegsLead] = s.lastLegs(s.seat) - s.lastLegs(s.seat.Other())
}

// squash keeps a figure within ±2, and leaves a small one nearly as it is.
func squash(x float32) float32 { return 2 * x / (2 + floats.Abs(x)) }

// lastLegs rises to 1 as a seat runs out of the units that keep it in the game.
func (s *state) lastLegs(seat env.Seat) float32 {
	return floats.Flag(s.phase > deploying) / float32(max(s.work.stakes.fighters[seat], 1))
}

// grounded returns the chance that all the enemy's guns together would shoot an aircraft down.
func (s *state) grounded(aircraft *unit) float32 {
	var flak volley
	for i := range s.units {
		if gun := &s.units[i]; gun.guards(aircraft) {
			flak.add(s.volley(gun, aircraft))
		}
	}
	return flak.disables(aircraft)
}

// pendingAttacks returns the worth that attacks to come may take: the deciding
// seat's in this turn and in its next, the other's as things stand, and the
// other's on units that can no longer move away. None is more than its targets are worth.
func (s *state) pendingAttacks(outlooks []outlook) [4]float32 {
	var inHand, nextTurn, against, certain, enemiesAtRisk, atRisk, sittingAtRisk float32
	for i := range s.units {
		u, o := &s.units[i], &outlooks[i]
		if u.place != onMap {
			continue
		}
		risk := min(o.danger, 1) * s.worth(u)
		if u.side() != s.seat {
			against, certain, enemiesAtRisk = against+o.prospect, certain+o.sitting, enemiesAtRisk+risk
			continue
		}
		if atRisk += risk; u.canMove() && u.canAttack() {
			inHand += o.prospect
		} else {
			nextTurn += o.prospect
		}
		sittingAtRisk += floats.Flag(!u.canMove()) * risk
	}
	return [4]float32{min(inHand, enemiesAtRisk), min(nextTurn, enemiesAtRisk), min(against, atRisk), min(certain, sittingAtRisk)}
}

func (s *state) EvaluationTerms(row []float32) []float32 {
	terms := s.standing(s.scan())
	return append(row, terms[:]...)
}
