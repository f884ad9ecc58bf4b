package evolution

import (
	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/table"
)

// readMove reads a move or a charge, in shorthand or model by model (E5, E15).
func (r *reader) readMove() (err error) {
	u := r.u
	var quarry *unit
	if r.a.verb == doCharge {
		r.expect("at")
		if quarry = r.wholeUnit(); r.err != nil {
			return r.err
		}
		if quarry.side == u.side || !quarry.present() {
			return phrase.Refuse("E15", "%v is not an enemy on the table", quarry)
		}
		if r.a.target.unit = int16(quarry.id); len(r.clauses) == 0 {
			return nil
		}
	} else if len(r.clauses) == 0 {
		r.expect("to")
		if r.a.at, err = r.tablePoint(r.sentence, "E5"); err == nil {
			r.a.facing = r.facing(table.Bearing(u.centre, r.a.at))
		}
		return err
	}
	r.standToMove(u)
	if err := r.eachClause(func(i int, p *sentence) error { return r.readPath(i, p, quarry) }); err != nil {
		return err
	}
	return r.checkPlan("E5")
}

// readPath reads one model's waypoints and facing into the plan.
func (r *reader) readPath(i int, p *sentence, quarry *unit) error {
	m, end := &r.members(r.u)[i], &r.plan[i]
	travelled, allowed := length(0), m.move
	for more := p.accept("to"); more; more = len(p.words) > 0 && !p.comes("facing") {
		to, err := r.tablePoint(p, "E5")
		if err != nil {
			return err
		}
		leg := table.Segment{A: end.at, B: to}
		if leg.A == leg.B {
			continue
		}
		if r.slows(leg) {
			allowed = m.move / 2
		}
		switch travelled += leg.A.Dist(leg.B); {
		case travelled > allowed && allowed < m.move:
			return phrase.Refuse("E5", "%v crosses terrain, so may move %v\", not %v\"", m.ref(), allowed, travelled)
		case travelled > allowed:
			return phrase.Refuse("E5", "%v may move %v\", not %v\"", m.ref(), allowed, travelled)
		case !r.table.Grow(-m.radius).Contains(to):
			return phrase.Refuse("E5", "the base of %v would leave the table at %v", m.ref(), to)
		case r.barrier(leg, m.radius) != nil:
			return phrase.Refuse("E5", "%v would pass through impassable terrain", m.ref())
		case r.enemyInWay(leg, m.radius):
			return phrase.Refuse("E5", "%v would pass through an enemy", m.ref())
		}
		end.at, end.facing = to, table.Bearing(leg.A, leg.B)
	}
	end.facing = p.facing(end.facing)
	if quarry != nil && end.at != m.at && !r.closesOn(quarry, m, end.at) {
		return phrase.Refuse("E15", "%v must end nearer to %v", m.ref(), quarry)
	}
	return nil
}

// checkPlan holds the plan's end to the rules, and makes it the action's.
func (r *reader) checkPlan(rule string) error {
	u := r.u
	for i, p := range r.plan {
		if !r.vacant(u, i, p.at) {
			return phrase.Refuse(rule, "%v would overlap another base at %v", r.members(u)[i].ref(), p.at)
		}
	}
	if u.leader >= 0 {
		if i := r.stray(u, r.plan[u.leader].at); i >= 0 {
			return phrase.Refuse("E20", "%v would end more than %v\" from its leader", r.members(u)[i].ref(), r.leash[u.side])
		}
	}
	r.d.plan = r.plan
	return nil
}

// readArrival reads a deployment, or a unit leaving its transport (E3, E22).
func (r *reader) readArrival() (err error) {
	u, rule, area, facing := r.u, "E3", r.zones[r.u.side], forward(r.u.side)
	var transport *model
	if r.a.verb == doLeave {
		transport = r.find(u.carrier)
		rule, area, facing = "E22", r.table, transport.facing
	} else if len(r.clauses) == 0 && r.accept("in", "on") {
		return r.readTransport()
	}
	// place reads where the unit or one model goes.
	place := func(p *sentence) (placement, error) {
		p.expect("at", "to")
		at, err := r.tablePoint(p, rule)
		if err == nil && !area.Contains(at) {
			err = phrase.Refuse(rule, "%v is outside the deployment zone, from %v to %v", at, area.Min, area.Max)
		}
		return placement{at, p.facing(facing), true}, err
	}
	if len(r.clauses) == 0 {
		p, err := place(r.sentence)
		if r.a.at, r.a.facing = p.at, p.facing; err == nil && !r.shorthand(u, r.a) {
			return phrase.Refuse(rule, "there is no room for %v at %v", u, p.at)
		}
		return err
	}
	r.stand(u, r.table)
	err = r.eachClause(func(i int, p *sentence) (err error) {
		r.plan[i], err = place(p)
		return err
	})
	if err != nil {
		return err
	}
	return r.checkArrival(rule, area, transport)
}

func (r *reader) checkArrival(rule string, area table.Box, transport *model) error {
	for i, p := range r.plan {
		switch m := &r.members(r.u)[i]; {
		case !p.set:
			return phrase.Refuse(rule, "%v is given no place", m.ref())
		case !area.Grow(-m.radius).Contains(p.at):
			return phrase.Refuse(rule, "the base of %v must lie wholly between %v and %v", m.ref(), area.Min, area.Max)
		case r.barrier(table.Segment{A: p.at, B: p.at}, m.radius) != nil:
			return phrase.Refuse(rule, "%v would stand in impassable terrain", m.ref())
		case transport != nil && !atDoor(transport, m, p.at):
			return phrase.Refuse(rule, "%v must be within %v\" of %v", m.ref(), doorRange, transport.ref())
		}
	}
	return r.checkPlan(rule)
}
