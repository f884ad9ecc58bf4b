package rules

import (
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A formation hands out places round a point. Infantry line a trench that is there.
type formation struct {
	centre table.Point
	trench *Work
	// rank and berth count the places given out in the open and in the trench.
	rank, berth int
}

func (s *State) formationAt(centre table.Point) formation {
	return formation{centre: centre, trench: s.TrenchAt(centre)}
}

func (f *formation) next(c *Card) table.Point {
	const shoulder = 2*SmallBase + touching/2
	for f.trench != nil && c.Class == Infantry && table.Length(f.berth)*shoulder < 2*f.trench.Length {
		aside := table.Length(Half(f.berth)) * cond.If(f.berth%2 == 0, -shoulder, shoulder)
		f.berth++
		if at := f.centre.Add(f.trench.bearing.Step(aside)); f.trench.contains(at) {
			return at
		}
	}
	offset := FormationOffsets[f.rank%len(FormationOffsets)]
	f.rank++
	if c.Class == Engine {
		offset = offset.Add(offset)
	}
	return f.centre.Add(offset)
}

// moveInFormation sends each unit as far as it can go towards its place round a point.
func (s *State) moveInFormation(a *Action) {
	d := int(a.Who)
	if a.Modifiers&Mounting != 0 {
		s.mountAll(d, d)
	}
	places := s.formationAt(a.At)
	for u := s.Rosters[d].First; u < s.Rosters[d].End && !s.brokenOff(); u++ {
		if !s.Mobile(u) {
			continue
		}
		goal := s.Table.Clamp(places.next(s.Cards[u]))
		budget := s.left(u, table.Segment{A: s.Units[u].At, B: goal})
		if a.Modifiers&Dismounting != 0 && s.Cards[u].Transport > 0 {
			budget -= Transfer
		}
		s.goTowards(u, goal, budget)
	}
	if a.Modifiers&Dismounting != 0 {
		s.dismountAll(d)
	}
}

// detourLead is how far beyond an obstacle a detour turns back to its goal.
const detourLead = 10 * Cm

// detours are the turns off the straight line that a unit tries when its way is blocked.
var detours = [...]table.Angle{25, -25, 50, -50, 80, -80}

// goTowards moves a unit up to a distance towards a goal, round what is in the way if it can.
func (s *State) goTowards(u int, goal table.Point, budget table.Length) {
	from := s.Units[u].At
	if budget <= 0 || from == goal {
		return
	}
	if s.Cards[u].Class == Engine {
		s.driveTowards(u, goal, budget)
		return
	}
	end, blocked := s.stride(u, from, goal, budget)
	path := [3]table.Point{from, from, end}
	if blocked {
		budget = min(budget, s.leftOffRoad(u))
		ahead := from.Towards(goal, min(budget, max(end.Dist(from)+detourLead, budget/2))).Sub(from)
		for _, turn := range detours {
			corner, _ := s.stride(u, from, s.Table.Clamp(from.Add(turn.Rotate(ahead))), budget)
			if end, _ := s.stride(u, corner, goal, budget-corner.Dist(from)); end.Dist2(goal) < path[2].Dist2(goal) {
				path[1], path[2] = corner, end
			}
		}
	}
	// Without a detour there is no corner.
	if path[2] != from {
		s.walk(u, path[cond.Int(path[1] == from):])
	}
}

// stride returns how far a unit gets in a straight line towards a goal, and whether it is blocked.
func (s *State) stride(u int, from, goal table.Point, budget table.Length) (table.Point, bool) {
	if budget <= 0 {
		return from, false
	}
	if !from.Within(goal, budget) {
		goal = from.Towards(goal, budget)
	}
	return s.Clearance(u, table.Segment{A: from, B: goal})
}

// driveTowards is goTowards for a war engine, which turns once and then goes straight.
func (s *State) driveTowards(u int, goal table.Point, budget table.Length) {
	unit := &s.Units[u]
	from, direct := unit.At, table.Bearing(unit.At, goal)
	end, blocked := s.stride(u, from, goal, budget-s.turning(u, direct))
	for i := 0; blocked && i < len(detours); i++ {
		bearing := direct + detours[i]
		aim := from.Add(bearing.Step(from.Dist(goal)))
		other, _ := s.stride(u, from, aim, min(budget, s.leftOffRoad(u))-s.turning(u, bearing))
		if s.Table.Contains(other) && (other.Dist2(goal) < end.Dist2(goal) || end.Within(from, Cm)) {
			end = other
		}
	}
	if !end.Within(from, Cm) {
		s.walk(u, []table.Point{from, end})
		return
	}
	most := freeTurn * table.Angle(budget/turnCost+cond.If[table.Length](unit.Is(turned), 0, 1))
	s.face(u, unit.Facing+min(max(unit.Facing.To(direct), -most), most))
}
