package evolution

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/floats"
)

var terms = env.Terms{Menu: namesOf(new(prospect).terms), Evaluation: namesOf(new(overview).terms)}

func (s *state) MenuTerms(rows []float32) []float32 {
	var r row
	prospects := s.weigh()
	for i := range prospects {
		prospects[i].terms(&r)
		rows = r.moveTo(rows)
	}
	return rows
}

func (s *state) EvaluationTerms(values []float32) []float32 {
	var r row
	w := s.overview()
	w.terms(&r)
	return r.moveTo(values)
}

// terms gives what concerns a place as the change from where the unit stands, so
// that staying put, and activating another unit, score nothing on them.
func (p *prospect) terms(r *row) {
	there, before := &p.there, &p.before
	first, acts := 1-p.last, 1-p.reaction
	threat := scaled(there.threat, 2) - scaled(before.threat, 2)
	fire := scaled(there.fire+there.pins, 1.5) - scaled(before.fire+before.pins, 1.5)
	closing, pull := scaled(before.gap-there.gap, 6), scaled(p.pull, 0.25)
	deploys := floats.Flag(p.verb == doDeploy)
	moves := 1 - deploys

	r.put("first", floats.Flag(p.verb == doFirst))
	r.put("shoot", floats.Flag(p.verb == doShoot))
	r.put("charge", floats.Flag(p.verb == doCharge))
	r.put("hold", floats.Flag(p.verb == doHold))
	r.put("decline", floats.Flag(p.verb == doDecline))
	r.put("activate", floats.Flag(p.verb == doActivate))
	r.put("command", floats.Flag(p.verb == doCommand))
	r.put("urgency", scaled(p.urgency, 1))

	r.put("harm", scaled(p.harm, 1))
	r.put("harm_final", scaled(p.harm, 1)*p.final)
	r.put("friendly_harm", scaled(p.friendly, 1))
	r.put("kills", scaled(p.kills, 0.2))
	r.put("actions_denied", scaled(p.denied, 0.7))
	r.put("leader_harm", scaled(p.leader, 0.7))
	r.put("reply", scaled(p.reply, 1))
	r.put("readiness", scaled(p.readiness, 0.7))
	r.put("readiness_with_target", scaled(p.readiness, 0.7)*clamp(4*before.fire, 0, 1))

	r.put("threat_first", threat*first)
	r.put("threat_final", threat*p.final)
	r.put("threat_armoured", threat*p.armoured)
	r.put("latent_threat", (scaled(there.latent, 4)-scaled(before.latent, 4))*p.last)
	r.put("reaction_risk", scaled(there.reaction, 1.5)*acts*floats.Flag(p.verb != doHold && p.verb != doActivate && p.verb != doCommand))
	r.put("charge_risk", scaled(there.charged, 2)-scaled(before.charged, 2))
	r.put("cover", there.cover-before.cover)
	r.put("to_cover", floats.Flag(p.purpose == toCover)*(1-p.armoured)*moves)
	r.put("fire_first", fire*first)
	r.put("fire_last", fire*p.last)
	r.put("fire_reaction", fire*p.reaction)

	r.put("pull", pull*moves)
	r.put("pull_armoured", pull*p.armoured*moves)
	r.put("pull_carrying", pull*p.carrying)
	r.put("pull_idle", pull*moves*clamp(1-4*before.fire, 0, 1))
	r.put("swing", scaled(p.swing, 1))
	r.put("swing_late", scaled(p.swing, 1)*p.late*p.late)
	r.put("closing", closing*moves)
	r.put("closing_outranged", closing*moves*p.outranged)
	r.put("closing_weak", closing*moves*(1-p.strength))
	r.put("crowd", scaled(p.crowd, 1)*floats.Flag(p.verb != doActivate)*moves)

	r.put("deploy_pull", pull*deploys)
	r.put("deploy_crowd", scaled(p.crowd, 1)*deploys*(1-p.mounts))
	r.put("deploy_aboard", p.mounts*deploys)
	r.put("board", p.mounts*moves)
	r.put("lift", p.lift)
	r.put("dismount", floats.Flag(p.verb == doLeave))
	r.put("dismount_far", floats.Flag(p.verb == doLeave)*scaled(p.distance, 12))
	r.put("dismount_threatened", floats.Flag(p.verb == doLeave)*scaled(p.ride, 2))
	r.put("leader_central", bounded(p.central+p.cheap))
	p.consequences(r)
}

func (w *overview) terms(r *row) {
	own, foe := &w.own, &w.foe
	early, ending := 1-w.late, w.late*w.late*w.late
	// brink grows as a side nears being shattered.
	brink := func(t *standing) float32 { return larger(1-2.5*t.margin, 0) }
	r.put("opens", w.opens)
	r.put("worth", 2*(own.worth-foe.worth))
	r.put("worth_early", 2*(own.worth-foe.worth)*early)
	r.put("worth_ratio", w.worthRatio())
	r.put("margin", own.margin-foe.margin)
	r.put("brink", brink(foe)-brink(own))
	r.put("power", bounded(2*(own.power-foe.power)*early))
	r.put("fire", bounded(5*(own.fire-foe.fire)))
	r.put("fire_pins", bounded(5*(own.pins-foe.pins)))
	r.put("fire_due", bounded(3*(own.due-foe.due)))
	r.put("threat", bounded(5*(own.threat-foe.threat)))
	r.put("pinned", 2*(own.pinned-foe.pinned))
	r.put("cover", own.cover-foe.cover)
	r.put("actions", own.actions-foe.actions)
	r.put("reactions", own.reactions-foe.reactions)
	r.put("approach", 2*(own.approach-foe.approach)*w.hasObjectives)
	r.put("objectives_near", w.near)
	r.put("objectives_reachable", w.reachable*w.late)
	r.put("objectives_reachable_ending", w.reachable*ending)
	r.put("objectives_held_ending", w.held*ending)
	r.put("winning_ending", w.winning*ending*ending)
	r.put("command", own.command-foe.command)
	r.put("control", w.control)
	r.put("verdict", w.odds+w.pending.odds)
	r.put("verdict_ending", (w.odds+w.pending.odds)*w.ending)
	r.put("frailty", foe.frailty-own.frailty)
	r.put("fire_next", bounded(3*(own.next-foe.next)))
	r.put("retort", bounded(10*own.retort))
	r.put("pending_harm", scaled(w.pending.harm, 3))
	r.put("pending_denied", scaled(w.pending.denied, 2))
	r.put("pending_shatter", w.pending.shatters)
}

func (w *overview) worthRatio() float32 {
	return (w.own.worth - w.foe.worth) / (w.own.worth + w.foe.worth + 0.01)
}
