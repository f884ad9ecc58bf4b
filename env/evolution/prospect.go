package evolution

import "github.com/sandtable/sandtable/env"

// A prospect is what a menu entry is expected to bring. Worths are on the scale of features.
type prospect struct {
	verb    verb
	purpose purpose
	// last is 1 if the enemy may fire before the unit acts again, and reaction if this is one.
	last, reaction float32
	// late grows from 0 to 1 through the game, and final is 1 in its last turn.
	late, final float32

	// harm is done to the enemy and friendly to one's own side.
	harm, friendly float32
	// kills is the enemy's models, as a share of those that it can still lose.
	kills float32
	// pins is the actions denied and denied their worth; leader is the worth of those lost with a leader.
	pins, denied, leader float32
	// reply is the fire that the target could return as a reaction.
	reply float32

	// there is the unit's exposure afterwards, and before is that now.
	there, before exposure
	// pull is the gain in nearness to an objective that needs the unit, and swing that in objectives held.
	pull, swing float32
	// holds is the share of the unit that is then at an objective, and distance the inches to the nearest.
	holds, distance float32
	// travel is the share of its Move that it goes, and crowd how closely friends stand by.
	travel, crowd float32
	// readiness is the power that it gains by a Ready action or loses by moving.
	readiness float32
	// outranged is 1 if its weapons do not reach the nearest foe.
	outranged float32

	armoured, carrying, strength float32
	// mounts is 1 for going aboard, and ride the threat to the transport that it boards or leaves.
	mounts, ride float32
	// lift grows with the way that is left to an objective, and with how sturdy the transport is.
	lift float32
	// urgency is how much better a shot the unit to be activated has than the one suggested.
	urgency float32
	// central and cheap describe a new leader.
	central, cheap float32
}

// weigh returns a prospect for each menu entry.
func (s *state) weigh() []prospect {
	n, v := s.Menu(), &s.survey
	if v.weighed == v.stamp() {
		return v.prospects
	}
	v.weighed, v.prospects = v.stamp(), v.prospects[:0]
	var stay prospect
	var c compass
	for i := range n {
		a := &s.menu[i]
		u := &s.units[a.unit]
		if i == 0 || a.unit != s.menu[i-1].unit {
			stay = s.staying(u, &c, a.verb)
		}
		v.prospects = append(v.prospects, stay)
		p := &v.prospects[i]
		p.verb, p.purpose = a.verb, a.purpose
		s.foresee(p, u, a, &c)
	}
	return v.prospects
}

// staying returns the prospect of a unit that does nothing, and sets the compass for it.
func (s *state) staying(u *unit, c *compass, v verb) prospect {
	p := prospect{late: float32(s.turn) / float32(s.turns), final: flag(s.turn == s.turns), reaction: flag(s.phase == reacting)}
	if s.phase < deploying {
		return p
	}
	o := s.surroundings(u)
	p.before = *s.exposure(u)
	p.there = p.before
	p.last = flag(s.phase != acting || u.actions-u.pinned <= 1)
	p.armoured, p.strength = flag(o.body.armoured), o.worth/(float32(u.points)*s.worth)
	p.outranged = flag(p.before.gap > o.reach.Inches())
	p.carrying = flag(o.cargo > 0)
	if v != doActivate && s.phase <= reacting {
		s.setCompass(c, u)
		p.holds, p.distance, p.crowd = c.now.holds, c.now.distance, s.crowding(u, o.at)
	}
	return p
}

func (s *state) foresee(p *prospect, u *unit, a *action, c *compass) {
	switch a.verb {
	case doMove, doLeave, doDeploy, doBoard:
		s.foreseeMove(p, u, a, c, a.end)
	case doShoot:
		s.foreseeShots(p, u, a)
	case doCharge:
		s.foreseeCharge(p, u, a, c)
	case doReady:
		p.readiness = s.outlook(u).unready
	case doHold:
		p.last = 1
	case doActivate:
		p.urgency = clamp(s.urgency(u)-s.urgency(&s.units[s.menu[0].unit]), -2, 0)
	case doCommand:
		// It pays when the unit after the suggested one also has a good shot.
		for _, b := range s.menu {
			if b.verb == doActivate {
				p.urgency = larger(p.urgency, s.urgency(&s.units[b.unit]))
			}
		}
	case doPlace, doStrike:
		trial := &s.survey.trial
		trial.copyFrom(&s.volley)
		trial.assign(s.pick(a.policy))
		s.tally(p, trial, s.survey.loads)
		for t, target := range trial.targets {
			if victim := &s.units[target.unit]; !trial.melee && trial.firstOfUnit(t) {
				s.deny(p, victim, float32(s.suppression(trial, victim, false)))
			}
		}
	case doLead:
		m, o := s.find(a.target), s.surroundings(u)
		p.central = clamp((inches(m.at, o.enemy)-inches(o.at, o.enemy)-inches(m.at, o.at))/3, -1, 1) * flag(u.present())
		p.cheap = 1 - float32(m.points*u.alive)*s.worth/o.worth
	}
}

func (s *state) foreseeMove(p *prospect, u *unit, a *action, c *compass, end point) {
	o := s.surroundings(u)
	then := c.read(s, end, u.alive)
	if a.verb == doBoard || a.verb == doDeploy && a.target.number > 0 {
		p.mounts, p.ride = 1, s.exposure(&s.units[a.target.unit]).threat
		p.there, then = exposure{gap: inches(end, o.enemy)}, c.read(s, end, 0)
		p.lift = clamp(then.distance/12-0.5, -0.5, 1) * clamp(s.outlook(&s.units[a.target.unit]).hits/2, 0, 1)
	} else {
		p.there, p.crowd = s.exposureAt(u, end, true), s.crowding(u, end)
	}
	if a.verb == doLeave {
		p.ride = s.exposure(&s.units[u.carrier.unit]).threat
	}
	p.pull, p.swing, p.holds, p.distance = then.pull-c.now.pull, then.control-c.now.control, then.holds, then.distance
	if u.present() {
		p.travel, p.readiness = clamp(inches(o.at, end)/larger(o.move.Inches(), 1), 0, 1), -o.readied
	}
}

// foreseeShots aims the volley as the rules would, and spreads its dice evenly from the nearest target on.
func (s *state) foreseeShots(p *prospect, u *unit, a *action) {
	v := &s.survey.trial
	s.aim(v, u, *a, nil)
	loads := s.freshLoads(v)
	next := 0
	for i := range v.firers {
		f, row := &v.firers[i], v.row(i)
		for range f.count {
			for row[next%len(row)] == blocked {
				next++
			}
			t := next % len(row)
			m := &s.models[v.targets[t].model]
			toHit, toKill := s.scores(m, s.models[f.model].at, row[t])
			loads[t] += s.gain(v.targets[t], loads[t], f.hits(toHit, toKill, failsSave(m.card, f.piercing)))
			v.shots = append(v.shots, shot{firer: i, target: t})
			next++
		}
	}
	s.tally(p, v, loads)
	for t, target := range v.targets {
		if victim := &s.units[target.unit]; v.firstOfUnit(t) {
			counted, double := v.counted(victim, false)
			s.deny(p, victim, clamp(s.expectedPins(victim, float32(counted), double), 0, float32(actionsPerTurn-victim.pinned)))
		}
	}
	s.foreseeReply(p, u, &s.units[a.target.unit], s.outlook(u).at)
}

// foreseeReply estimates the fire that a target returns at a unit, unless it is suppressed first.
func (s *state) foreseeReply(p *prospect, u, foe *unit, at point) {
	if s.phase == reacting || foe.reacted || foe.pinned > 0 {
		return
	}
	o, f := s.outlook(u), s.outlook(foe)
	seen, _ := s.glance(at, f.at, inches(at, f.at), o.body, f.body)
	p.reply = s.salvo(f, o, u, at.Dist(f.at)-u.widest-foe.widest, seen, false).harm * clamp(1-p.pins, 0, 1)
}

// tally adds up the Hits that a volley's targets are expected to lose.
func (s *state) tally(p *prospect, v *volley, loads []float32) {
	enemy := s.seat.Other()
	for t, target := range v.targets {
		m, u := &s.models[target.model], &s.units[target.unit]
		worth := loads[t] * (float32(m.points)*reciprocals[m.hits]*s.worth + s.outlook(u).cargo)
		if u.side != enemy {
			p.friendly += worth
			continue
		}
		p.harm += worth
		p.kills += loads[t] * reciprocals[m.left] / float32(s.standing[enemy]-s.breakAt[enemy])
		if s.leads(target) {
			// Before the roll, the nearest model's die is likely to be better than most.
			odds := loads[t] * (1 + flag(t == 0 && len(loads) > 1 && s.phase <= reacting))
			p.leader += clamp(odds, 0, 1) * actionsPerTurn * s.outlook(u).actionWorth()
		}
	}
}

// deny counts the actions that a unit is expected to lose.
func (s *state) deny(p *prospect, u *unit, pins float32) {
	worth := pins * s.outlook(u).actionWorth() * flag(u.leader >= 0)
	if u.side == s.seat {
		p.friendly += worth
	} else {
		p.pins, p.denied = p.pins+pins, p.denied+worth
	}
}

// foreseeCharge counts the models that a straight move takes into contact.
func (s *state) foreseeCharge(p *prospect, u *unit, a *action, c *compass) {
	foe := &s.units[a.target.unit]
	o, f, members := s.outlook(u), s.outlook(foe), s.members(u)
	var hits float32
	for i := range members {
		m := &members[i]
		enemy := nearest(s.members(foe), m.at)
		if s.takesPart(m) && (touching(m, enemy) || s.affords(m, enemy.at.Towards(m.at, m.radius+enemy.radius))) {
			toHit, toKill := s.scores(enemy, m.at, plain)
			hits += float32(m.melee.count) * m.melee.hits(toHit, toKill, failsSave(enemy.card, 0))
		}
	}
	p.harm = f.harm(hits)
	p.kills = clamp(hits/f.hits, 0, 1) * float32(foe.alive) / float32(s.standing[foe.side]-s.breakAt[foe.side])
	end := s.stride(o.at, f.at.Towards(o.at, u.widest+foe.widest), o.move)
	s.foreseeMove(p, u, a, c, end)
	s.foreseeReply(p, u, foe, end)
}

// crowding grows as friendly units stand near enough to share a Fire Zone.
func (s *state) crowding(u *unit, at point) (crowd float32) {
	const near = 9 * inch
	force := s.force(u.side)
	for i := range force {
		if friend := &force[i]; friend != u && friend.present() && friend.centre.Within(at, near) {
			crowd += 1 - inches(friend.centre, at)/near.Inches()
		}
	}
	return crowd
}

// A compass holds what each objective means to one unit.
type compass struct {
	// need falls from 1 as nearer friends are enough to take the objective.
	need [mostObjectives]float32
	// lead is the side's lead in models there, without the unit.
	lead [mostObjectives]float32
	now  bearing
}

// A bearing is how a place stands to the objectives.
type bearing struct {
	pull, control, holds, distance float32
}

func (s *state) setCompass(c *compass, u *unit) {
	const march = 16
	o := s.surroundings(u)
	for i, at := range s.objectives {
		own := inches(o.at, at)
		var models [2]float32
		c.lead[i] = 0
		for j := range s.units {
			other := &s.units[j]
			if other == u || !other.present() {
				continue
			}
			distance := inches(other.centre, at)
			c.lead[i] += float32(other.alive) * share(distance) * sign(other.side, u.side)
			weight := float32(other.alive) + 2*flag(s.armoured(other))
			if other.side == u.side {
				models[0] += weight * clamp(0.5+(own-distance)/4, 0, 1) * clamp(2-distance/march, 0, 1)
			} else {
				models[1] += weight * clamp(1-distance/march, 0, 1)
			}
		}
		c.need[i] = 1 / (1 + models[0]/(4+models[1]))
	}
	c.now = c.read(s, o.at, u.alive*int(bit(u.present())))
}

// share estimates how much of a unit is at an objective, from the distance to its centre.
func share(distance float32) float32 { return clamp((objectiveRange.Inches()+1.2-distance)/2, 0, 1) }

func sign(side, own env.Seat) float32 { return 2*flag(side == own) - 1 }

// read returns the bearing of some of the unit's models at a point.
func (c *compass) read(s *state, p point, models int) (b bearing) {
	for i, at := range s.objectives {
		distance := inches(p, at)
		holds := share(distance) * flag(models > 0)
		pull := c.need[i] - larger(distance-2, 0)/24
		if i == 0 {
			b.pull, b.distance = pull, distance
		}
		b.pull, b.holds, b.distance = larger(b.pull, pull), larger(b.holds, holds), clamp(distance, 0, b.distance)
		lead := c.lead[i] + holds*float32(models)
		b.control += lead / (0.5 + magnitude(lead))
	}
	return b
}
