package evolution

import (
	"slices"

	"github.com/sandtable/sandtable/env/internal/floats"
	"github.com/sandtable/sandtable/env/internal/table"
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
func (all *tails) tailOf(v *volley, score, ranks int) *tail {
	t := &all[uint(score)%uint(len(all))]
	if t.known && t.score == score {
		return t
	}
	t.known, t.score, t.spare, t.over = true, score, 0, slices.Grow(t.over[:0], ranks)[:ranks]
	clear(t.over)
	for i := range v.firers {
		chance := v.firers[i].chance(score)
		for n := v.firers[i].count; n > 0 && chance > 0; n-- {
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
func (s *state) expectLoads(v *volley) []float32 {
	loads, all := s.freshLoads(v), &s.survey.tails
	var ranks, enemies, leaders int
	for t, target := range v.targets {
		if v.attackable(t) {
			enemy := s.units[target.unit].side != s.seat
			ranks, enemies, leaders = ranks+1, enemies+int(bit(enemy)), leaders+int(bit(enemy && s.leads(target)))
		}
	}
	for i := range all {
		all[i].known = false
	}
	rank := 0
	for t, target := range v.targets {
		if !v.attackable(t) {
			continue
		}
		// One firer stands for all, and another for each target.
		firer := t % len(v.firers)
		for v.row(firer)[t] == blocked {
			firer = (firer + 1) % len(v.firers)
		}
		m := &s.models[target.model]
		toHit, toKill := s.scoresIn(v, firer, t)
		hit, fails := all.tailOf(v, toHit, ranks), v.failsSave(m.card, toHit)
		first, spare := hit.over[rank]*fails, hit.spare*fails
		kill := all.tailOf(v, toKill, ranks)
		first, spare = first+kill.over[rank]*(1-fails), spare+kill.spare*(1-fails)
		if s.units[target.unit].side == s.seat {
			spare = 0
		} else if spare /= float32(enemies); leaders > 0 {
			spare *= (1 + floats.Flag(s.leads(target))*float32(enemies)/float32(leaders)) / 2
		}
		room := float32(m.left) - first
		loads[t], rank = first+spare*room/(spare+room+1e-6), rank+1
	}
	return loads
}

// failsSave returns how likely a card is to fail against those of the volley's dice that reach a score.
func (v *volley) failsSave(c *card, score int) float32 {
	var fails, dice float32
	for i := range v.firers {
		f := &v.firers[i]
		n := float32(f.count) * f.chance(score)
		fails, dice = fails+n*failsSave(c, f.piercing), dice+n
	}
	return fails / (dice + 1e-9)
}

// foreseeShots aims the volley as the rules would. For suppression it spreads the dice evenly from the nearest target on.
func (s *state) foreseeShots(p *prospect, u *unit, a *action) {
	v := &s.survey.trial
	s.aim(v, u, *a, nil)
	next := 0
	for i := range v.firers {
		row := v.row(i)
		for range v.firers[i].count {
			for row[next] == blocked {
				next = (next + 1) % len(row)
			}
			v.shots = append(v.shots, shot{firer: i, target: next})
			next = (next + 1) % len(row)
		}
	}
	s.tally(p, v, s.expectLoads(v), func(victim *unit) float32 {
		counted, double := v.counted(victim, false)
		return clamp(s.expectedPins(victim, float32(counted), double), 0, float32(actionsPerTurn-victim.pinned))
	})
	s.foreseeReactions(p, u, &s.units[a.target.unit], &s.outlook(u).pose)
}

// foreseePicks gives out the waiting dice as an entry would.
func (s *state) foreseePicks(p *prospect, a *action) {
	v := &s.survey.trial
	v.copyFrom(&s.volley)
	v.assign(s.pick(a.policy))
	s.tally(p, v, s.survey.loads, func(victim *unit) float32 { return float32(s.suppression(v, victim, false)) * floats.Flag(!v.melee) })
}

// A toll is what an attack is expected to cost one unit.
type toll struct {
	// harm is on the scale of features, deaths in models and pins in actions. leader is the chance that its leader dies.
	harm, deaths, pins, leader float32
}

// tally adds up what a volley's targets are expected to lose, from their loads of Hits and each unit's pins.
func (s *state) tally(p *prospect, v *volley, loads []float32, pins func(*unit) float32) {
	lead := s.claims().lead
	for first, target := range v.targets {
		if !v.firstOfUnit(first) {
			continue
		}
		u := &s.units[target.unit]
		sum, cargo := toll{pins: pins(u)}, s.outlook(u).cargo
		for t := first; t < len(v.targets); t++ {
			if m := &s.models[v.targets[t].model]; v.targets[t].unit == u.id {
				sum.harm += loads[t] * (float32(m.points)*reciprocals[m.hits]*s.worth + cargo)
				sum.deaths += loads[t] * reciprocals[m.left]
				sum.leader += loads[t] * reciprocals[m.left] * floats.Flag(s.leads(v.targets[t]))
			}
		}
		s.levy(p, &lead, u, sum)
	}
	p.gain, p.shatters = s.gainBy(&lead, p.harm-p.friendly), s.shatterChance(v, loads)
}

// levy counts a unit's toll, in a prospect and in the lead in claims.
func (s *state) levy(p *prospect, lead *claim, u *unit, t toll) {
	o, side := s.outlook(u), sign(u.side, s.seat)
	denied := t.pins * o.actionWorth() * floats.Flag(u.leader >= 0)
	// Actions lost to suppression and for want of a leader run together.
	toLose := float32(s.toLose(u))
	lost := t.leader*(actionsPerTurn-toLose) + (1-t.leader)*larger(t.pins+float32(u.pinned)-toLose, 0)
	models, dead := s.withRiders(u), t.deaths/float32(u.alive)
	s.stake(lead, u, -side*models, 0)
	s.stake(lead, u, side*models*(1-dead), lost)
	if u.side == s.seat {
		p.friendly += t.harm + denied
		return
	}
	p.harm, p.kills = p.harm+t.harm, p.kills+t.deaths/float32(s.standing[u.side]-s.breakAt[u.side])
	p.pins, p.denied, p.leader = p.pins+t.pins, p.denied+denied, p.leader+t.leader*actionsPerTurn*o.actionWorth()
	next := clamp(s.actionsToCome(u), 0, actionsPerTurn-toLose)
	p.silenced += s.exposure(u).best * (next*dead + clamp(lost, 0, next)*(1-dead))
}

// shatterChance estimates how likely a volley is to shatter the enemy, if that takes only a few models (E21).
func (s *state) shatterChance(v *volley, loads []float32) float32 {
	var over [6]float32
	enemy := s.seat.Other()
	needed := s.standing[enemy] - s.breakAt[enemy]
	if needed > len(over) {
		return 0
	}
	for t, target := range v.targets {
		if s.units[target.unit].side == enemy {
			addTrial(over[:needed], loads[t]*reciprocals[s.models[target.model].left])
		}
	}
	return over[needed-1]
}

// foreseeCharge counts the models that a straight move takes into contact.
func (s *state) foreseeCharge(p *prospect, u *unit, a *action, c *situation) {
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
	end, dead := s.stride(o.at, f.at.Towards(o.at, u.widest+foe.widest), o.move), clamp(hits/f.hits, 0, 1)
	move := action{verb: doCharge, at: end, end: end, facing: table.Bearing(o.at, f.at)}
	s.foreseeMove(p, u, &move, c)
	lead := s.claims().lead
	s.levy(p, &lead, foe, toll{harm: f.harm(hits), deaths: dead * float32(foe.alive), leader: dead * dead * floats.Flag(foe.leader >= 0 && foe.alive > 1)})
	gain := s.gainBy(&lead, p.harm)
	p.gain = verdict{p.gain.control + gain.control, p.gain.odds + gain.odds}
	p.shatters = clamp(p.kills, 0, 1) * clamp(p.kills, 0, 1)
	there := s.poseAfter(u, &move)
	s.foreseeReactions(p, u, foe, &there)
}
