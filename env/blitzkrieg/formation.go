package blitzkrieg

import "github.com/sandtable/sandtable/env/internal/table"

// A formation hands out places round a point. Infantry line a trench that is there.
type formation struct {
	centre point
	trench *work
	// rank and berth count the places given out in the open and in the trench.
	rank, berth int
}

func (s *state) formationAt(centre point) formation {
	return formation{centre: centre, trench: s.trenchAt(centre)}
}

func (f *formation) next(c *card) point {
	const shoulder = 2*smallBase + touching/2
	for f.trench != nil && c.class == infantry && length(f.berth)*shoulder < 2*f.trench.length {
		aside := length(half(f.berth)) * either(f.berth%2 == 0, -shoulder, shoulder)
		f.berth++
		if at := f.centre.Add(f.trench.bearing.Step(aside)); f.trench.contains(at) {
			return at
		}
	}
	offset := honeycomb[f.rank%len(honeycomb)]
	f.rank++
	if c.class == engine {
		offset = offset.Add(offset)
	}
	return f.centre.Add(offset)
}

// moveInFormation sends each unit as far as it can go towards its place round a point.
func (s *state) moveInFormation(a *action) {
	d := int(a.who)
	if a.style&mounting != 0 {
		s.mountAll(d)
	}
	places := s.formationAt(a.at)
	for u := s.rosters[d].first; u < s.rosters[d].end && !s.brokenOff(); u++ {
		if !s.mobile(u) {
			continue
		}
		goal := s.table().Clamp(places.next(s.cards[u]))
		budget := s.left(u, table.Segment{A: s.units[u].at, B: goal})
		if a.style&dismounting != 0 && s.cards[u].transport > 0 {
			budget -= transfer
		}
		s.goTowards(u, goal, budget)
	}
	if a.style&dismounting != 0 {
		s.dismountAll(d)
	}
}

// detours are the turns off the straight line that a unit tries when its way is blocked.
var detours = [...]table.Angle{25, -25, 50, -50, 80, -80}

// goTowards moves a unit up to a distance towards a goal, round what is in the way if it can.
func (s *state) goTowards(u int, goal point, budget length) {
	from := s.units[u].at
	if budget <= 0 || from == goal {
		return
	}
	if s.cards[u].class == engine {
		s.driveTowards(u, goal, budget)
		return
	}
	end, blocked := s.stride(u, from, goal, budget)
	path := [3]point{from, from, end}
	if blocked {
		budget = min(budget, s.leftOffRoad(u))
		ahead := from.Towards(goal, min(budget, max(end.Dist(from)+snapRange, budget/2))).Sub(from)
		for _, turn := range detours {
			corner, _ := s.stride(u, from, s.table().Clamp(from.Add(turn.Rotate(ahead))), budget)
			if end, _ := s.stride(u, corner, goal, budget-corner.Dist(from)); end.Dist2(goal) < path[2].Dist2(goal) {
				path[1], path[2] = corner, end
			}
		}
	}
	// Without a detour there is no corner.
	if path[2] != from {
		s.walk(u, path[either(path[1] == from, 1, 0):])
	}
}

// stride returns how far a unit gets in a straight line towards a goal, and whether it is blocked.
func (s *state) stride(u int, from, goal point, budget length) (point, bool) {
	if budget <= 0 {
		return from, false
	}
	if !from.Within(goal, budget) {
		goal = from.Towards(goal, budget)
	}
	return s.clearance(u, table.Segment{A: from, B: goal})
}

// driveTowards is goTowards for a war engine, which turns once and then goes straight.
func (s *state) driveTowards(u int, goal point, budget length) {
	unit := &s.units[u]
	from, direct := unit.at, table.Bearing(unit.at, goal)
	end, blocked := s.stride(u, from, goal, budget-s.turning(u, direct))
	for i := 0; blocked && i < len(detours); i++ {
		bearing := direct + detours[i]
		aim := from.Add(bearing.Step(from.Dist(goal)))
		other, _ := s.stride(u, from, aim, min(budget, s.leftOffRoad(u))-s.turning(u, bearing))
		if s.table().Contains(other) && (other.Dist2(goal) < end.Dist2(goal) || end.Within(from, cm)) {
			end = other
		}
	}
	if !end.Within(from, cm) {
		s.walk(u, []point{from, end})
		return
	}
	most := freeTurn * table.Angle(budget/turnCost+either[length](unit.is(turned), 0, 1))
	s.face(u, unit.facing+min(max(unit.facing.To(direct), -most), most))
}
