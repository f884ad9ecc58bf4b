package ai

import (
	"slices"

	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// inwards returns the direction in which the Attacker faces.
func (s *State) inwards() table.Angle {
	line := s.Halfway()
	return (table.Bearing(line.A, line.B) + 90).Normal()
}

// fallBack makes sure that a menu of places has an entry.
func (s *State) fallBack() {
	if len(s.menu) == 0 {
		a, found := s.LastResort()
		s.add(cond.If(found, a, rules.Action{Verb: rules.DoPass}))
	}
}

func (s *State) offerObjectives() {
	const apart, inset = 10 * rules.Cm, 10 * rules.Cm
	site := func(at table.Point) {
		for word := range rules.ObjectiveNames {
			s.offer(rules.Action{Verb: rules.DoObjective, Word: uint8(word), At: s.spot(at)}, apart)
		}
	}
	line := s.Halfway()
	if s.ToPlay == rules.Attacker {
		// It is the row on the halfway line, or else the nearest behind it that has room.
		const parts = 7
		for depth := rules.Cm; len(s.menu) == 0 && depth < rules.LongestTable/2; depth += rules.Near + rules.Cm {
			for i := range int64(parts) {
				site(s.Table.Grow(-rules.Near).Clamp(
					line.A.Add(line.B.Sub(line.A).Scale(i+1, parts+1)).Add(s.inwards().Step(depth))))
			}
		}
	} else {
		for i := range rules.HalfSides {
			site(s.Table.Grow(-inset).Clamp(s.Rim(i)))
		}
	}
	for i := range s.Pieces {
		if s.Pieces[i].Is(rules.GivesCover) && len(s.menu)+len(rules.ObjectiveNames) <= MaxMenu {
			site(s.Pieces[i].Bounds.Centre())
		}
	}
	s.fallBack()
	s.offer(rules.Action{Verb: rules.DoDraw}, 0)
}

// offerPositions offers places for a marker or for war engines: on and before the objectives, and in cover.
func (s *State) offerPositions() {
	a := rules.Action{Verb: rules.DoMarker}
	if s.Ask == rules.AskDeploy {
		a = rules.Action{Verb: rules.DoDeploy, Who: int16(s.Actor), Bearing: (s.inwards() + 180).Normal()}
	}
	site := func(at table.Point) {
		a.At = s.spot(at)
		s.offer(a, rules.Spacing)
	}
	for i := range s.Objectives {
		for _, ahead := range [...]table.Length{0, -8 * rules.Cm, 12 * rules.Cm, 35 * rules.Cm} {
			if s.Objectives[i].Live() {
				site(s.Objectives[i].At.Sub(s.inwards().Step(ahead)))
			}
		}
	}
	for i := range s.Pieces {
		if s.Pieces[i].Is(rules.GivesCover) {
			site(s.Pieces[i].Bounds.Centre())
		}
	}
	for i := range rules.HalfSides {
		if len(s.menu) < 2 {
			site(s.Rim(i).Towards(s.Table.Centre(), 30*rules.Cm))
		}
	}
	s.fallBack()
}

// offerWorks offers a trench on each marker and objective to be held, and wire before each marker.
func (s *State) offerWorks() {
	const wireAhead = 9 * rules.Cm
	s.add(rules.Action{Verb: rules.DoPass})
	for _, m := range s.Markers {
		s.offerWork(rules.DoTrench, m.At)
		s.offerWork(rules.DoWire, s.spot(m.At.Sub(s.inwards().Step(wireAhead))))
	}
	for _, o := range s.Objectives {
		if o.Kind.Held() {
			s.offerWork(rules.DoTrench, o.At)
		}
	}
	if len(s.menu) > 1 {
		return
	}
	// A menu of one entry is taken unasked, so while a piece can be laid one is offered, somewhere.
	// Once that very piece has been laid the menu offers no more, and so an agent cannot dig for ever.
	s.Search(func(at table.Point) bool {
		for _, v := range [...]rules.Verb{rules.DoTrench, rules.DoWire} {
			if a := s.work(v, at, rules.ShortestWork); s.Check(&a) == nil {
				if !slices.Contains(s.Works, rules.NewWork(&a)) {
					s.add(a)
				}
				return true
			}
		}
		return false
	})
}

// work returns the action that lays a piece across the Attacker's way.
func (s *State) work(v rules.Verb, at table.Point, length table.Length) rules.Action {
	return rules.Action{Verb: v, At: at, Bearing: (s.inwards() + 90).Normal(), Length: length}
}

// offerWork offers a piece at a point that has none of its kind.
func (s *State) offerWork(v rules.Verb, at table.Point) {
	const piece = 20 * rules.Cm
	if kind := cond.If(v == rules.DoWire, rules.Razorwire, rules.Fortification); s.GroundAt(at)&kind == 0 {
		s.offer(s.work(v, at, min(piece, s.Stock(kind))), rules.Spacing)
	}
}

// offerDropZones offers each objective, and points round it, far enough from the edges for no pod to miss the table.
func (s *State) offerDropZones() {
	const furthestScatter, aside = 18 * rules.Cm, 25 * rules.Cm
	site := func(at table.Point) {
		at = s.spot(s.Table.Grow(-furthestScatter).Clamp(at))
		s.offer(rules.Action{Verb: rules.DoEnter, Who: int16(s.Actor), At: at}, furthestScatter/2)
	}
	site(s.Table.Centre())
	for _, goal := range s.nearestObjectives(s.Table.Centre()).list() {
		site(goal)
		for bearing := table.Angle(0); bearing < 360; bearing += 60 {
			site(goal.Add(bearing.Step(aside)))
		}
	}
}

func (s *State) offerMarkers() {
	d := s.Find(rules.Defender, s.IsUnplaced)
	if d == rules.None {
		s.add(rules.Action{Verb: rules.DoPass})
		return
	}
	for m := range s.Markers {
		s.offer(rules.Action{Verb: rules.DoHide, Who: int16(d), AtMarker: true, Target: int16(m)}, 0)
	}
}

func (s *State) offerEntries() {
	const apart = 7 * rules.Cm
	if s.Detachments[s.Actor].Is(rules.Dropping) {
		s.offerDropZones()
		return
	}
	edges := s.Entrance(s.ToPlay)
	site := func(edges rules.Stretch, by table.Point) {
		s.offer(rules.Action{Verb: rules.DoEnter, Who: int16(s.Actor), At: s.NearestOn(edges, by.Snap(rules.Cm))},
			apart)
	}
	if s.Stage == rules.MarkingEntries && s.Entries > 0 {
		s.add(rules.Action{Verb: rules.DoEnter, Who: int16(s.Actor), At: s.Anchor})
		for bearing := table.East; bearing <= table.South; bearing += 90 {
			site(edges, s.Anchor.Add(bearing.Step(s.EntrySpread-rules.Cm)))
		}
	}
	for _, o := range s.Objectives {
		for side := 0; side < rules.HalfSides && o.Live(); side += 2 {
			if both := edges & (3 << side); both != 0 {
				site(both, o.At)
			}
		}
	}
	for i := range rules.HalfSides {
		site(edges, s.HalfSide(i).Bounds().Centre())
	}
	for i := range s.Roads {
		if at := s.NearestOn(edges, s.Roads[i].Bounds.Centre()); s.Roads[i].Contains(at) {
			site(edges, at)
		}
	}
}
