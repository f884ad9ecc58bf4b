package ai

import (
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
)

type globalRow struct {
	overviewRow
	forecastRow
	offerRow
	optionRow
}

type overviewRow struct {
	ordering                float32 `about:"1 while the order of play is chosen."`
	deploying               float32 `about:"1 during deployment."`
	acting                  float32 `about:"1 if the decision is a unit's action or activation."`
	reacting                float32 `about:"1 if the decision is a reaction."`
	givingDice              float32 `about:"1 while rolled dice are given to their targets."`
	late                    float32 `about:"The share of the game that has been played, by the action."`
	finalTurn               float32 `about:"1 in the last turn."`
	opens                   float32 `about:"1 if the seat goes first in each turn, -1 if second, or else 0."`
	alternating             float32 `about:"1 if the sides activate units alternately."`
	hasObjectives           float32 `about:"1 if the scenario has objectives."`
	objectivesHeld          float32 `about:"The lead in objectives held, as a share of all."`
	objectivesNear          float32 `about:"The lead in objectives by who has more models near each."`
	objectivesReachable     float32 `about:"The lead in objectives by who can get there in time."`
	objectivesReachableLate float32 `about:"objectives_reachable times the square of late."`
	winning                 float32 `about:"1 if the seat would win were the game to end now, down to -1."`
	worthLead               float32 `about:"Twice own_worth less twice foe_worth."`
	ownWorth                float32 `about:"The worth of own living models, as a share of a mean army."`
	foeWorth                float32 `about:"The worth of the foe's living models, on the same scale."`
	ownMargin               float32 `about:"The share left of the losses that would shatter the own army."`
	foeMargin               float32 `about:"The share left of the losses that would shatter the foe's."`
	ownFire                 float32 `about:"The harm of each own unit's best shot, summed."`
	foeFire                 float32 `about:"The harm of each enemy unit's best shot, summed."`
	ownFireDue              float32 `about:"The best shots of the own actions left in this turn, summed."`
	foeFireDue              float32 `about:"The best shots of the foe's actions left in this turn, summed."`
	ownCover                float32 `about:"The own worth that has cover, as a share of a mean army."`
	foeCover                float32 `about:"The foe's worth that has cover, as a share of a mean army."`
	ownPinned               float32 `about:"The own worth that is to lose actions, weighted by how many."`
	foePinned               float32 `about:"The foe's worth that is to lose actions, weighted by how many."`
	ownPower                float32 `about:"The own army's fire power against soft targets."`
	foePower                float32 `about:"The foe's fire power against soft targets."`
	ownActions              float32 `about:"The share of this turn's actions that own units have left."`
	foeActions              float32 `about:"The share of this turn's actions that enemy units have left."`
	ownReactions            float32 `about:"The share of own units that may still react."`
	foeReactions            float32 `about:"The share of enemy units that may still react."`
	ownApproach             float32 `about:"The own worth, weighted by how near it is to an objective."`
	foeApproach             float32 `about:"The foe's worth, weighted by how near it is to an objective."`
	ownCommand              float32 `about:"1 if the seat has a command unit."`
	foeCommand              float32 `about:"1 if the foe has a command unit."`
}

func (w *Overview) features() overviewRow {
	return overviewRow{
		ordering:                feature.Flag(w.phase <= rules.ChoosingOrder),
		deploying:               feature.Flag(w.phase == rules.Deploying),
		acting:                  feature.Flag(w.phase == rules.Acting),
		reacting:                feature.Flag(w.phase == rules.Reacting),
		givingDice:              feature.Flag(w.phase == rules.Placing || w.phase == rules.Striking),
		late:                    w.late,
		finalTurn:               w.final,
		opens:                   w.opens,
		alternating:             w.alternating,
		hasObjectives:           w.hasObjectives,
		objectivesHeld:          w.held,
		objectivesNear:          w.near,
		objectivesReachable:     w.reachable,
		objectivesReachableLate: w.reachable * w.late * w.late,
		winning:                 w.winning,
		worthLead:               2 * (w.own.worth - w.foe.worth),
		ownWorth:                w.own.worth,
		foeWorth:                w.foe.worth,
		ownMargin:               w.own.margin,
		foeMargin:               w.foe.margin,
		ownFire:                 bounded(5 * w.own.fire),
		foeFire:                 bounded(5 * w.foe.fire),
		ownFireDue:              bounded(3 * w.own.due),
		foeFireDue:              bounded(3 * w.foe.due),
		ownCover:                w.own.cover,
		foeCover:                w.foe.cover,
		ownPinned:               2 * w.own.pinned,
		foePinned:               2 * w.foe.pinned,
		ownPower:                bounded(w.own.power),
		foePower:                bounded(w.foe.power),
		ownActions:              w.own.actions,
		foeActions:              w.foe.actions,
		ownReactions:            w.own.reactions,
		foeReactions:            w.foe.reactions,
		ownApproach:             w.own.approach,
		foeApproach:             w.foe.approach,
		ownCommand:              w.own.command,
		foeCommand:              w.foe.command,
	}
}

type forecastRow struct {
	ending          float32 `about:"1 over one more than the turns left to play."`
	control         float32 `about:"The lead in objectives that is forecast for the end, over 1.5."`
	verdict         float32 `about:"The forecast of the final count: 2 for a sure win, -2 for a sure loss."`
	verdictEnding   float32 `about:"verdict times ending."`
	winningEnding   float32 `about:"winning times the sixth power of late."`
	pointsLead      float32 `about:"The lead in worth destroyed, over 8."`
	worthRatio      float32 `about:"The lead in living worth, against what both sides have left."`
	worthEarly      float32 `about:"The lead in living worth, times the share of the game to come."`
	marginLead      float32 `about:"Twice own_margin less twice foe_margin."`
	ownFrailty      float32 `about:"1 if one more loss shatters the own army, falling towards 0."`
	foeFrailty      float32 `about:"1 if one more loss shatters the foe's army, falling towards 0."`
	ownFireNext     float32 `about:"The best shots of own actions that come before the foe's next."`
	foeFireNext     float32 `about:"The best shots of the foe's actions that come before the own next."`
	ownThreat       float32 `about:"The worst shot that each own unit faces, summed."`
	foeThreat       float32 `about:"The worst shot that each enemy unit faces, summed."`
	retort          float32 `about:"The harm of the own reactions that are now due."`
	pendingHarm     float32 `about:"The net harm that the dice in hand are expected to do, over 1.5."`
	pendingKills    float32 `about:"Their kills, as a share of those that shatter the foe, over 0.3."`
	pendingDenied   float32 `about:"The worth of the actions that those dice deny the foe."`
	pendingSilenced float32 `about:"The enemy fire that those dice prevent, over 2."`
	pendingShatter  float32 `about:"The chance that those dice shatter the foe."`
	pendingVerdict  float32 `about:"What those dice add to the forecast of the count."`
}

// forecastFeatures are those that look to the end of the game, and to what is about to be rolled.
func (w *Overview) forecastFeatures() forecastRow {
	ending := w.late * w.late * w.late
	return forecastRow{
		ending:          w.ending,
		control:         scaled(w.control, 1.5),
		verdict:         2 * w.Odds,
		verdictEnding:   2 * w.Odds * w.ending,
		winningEnding:   w.winning * ending * ending,
		pointsLead:      scaled(w.points, 8),
		worthRatio:      3 * w.worthRatio(),
		worthEarly:      3 * (w.own.worth - w.foe.worth) * (1 - w.late),
		marginLead:      2 * (w.own.margin - w.foe.margin),
		ownFrailty:      w.own.frailty,
		foeFrailty:      w.foe.frailty,
		ownFireNext:     bounded(3 * w.own.next),
		foeFireNext:     bounded(3 * w.foe.next),
		ownThreat:       bounded(5 * w.own.threat),
		foeThreat:       bounded(5 * w.foe.threat),
		retort:          bounded(15 * w.own.retort),
		pendingHarm:     scaled(w.Pending.Harm, 1.5),
		pendingKills:    scaled(w.Pending.kills, 0.3),
		pendingDenied:   scaled(w.Pending.Denied, 1),
		pendingSilenced: scaled(w.Pending.silenced, 2),
		pendingShatter:  w.Pending.shatters,
		pendingVerdict:  scaled(w.Pending.odds, 0.3),
	}
}

// An Offer is the best that the menu holds of each kind. A network's value does not see the menu itself.
type Offer struct {
	attack, shatters, Odds, relief, left float32
}

func BestOffer(estimates []Estimate) (o Offer) {
	for i := range estimates {
		p := &estimates[i]
		o.attack = feature.Max(o.attack, p.harm-p.friendly+feature.Max(p.denied, p.Leader))
		o.shatters, o.Odds = feature.Max(o.shatters, p.shatters), feature.Max(o.Odds, p.Gain.Odds)
		o.relief, o.left = feature.Max(o.relief, p.before.drawn-p.there.drawn), feature.Max(o.left, p.left)
	}
	return o
}

type offerRow struct {
	bestAttack      float32 `about:"The most net harm and denied worth of any menu entry, over 2."`
	bestShatter     float32 `about:"The best chance of any menu entry to shatter the foe."`
	bestVerdictGain float32 `about:"The most that any menu entry adds to the forecast of the count."`
	bestRelief      float32 `about:"The most drawn fire that any menu entry escapes, over 3."`
	secondAction    float32 `about:"1 if the acting unit has another action after this one."`
}

func (o *Offer) features() offerRow {
	return offerRow{
		bestAttack:      scaled(o.attack, 2),
		bestShatter:     o.shatters,
		bestVerdictGain: scaled(o.Odds, 0.3),
		bestRelief:      scaled(o.relief, 3),
		secondAction:    o.left,
	}
}

// An optionRow is the scenario's figures, each as a share of the text's own.
type optionRow struct {
	reactionRange     float32 `about:"The scenario's range for reactions, over 10 inches."`
	fireZone          float32 `about:"The radius of a Fire Zone, over 6 inches."`
	breakPoint        float32 `about:"The percentage of models at which an army shatters, over 25."`
	coverBonus        float32 `about:"What cover adds to a Target score, over 2."`
	objectiveRange    float32 `about:"The range at which an objective is held, over 4 inches."`
	doubleSuppression float32 `about:"1 with double suppression, 0.5 in its strict form, or else 0."`
}

func (s *State) optionFeatures() optionRow {
	return optionRow{
		reactionRange:     scaled(s.ReactionRange.Inches(), 10),
		fireZone:          scaled(s.ZoneRadius.Inches(), 6),
		breakPoint:        scaled(float32(s.BreakPoint), 25),
		coverBonus:        scaled(float32(s.Cover), 2),
		objectiveRange:    scaled(s.ObjectiveRange.Inches(), 4),
		doubleSuppression: feature.Flag(s.DoubleSuppression) * (1 - feature.Flag(s.Strict)/2),
	}
}
