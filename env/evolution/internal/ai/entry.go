package ai

import (
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
)

// An Estimate is what a menu entry is expected to bring. Worths are on the scale of features.
type Estimate struct {
	Verb    rules.Verb
	purpose purpose
	// last is 1 if the enemy may fire before the unit acts again, and reaction if this is one.
	last, reaction float32
	// late grows from 0 to 1 through the game, and final is 1 in its last turn.
	late, final float32

	// harm is done to the enemy and friendly to one's own side.
	harm, friendly float32
	// Kills is the enemy's models, as a share of those that it can still lose.
	Kills float32
	// pins is the actions denied and denied their worth; Leader is the worth of those lost with a leader.
	pins, denied, Leader float32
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
	// Gain is what it does for the count at the turn limit, beside letting the action pass.
	Gain standings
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
	objectiveNeeds
	enemyActions
	// without is the lead in claims without the unit's own, of so many models.
	without garrisons
	models  float32
	// toCome is the actions that the unit has left in the game after this step, and idle the gain from staying put.
	toCome float32
	idle   standings
}

// EstimateMenu returns an estimate for each menu entry.
func (s *State) EstimateMenu() []Estimate {
	n, v := s.Menu(), &s.Cache
	if v.estimated == v.stamp() {
		return v.estimates
	}
	v.estimated, v.estimates = v.stamp(), v.estimates[:0]
	var stay Estimate
	var c situation
	for i := range n {
		a := &s.Entries[i]
		u := &s.Units[a.Unit]
		if i == 0 || a.Unit != s.Entries[i-1].Unit {
			stay = s.staying(u, &c, a.Verb)
		}
		v.estimates = append(v.estimates, stay)
		p := &v.estimates[i]
		p.Verb, p.purpose = a.Verb, a.Purpose
		s.estimateEntry(p, u, a, &c)
	}
	return v.estimates
}

// staying returns the estimate of a unit that does nothing, and sets its situation.
func (s *State) staying(u *rules.Unit, c *situation, v rules.Verb) Estimate {
	p := Estimate{late: float32(s.Turn) / float32(s.Turns), final: feature.Flag(
		s.Turn == s.Turns), reaction: feature.Flag(s.Phase == rules.Reacting)}
	if s.Phase < rules.Deploying {
		return p
	}
	o := s.Summary(u)
	p.before = *s.exposure(u)
	p.last = feature.Flag(s.Phase != rules.Acting || u.Actions-u.Suppressed <= 1)
	p.armoured, p.strength = feature.Flag(o.body.Armoured), o.worth/(float32(u.Points)*s.worth)
	p.outranged = feature.Flag(p.before.gap > o.reach.Inches())
	p.carrying = feature.Flag(o.cargo > 0)
	if v != rules.DoActivate && s.Phase <= rules.Reacting {
		s.setSituation(c, u)
		p.holds, p.distance, p.crowd = c.now.holds, c.now.distance, s.crowding(u, o.at)
		p.left = 1 - p.last
		p.again = feature.Flag(c.toCome > p.left)
		if u.Present() {
			p.before = s.exposureAt(u, o.pose, &c.enemyActions)
		}
	}
	p.there = p.before
	return p
}

func (s *State) setSituation(c *situation, u *rules.Unit) {
	s.setNeeds(&c.objectiveNeeds, u)
	s.setEnemyActions(&c.enemyActions, u)
	spent := feature.Flag(s.Phase == rules.Acting)
	c.without = s.forecastObjectives().lead
	c.models = s.withRiders(u)
	c.toCome = feature.Max(s.actionsToCome(u)-spent, 0)
	s.stake(&c.without, u, -c.models, 0)
	lead := c.without
	s.stake(&lead, u, c.models, spent)
	c.idle = s.gainBy(&lead, 0)
}

func (s *State) estimateEntry(p *Estimate, u *rules.Unit, a *MenuEntry, c *situation) {
	switch a.Verb {
	case rules.DoMove, rules.DoLeave, rules.DoDeploy, rules.DoBoard:
		s.estimateMove(p, u, a, c)
		s.estimateShelter(p, u, a, c)
		s.estimateReactions(p, u, nil, nil)
	case rules.DoShoot:
		s.estimateShots(p, u, a)
	case rules.DoCharge:
		s.estimateCharge(p, u, a, c)
	case rules.DoReady:
		set := s.Summary(u).pose
		set.stance = afterReady
		p.readiness, p.there.best = s.Summary(u).unready, s.exposureAt(u, set, &c.enemyActions).best
		s.estimateReactions(p, u, nil, nil)
	case rules.DoHold:
		p.last, p.left = 1, 0
	case rules.DoActivate:
		p.urgency = feature.Clamp(s.urgency(u)-s.urgency(&s.Units[s.Entries[0].Unit]), -2, 0)
	case rules.DoCommand:
		// It pays when the unit after the suggested one also has a good shot.
		for _, b := range s.Entries {
			if b.Verb == rules.DoActivate {
				p.urgency = feature.Max(p.urgency, s.urgency(&s.Units[b.Unit]))
			}
		}
	case rules.DoPlace, rules.DoStrike:
		s.estimatePicks(p, a)
	case rules.DoLead:
		m, o := s.Find(a.Target), s.surroundings(u)
		p.central = feature.Clamp((feature.Distance(m.At, o.enemy)-feature.Distance(o.at,
			o.enemy)-feature.Distance(m.At, o.at))/3, -1, 1) * feature.Flag(u.Present())
		p.cheap = 1 - float32(m.Points*u.Alive)*s.worth/o.worth
	}
}

func (s *State) estimateMove(p *Estimate, u *rules.Unit, a *MenuEntry, c *situation) {
	o, end := s.surroundings(u), a.End
	from := s.distancesFrom(end)
	then, lead := c.read(from[:len(s.Objectives)], u.Alive), c.without
	if a.Verb == rules.DoBoard || a.Verb == rules.DoDeploy && a.Target.Number > 0 {
		transport := &s.Units[a.Target.Unit]
		p.mounts, p.ride = 1, s.exposure(transport).threat
		p.there, then = exposure{gap: feature.Distance(end, o.enemy)}, c.read(from[:len(s.Objectives)], 0)
		p.there.reaction = s.exposure(transport).reaction
		p.lift = feature.Clamp(then.distance/12-0.5, -0.5, 1) * feature.Share(s.Summary(transport).hits/2)
		s.stake(&lead, transport, c.models*feature.Flag(c.toCome > 0), 0)
	} else {
		p.there, p.crowd = s.exposureAt(u, s.poseAfter(u, a), &c.enemyActions), s.crowding(u, end)
		s.stakeAt(&lead, u, &from, c.models, c.toCome)
	}
	if a.Verb == rules.DoLeave {
		p.ride = s.exposure(&s.Units[u.Carrier.Unit]).threat
	}
	gain := s.gainBy(&lead, 0)
	p.Gain = standings{gain.control - c.idle.control, gain.Odds - c.idle.Odds}
	p.pull, p.swing, p.holds, p.distance = then.pull-c.now.pull, then.control-c.now.control, then.holds, then.distance
	if u.Present() {
		p.travel, p.readiness = feature.Share(feature.Distance(o.at, end)/feature.Max(o.move.Inches(), 1)), -o.readied
	}
}

// estimateShelter looks on to the end of a move for cover that takes more than one action.
func (s *State) estimateShelter(p *Estimate, u *rules.Unit, a *MenuEntry, c *situation) {
	if a.Verb != rules.DoMove || a.Purpose != toCover && a.Purpose != toHide || a.End.Within(a.At, table.Inch/2) {
		return
	}
	move := s.Summary(u).move
	p.short = 2
	if next := s.Stride(a.End, a.At, move); next.Within(a.At, table.Inch/2) {
		x := s.exposureAt(u, s.lineAt(u, next, a.Facing), &c.enemyActions)
		p.short, p.onward = 1, x.best-p.there.best+(p.there.danger+p.there.drawn-x.danger-x.drawn)/2
	}
}

// estimateReactions estimates the fire that an action draws as reactions, once its
// target has taken its losses and suppression (E17). Without a target it needs no pose.
func (s *State) estimateReactions(p *Estimate, u, target *rules.Unit, there *pose) {
	if s.Phase != rules.Acting {
		return
	}
	p.provoked, p.stalled = p.there.reaction, p.there.stalled
	if target == nil || target.Reacted || target.Suppressed > 0 {
		return
	}
	o, f := s.Summary(u), s.Summary(target)
	var b, onFoe visibility
	s.estimateVisibility(&b, &onFoe, there, &f.pose, feature.Distance(there.at, f.at), o.body, f.body)
	in, free := s.estimateFire(f, o, u, &b, asItStands), feature.Share(1-p.pins)
	p.reply = in.harm * free
	// A target that is near is among those counted already.
	share := free*feature.Share(1-p.harm/f.worth) - feature.Flag(s.provokes(&b))
	p.provoked, p.stalled = feature.Max(p.provoked+in.harm*share, 0), feature.Max(p.stalled+in.pins*share, 0)
}

// crowding grows as friendly units stand near enough to share a Fire Zone.
func (s *State) crowding(u *rules.Unit, at table.Point) (crowd float32) {
	const near = 9 * table.Inch
	force := s.Force(u.Side)
	for i := range force {
		if friend := &force[i]; friend != u && friend.Present() && friend.Centre.Within(at, near) {
			crowd += 1 - feature.Distance(friend.Centre, at)/near.Inches()
		}
	}
	return crowd
}
