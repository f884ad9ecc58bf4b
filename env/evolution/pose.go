package evolution

import "github.com/sandtable/sandtable/env/internal/table"

// A pose is where and how a unit stands.
type pose struct {
	at point
	// wings are the offsets from there to the models at its two ends.
	wings [2]point
	// facing matters only if it is Armoured.
	facing table.Angle
	stance
}

func (p *pose) lone() bool { return p.wings[0] == p.wings[1] }

// key adds the pose to a key.
func (p *pose) key(h hasher) hasher {
	h.add(packPoint(p.at) | uint64(uint16(p.facing))<<32 | uint64(p.stance)<<48)
	h.add(packPoint(p.wings[0]) | packPoint(p.wings[1])<<32)
	return h
}

// weakness is how much lower the scores of a body in the pose are from a point.
func (p *pose) weakness(body *card, from point) int {
	if !body.armoured {
		return 0
	}
	return arcWeakness(p.facing, from.Sub(p.at))
}

// ends returns the two of some models that stand furthest apart, about.
func ends(members []model, centre point) (found [2]*model) {
	from := centre
	for n := range found {
		// The first of the furthest has the greatest key.
		var most int64
		for i := range members {
			most = max(most, members[i].at.Dist2(from)<<16|int64(^uint16(i)))
		}
		found[n] = &members[^uint16(most)]
		from = found[n].at
	}
	return found
}

// poseOf returns how some models stand round their centre.
func poseOf(members []model, centre point) pose {
	wings := ends(members, centre)
	return pose{at: centre, wings: [2]point{wings[0].at.Sub(centre), wings[1].at.Sub(centre)}, facing: members[0].facing}
}

// lineAt returns the pose of a unit that has formed a line at a point.
func (s *state) lineAt(u *unit, at point, facing table.Angle) pose {
	files, _ := s.frontage(u)
	wing := facing.Step(length(files-1) * (u.widest + elbowRoom/2)).Left()
	return pose{at: at, wings: [2]point{wing, point{}.Sub(wing)}, facing: facing, stance: afterMoving}
}

// poseAfter estimates how a unit stands after a move or an arrival. Terrain may slow one wing and not the other.
func (s *state) poseAfter(u *unit, a *action) pose {
	p, o := s.lineAt(u, a.end, a.facing), s.outlook(u)
	if !u.present() || p.lone() {
		return p
	}
	if p.wings[0].Dot(o.wings[0].Sub(o.wings[1])) < 0 {
		p.wings[0], p.wings[1] = p.wings[1], p.wings[0]
	}
	var at [2]point
	for i := range at {
		at[i] = s.stride(o.at.Add(o.wings[i]), s.table.Clamp(a.at.Add(p.wings[i])), o.move)
	}
	p.at = point{X: (2*a.end.X + at[0].X + at[1].X) / 4, Y: (2*a.end.Y + at[0].Y + at[1].Y) / 4}
	p.wings = [2]point{at[0].Sub(p.at), at[1].Sub(p.at)}
	return p
}
