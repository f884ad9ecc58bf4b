package blitzkrieg

import "github.com/sandtable/sandtable/env/internal/table"

// inwards returns the direction in which the Attacker faces.
func (s *state) inwards() table.Angle {
	line := s.halfway()
	return (table.Bearing(line.A, line.B) + 90).Normal()
}

// fallBack makes sure that a menu of places has an entry.
func (s *state) fallBack() {
	if len(s.menu) == 0 {
		a, found := s.lastResort()
		s.add(either(found, a, action{verb: doPass}))
	}
}

func (s *state) offerObjectives() {
	const apart = 10 * cm
	site := func(at point) {
		for word := range objectiveNames {
			s.offer(action{verb: doObjective, word: uint8(word), at: s.spot(at)}, apart)
		}
	}
	line := s.halfway()
	if s.seat == attacker {
		// It is the row on the halfway line, or else the nearest behind it that has room.
		const parts = 7
		for depth := cm; len(s.menu) == 0 && depth < longestTable/2; depth += near + cm {
			for i := range int64(parts) {
				site(s.table().Grow(-near).Clamp(line.A.Add(line.B.Sub(line.A).Scale(i+1, parts+1)).Add(s.inwards().Step(depth))))
			}
		}
	} else {
		for i := range halfSides {
			site(s.table().Grow(-snapRange).Clamp(s.rim(i)))
		}
	}
	for i := range s.pieces {
		if s.pieces[i].kind&givesCover != 0 && len(s.menu)+len(objectiveNames) <= maxMenu {
			site(s.pieces[i].bounds.Centre())
		}
	}
	s.fallBack()
	s.offer(action{verb: doDraw}, 0)
}

// offerPositions offers places for a marker or for war engines: on and before the objectives, and in cover.
func (s *state) offerPositions() {
	a := action{verb: doMarker}
	if s.ask == askDeploy {
		a = action{verb: doDeploy, who: int16(s.actor), bearing: (s.inwards() + 180).Normal()}
	}
	site := func(at point) {
		a.at = s.spot(at)
		s.offer(a, spacing)
	}
	for i := range s.objectives {
		for _, ahead := range [...]length{0, -8 * cm, 12 * cm, 35 * cm} {
			if s.objectives[i].live() {
				site(s.objectives[i].at.Sub(s.inwards().Step(ahead)))
			}
		}
	}
	for i := range s.pieces {
		if s.pieces[i].kind&givesCover != 0 {
			site(s.pieces[i].bounds.Centre())
		}
	}
	for i := range halfSides {
		if len(s.menu) < 2 {
			site(s.rim(i).Towards(s.table().Centre(), 30*cm))
		}
	}
	s.fallBack()
}

func (s *state) offerWorks() {
	const piece, wireAhead = 20 * cm, 9 * cm
	s.add(action{verb: doPass})
	across := (s.inwards() + 90).Normal()
	trench := func(at point) {
		if s.trenchAt(at) == nil {
			s.offer(action{verb: doTrench, at: at, bearing: across, length: min(piece, s.stock(fortification))}, spacing)
		}
	}
	for _, m := range s.markers {
		trench(m.at)
		if at := s.spot(m.at.Sub(s.inwards().Step(wireAhead))); s.groundAt(at)&razorwire == 0 {
			s.offer(action{verb: doWire, at: at, bearing: across, length: min(piece, s.stock(razorwire))}, spacing)
		}
	}
	for _, o := range s.objectives {
		if o.kind.held() {
			trench(o.at)
		}
	}
	// While any piece can be laid, the Defender must be asked.
	s.search(func(at point) bool {
		for _, v := range [...]verb{doTrench, doWire} {
			if len(s.menu) == 1 {
				s.offer(action{verb: v, at: at, bearing: across, length: min(piece, s.stock(either(v == doWire, razorwire, fortification)))}, 0)
			}
		}
		return len(s.menu) > 1
	})
}

func (s *state) offerLairs() {
	d := s.find(defender, s.isUnplaced)
	if d == none {
		s.add(action{verb: doPass})
		return
	}
	for m := range s.markers {
		s.offer(action{verb: doHide, who: int16(d), atMarker: true, target: int16(m)}, 0)
	}
}

func (s *state) offerEntries() {
	const apart, alongside = 7 * cm, 14 * cm
	edges := s.entrance(s.seat)
	site := func(edges stretch, by point) {
		s.offer(action{verb: doEnter, who: int16(s.actor), at: s.nearestOn(edges, by.Snap(cm))}, apart)
	}
	if s.stage == markingEntries && s.entries > 0 {
		s.add(action{verb: doEnter, who: int16(s.actor), at: s.anchor})
		for bearing := table.East; bearing <= table.South; bearing += 90 {
			site(edges, s.anchor.Add(bearing.Step(alongside)))
		}
	}
	for _, o := range s.objectives {
		for side := 0; side < halfSides && o.live(); side += 2 {
			if both := edges & (3 << side); both != 0 {
				site(both, o.at)
			}
		}
	}
	for i := range halfSides {
		site(edges, s.halfSide(i).Bounds().Centre())
	}
	for i := range s.roads {
		if at := s.nearestOn(edges, s.roads[i].bounds.Centre()); s.roads[i].contains(at) {
			site(edges, at)
		}
	}
}
