package evolution

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/floats"
)

// A standing is how one side is doing. Worths are shares of an army of the mean size.
type standing struct {
	// worth is what it has left, and lost what it has lost.
	worth, lost float32
	// margin is the share of its starting models that it can still lose.
	margin float32
	// fire and pins are the best shots of all its units, and due those of the actions left this game turn.
	fire, pins, due float32
	// threat is the fire that bears on it, and cover and pinned the worth that is in cover and without actions.
	threat, cover, pinned float32
	// power is its soft power.
	power float32
	// actions and reactions are the shares that it has left this game turn.
	actions, reactions float32
	// approach is how near its worth stands to objectives, from 0 to 1.
	approach float32
	command  float32
	// next is the best shots of the actions that come before the other side's, and retort those of the reactions now due.
	next, retort float32
	// frailty is 1 when one more loss shatters it, and falls towards 0.
	frailty float32
}

// An overview is the whole position from the deciding seat's side.
type overview struct {
	own, foe standing
	phase    phase
	// late grows from 0 to 1 by the action, and final is 1 in the last turn.
	late, final float32
	// opens is 1 if the deciding seat goes first in each game turn, and -1 if second.
	opens, alternating float32
	// held, near and reachable are its lead in objectives as a share of them: as
	// they stand, by who is near, and by who can get there in time.
	held, near, reachable float32
	// winning is 1 if it would win if the game ended now, and -1 if it would lose.
	winning       float32
	hasObjectives float32
	// verdict is the forecast of the count, points the lead in worth destroyed, and ending rises to 1 as the turns run out.
	verdict
	points, ending float32
	// pending is what the dice that wait are expected to do.
	pending attack
	// contests are the objectives one by one.
	contests [mostObjectives]contest
}

// An attack is the gist of a prospect's effect on the enemy.
type attack struct {
	harm, kills, denied, silenced, shatters, odds float32
}

func (p *prospect) attack() attack {
	return attack{p.harm - p.friendly, p.kills, larger(p.denied, p.leader), p.silenced, p.shatters, p.gain.odds}
}

func (s *state) overview() overview {
	w := overview{
		own: s.standingOf(s.seat), foe: s.standingOf(s.seat.Other()), phase: s.phase,
		final: floats.Flag(s.turn == s.turns), alternating: floats.Flag(s.Alternating), hasObjectives: floats.Flag(len(s.objectives) > 0),
	}
	c := s.claims()
	w.verdict, w.points, w.ending = c.now, c.points, 1/(1+c.turns)
	if s.volley.waiting {
		w.pending = s.weigh()[0].attack()
	}
	if s.turn > 0 {
		w.late = (float32(s.turn) - (w.own.actions+w.foe.actions)/2) / float32(s.turns)
	}
	if !s.Alternating && s.phase >= deploying {
		w.opens = sign(s.opener, s.seat)
	}
	for i := range s.objectives {
		c, each := s.contest(i), reciprocals[len(s.objectives)]
		w.contests[i] = c
		w.held, w.near, w.reachable = w.held+c.held*each, w.near+c.near*each, w.reachable+c.reachable*each
	}
	if w.winning = clamp(w.held*mostObjectives, -1, 1); w.winning*w.winning < 0.25 {
		w.winning = clamp((w.foe.lost-w.own.lost)*20, -1, 1)
	}
	return w
}

func (s *state) standingOf(side env.Seat) (t standing) {
	force := s.force(side)
	whole := 2 / (s.worth * float32(s.armies[0].points+s.armies[1].points))
	living := float32(0)
	for i := range force {
		u := &force[i]
		if u.alive == 0 {
			continue
		}
		living++
		x, o, toLose := s.exposure(u), s.outlook(u), s.toLose(u)
		free, worth := 1-0.5*float32(toLose), o.worth*whole
		t.worth, t.cover, t.pinned = t.worth+worth, t.cover+worth*x.cover, t.pinned+worth*(1-free)
		t.fire, t.pins, t.threat = t.fire+x.fire*free*whole, t.pins+x.pins*free*whole, t.threat+x.worst*whole
		t.due += (x.fire + x.pins) * float32(max(u.actions-toLose, 0)) * whole
		t.next += x.best * s.actionsDue(u) * whole
		t.retort += x.fire * floats.Flag(u.provoked && u.mayReact() && u.pinned == 0) * whole
		t.power += o.power[0] * whole
		t.actions, t.reactions = t.actions+float32(u.actions)/actionsPerTurn, t.reactions+floats.Flag(u.mayReact())
		t.approach += worth * clamp(1-larger(o.toObjective-objectiveRange.Inches(), 0)/30, 0, 1) * floats.Flag(u.place != undeployed)
	}
	t.actions, t.reactions = t.actions/living, t.reactions/living
	t.lost = float32(s.lost[side]) * s.worth * whole
	t.margin = float32(s.standing[side]-s.breakAt[side]) / float32(s.armies[side].models-s.breakAt[side])
	t.frailty = 4 / float32(3+s.standing[side]-s.breakAt[side])
	t.command = floats.Flag(s.hasCommand(side))
	return t
}

// A contest is how an objective stands for the deciding seat. Its leads run from -1 to 1.
type contest struct {
	own, foe              float32
	held, near, reachable float32
}

func (s *state) contest(objective int) (c contest) {
	var near, reachable [2]float32
	var there [2]int
	for i := range s.units {
		u := &s.units[i]
		if u.alive == 0 || u.place == undeployed {
			continue
		}
		o, side, models := s.outlook(u), bit(u.side != s.seat), float32(u.alive)
		garrison := int(o.garrisons[objective])
		there[side] += garrison
		beyond := larger(o.distances[objective]-objectiveRange.Inches(), 0)
		nearness := larger(1-beyond/20, 0)
		near[side] += (models + 2*floats.Flag(o.body.armoured)) * nearness * nearness
		// Not every action goes on moving, nor every unit to this objective.
		reach := smaller(s.actionsToCome(u), 4) * o.move.Inches()
		reachable[side] += float32(garrison) + (models-float32(garrison))*0.7*clamp(1-(beyond+0.5)/(reach+0.1), 0, 1)
	}
	c.own, c.foe = float32(there[0]), float32(there[1])
	c.held = clamp(c.own-c.foe, -1, 1)
	c.near = (near[0] - near[1]) / (near[0] + near[1] + 2)
	c.reachable = (reachable[0] - reachable[1]) / (reachable[0] + reachable[1] + 0.5)
	return c
}
