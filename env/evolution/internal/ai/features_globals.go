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
	ordering, deploying, acting, reacting, givingDice, late, finalTurn, opens, alternating               float32
	hasObjectives, objectivesHeld, objectivesNear, objectivesReachable, objectivesReachableLate, winning float32
	worthLead, ownWorth, foeWorth, ownMargin, foeMargin, ownFire, foeFire, ownFireDue, foeFireDue        float32
	ownCover, foeCover, ownPinned, foePinned, ownPower, foePower, ownActions, foeActions, ownReactions   float32
	foeReactions, ownApproach, foeApproach, ownCommand, foeCommand                                       float32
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
	ending, control, verdict, verdictEnding, winningEnding, pointsLead, worthRatio, worthEarly float32
	marginLead, ownFrailty, foeFrailty, ownFireNext, foeFireNext, ownThreat, foeThreat, retort float32
	pendingHarm, pendingKills, pendingDenied, pendingSilenced, pendingShatter, pendingVerdict  float32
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
	bestAttack, bestShatter, bestVerdictGain, bestRelief, secondAction float32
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
	reactionRange, fireZone, breakPoint, coverBonus, objectiveRange, doubleSuppression float32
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
