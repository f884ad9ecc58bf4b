package acw

import "github.com/sandtable/sandtable/env/internal/floats"

// The terms of the evaluation. Most are the deciding seat's figure less the other's.
const (
	toAct = iota
	lastWord
	routedLead
	routedLeadLate
	objectiveLead
	objectiveLeadLate
	objectiveReach
	objectiveReachLate
	finalLead
	strengthLead
	frailtyLead
	damageLead
	waveringLead
	buriedLead
	undeadLead
	doomed
	shotsThisTurn
	chargesThisTurn
	ownVolleys
	ownCharges
	foeVolleys
	foeCharges
	inspiredLead
	coverLead
	deadNear
	claimLead
	claimLeadLate
	pointsInSight
	pointsAtRisk
	harmInSight
	harmAtRisk
	likelyScore
	likelyScoreLate
	evaluationWidth
)

var evaluationTerms = [evaluationWidth]string{
	"to_act", "last_word", "routed", "routed_late", "objectives", "objectives_late", "objective_reach", "objective_reach_late",
	"final_lead", "strength", "frailty", "damage", "wavering", "buried", "undead", "doomed", "shots_this_turn", "charges_this_turn",
	"own_volleys", "own_charges", "foe_volleys", "foe_charges", "inspired", "cover", "dead_near",
	"claims", "claims_late", "points_in_sight", "points_at_risk", "harm_in_sight", "harm_at_risk", "likely_score", "likely_score_late",
}

type evaluationRow [evaluationWidth]float32

func (s *state) EvaluationTerms(row []float32) []float32 {
	var fc forecast
	s.forecast(&fc)
	terms := s.evaluate(&fc)
	return append(row, terms[:]...)
}

func (s *state) evaluate(fc *forecast) evaluationRow {
	var row evaluationRow
	own, foes, ownTurns, foeTurns := fc.own, fc.foes, fc.ownTurns, fc.foeTurns
	// A quarter of an army comes to 1.
	perPoint := 4 / float32(s.field.cost)
	scale, progress := perPoint/s.field.perPoint, s.progress()
	for k := range own {
		f := &own[k]
		p := &f.prospect
		row[shotsThisTurn] += scale * p.now.worth
		if s.mayCharge(f) {
			row[chargesThisTurn] += scale * max(p.charge.worth-p.now.worth, 0)
		}
		row[harmAtRisk] += scale * s.fate(f).total()
		row.add(f, foes, ownVolleys, scale, ownTurns)
	}
	for k := range foes {
		f := &foes[k]
		row[doomed] += scale * f.worth * f.doom
		row[harmInSight] += scale * s.fate(f).total()
		row.add(f, own, foeVolleys, -scale, foeTurns)
	}
	row[claimLead], row[claimLeadLate] = scale*fc.claims, scale*fc.claims*fc.late
	row[pointsInSight], row[pointsAtRisk], row[likelyScore] = scale*fc.inSight, scale*fc.atRisk, s.score(fc, 0)
	row[likelyScoreLate] = row[likelyScore] * fc.late
	s.evaluateScore(&row, fc, perPoint)
	row[toAct], row[lastWord] = 1, 2*floats.Flag(s.seat != s.first)-1
	if s.phase < deploying {
		row[lastWord] = 0
	}
	row[routedLeadLate], row[objectiveLeadLate] = row[routedLead]*progress, row[objectiveLead]*progress*progress
	row[objectiveReachLate] = row[objectiveReach] * progress
	lead := row[routedLead] + row[objectiveLead] + row[doomed]
	row[finalLead] = lead / (floats.Abs(lead) + 0.3) / float32(1+ownTurns+foeTurns)
	for _, term := range [...]int{strengthLead, frailtyLead, damageLead, buriedLead, undeadLead, inspiredLead, coverLead} {
		row[term] *= floats.Root(1 - progress)
	}
	return row
}

// add counts a unit for its side. Scale is negative for the other seat, and
// volleys is the first of that side's two terms for what it threatens.
func (row *evaluationRow) add(f *figure, foes []figure, volleys int, scale float32, turns int) {
	worth := scale * f.worth * (1 - f.doom)
	row[strengthLead] += worth
	row[frailtyLead] += worth * routChance(f.strain+1)
	row[damageLead] += worth * ramp(float32(f.damage)+f.coming, float32(8+f.card.nerve))
	row[waveringLead] += worth * floats.Flag(f.is(wavering))
	row[undeadLead] += worth * floats.Flag(f.card.undead()) / 4
	row[inspiredLead] += worth * floats.Flag(f.inspired) / 4
	row[coverLead] += worth * float32(f.cover) / 4
	if turns > 0 && f.card.ranged == 0 {
		row[deadNear] += worth * nearness(f, foes)
	}
	if turns > 0 {
		row[volleys] += scale * (1 - f.doom) * f.prospect.volley.worth
		row[volleys+1] += scale * (1 - f.doom) * f.prospect.charge.worth
	}
}

// nearness is 1 next to one of a side's units, and falls to 0 at two feet from all.
func nearness(f *figure, side []figure) float32 {
	least := (24 * inch).Squared()
	for k := range side {
		least = min(least, f.block.Centre.Dist2(side[k].block.Centre))
	}
	return 1 - floats.Root(float32(least))/float32(24*inch)
}

// evaluateScore fills the terms that are counted in points, and those of units off the table.
func (s *state) evaluateScore(row *evaluationRow, fc *forecast, perPoint float32) {
	other := s.seat.Other()
	row[routedLead] = perPoint * float32(s.taken[s.seat]-s.taken[other])
	for k, o := range s.field.objectives {
		value, ownGap, foeGap := perPoint*float32(o.Points), fc.ours[k].gap, fc.theirs[k].gap
		row[objectiveLead] += value * (floats.Flag(ownGap == 0) - floats.Flag(foeGap == 0))
		row[objectiveReach] += value * (ramp(foeGap, 24) - ramp(ownGap, 24))
	}
	for i := range s.units {
		if u := &s.units[i]; u.place < onTable {
			worth := perPoint * float32(u.card.points) * (2*floats.Flag(u.seat == s.seat) - 1)
			row[strengthLead] += worth
			row[undeadLead] += worth * floats.Flag(u.card.undead()) / 4
			row[buriedLead] += worth * floats.Flag(u.place != undeployed)
		}
	}
}
