package ai

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/battle/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
)

// An evaluationRow is the terms of the evaluation, which are also global features. A lead is the
// deciding seat's figure less the other's, over an army's money; a ratio is the same over their sum.
type evaluationRow struct {
	tempo            float32 `about:"1 once the set-up is over."`
	costLead         float32 `about:"The lead in surviving cost, with what has yet to deploy."`
	ahead            float32 `about:"From -1 to 1 by cost_lead, with a jump at a tie."`
	aheadLate        float32 `about:"ahead times lateness."`
	aheadAtEnd       float32 `about:"ahead over the rounds left, this one included."`
	aheadAndAway     float32 `about:"ahead_late times how far apart the armies are."`
	healthLead       float32 `about:"The lead in health: cost times the share of hit points left."`
	healthRatio      float32 `about:"The ratio of health."`
	punchRatio       float32 `about:"The ratio of the gains that the armies' attacks have on average."`
	attritionRatio   float32 `about:"The ratio of punch times health, as in Lanchester's square law."`
	fighterRatio     float32 `about:"The ratio of the health of infantry and hovering aircraft."`
	infantryLead     float32 `about:"The lead in the health of infantry."`
	vehicleLead      float32 `about:"The lead in the health of vehicles."`
	hoveringLead     float32 `about:"The lead in the health of hovering aircraft."`
	flybyLead        float32 `about:"The lead in the health of flyby aircraft."`
	idleLead         float32 `about:"The lead in the health that is idle for want of crews."`
	untouchableLead  float32 `about:"1 if own hovering aircraft face no anti-air, less 1 if the enemy's do not."`
	attacksInHand    float32 `about:"The gain of the own attacks still to come this turn, over what survives."`
	attacksNextTurn  float32 `about:"The same for own units that have moved or attacked."`
	attacksAgainst   float32 `about:"The gain of the enemy's best attacks, over what survives."`
	attacksCertain   float32 `about:"The same, on own units that can no longer move away."`
	spreadLead       float32 `about:"How much more widely own units are spread, over 8 squares."`
	setupFirst       float32 `about:"In the set-up, 1 if the seat has the first turn and -1 if the other has."`
	setupBargains    float32 `about:"In the set-up, how strong the own purchases are for their cost."`
	killsInHand      float32 `about:"The cost that own attacks should disable this turn, over what survives."`
	killsAgainst     float32 `about:"The cost that the enemy's reply should disable, over what survives."`
	killsCertain     float32 `about:"The same, of own units that can no longer move away."`
	aheadSoon        float32 `about:"The sign of the lead after those losses, times the square of urgency."`
	marginToClock    float32 `about:"The lead after those losses, over the root of the turns left."`
	healthToClock    float32 `about:"health_ratio over the root of the turns left."`
	attritionToClock float32 `about:"attrition_ratio times 1 less urgency."`
	groundedLead     float32 `about:"The lead in the cost of aircraft that all the enemy's guns would down."`
	lastLegsLead     float32 `about:"own_last_legs less enemy_last_legs."`
	airliftedLead    float32 `about:"The lead in the health of troops aboard flyby aircraft."`
}

// A force sums up a side, as the deciding seat knows it. Amounts are in money.
type force struct {
	cost, health float32
	// byKind is the health of each kind of unit, and idle what vehicles lack for want of crews.
	byKind [rules.Kinds]float32
	idle   float32
	// airlifted is the health of the troops aboard flyby aircraft.
	airlifted float32
	// punch is in worth; see summary.
	punch float32
	// spread is the mean distance of its units from their middle, and away that from the nearest enemy.
	spread, away float32
	antiAir      bool
}

// outstanding returns the price of what a seat has yet to deploy. Where that is
// secret or unsettled, it is all the money that the seat has not shown.
func (s *State) outstanding(seat env.Seat) int {
	switch d := &s.Sides[seat]; {
	case d.Unseen == 0:
		return 0
	case seat == s.ToPlay && s.Phase != rules.Buying:
		return s.Price(seat, &d.Reserve)
	default:
		return s.Armies[seat].Money - s.Price(seat, &d.Fielded)
	}
}

func (s *State) forces(summaries []summary) (forces [2]force) {
	var x, y, n [2]int
	for i := range s.Units {
		u := &s.Units[i]
		if u.Place == rules.Disabled {
			continue
		}
		f, health := &forces[u.Seat], float32(u.Cost)*float32(u.HP)/float32(u.HitPoints)
		f.cost, f.health = f.cost+float32(u.Cost), f.health+health
		f.byKind[u.Kind] += health
		f.idle += health * (1 - usefulness(u.Crew()))
		if s.Airlifted(u) {
			f.airlifted += health
		}
		f.punch += summaries[i].punch
		f.antiAir = f.antiAir || u.AirReach > 0 && u.Crew() > rules.NoCrew
		if u.Place == rules.OnMap {
			x[u.Seat], y[u.Seat], n[u.Seat] = x[u.Seat]+int(u.At.X), y[u.Seat]+int(u.At.Y), n[u.Seat]+1
		}
	}
	for i := range s.Units {
		if u := &s.Units[i]; u.Place == rules.OnMap {
			k := n[u.Seat]
			forces[u.Seat].spread += float32(max(rules.Abs(k*int(u.At.X)-x[u.Seat]),
				rules.Abs(k*int(u.At.Y)-y[u.Seat]))) / float32(k*k)
			forces[u.Seat].away += float32(summaries[i].nearest) / float32(k)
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

// lateness is the share of the rounds that have begun.
func (s *State) lateness() float32 { return float32(s.Round) / float32(s.Rounds) }

// evaluate returns the terms of the evaluation.
func (s *State) evaluate(summaries []summary) (t evaluationRow) {
	forces := s.forces(summaries)
	mine, theirs, money := &forces[s.ToPlay], &forces[s.ToPlay.Other()], s.matchup.money
	t.costLead = (mine.cost - theirs.cost) / money
	t.healthLead, t.healthRatio = (mine.health-theirs.health)/money, ratio(mine.health, theirs.health)
	if s.Phase <= rules.Deploying {
		t.setupFirst = feature.Flag(s.First == s.ToPlay) - feature.Flag(s.First == s.ToPlay.Other())
		for i := range s.Armies[s.ToPlay].Units {
			c := &s.Armies[s.ToPlay].Units[i]
			t.setupBargains += float32(s.Sides[s.ToPlay].Owned(c)*c.Cost) / money * s.matchup.bargain[s.ToPlay][i]
		}
		return t
	}
	t.tempo = 1
	t.ahead = (feature.Clamp(10*t.costLead, -1, 1) + feature.Flag(t.costLead > 0) - feature.Flag(t.costLead < 0)) / 2
	t.aheadLate, t.aheadAtEnd = t.ahead*s.lateness(), t.ahead/float32(1+s.Rounds-s.Round)
	t.aheadAndAway = t.aheadLate * min((mine.away+theirs.away)/20, 1.5)
	t.punchRatio = ratio(mine.punch, theirs.punch)
	t.attritionRatio = ratio(mine.punch*mine.health, theirs.punch*theirs.health)
	t.fighterRatio = ratio(mine.byKind[rules.Infantry]+mine.byKind[rules.Hovering],
		theirs.byKind[rules.Infantry]+theirs.byKind[rules.Hovering])
	lead := func(k rules.Kind) float32 { return (mine.byKind[k] - theirs.byKind[k]) / money }
	t.infantryLead = lead(rules.Infantry)
	t.vehicleLead = lead(rules.Vehicle)
	t.hoveringLead = lead(rules.Hovering)
	t.flybyLead = lead(rules.Flyby)
	t.idleLead = (mine.idle - theirs.idle) / money
	t.airliftedLead = (mine.airlifted - theirs.airlifted) / money
	t.untouchableLead = feature.Flag(mine.byKind[rules.Hovering] > 0 && !theirs.antiAir) -
		feature.Flag(theirs.byKind[rules.Hovering] > 0 && !mine.antiAir)
	t.spreadLead = (mine.spread - theirs.spread) / 8
	// Attacks are weighed against what is left to destroy.
	scale := 2 * float32(s.matchup.dearest) / (mine.cost + theirs.cost + 1)
	pending := s.pendingAttacks(summaries)
	t.attacksInHand, t.attacksNextTurn = min(pending[0]*scale, 2), min(pending[1]*scale, 2)
	t.attacksAgainst, t.attacksCertain = min(pending[2]*scale, 2), min(pending[3]*scale, 2)
	s.forecast(&t, summaries, mine.cost+theirs.cost+1)
	return t
}

// forecast adds the terms that weigh the losses to come, and the lead, against
// the clock. The total is the surviving cost of both sides.
func (s *State) forecast(t *evaluationRow, summaries []summary, total float32) {
	var inHand, against, certain float32
	for i := range s.Units {
		u, o := &s.Units[i], &summaries[i]
		switch cost := float32(s.forfeit(u)); {
		case u.Place == rules.Circling:
			t.groundedLead += feature.Side(u.Side(), s.ToPlay) * s.grounded(u) * 4 * cost / total
		case u.Place != rules.OnMap:
		case u.Side() != s.ToPlay:
			inHand += o.aimed.Disables(u) * cost
		case s.work.stakes.replies > 0:
			against, certain = against+o.aimed.Disables(u)*cost, certain+o.sure.Disables(u)*cost
		}
	}
	k := &s.work.stakes
	t.killsInHand = min(4*inHand/total, 2)
	t.killsAgainst = min(4*against/total, 2)
	t.killsCertain = min(4*certain/total, 2)
	// A lead counts for as much as the fighting that is left is unlikely to undo.
	soon, rounds := float32(k.lead)+inHand-certain, feature.Root(float32(k.replies)+0.25)
	t.aheadSoon = feature.Clamp(40*soon/total, -1, 1) * k.urgency() * k.urgency()
	t.marginToClock = squash(8 * soon / total / rounds)
	t.healthToClock = squash(4 * t.healthRatio / rounds)
	t.attritionToClock = t.attritionRatio * (1 - k.urgency())
	t.lastLegsLead = s.lastLegs(s.ToPlay) - s.lastLegs(s.ToPlay.Other())
}

// squash keeps a figure within ±2, and leaves a small one nearly as it is.
func squash(x float32) float32 { return 2 * x / (2 + feature.Abs(x)) }

// lastLegs rises to 1 as a seat runs out of the units that keep it in the game.
func (s *State) lastLegs(seat env.Seat) float32 {
	return feature.Flag(s.Phase > rules.Deploying) / float32(max(s.work.stakes.fighters[seat], 1))
}

// grounded returns the chance that all the enemy's guns together would shoot an aircraft down.
func (s *State) grounded(aircraft *rules.Unit) float32 {
	var flak DamageEstimate
	for i := range s.Units {
		if gun := &s.Units[i]; gun.Opposes(aircraft) {
			flak.add(s.damageOf(gun, aircraft))
		}
	}
	return flak.Disables(aircraft)
}

// pendingAttacks returns the worth that attacks to come may take: the deciding
// seat's in this turn and in its next, the other's as things stand, and the
// other's on units that can no longer move away. None is more than its targets are worth.
func (s *State) pendingAttacks(summaries []summary) [4]float32 {
	var inHand, nextTurn, against, certain, enemiesAtRisk, atRisk, sittingAtRisk float32
	for i := range s.Units {
		u, o := &s.Units[i], &summaries[i]
		if u.Place != rules.OnMap {
			continue
		}
		risk := min(o.danger, 1) * s.worth(u)
		if u.Side() != s.ToPlay {
			against, certain, enemiesAtRisk = against+o.prospect, certain+o.sitting, enemiesAtRisk+risk
			continue
		}
		atRisk += risk
		if u.CanMove() && u.CanAttack() {
			inHand += o.prospect
		} else {
			nextTurn += o.prospect
		}
		sittingAtRisk += feature.Flag(!u.CanMove()) * risk
	}
	return [4]float32{
		min(inHand, enemiesAtRisk), min(nextTurn, enemiesAtRisk), min(against, atRisk), min(certain, sittingAtRisk),
	}
}

func (s *State) EvaluationTerms(row []float32) []float32 {
	terms := s.evaluate(s.scan())
	return feature.Append(row, &terms)
}
