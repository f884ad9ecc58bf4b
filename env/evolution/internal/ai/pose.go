package ai

import (
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/hash"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A pose is where and how a unit stands.
type pose struct {
	at table.Point
	// wings are the offsets from there to the models at its two ends.
	wings [2]table.Point
	// facing matters only if it is Armoured.
	facing table.Angle
	stance
}

func (p *pose) lone() bool { return p.wings[0] == p.wings[1] }

// key adds the pose to a key.
func (p *pose) key(h hash.Sum) hash.Sum {
	h.Add(hash.Point(p.at) | uint64(uint16(p.facing))<<32 | uint64(p.stance)<<48)
	h.Add(hash.Point(p.wings[0]) | hash.Point(p.wings[1])<<32)
	return h
}

// weakness is how much lower the scores of a body in the pose are from a point.
func (p *pose) weakness(body *rules.Card, from table.Point) int {
	if !body.Armoured {
		return 0
	}
	return rules.ArcWeakness(p.facing, from.Sub(p.at))
}

// ends returns the two of some models that stand furthest apart, about.
func ends(members []rules.Model, centre table.Point) (found [2]*rules.Model) {
	from := centre
	for n := range found {
		// The first of the furthest has the greatest key.
		var most int64
		for i := range members {
			most = max(most, members[i].At.Dist2(from)<<16|int64(^uint16(i)))
		}
		found[n] = &members[^uint16(most)]
		from = found[n].At
	}
	return found
}

// poseOf returns how some models stand round their centre.
func poseOf(members []rules.Model, centre table.Point) pose {
	wings := ends(members, centre)
	return pose{
		at: centre, wings: [2]table.Point{wings[0].At.Sub(centre), wings[1].At.Sub(centre)}, facing: members[0].Facing,
	}
}

// lineAt returns the pose of a unit that has formed a line at a point.
func (s *State) lineAt(u *rules.Unit, at table.Point, facing table.Angle) pose {
	files, _ := s.Frontage(u)
	wing := facing.Step(table.Length(files-1) * (u.Widest + rules.ElbowRoom/2)).Left()
	return pose{at: at, wings: [2]table.Point{wing, table.Point{}.Sub(wing)}, facing: facing, stance: afterMoving}
}

// poseAfter estimates how a unit stands after a move or an arrival. Terrain may slow one wing and not the other.
func (s *State) poseAfter(u *rules.Unit, a *MenuEntry) pose {
	p, o := s.lineAt(u, a.End, a.Facing), s.Summary(u)
	if !u.Present() || p.lone() {
		return p
	}
	if p.wings[0].Dot(o.wings[0].Sub(o.wings[1])) < 0 {
		p.wings[0], p.wings[1] = p.wings[1], p.wings[0]
	}
	var at [2]table.Point
	for i := range at {
		at[i] = s.Stride(o.at.Add(o.wings[i]), s.Table.Clamp(a.At.Add(p.wings[i])), o.move)
	}
	p.at = table.Point{X: (2*a.End.X + at[0].X + at[1].X) / 4, Y: (2*a.End.Y + at[0].Y + at[1].Y) / 4}
	p.wings = [2]table.Point{at[0].Sub(p.at), at[1].Sub(p.at)}
	return p
}
