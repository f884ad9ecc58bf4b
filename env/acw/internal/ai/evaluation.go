package ai

import (
	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
)

// An evaluationRow is the terms of the evaluation.
type evaluationRow struct {
	toAct float32
	leadRow
}

// A leadRow is the terms that are global features too. Most are the deciding seat's figure less the other's.
type leadRow struct {
	lastWord           float32 `about:"1 if the seat has the game's last turn, and -1 if the foe has."`
	routed             float32 `about:"The lead in points routed."`
	routedLate         float32 `about:"routed times progress."`
	objectives         float32 `about:"The lead in the points of objectives held."`
	objectivesLate     float32 `about:"objectives times the square of progress."`
	objectiveReach     float32 `about:"The lead in objectives, by which side is nearer each."`
	objectiveReachLate float32 `about:"objective_reach times progress."`
	finalLead          float32 `about:"The sign of the lead in points, softened, over the turns left."`
	strength           float32 `about:"The lead in the worth of units that stand, fading with progress."`
	frailty            float32 `about:"The lead in worth weighted by nearness to routing, fading likewise."`
	damage             float32 `about:"The lead in worth weighted by damage, fading likewise."`
	wavering           float32 `about:"The lead in the worth that is wavering."`
	buried             float32 `about:"The lead in the worth that waits in reserve, fading with progress."`
	undead             float32 `about:"A quarter of the lead in undead worth, fading with progress."`
	doomed             float32 `about:"The enemy worth that tests now due are expected to rout."`
	shotsThisTurn      float32 `about:"The harm of the best shots that own units have in this turn."`
	chargesThisTurn    float32 `about:"What the charges still open this turn would add to that."`
	ownVolleys         float32 `about:"The harm of own units' best volleys in their next turn."`
	ownCharges         float32 `about:"The harm of own units' best charges in their next turn."`
	foeVolleys         float32 `about:"The harm of the foe's best volleys in its next turn, negated."`
	foeCharges         float32 `about:"The harm of the foe's best charges in its next turn, negated."`
	inspired           float32 `about:"A quarter of the lead in inspired worth, fading with progress."`
	cover              float32 `about:"A quarter of the lead in worth in cover, fading with progress."`
	deadNear           float32 `about:"The lead in worth without guns, weighted by nearness to the enemy."`
	claims             float32 `about:"The lead in objectives that is forecast for the end."`
	claimsLate         float32 `about:"claims times late."`
	pointsInSight      float32 `about:"The points expected from routing enemies in this turn."`
	pointsAtRisk       float32 `about:"The points that the foe can expect from routs in its next turn."`
	harmInSight        float32 `about:"The harm that likely own attacks would do."`
	harmAtRisk         float32 `about:"The harm that the foe's likely attacks would do."`
	likelyScore        float32 `about:"The forecast of the result, from -1 for a loss to 1 for a win."`
	likelyScoreLate    float32 `about:"likely_score times late."`
	highGround         float32 `about:"A quarter of the lead in worth with guns on hills, fading with progress."`
}

func (s *State) EvaluationTerms(row []float32) []float32 {
	var fc forecast
	s.forecast(&fc)
	terms := s.evaluate(&fc)
	return feature.Append(row, &terms)
}

func (s *State) evaluate(fc *forecast) evaluationRow {
	var row evaluationRow
	own, foes, ownTurns, foeTurns := fc.own, fc.foes, fc.ownTurns, fc.foeTurns
	// A quarter of an army comes to 1.
	perPoint := 4 / float32(s.Field.Cost)
	scale, progress := perPoint/s.perPoint, s.progress()
	for k := range own {
		f := &own[k]
		p := &f.best
		row.shotsThisTurn += scale * p.now.worth
		if s.mayCharge(f) {
			row.chargesThisTurn += scale * max(p.charge.worth-p.now.worth, 0)
		}
		row.harmAtRisk += scale * s.expectedHarm(f).total()
		row.add(f, foes, scale, ownTurns)
	}
	for k := range foes {
		f := &foes[k]
		row.doomed += scale * f.worth * f.routs
		row.harmInSight += scale * s.expectedHarm(f).total()
		row.add(f, own, -scale, foeTurns)
	}
	row.claims, row.claimsLate = scale*fc.claims, scale*fc.claims*fc.late
	row.pointsInSight, row.pointsAtRisk, row.likelyScore = scale*fc.inSight, scale*fc.atRisk, s.score(fc, 0)
	row.likelyScoreLate = row.likelyScore * fc.late
	s.evaluateScore(&row, fc, perPoint)
	row.toAct, row.lastWord = 1, 2*feature.Flag(s.ToPlay != s.First)-1
	if s.Phase < rules.Deploying {
		row.lastWord = 0
	}
	row.routedLate, row.objectivesLate = row.routed*progress, row.objectives*progress*progress
	row.objectiveReachLate = row.objectiveReach * progress
	lead := row.routed + row.objectives + row.doomed
	row.finalLead = lead / (feature.Abs(lead) + 0.3) / float32(1+ownTurns+foeTurns)
	for _, term := range [...]*float32{
		&row.strength, &row.frailty, &row.damage, &row.buried, &row.undead, &row.inspired, &row.cover, &row.highGround,
	} {
		*term *= feature.Root(1 - progress)
	}
	feature.Bound(feature.Values(&row))
	return row
}

// add counts a unit for its side. Scale is negative for the other seat.
func (row *evaluationRow) add(f *unitEstimate, foes []unitEstimate, scale float32, turns int) {
	worth := scale * f.worth * (1 - f.routs)
	row.strength += worth
	row.frailty += worth * f.frailty()
	row.damage += worth * f.battered(f.coming)
	row.wavering += worth * feature.Flag(f.Is(rules.Wavering))
	row.undead += worth * feature.Flag(f.Card.Undead()) / 4
	row.inspired += worth * feature.Flag(f.inspired) / 4
	row.cover += worth * float32(f.cover) / 4
	row.highGround += worth * feature.Flag(f.onHill && f.Card.Ranged != 0) / 4
	if turns > 0 && f.Card.Ranged == 0 {
		row.deadNear += worth * nearness(f, foes)
	}
	volleys, charges := &row.ownVolleys, &row.ownCharges
	if scale < 0 {
		volleys, charges = &row.foeVolleys, &row.foeCharges
	}
	if turns > 0 {
		*volleys += scale * (1 - f.routs) * f.best.volley.worth
		*charges += scale * (1 - f.routs) * f.best.charge.worth
	}
}

// nearness is 1 next to one of a side's units, and falls to 0 at two feet from all.
func nearness(f *unitEstimate, side []unitEstimate) float32 {
	least := (24 * table.Inch).Squared()
	for k := range side {
		least = min(least, f.block.Centre.Dist2(side[k].block.Centre))
	}
	return 1 - feature.Root(float32(least))/float32(24*table.Inch)
}

// evaluateScore fills the terms that are counted in points, and those of units off the table.
func (s *State) evaluateScore(row *evaluationRow, fc *forecast, perPoint float32) {
	other := s.ToPlay.Other()
	row.routed = perPoint * float32(s.Taken[s.ToPlay]-s.Taken[other])
	for k, o := range s.Field.Objectives {
		value, ownGap, foeGap := perPoint*float32(o.Points), fc.ours[k].gap, fc.theirs[k].gap
		row.objectives += value * (feature.Flag(ownGap == 0) - feature.Flag(foeGap == 0))
		row.objectiveReach += value * (ramp(foeGap, 24) - ramp(ownGap, 24))
	}
	for i := range s.Units {
		if u := &s.Units[i]; u.Place < rules.OnTable {
			worth := perPoint * float32(u.Card.Points) * feature.Side(u.Seat, s.ToPlay)
			row.strength += worth
			row.undead += worth * feature.Flag(u.Card.Undead()) / 4
			row.buried += worth * feature.Flag(u.Place != rules.Undeployed)
		}
	}
}
