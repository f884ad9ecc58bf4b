package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/notation"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// readMove reads a move or a charge, in shorthand or model by model (E5, E15).
func (r *reader) readMove() (err error) {
	u := r.u
	var quarry *Unit
	if r.a.Verb == DoCharge {
		r.Expect("at")
		quarry = r.wholeUnit()
		if r.Err() != nil {
			return r.Err()
		}
		if quarry.Side == u.Side || !quarry.Present() {
			return env.Refuse("E15", "%v is not an enemy on the table", quarry)
		}
		r.a.Target.Unit = int16(quarry.ID)
		if len(r.clauses) == 0 {
			return nil
		}
	} else if len(r.clauses) == 0 {
		r.Expect("to")
		if r.a.At, err = r.tablePoint(r.Reader, "E5"); err == nil {
			r.a.Facing = r.Facing(table.Bearing(u.Centre, r.a.At))
		}
		return err
	}
	r.StandToMove(u)
	if err := r.eachClause(func(i int, p *notation.Reader) error { return r.readPath(i, p, quarry) }); err != nil {
		return err
	}
	return r.checkPlan("E5")
}

// readPath reads one model's waypoints and facing into the plan.
func (r *reader) readPath(i int, p *notation.Reader, quarry *Unit) error {
	m, end := &r.Members(r.u)[i], &r.Plan[i]
	travelled, allowed := table.Length(0), r.RoadMove(m.Move)
	for more := p.Accept("to"); more; more = p.More() && !p.Comes("facing") {
		to, err := r.tablePoint(p, "E5")
		if err != nil {
			return err
		}
		leg := table.Segment{A: end.At, B: to}
		if leg.A == leg.B {
			continue
		}
		if r.Slows(leg) {
			allowed = m.Move / 2
		} else if !r.OnRoad(leg) {
			allowed = min(allowed, m.Move)
		}
		travelled += leg.A.Dist(leg.B)
		switch {
		case travelled > allowed && allowed < m.Move:
			return env.Refuse("E5", "%v crosses terrain, so may move %v\", not %v\"", m.Ref(), allowed, travelled)
		case travelled > allowed:
			return env.Refuse("E5", "%v may move %v\", not %v\"", m.Ref(), allowed, travelled)
		case !r.Table.Grow(-m.Radius).Contains(to):
			return env.Refuse("E5", "the base of %v would leave the table at %v", m.Ref(), to)
		case r.barred(leg, m.Radius):
			return env.Refuse("E5", "%v would pass through impassable terrain", m.Ref())
		case r.enemyInWay(leg, m.Radius):
			return env.Refuse("E5", "%v would pass through an enemy", m.Ref())
		}
		end.At, end.Facing = to, table.Bearing(leg.A, leg.B)
	}
	end.Facing = p.Facing(end.Facing)
	if quarry != nil && end.At != m.At && !r.closesOn(quarry, m, end.At) {
		return env.Refuse("E15", "%v must end nearer to %v", m.Ref(), quarry)
	}
	return nil
}

// checkPlan holds the plan's end to the rules, and makes it the action's.
func (r *reader) checkPlan(rule string) error {
	u := r.u
	for i, p := range r.Plan {
		if !r.vacant(u, i, p.At) {
			return env.Refuse(rule, "%v would overlap another base at %v", r.Members(u)[i].Ref(), p.At)
		}
	}
	if u.Leader >= 0 {
		if i := r.stray(u, r.Plan[u.Leader].At); i >= 0 {
			return env.Refuse("E20", "%v would end more than %v\" from its leader",
				r.Members(u)[i].Ref(), r.CommandDistance[u.Side])
		}
	}
	r.d.Plan = r.Plan
	return nil
}

// readArrival reads a deployment, or a unit leaving its transport (E3, E22).
func (r *reader) readArrival() (err error) {
	u, rule, area, facing := r.u, "E3", &r.Zones[r.u.Side], r.Zones[r.u.Side].Facing
	var transport *Model
	if r.a.Verb == DoLeave {
		transport = r.Find(u.Carrier)
		rule, area, facing = "E22", &r.whole, transport.Facing
	} else if len(r.clauses) == 0 && r.Accept("in", "on") {
		return r.readTransport()
	}
	// place reads where the unit or one model goes.
	place := func(p *notation.Reader) (Placement, error) {
		p.Expect("at", "to")
		at, err := r.tablePoint(p, rule)
		if err == nil && !area.Holds(at, 0) {
			err = env.Refuse(rule, "%v is outside the deployment zone, whose corners are %v", at, area.Shape)
		}
		return Placement{at, p.Facing(facing), true}, err
	}
	if len(r.clauses) == 0 {
		p, err := place(r.Reader)
		r.a.At, r.a.Facing = p.At, p.Facing
		if err == nil && !r.Shorthand(u, r.a) {
			return env.Refuse(rule, "there is no room for %v at %v", u, p.At)
		}
		return err
	}
	r.stand(u, r.Table)
	err = r.eachClause(func(i int, p *notation.Reader) (err error) {
		r.Plan[i], err = place(p)
		return err
	})
	if err != nil {
		return err
	}
	return r.checkArrival(rule, area, transport)
}

func (r *reader) checkArrival(rule string, area *terrain.Zone, transport *Model) error {
	for i, p := range r.Plan {
		switch m := &r.Members(r.u)[i]; {
		case !p.set:
			return env.Refuse(rule, "%v is given no place", m.Ref())
		case !area.Holds(p.At, m.Radius):
			return env.Refuse(rule, "the base of %v must lie wholly within the corners %v", m.Ref(), area.Shape)
		case r.barred(table.Segment{A: p.At, B: p.At}, m.Radius):
			return env.Refuse(rule, "%v would stand in impassable terrain", m.Ref())
		case transport != nil && !atDoor(transport, m, p.At):
			return env.Refuse(rule, "%v must be within %v\" of %v", m.Ref(), DoorRange, transport.Ref())
		}
	}
	return r.checkPlan(rule)
}
