package ai

import (
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
)

type menuRow struct {
	first, move, shoot, charge, ready, pass, activate, command, mount, dismount, toCover, toTransport float32
	lastAction, harm, friendlyHarm, kills, pins, actionsDenied, leaderHarm, reply, fire, fireGain     float32
	firePins, threat, threatGain, worstThreat, latentThreat, pinRisk, reactionRisk, chargeRisk, cover float32
	hidden, toFoe, closing, pull, swing, holds, toObjective, travel, crowd, readiness, carrying, lift float32
	rideThreat, urgency, leaderCentral, leaderCheap                                                   float32
	consequenceRow
}

func (p *Estimate) features() menuRow {
	return menuRow{
		first:          feature.Flag(p.Verb == rules.DoFirst),
		move:           feature.Flag(p.Verb == rules.DoMove),
		shoot:          feature.Flag(p.Verb == rules.DoShoot),
		charge:         feature.Flag(p.Verb == rules.DoCharge),
		ready:          feature.Flag(p.Verb == rules.DoReady),
		pass:           feature.Flag(p.Verb == rules.DoHold || p.Verb == rules.DoDecline),
		activate:       feature.Flag(p.Verb == rules.DoActivate),
		command:        feature.Flag(p.Verb == rules.DoCommand),
		mount:          p.mounts,
		dismount:       feature.Flag(p.Verb == rules.DoLeave),
		toCover:        feature.Flag(p.purpose == toCover),
		toTransport:    feature.Flag(p.purpose == toTransport),
		lastAction:     p.last,
		harm:           scaled(p.harm, 1),
		friendlyHarm:   scaled(p.friendly, 1),
		kills:          scaled(p.Kills, 0.2),
		pins:           scaled(p.pins, 2),
		actionsDenied:  scaled(p.denied, 0.7),
		leaderHarm:     scaled(p.Leader, 0.7),
		reply:          scaled(p.reply, 1),
		fire:           scaled(p.there.fire, 1.5),
		fireGain:       scaled(p.there.fire-p.before.fire, 1),
		firePins:       scaled(p.there.pins, 1),
		threat:         scaled(p.there.threat, 3),
		threatGain:     scaled(p.there.threat-p.before.threat, 2),
		worstThreat:    scaled(p.there.worst, 1.5),
		latentThreat:   scaled(p.there.latent, 4),
		pinRisk:        p.there.pinned / 2,
		reactionRisk:   scaled(p.there.reaction, 1.5),
		chargeRisk:     scaled(p.there.charged, 2),
		cover:          p.there.cover,
		hidden:         p.there.hidden,
		toFoe:          scaled(p.there.gap, 30),
		closing:        scaled(p.before.gap-p.there.gap, 6),
		pull:           scaled(p.pull, 0.25),
		swing:          scaled(p.swing, 1),
		holds:          p.holds,
		toObjective:    scaled(p.distance, 20),
		travel:         p.travel,
		crowd:          scaled(p.crowd, 1),
		readiness:      scaled(p.readiness, 0.7),
		carrying:       p.carrying,
		lift:           p.lift,
		rideThreat:     scaled(p.ride, 2),
		urgency:        scaled(p.urgency, 1),
		leaderCentral:  p.central,
		leaderCheap:    scaled(p.cheap, 1),
		consequenceRow: p.consequences(),
	}
}

type consequenceRow struct {
	silenced, shatters, provoked, stalled, dangerFirst, dangerLast, drawnFirst, drawnLast, shotNext    float32
	shotLater, forgone, controlGain, controlGainLate, verdictGain, short, onward, pullLate, swingFinal float32
	threatLast                                                                                         float32
}

// consequences look beyond the action itself. They are terms of the script as well as features.
func (p *Estimate) consequences() consequenceRow {
	there, before := &p.there, &p.before
	danger, drawn := scaled(there.danger-before.danger, 4), scaled(there.drawn-before.drawn, 2)
	shot := scaled(there.best-before.best, 1)
	return consequenceRow{
		silenced:        scaled(p.silenced, 1.5),
		shatters:        p.shatters,
		provoked:        scaled(p.provoked, 1),
		stalled:         feature.Clamp(p.stalled, 0, rules.ActionsPerTurn),
		dangerFirst:     danger * (1 - p.last),
		dangerLast:      danger * p.last,
		drawnFirst:      drawn * (1 - p.last),
		drawnLast:       drawn * p.last,
		shotNext:        shot * p.left,
		shotLater:       shot * p.last * p.again,
		forgone:         scaled(before.best, 1) * feature.Flag(p.Verb == rules.DoHold),
		controlGain:     scaled(p.Gain.control, 0.15),
		controlGainLate: scaled(p.Gain.control, 0.5) * p.late * p.late,
		verdictGain:     scaled(p.Gain.Odds, 0.3),
		short:           p.short / 2,
		onward:          scaled(p.onward, 1.5),
		pullLate:        scaled(p.pull, 0.25) * p.late,
		swingFinal:      scaled(p.swing, 1) * p.final,
		threatLast:      (scaled(there.threat, 2) - scaled(before.threat, 2)) * p.last,
	}
}
