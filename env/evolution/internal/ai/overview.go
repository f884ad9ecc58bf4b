package ai

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/feature"
)

// A sideSummary is how one side is doing. Worths are shares of an army of the mean size.
type sideSummary struct {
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
	// next is the best shots of the actions that come before the other side's,
	// and retort those of the reactions now due.
	next, retort float32
	// frailty is 1 when one more loss shatters it, and falls towards 0.
	frailty float32
}

// An Overview is the whole position from the deciding seat's side.
type Overview struct {
	own, foe sideSummary
	phase    rules.Phase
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
	// verdict is the forecast of the count, points the lead in worth destroyed,
	// and ending rises to 1 as the turns run out.
	standings
	points, ending float32
	// Pending is what the dice that wait are expected to do.
	Pending Attack
	// contests are the objectives one by one.
	contests [rules.MostObjectives]contest
}

// An Attack is the gist of a prospect's effect on the enemy.
type Attack struct {
	Harm, kills, Denied, silenced, shatters, odds float32
}

func (p *Estimate) attack() Attack {
	return Attack{p.harm - p.friendly, p.Kills, feature.Max(p.denied, p.Leader), p.silenced, p.shatters, p.Gain.Odds}
}

func (s *State) Overview() Overview {
	w := Overview{
		own: s.summariseSide(s.ToPlay), foe: s.summariseSide(s.ToPlay.Other()), phase: s.Phase,
		final: feature.Flag(s.Turn == s.Turns), alternating: feature.Flag(s.Alternating),
		hasObjectives: feature.Flag(len(s.Objectives) > 0),
	}
	c := s.forecastObjectives()
	w.standings, w.points, w.ending = c.now, c.points, 1/(1+c.turns)
	if s.Volley.Waiting {
		w.Pending = s.EstimateMenu()[0].attack()
	}
	if s.Turn > 0 {
		w.late = (float32(s.Turn) - (w.own.actions+w.foe.actions)/2) / float32(s.Turns)
	}
	if !s.Alternating && s.Phase >= rules.Deploying {
		w.opens = feature.Side(s.Opener, s.ToPlay)
	}
	for i := range s.Objectives {
		c, each := s.contest(i), reciprocals[len(s.Objectives)]
		w.contests[i] = c
		w.held, w.near, w.reachable = w.held+c.held*each, w.near+c.near*each, w.reachable+c.reachable*each
	}
	w.winning = feature.Clamp(w.held*rules.MostObjectives, -1, 1)
	if w.winning*w.winning < 0.25 {
		w.winning = feature.Clamp((w.foe.lost-w.own.lost)*20, -1, 1)
	}
	return w
}

func (s *State) summariseSide(side env.Seat) (t sideSummary) {
	force := s.Force(side)
	whole := 2 / (s.worth * float32(s.Armies[0].Points+s.Armies[1].Points))
	living := float32(0)
	for i := range force {
		u := &force[i]
		if u.Alive == 0 {
			continue
		}
		living++
		x, o, toLose := s.exposure(u), s.Summary(u), s.ToLose(u)
		free, worth := 1-0.5*float32(toLose), o.worth*whole
		t.worth, t.cover, t.pinned = t.worth+worth, t.cover+worth*x.cover, t.pinned+worth*(1-free)
		t.fire, t.pins, t.threat = t.fire+x.fire*free*whole, t.pins+x.pins*free*whole, t.threat+x.worst*whole
		t.due += (x.fire + x.pins) * float32(max(u.Actions-toLose, 0)) * whole
		t.next += x.best * s.actionsDue(u) * whole
		t.retort += x.fire * feature.Flag(u.Provoked && u.MayReact() && u.Suppressed == 0) * whole
		t.power += o.power[0] * whole
		t.actions = t.actions + float32(u.Actions)/rules.ActionsPerTurn
		t.reactions = t.reactions + feature.Flag(u.MayReact())
		t.approach += worth * feature.Share(1-feature.Max(o.toObjective-s.ObjectiveRange.Inches(),
			0)/30) * feature.Flag(u.Place != rules.Undeployed)
	}
	t.actions, t.reactions = t.actions/living, t.reactions/living
	t.lost = float32(s.Lost[side]) * s.worth * whole
	t.margin = float32(s.Living[side]-s.BreakAt[side]) / float32(s.Armies[side].Models-s.BreakAt[side])
	t.frailty = 4 / float32(3+s.Living[side]-s.BreakAt[side])
	t.command = feature.Flag(s.HasCommand(side))
	return t
}

// A contest is how an objective stands for the deciding seat. Its leads run from -1 to 1.
type contest struct {
	own, foe              float32
	held, near, reachable float32
}

func (s *State) contest(objective int) (c contest) {
	var near, reachable [2]float32
	var there [2]int
	for i := range s.Units {
		u := &s.Units[i]
		if u.Alive == 0 || u.Place == rules.Undeployed {
			continue
		}
		o, side, models := s.Summary(u), cond.Int(u.Side != s.ToPlay), float32(u.Alive)
		garrison := int(o.garrisons[objective])
		there[side] += garrison
		beyond := feature.Max(o.distances[objective]-s.ObjectiveRange.Inches(), 0)
		nearness := feature.Max(1-beyond/20, 0)
		near[side] += (models + 2*feature.Flag(o.body.Armoured)) * nearness * nearness
		// Not every action goes on moving, nor every unit to this objective.
		reach := feature.Min(s.actionsToCome(u), 4) * o.move.Inches()
		reachable[side] += float32(garrison) + (models-float32(garrison))*0.7*feature.Share(1-(beyond+0.5)/(reach+0.1))
	}
	c.own, c.foe = float32(there[0]), float32(there[1])
	c.held = feature.Clamp(c.own-c.foe, -1, 1)
	c.near = (near[0] - near[1]) / (near[0] + near[1] + 2)
	c.reachable = (reachable[0] - reachable[1]) / (reachable[0] + reachable[1] + 0.5)
	return c
}
