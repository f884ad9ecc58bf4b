package ai

import (
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
)

type menuRow struct {
	first         float32 `about:"1 for choosing to go first."`
	move          float32 `about:"1 for a Move."`
	shoot         float32 `about:"1 for a Shoot."`
	charge        float32 `about:"1 for a Charge."`
	ready         float32 `about:"1 for a Ready action."`
	pass          float32 `about:"1 for holding, or declining to react."`
	activate      float32 `about:"1 for activating another unit."`
	command       float32 `about:"1 for a command unit's order."`
	mount         float32 `about:"1 for going aboard a transport."`
	dismount      float32 `about:"1 for leaving a transport."`
	toCover       float32 `about:"1 for a move that heads for cover."`
	toTransport   float32 `about:"1 for a move that heads for a transport."`
	lastAction    float32 `about:"1 if the enemy may fire before the unit acts again."`
	harm          float32 `about:"The harm that it does to the enemy."`
	friendlyHarm  float32 `about:"The harm that it does to its own side, with actions denied."`
	kills         float32 `about:"Its kills, as a share of those that shatter the foe, over 0.2."`
	pins          float32 `about:"The actions that it denies the enemy, over 2."`
	actionsDenied float32 `about:"The worth of those actions, over 0.7."`
	leaderHarm    float32 `about:"The worth of the actions lost with leaders that it kills, over 0.7."`
	reply         float32 `about:"The harm of the fire that its target could return as a reaction."`
	fire          float32 `about:"The harm of the unit's best shot afterwards, over 1.5."`
	fireGain      float32 `about:"How much that harm rises."`
	firePins      float32 `about:"The most worth in actions that one shot denies afterwards."`
	threat        float32 `about:"The harm of one Shoot from every enemy that then sees it, over 3."`
	threatGain    float32 `about:"How much that harm rises, over 2."`
	worstThreat   float32 `about:"The harm of the worst of those shots, over 1.5."`
	latentThreat  float32 `about:"The harm from enemies that would have to move first, over 4."`
	pinRisk       float32 `about:"The actions that the unit may then lose to fire, over 2."`
	reactionRisk  float32 `about:"The harm from enemies that it would provoke there, over 1.5."`
	chargeRisk    float32 `about:"The harm from enemies that could then charge it, over 2."`
	cover         float32 `about:"The share of its nearest enemies against which it then has cover."`
	hidden        float32 `about:"The share of its nearest enemies that then cannot fire at it."`
	toFoe         float32 `about:"Its distance from the nearest enemy afterwards, over 30 inches."`
	closing       float32 `about:"How much nearer that is, over 6 inches."`
	pull          float32 `about:"The gain in nearness to an objective that needs the unit."`
	swing         float32 `about:"The gain in control of objectives, as models now stand."`
	holds         float32 `about:"The share of the unit that is then at an objective."`
	toObjective   float32 `about:"Its distance from the nearest objective afterwards, over 20 inches."`
	travel        float32 `about:"The share of its Move that it goes."`
	crowd         float32 `about:"How closely friends then stand by, within 9 inches."`
	readiness     float32 `about:"The share of fire power gained by Ready or lost by moving, over 0.7."`
	carrying      float32 `about:"1 if the unit has passengers."`
	lift          float32 `about:"What boarding gains: more for a far objective and a sturdy transport."`
	rideThreat    float32 `about:"The threat to the transport that it boards or leaves, over 2."`
	urgency       float32 `about:"How the shot of the unit to activate compares with the suggested one's."`
	leaderCentral float32 `about:"For a new leader, how central and far from the enemy it stands."`
	leaderCheap   float32 `about:"For a new leader, how much cheaper it is than the unit's mean model."`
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
	silenced        float32 `about:"The fire that the enemy's lost models and actions would have made."`
	shatters        float32 `about:"The chance that it shatters the enemy army."`
	provoked        float32 `about:"The harm of all the reactions that follow."`
	stalled         float32 `about:"The actions that those reactions cost the unit."`
	dangerFirst     float32 `about:"The rise in all that foes could do to it, if it acts again first."`
	dangerLast      float32 `about:"The same rise, if this is its last action before theirs."`
	drawnFirst      float32 `about:"The rise in drawn fire, if the unit acts again first."`
	drawnLast       float32 `about:"The rise in drawn fire, if this is its last action before theirs."`
	shotNext        float32 `about:"The gain in its best shot, if it has an action left to take it."`
	shotLater       float32 `about:"The gain in its best shot, if that waits for a later activation."`
	forgone         float32 `about:"The worth of the best shot that holding gives up."`
	controlGain     float32 `about:"The gain in the objectives forecast for the end, over 0.15."`
	controlGainLate float32 `about:"That gain over 0.5, times the square of the share of turns begun."`
	verdictGain     float32 `about:"The gain in the forecast of the final count."`
	short           float32 `about:"The moves that it still needs to reach its shelter, over 2."`
	onward          float32 `about:"How much better off it will be in that shelter, over 1.5."`
	pullLate        float32 `about:"pull times the share of turns begun."`
	swingFinal      float32 `about:"swing, in the last turn only."`
	threatLast      float32 `about:"The rise in threat, if this is its last action before the enemy's."`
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
