package ai

import (
	"slices"

	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
)

// tails has the chances of a volley's dice against the scores that were last asked for.
type tails [8]tail

// A tail is how many of a volley's dice reach a score.
type tail struct {
	known bool
	score int
	// over[n] is the chance that more than n do, and spare how many do beyond len(over), on average.
	over  []float32
	spare float32
}

// tailOf returns a volley's tail as far as some rank.
func (all *tails) tailOf(v *rules.Volley, score, ranks int) *tail {
	t := &all[uint(score)%uint(len(all))]
	if t.known && t.score == score {
		return t
	}
	t.known, t.score, t.spare, t.over = true, score, 0, slices.Grow(t.over[:0], ranks)[:ranks]
	clear(t.over)
	for i := range v.Firers {
		chance := dieChance(v.Firers[i].Roll, score)
		for n := v.Firers[i].Count; n > 0 && chance > 0; n-- {
			t.spare += chance * addTrial(t.over, chance)
		}
	}
	return t
}

// addTrial updates the chances of more than 0, 1, 2... successes for one more
// trial. It returns the last of them as it was before.
func addTrial(over []float32, chance float32) float32 {
	fewer := float32(1)
	for n, was := range over {
		over[n], fewer = was+(fewer-was)*chance, was
	}
	return fewer
}

// expectLoads returns the Hits that each target of an aimed volley can expect to lose. The
// nth nearest gets the nth highest die, and the lowest are spare: half of those go to a leader (E11).
func (s *State) expectLoads(v *rules.Volley) []float32 {
	loads, all := s.freshLoads(v), &s.Cache.tails
	var ranks, enemies, leaders int
	for t, target := range v.Targets {
		if v.Attackable(t) {
			enemy := s.Units[target.Unit].Side != s.ToPlay
			ranks, enemies, leaders = ranks+1, enemies+cond.Int(enemy), leaders+cond.Int(enemy && s.leads(target))
		}
	}
	for i := range all {
		all[i].known = false
	}
	rank := 0
	for t, target := range v.Targets {
		if !v.Attackable(t) {
			continue
		}
		// One firer stands for all, and another for each target.
		firer := t % len(v.Firers)
		for v.Row(firer)[t] == rules.Blocked {
			firer = (firer + 1) % len(v.Firers)
		}
		m := &s.Models[target.Model]
		toHit, toKill := s.ScoresIn(v, firer, t)
		hit, fails := all.tailOf(v, toHit, ranks), volleyFailsSave(v, m.Card, toHit)
		first, spare := hit.over[rank]*fails, hit.spare*fails
		kill := all.tailOf(v, toKill, ranks)
		// A kill takes all its Hits, in place of the one that a failed save would.
		more := float32(m.Left) - fails
		first, spare = first+kill.over[rank]*more, spare+kill.spare*more
		if s.Units[target.Unit].Side == s.ToPlay {
			spare = 0
		} else if spare /= float32(enemies); leaders > 0 {
			spare *= (1 + feature.Flag(s.leads(target))*float32(enemies)/float32(leaders)) / 2
		}
		room := float32(m.Left) - first
		loads[t], rank = first+spare*room/(spare+room+1e-6), rank+1
	}
	return loads
}

// volleyFailsSave returns how likely a card is to fail against those of the volley's dice that reach a score.
func volleyFailsSave(v *rules.Volley, c *rules.Card, score int) float32 {
	var fails, dice float32
	for i := range v.Firers {
		f := &v.Firers[i]
		n := float32(f.Count) * dieChance(f.Roll, score)
		fails, dice = fails+n*failsSave(c, f.Piercing), dice+n
	}
	return fails / (dice + 1e-9)
}

// estimateShots aims the volley as the rules would.
// For suppression it spreads the dice evenly from the nearest target on.
func (s *State) estimateShots(p *Estimate, u *rules.Unit, a *MenuEntry) {
	v := &s.Cache.trial
	s.Aim(v, u, a.Action, nil)
	next := 0
	for i := range v.Firers {
		row := v.Row(i)
		for range v.Firers[i].Count {
			for row[next] == rules.Blocked {
				next = (next + 1) % len(row)
			}
			v.Shots = append(v.Shots, rules.Shot{Firer: i, Target: next})
			next = (next + 1) % len(row)
		}
	}
	s.sumLosses(p, v, s.expectLoads(v), func(victim *rules.Unit) float32 {
		counted, double := v.Counted(victim, false)
		return feature.Clamp(s.expectedPins(victim, float32(counted), double),
			0, float32(rules.ActionsPerTurn-victim.Suppressed))
	})
	s.estimateReactions(p, u, &s.Units[a.Target.Unit], &s.Summary(u).pose)
}

// estimatePicks gives out the waiting dice as an entry would.
func (s *State) estimatePicks(p *Estimate, a *MenuEntry) {
	v := &s.Cache.trial
	v.CopyFrom(&s.Volley)
	v.Assign(s.pick(a.policy))
	s.sumLosses(p, v, s.Cache.loads, func(victim *rules.Unit) float32 {
		return float32(s.Suppression(v, victim, false)) * feature.Flag(!v.Melee)
	})
}

// A losses is what an attack is expected to cost one unit.
type losses struct {
	// harm is on the scale of features, deaths in models and pins in actions.
	// leader is the chance that its leader dies.
	harm, deaths, pins, leader float32
}

// sumLosses adds up what a volley's targets are expected to lose, from their loads of Hits and each unit's pins.
func (s *State) sumLosses(p *Estimate, v *rules.Volley, loads []float32, pins func(*rules.Unit) float32) {
	lead := s.forecastObjectives().lead
	for first, target := range v.Targets {
		if !v.FirstOfUnit(first) {
			continue
		}
		u := &s.Units[target.Unit]
		sum, cargo := losses{pins: pins(u)}, s.Summary(u).cargo
		for t := first; t < len(v.Targets); t++ {
			if m := &s.Models[v.Targets[t].Model]; v.Targets[t].Unit == u.ID {
				sum.harm += loads[t] * (float32(m.Points)*reciprocals[m.Hits]*s.worth + cargo)
				sum.deaths += loads[t] * reciprocals[m.Left]
				sum.leader += loads[t] * reciprocals[m.Left] * feature.Flag(s.leads(v.Targets[t]))
			}
		}
		s.addLosses(p, &lead, u, sum)
	}
	p.Gain, p.shatters = s.gainBy(&lead, p.harm-p.friendly), s.shatterChance(v, loads)
}

// addLosses counts a unit's losses, in an estimate and in the lead in claims.
func (s *State) addLosses(p *Estimate, lead *garrisons, u *rules.Unit, t losses) {
	o, side := s.Summary(u), feature.Side(u.Side, s.ToPlay)
	denied := t.pins * o.ActionWorth() * feature.Flag(u.Leader >= 0)
	// Actions lost to suppression and for want of a leader run together.
	toLose := float32(s.ToLose(u))
	lost := t.leader*(rules.ActionsPerTurn-toLose) + (1-t.leader)*feature.Max(t.pins+float32(u.Suppressed)-toLose, 0)
	models, dead := s.withRiders(u), t.deaths/float32(u.Alive)
	s.stake(lead, u, -side*models, 0)
	s.stake(lead, u, side*models*(1-dead), lost)
	if u.Side == s.ToPlay {
		p.friendly += t.harm + denied
		return
	}
	p.harm, p.Kills = p.harm+t.harm, p.Kills+t.deaths/float32(s.Living[u.Side]-s.BreakAt[u.Side])
	p.pins, p.denied, p.Leader = p.pins+t.pins, p.denied+denied, p.Leader+t.leader*rules.ActionsPerTurn*o.ActionWorth()
	next := feature.Clamp(s.actionsToCome(u), 0, rules.ActionsPerTurn-toLose)
	p.silenced += s.exposure(u).best * (next*dead + feature.Clamp(lost, 0, next)*(1-dead))
}

// shatterChance estimates how likely a volley is to shatter the enemy, if that takes only a few models (E21).
func (s *State) shatterChance(v *rules.Volley, loads []float32) float32 {
	var over [6]float32
	enemy := s.ToPlay.Other()
	needed := s.Living[enemy] - s.BreakAt[enemy]
	if needed > len(over) {
		return 0
	}
	for t, target := range v.Targets {
		if s.Units[target.Unit].Side == enemy {
			addTrial(over[:needed], loads[t]*reciprocals[s.Models[target.Model].Left])
		}
	}
	return over[needed-1]
}

// estimateCharge counts the models that a straight move takes into contact.
func (s *State) estimateCharge(p *Estimate, u *rules.Unit, a *MenuEntry, c *situation) {
	foe := &s.Units[a.Target.Unit]
	o, f, members := s.Summary(u), s.Summary(foe), s.Members(u)
	var hits float32
	for i := range members {
		m := &members[i]
		enemy := rules.Nearest(s.Members(foe), m.At)
		if s.TakesPart(m) && (rules.Touching(m, enemy) || s.Affords(m, enemy.At.Towards(m.At, m.Radius+enemy.Radius))) {
			toHit, toKill := s.Scores(enemy, m.At, rules.Plain)
			hits += float32(m.Melee.Count) * hitsPerDie(m.Melee, toHit, toKill, failsSave(enemy.Card, 0), int(enemy.Left))
		}
	}
	end, dead := s.Stride(o.at, f.at.Towards(o.at, u.Widest+foe.Widest), o.move), feature.Share(hits/f.hits)
	move := MenuEntry{Action: rules.Action{Verb: rules.DoCharge, At: end, Facing: table.Bearing(o.at, f.at)}, End: end}
	s.estimateMove(p, u, &move, c)
	lead := s.forecastObjectives().lead
	s.addLosses(p, &lead, foe, losses{
		harm: f.harm(hits), deaths: dead * float32(foe.Alive),
		leader: dead * dead * feature.Flag(foe.Leader >= 0 && foe.Alive > 1),
	})
	gain := s.gainBy(&lead, p.harm)
	p.Gain = standings{p.Gain.control + gain.control, p.Gain.Odds + gain.Odds}
	p.shatters = feature.Share(p.Kills) * feature.Share(p.Kills)
	there := s.poseAfter(u, &move)
	s.estimateReactions(p, u, foe, &there)
}
