package evolution

import "github.com/sandtable/sandtable/env/internal/floats"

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
	// silenced is the fire that the enemy would have made with the actions and models that it loses.
	silenced float32
	// shatters is the chance that the enemy army is shattered.
	shatters float32
	// reply is the fire that the target could return as a reaction.
	reply float32
	// provoked is the fire of all the reactions that follow, and stalled the actions that it costs.
	provoked, stalled float32
	// left is the actions that the unit has afterwards in this activation, and again is 1 if it has a later one.
	left, again float32
	// gain is what it does for the count at the turn limit, beside letting the action pass.
	gain verdict
	// short is the moves that it still needs to reach its shelter, and onward how much better off it is there.
	short, onward float32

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

// A situation is what all the entries of one unit have in common.
type situation struct {
	compass
	pressure
	// without is the lead in claims without the unit's own, of so many models.
	without claim
	models  float32
	// toCome is the actions that the unit has left in the game after this step, and idle the gain from staying put.
	toCome float32
	idle   verdict
}

// weigh returns a prospect for each menu entry.
func (s *state) weigh() []prospect {
	n, v := s.Menu(), &s.survey
	if v.weighed == v.stamp() {
		return v.prospects
	}
	v.weighed, v.prospects = v.stamp(), v.prospects[:0]
	var stay prospect
	var c situation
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

// staying returns the prospect of a unit that does nothing, and sets its situation.
func (s *state) staying(u *unit, c *situation, v verb) prospect {
	p := prospect{late: float32(s.turn) / float32(s.turns), final: floats.Flag(s.turn == s.turns), reaction: floats.Flag(s.phase == reacting)}
	if s.phase < deploying {
		return p
	}
	o := s.outlook(u)
	p.before = *s.exposure(u)
	p.last = floats.Flag(s.phase != acting || u.actions-u.pinned <= 1)
	p.armoured, p.strength = floats.Flag(o.body.armoured), o.worth/(float32(u.points)*s.worth)
	p.outranged = floats.Flag(p.before.gap > o.reach.Inches())
	p.carrying = floats.Flag(o.cargo > 0)
	if v != doActivate && s.phase <= reacting {
		s.setSituation(c, u)
		p.holds, p.distance, p.crowd = c.now.holds, c.now.distance, s.crowding(u, o.at)
		p.left = 1 - p.last
		p.again = floats.Flag(c.toCome > p.left)
		if u.present() {
			p.before = s.exposureAt(u, o.pose, &c.pressure)
		}
	}
	p.there = p.before
	return p
}

func (s *state) setSituation(c *situation, u *unit) {
	s.setCompass(&c.compass, u)
	s.setPressure(&c.pressure, u)
	spent := floats.Flag(s.phase == acting)
	c.without, c.models, c.toCome = s.claims().lead, s.withRiders(u), larger(s.actionsToCome(u)-spent, 0)
	s.stake(&c.without, u, -c.models, 0)
	lead := c.without
	s.stake(&lead, u, c.models, spent)
	c.idle = s.gainBy(&lead, 0)
}

func (s *state) foresee(p *prospect, u *unit, a *action, c *situation) {
	switch a.verb {
	case doMove, doLeave, doDeploy, doBoard:
		s.foreseeMove(p, u, a, c)
		s.foreseeShelter(p, u, a, c)
		s.foreseeReactions(p, u, nil, nil)
	case doShoot:
		s.foreseeShots(p, u, a)
	case doCharge:
		s.foreseeCharge(p, u, a, c)
	case doReady:
		set := s.outlook(u).pose
		set.stance = afterReady
		p.readiness, p.there.best = s.outlook(u).unready, s.exposureAt(u, set, &c.pressure).best
		s.foreseeReactions(p, u, nil, nil)
	case doHold:
		p.last, p.left = 1, 0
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
		s.foreseePicks(p, a)
	case doLead:
		m, o := s.find(a.target), s.surroundings(u)
		p.central = clamp((inches(m.at, o.enemy)-inches(o.at, o.enemy)-inches(m.at, o.at))/3, -1, 1) * floats.Flag(u.present())
		p.cheap = 1 - float32(m.points*u.alive)*s.worth/o.worth
	}
}

func (s *state) foreseeMove(p *prospect, u *unit, a *action, c *situation) {
	o, end := s.surroundings(u), a.end
	from := s.distancesFrom(end)
	then, lead := c.read(from[:len(s.objectives)], u.alive), c.without
	if a.verb == doBoard || a.verb == doDeploy && a.target.number > 0 {
		transport := &s.units[a.target.unit]
		p.mounts, p.ride = 1, s.exposure(transport).threat
		p.there, then = exposure{gap: inches(end, o.enemy)}, c.read(from[:len(s.objectives)], 0)
		p.lift = clamp(then.distance/12-0.5, -0.5, 1) * clamp(s.outlook(transport).hits/2, 0, 1)
		s.stake(&lead, transport, c.models*floats.Flag(c.toCome > 0), 0)
	} else {
		p.there, p.crowd = s.exposureAt(u, s.poseAfter(u, a), &c.pressure), s.crowding(u, end)
		s.stakeAt(&lead, u, &from, c.models, c.toCome)
	}
	if a.verb == doLeave {
		p.ride = s.exposure(&s.units[u.carrier.unit]).threat
	}
	gain := s.gainBy(&lead, 0)
	p.gain = verdict{gain.control - c.idle.control, gain.odds - c.idle.odds}
	p.pull, p.swing, p.holds, p.distance = then.pull-c.now.pull, then.control-c.now.control, then.holds, then.distance
	if u.present() {
		p.travel, p.readiness = clamp(inches(o.at, end)/larger(o.move.Inches(), 1), 0, 1), -o.readied
	}
}

// foreseeShelter looks on to the end of a move for cover that takes more than one action.
func (s *state) foreseeShelter(p *prospect, u *unit, a *action, c *situation) {
	if a.verb != doMove || a.purpose != toCover && a.purpose != toHide || a.end.Within(a.at, inch/2) {
		return
	}
	move := s.outlook(u).move
	p.short = 2
	if next := s.stride(a.end, a.at, move); next.Within(a.at, inch/2) {
		x := s.exposureAt(u, s.lineAt(u, next, a.facing), &c.pressure)
		p.short, p.onward = 1, x.best-p.there.best+(p.there.danger+p.there.drawn-x.danger-x.drawn)/2
	}
}

// foreseeReactions estimates the fire that an action draws as reactions, once its
// target has taken its losses and suppression (E17). Without a target it needs no pose.
func (s *state) foreseeReactions(p *prospect, u, target *unit, there *pose) {
	if s.phase != acting {
		return
	}
	p.provoked, p.stalled = p.there.reaction, p.there.stalled
	if target == nil || target.reacted || target.pinned > 0 {
		return
	}
	o, f := s.outlook(u), s.outlook(target)
	var b, onFoe bead
	s.beads(&b, &onFoe, there, &f.pose, inches(there.at, f.at), o.body, f.body)
	in, free := s.salvo(f, o, u, &b, asItStands), clamp(1-p.pins, 0, 1)
	p.reply = in.harm * free
	// A target that is near is among those counted already.
	share := free*clamp(1-p.harm/f.worth, 0, 1) - floats.Flag(b.provokes())
	p.provoked, p.stalled = larger(p.provoked+in.harm*share, 0), larger(p.stalled+in.pins*share, 0)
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
