package ai

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
)

// Terms names what the script weighs.
var Terms = env.Terms{Menu: feature.Names[menuTerms](), Evaluation: feature.Names[evaluationTerms]()}

func (s *State) MenuTerms(rows []float32) []float32 {
	estimates := s.EstimateMenu()
	for i := range estimates {
		rows = feature.Append(rows, new(estimates[i].terms()))
	}
	return rows
}

func (s *State) EvaluationTerms(values []float32) []float32 {
	w := s.Overview()
	return feature.Append(values, new(w.terms()))
}

type menuTerms struct {
	first, shoot, charge, hold, decline, activate, command, urgency, harm, harmFinal, friendlyHarm     float32
	kills, actionsDenied, leaderHarm, reply, readiness, readinessWithTarget, threatFirst, threatFinal  float32
	threatArmoured, latentThreat, reactionRisk, chargeRisk, cover, toCover, fireFirst, fireLast        float32
	fireReaction, pull, pullArmoured, pullCarrying, pullIdle, swing, swingLate, closing                float32
	closingOutranged, closingWeak, crowd, deployPull, deployCrowd, deployAboard, board, lift, dismount float32
	dismountFar, dismountThreatened, leaderCentral                                                     float32
	consequenceRow
}

// terms gives what concerns a place as the change from where the unit stands, so
// that staying put, and activating another unit, score nothing on them.
func (p *Estimate) terms() menuTerms {
	there, before := &p.there, &p.before
	first, acts := 1-p.last, 1-p.reaction
	threat := scaled(there.threat, 2) - scaled(before.threat, 2)
	fire := scaled(there.fire+there.pins, 1.5) - scaled(before.fire+before.pins, 1.5)
	closing, pull := scaled(before.gap-there.gap, 6), scaled(p.pull, 0.25)
	deploys := feature.Flag(p.Verb == rules.DoDeploy)
	moves := 1 - deploys

	return menuTerms{
		first:               feature.Flag(p.Verb == rules.DoFirst),
		shoot:               feature.Flag(p.Verb == rules.DoShoot),
		charge:              feature.Flag(p.Verb == rules.DoCharge),
		hold:                feature.Flag(p.Verb == rules.DoHold),
		decline:             feature.Flag(p.Verb == rules.DoDecline),
		activate:            feature.Flag(p.Verb == rules.DoActivate),
		command:             feature.Flag(p.Verb == rules.DoCommand),
		urgency:             scaled(p.urgency, 1),
		harm:                scaled(p.harm, 1),
		harmFinal:           scaled(p.harm, 1) * p.final,
		friendlyHarm:        scaled(p.friendly, 1),
		kills:               scaled(p.Kills, 0.2),
		actionsDenied:       scaled(p.denied, 0.7),
		leaderHarm:          scaled(p.Leader, 0.7),
		reply:               scaled(p.reply, 1),
		readiness:           scaled(p.readiness, 0.7),
		readinessWithTarget: scaled(p.readiness, 0.7) * feature.Share(4*before.fire),
		threatFirst:         threat * first,
		threatFinal:         threat * p.final,
		threatArmoured:      threat * p.armoured,
		latentThreat:        (scaled(there.latent, 4) - scaled(before.latent, 4)) * p.last,
		reactionRisk: scaled(there.reaction, 1.5) * acts * feature.Flag(p.Verb != rules.DoHold &&
			p.Verb != rules.DoActivate && p.Verb != rules.DoCommand),
		chargeRisk:         scaled(there.charged, 2) - scaled(before.charged, 2),
		cover:              there.cover - before.cover,
		toCover:            feature.Flag(p.purpose == toCover) * (1 - p.armoured) * moves,
		fireFirst:          fire * first,
		fireLast:           fire * p.last,
		fireReaction:       fire * p.reaction,
		pull:               pull * moves,
		pullArmoured:       pull * p.armoured * moves,
		pullCarrying:       pull * p.carrying,
		pullIdle:           pull * moves * feature.Share(1-4*before.fire),
		swing:              scaled(p.swing, 1),
		swingLate:          scaled(p.swing, 1) * p.late * p.late,
		closing:            closing * moves,
		closingOutranged:   closing * moves * p.outranged,
		closingWeak:        closing * moves * (1 - p.strength),
		crowd:              scaled(p.crowd, 1) * feature.Flag(p.Verb != rules.DoActivate) * moves,
		deployPull:         pull * deploys,
		deployCrowd:        scaled(p.crowd, 1) * deploys * (1 - p.mounts),
		deployAboard:       p.mounts * deploys,
		board:              p.mounts * moves,
		lift:               p.lift,
		dismount:           feature.Flag(p.Verb == rules.DoLeave),
		dismountFar:        feature.Flag(p.Verb == rules.DoLeave) * scaled(p.distance, 12),
		dismountThreatened: feature.Flag(p.Verb == rules.DoLeave) * scaled(p.ride, 2),
		leaderCentral:      bounded(p.central + p.cheap),
		consequenceRow:     p.consequences(),
	}
}

type evaluationTerms struct {
	opens, worth, worthEarly, worthRatio, margin, brink, power, fire, firePins, fireDue, threat, pinned float32
	cover, actions, reactions, approach, objectivesNear, objectivesReachable, objectivesReachableEnding float32
	objectivesHeldEnding, winningEnding, command, control, verdict, verdictEnding, frailty, fireNext    float32
	retort, pendingHarm, pendingDenied, pendingShatter                                                  float32
}

func (w *Overview) terms() evaluationTerms {
	own, foe := &w.own, &w.foe
	early, ending := 1-w.late, w.late*w.late*w.late
	// brink grows as a side nears being shattered.
	brink := func(t *sideSummary) float32 { return feature.Max(1-2.5*t.margin, 0) }
	return evaluationTerms{
		opens:                     w.opens,
		worth:                     2 * (own.worth - foe.worth),
		worthEarly:                2 * (own.worth - foe.worth) * early,
		worthRatio:                w.worthRatio(),
		margin:                    own.margin - foe.margin,
		brink:                     brink(foe) - brink(own),
		power:                     bounded(2 * (own.power - foe.power) * early),
		fire:                      bounded(5 * (own.fire - foe.fire)),
		firePins:                  bounded(5 * (own.pins - foe.pins)),
		fireDue:                   bounded(3 * (own.due - foe.due)),
		threat:                    bounded(5 * (own.threat - foe.threat)),
		pinned:                    2 * (own.pinned - foe.pinned),
		cover:                     own.cover - foe.cover,
		actions:                   own.actions - foe.actions,
		reactions:                 own.reactions - foe.reactions,
		approach:                  2 * (own.approach - foe.approach) * w.hasObjectives,
		objectivesNear:            w.near,
		objectivesReachable:       w.reachable * w.late,
		objectivesReachableEnding: w.reachable * ending,
		objectivesHeldEnding:      w.held * ending,
		winningEnding:             w.winning * ending * ending,
		command:                   own.command - foe.command,
		control:                   w.control,
		verdict:                   w.Odds + w.Pending.odds,
		verdictEnding:             (w.Odds + w.Pending.odds) * w.ending,
		frailty:                   foe.frailty - own.frailty,
		fireNext:                  bounded(3 * (own.next - foe.next)),
		retort:                    bounded(10 * own.retort),
		pendingHarm:               scaled(w.Pending.Harm, 3),
		pendingDenied:             scaled(w.Pending.Denied, 2),
		pendingShatter:            w.Pending.shatters,
	}
}

func (w *Overview) worthRatio() float32 {
	return (w.own.worth - w.foe.worth) / (w.own.worth + w.foe.worth + 0.01)
}
