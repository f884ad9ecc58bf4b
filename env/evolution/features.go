package evolution

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/floats"
)

// A row takes named numbers, so that each name stands beside its formula. With
// names set it collects those too.
type row struct {
	names  *[256]string
	count  uint8
	values [256]float32
}

func (r *row) put(name string, value float32) {
	n := r.count
	if r.names != nil {
		r.names[n] = name
	}
	r.values[n], r.count = value, n+1
}

// moveTo appends the row to others, and empties it.
func (r *row) moveTo(rows []float32) []float32 {
	rows, r.count = append(rows, r.values[:r.count]...), 0
	return rows
}

// namesOf returns the names that a function puts.
func namesOf(write func(*row)) []string {
	r := row{names: new([256]string)}
	write(&r)
	return r.names[:r.count:r.count]
}

var features = env.Features{
	Globals:  append(namesOf(new(overview).features), namesOf(new(offer).features)...),
	Entities: namesOf(new(entity).features),
	Menu:     namesOf(new(prospect).features),
}

func (s *state) Observe(obs *env.Observation) {
	obs.Reset()
	prospects, w := s.weigh(), s.overview()
	var r row
	w.features(&r)
	best := bestOffer(prospects)
	best.features(&r)
	obs.Globals = r.moveTo(obs.Globals)

	// rows maps a unit to its row, as the destroyed have none.
	rows, count, actor := s.survey.rows[:0], int32(0), s.outlook(s.subject()).at
	for i := range s.units {
		if rows = append(rows, env.NoEntity); s.units[i].alive > 0 {
			rows[i] = count
			count++
			e := s.unitEntity(&s.units[i], actor)
			e.features(&r)
			obs.Entities = r.moveTo(obs.Entities)
		}
	}
	for i, at := range s.objectives {
		e := entity{objective: 1, contest: w.contests[i], grip: s.claims().grip(s.claims().lead[i])}
		s.locate(&e, at, actor)
		e.features(&r)
		obs.Entities = r.moveTo(obs.Entities)
	}
	s.survey.rows = rows

	for i := range prospects {
		prospects[i].features(&r)
		obs.Menu, obs.Links = r.moveTo(obs.Menu), append(obs.Links, s.link(&s.menu[i], count))
	}
}

// subject returns the unit that the menu is mostly about.
func (s *state) subject() *unit {
	if u := &s.units[s.menu[0].unit]; u.alive > 0 {
		return u
	}
	// Only the choice of order names no unit.
	for i := range s.units {
		if s.units[i].alive > 0 {
			return &s.units[i]
		}
	}
	panic("a game goes on without models")
}

// link points an entry at its unit, and at its target or the objective that it heads for.
func (s *state) link(a *action, unitRows int32) env.Link {
	link := env.Link{Actor: s.survey.rows[a.unit], Target: env.NoEntity}
	switch {
	case s.phase < deploying:
		link.Actor = env.NoEntity
	case a.verb == doShoot || a.verb == doCharge || a.target.number > 0:
		link.Target = s.survey.rows[a.target.unit]
	case a.purpose == toObjective:
		for i, at := range s.objectives {
			if link.Target == env.NoEntity || a.at.Dist2(at) < a.at.Dist2(s.objectives[link.Target-unitRows]) {
				link.Target = unitRows + int32(i)
			}
		}
	}
	return link
}

func (w *overview) features(r *row) {
	r.put("ordering", floats.Flag(w.phase <= choosingOrder))
	r.put("deploying", floats.Flag(w.phase == deploying))
	r.put("acting", floats.Flag(w.phase == acting))
	r.put("reacting", floats.Flag(w.phase == reacting))
	r.put("giving_dice", floats.Flag(w.phase == placing || w.phase == striking))
	r.put("late", w.late)
	r.put("final_turn", w.final)
	r.put("opens", w.opens)
	r.put("alternating", w.alternating)
	r.put("has_objectives", w.hasObjectives)
	r.put("objectives_held", w.held)
	r.put("objectives_near", w.near)
	r.put("objectives_reachable", w.reachable)
	r.put("objectives_reachable_late", w.reachable*w.late*w.late)
	r.put("winning", w.winning)
	r.put("worth_lead", 2*(w.own.worth-w.foe.worth))
	r.put("own_worth", w.own.worth)
	r.put("foe_worth", w.foe.worth)
	r.put("own_margin", w.own.margin)
	r.put("foe_margin", w.foe.margin)
	r.put("own_fire", bounded(5*w.own.fire))
	r.put("foe_fire", bounded(5*w.foe.fire))
	r.put("own_fire_due", bounded(3*w.own.due))
	r.put("foe_fire_due", bounded(3*w.foe.due))
	r.put("own_cover", w.own.cover)
	r.put("foe_cover", w.foe.cover)
	r.put("own_pinned", 2*w.own.pinned)
	r.put("foe_pinned", 2*w.foe.pinned)
	r.put("own_power", bounded(w.own.power))
	r.put("foe_power", bounded(w.foe.power))
	r.put("own_actions", w.own.actions)
	r.put("foe_actions", w.foe.actions)
	r.put("own_reactions", w.own.reactions)
	r.put("foe_reactions", w.foe.reactions)
	r.put("own_approach", w.own.approach)
	r.put("foe_approach", w.foe.approach)
	r.put("own_command", w.own.command)
	r.put("foe_command", w.foe.command)
	w.forecastFeatures(r)
}

// forecastFeatures are those that look to the end of the game, and to what is about to be rolled.
func (w *overview) forecastFeatures(r *row) {
	ending := w.late * w.late * w.late
	r.put("ending", w.ending)
	r.put("control", scaled(w.control, 1.5))
	r.put("verdict", 2*w.odds)
	r.put("verdict_ending", 2*w.odds*w.ending)
	r.put("winning_ending", w.winning*ending*ending)
	r.put("points_lead", scaled(w.points, 8))
	r.put("worth_ratio", 3*w.worthRatio())
	r.put("worth_early", 3*(w.own.worth-w.foe.worth)*(1-w.late))
	r.put("margin_lead", 2*(w.own.margin-w.foe.margin))
	r.put("own_frailty", w.own.frailty)
	r.put("foe_frailty", w.foe.frailty)
	r.put("own_fire_next", bounded(3*w.own.next))
	r.put("foe_fire_next", bounded(3*w.foe.next))
	r.put("own_threat", bounded(5*w.own.threat))
	r.put("foe_threat", bounded(5*w.foe.threat))
	r.put("retort", bounded(15*w.own.retort))
	r.put("pending_harm", scaled(w.pending.harm, 1.5))
	r.put("pending_kills", scaled(w.pending.kills, 0.3))
	r.put("pending_denied", scaled(w.pending.denied, 1))
	r.put("pending_silenced", scaled(w.pending.silenced, 2))
	r.put("pending_shatter", w.pending.shatters)
	r.put("pending_verdict", scaled(w.pending.odds, 0.3))
}

// An offer is the best that the menu holds of each kind. A network's value does not see the menu itself.
type offer struct {
	attack, shatters, odds, relief, left float32
}

func bestOffer(prospects []prospect) (o offer) {
	for i := range prospects {
		p := &prospects[i]
		o.attack = larger(o.attack, p.harm-p.friendly+larger(p.denied, p.leader))
		o.shatters, o.odds = larger(o.shatters, p.shatters), larger(o.odds, p.gain.odds)
		o.relief, o.left = larger(o.relief, p.before.drawn-p.there.drawn), larger(o.left, p.left)
	}
	return o
}

func (o *offer) features(r *row) {
	r.put("best_attack", scaled(o.attack, 2))
	r.put("best_shatter", o.shatters)
	r.put("best_verdict_gain", scaled(o.odds, 0.3))
	r.put("best_relief", scaled(o.relief, 3))
	r.put("second_action", o.left)
}

// An entity is a unit or an objective.
type entity struct {
	side, objective float32
	// x and y run from -1 to 1, with the deciding seat's edge at y = -1.
	x, y, toActor float32
	contest
	exposure
	models, worth, armoured, move, reach float32
	power                                [2]float32
	readied, aboard, undeployed, command float32
	actions, toLose, mayReact, active    float32
	toObjective, cargo                   float32
	grip, due, provoked, leaderless      float32
}

func (s *state) locate(e *entity, at, actor point) {
	turned := sign(s.seat, 0)
	e.x = turned * (2*float32(at.X)/float32(s.table.Max.X) - 1)
	e.y = turned * (2*float32(at.Y)/float32(s.table.Max.Y) - 1)
	e.toActor = inches(at, actor)
}

func (s *state) unitEntity(u *unit, actor point) entity {
	o := s.outlook(u)
	e := entity{
		side: sign(u.side, s.seat), exposure: *s.exposure(u), models: float32(u.alive), worth: o.worth,
		armoured: floats.Flag(o.body.armoured), move: o.move.Inches(), reach: o.reach.Inches(), power: o.power, readied: o.readied,
		aboard: floats.Flag(u.place == aboard), undeployed: floats.Flag(u.place == undeployed), command: floats.Flag(u.command),
		actions: float32(u.actions), toLose: float32(s.toLose(u)), mayReact: floats.Flag(u.mayReact()), active: floats.Flag(u.id == s.active),
		toObjective: o.toObjective, cargo: o.cargo, due: s.actionsDue(u),
		provoked: floats.Flag(u.provoked && u.mayReact()), leaderless: floats.Flag(u.leader < 0),
	}
	s.locate(&e, o.at, actor)
	return e
}

// scaled brings a figure that is mostly below a typical value to about 1, and caps it at 2.
func scaled(x, typical float32) float32 { return capped(x*(1/typical), 2) }

// bounded keeps a figure in range however strong a player's own cards are.
func bounded(x float32) float32 { return capped(x, 8) }

func (e *entity) features(r *row) {
	r.put("side", e.side)
	r.put("objective", e.objective)
	r.put("x", e.x)
	r.put("y", e.y)
	r.put("to_actor", scaled(e.toActor, 40))
	r.put("own_garrison", scaled(e.own, 8))
	r.put("foe_garrison", scaled(e.foe, 8))
	r.put("near_lead", e.near)
	r.put("reachable_lead", e.reachable)
	r.put("models", scaled(e.models, 8))
	r.put("worth", scaled(e.worth, 5))
	r.put("armoured", e.armoured)
	r.put("move", scaled(e.move, 10))
	r.put("reach", scaled(e.reach, 40))
	r.put("soft_power", scaled(e.power[0], 3))
	r.put("hard_power", scaled(e.power[1], 0.7))
	r.put("readied", scaled(e.readied, 1))
	r.put("aboard", e.aboard)
	r.put("cargo", scaled(e.cargo, 2))
	r.put("undeployed", e.undeployed)
	r.put("command", e.command)
	r.put("actions", e.actions/2)
	r.put("actions_to_lose", e.toLose/2)
	r.put("may_react", e.mayReact)
	r.put("active", e.active)
	r.put("to_objective", scaled(e.toObjective, 20))
	r.put("to_foe", scaled(e.gap, 30))
	r.put("fire", scaled(e.fire, 1.5))
	r.put("fire_pins", scaled(e.pins, 1))
	r.put("threat", scaled(e.threat, 3))
	r.put("pin_risk", e.pinned/2)
	r.put("cover", e.cover)
	r.put("hidden", e.hidden)
	r.put("grip", e.grip)
	r.put("fire_due", scaled(e.best*e.due, 3))
	r.put("provoked", e.provoked)
	r.put("leaderless", e.leaderless)
}

func (p *prospect) features(r *row) {
	r.put("first", floats.Flag(p.verb == doFirst))
	r.put("move", floats.Flag(p.verb == doMove))
	r.put("shoot", floats.Flag(p.verb == doShoot))
	r.put("charge", floats.Flag(p.verb == doCharge))
	r.put("ready", floats.Flag(p.verb == doReady))
	r.put("pass", floats.Flag(p.verb == doHold || p.verb == doDecline))
	r.put("activate", floats.Flag(p.verb == doActivate))
	r.put("command", floats.Flag(p.verb == doCommand))
	r.put("mount", p.mounts)
	r.put("dismount", floats.Flag(p.verb == doLeave))
	r.put("to_cover", floats.Flag(p.purpose == toCover))
	r.put("to_transport", floats.Flag(p.purpose == toTransport))
	r.put("last_action", p.last)
	r.put("harm", scaled(p.harm, 1))
	r.put("friendly_harm", scaled(p.friendly, 1))
	r.put("kills", scaled(p.kills, 0.2))
	r.put("pins", scaled(p.pins, 2))
	r.put("actions_denied", scaled(p.denied, 0.7))
	r.put("leader_harm", scaled(p.leader, 0.7))
	r.put("reply", scaled(p.reply, 1))
	r.put("fire", scaled(p.there.fire, 1.5))
	r.put("fire_gain", scaled(p.there.fire-p.before.fire, 1))
	r.put("fire_pins", scaled(p.there.pins, 1))
	r.put("threat", scaled(p.there.threat, 3))
	r.put("threat_gain", scaled(p.there.threat-p.before.threat, 2))
	r.put("worst_threat", scaled(p.there.worst, 1.5))
	r.put("latent_threat", scaled(p.there.latent, 4))
	r.put("pin_risk", p.there.pinned/2)
	r.put("reaction_risk", scaled(p.there.reaction, 1.5))
	r.put("charge_risk", scaled(p.there.charged, 2))
	r.put("cover", p.there.cover)
	r.put("hidden", p.there.hidden)
	r.put("to_foe", scaled(p.there.gap, 30))
	r.put("closing", scaled(p.before.gap-p.there.gap, 6))
	r.put("pull", scaled(p.pull, 0.25))
	r.put("swing", scaled(p.swing, 1))
	r.put("holds", p.holds)
	r.put("to_objective", scaled(p.distance, 20))
	r.put("travel", p.travel)
	r.put("crowd", scaled(p.crowd, 1))
	r.put("readiness", scaled(p.readiness, 0.7))
	r.put("carrying", p.carrying)
	r.put("lift", p.lift)
	r.put("ride_threat", scaled(p.ride, 2))
	r.put("urgency", scaled(p.urgency, 1))
	r.put("leader_central", p.central)
	r.put("leader_cheap", scaled(p.cheap, 1))
	p.consequences(r)
}

// consequences look beyond the action itself. They are terms of the script as well as features.
func (p *prospect) consequences(r *row) {
	there, before := &p.there, &p.before
	danger, drawn := scaled(there.danger-before.danger, 4), scaled(there.drawn-before.drawn, 2)
	shot := scaled(there.best-before.best, 1)
	r.put("silenced", scaled(p.silenced, 1.5))
	r.put("shatters", p.shatters)
	r.put("provoked", scaled(p.provoked, 1))
	r.put("stalled", clamp(p.stalled, 0, actionsPerTurn))
	r.put("danger_first", danger*(1-p.last))
	r.put("danger_last", danger*p.last)
	r.put("drawn_first", drawn*(1-p.last))
	r.put("drawn_last", drawn*p.last)
	r.put("shot_next", shot*p.left)
	r.put("shot_later", shot*p.last*p.again)
	r.put("forgone", scaled(before.best, 1)*floats.Flag(p.verb == doHold))
	r.put("control_gain", scaled(p.gain.control, 0.15))
	r.put("control_gain_late", scaled(p.gain.control, 0.5)*p.late*p.late)
	r.put("verdict_gain", scaled(p.gain.odds, 0.3))
	r.put("short", p.short/2)
	r.put("onward", scaled(p.onward, 1.5))
	r.put("pull_late", scaled(p.pull, 0.25)*p.late)
	r.put("swing_final", scaled(p.swing, 1)*p.final)
	r.put("threat_last", (scaled(there.threat, 2)-scaled(before.threat, 2))*p.last)
}
