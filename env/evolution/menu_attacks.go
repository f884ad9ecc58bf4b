package evolution

import "slices"

// offerShots offers Fire Zones on an enemy unit: one that holds it all; if that
// takes in another unit, one shifted to leave that out; and one for its leader.
func (s *state) offerShots(u, foe *unit) {
	if len(s.menu) >= mostShots {
		return
	}
	firer, victim := s.sighting(u, foe)
	if firer == nil {
		return
	}
	centre := s.zoneOn(u, foe, firer, victim)
	s.offerZone(u, foe, centre)
	if other := s.intruder(u, foe, centre); other != nil {
		if shifted := foe.centre.Towards(other.centre, -4*inch).Snap(inch / 2); s.serves(shifted, firer, victim) {
			s.offerZone(u, foe, shifted)
		}
	}
	if foe.leader >= 0 && foe.alive > 2 {
		// A zone that just takes in the leader, from the side that the others leave open, puts most of the dice there.
		leader := &s.members(foe)[foe.leader]
		away := leader.at.Towards(foe.centre, -zoneRadius-leader.radius+inch/5).Snap(inch / 10)
		if s.serves(away, firer, leader) && s.attacks(firer, leader) {
			s.offerZone(u, foe, away)
		}
	}
}

// zoneOn returns the centre of a Fire Zone that serves a firer and a victim, and
// that as much of the firer's unit as can be sees: its two ends stand for all of it.
func (s *state) zoneOn(u, foe *unit, firer, victim *model) point {
	members, line := s.members(u), foe.centre.Sub(u.centre)
	left, right := firer, firer
	for i := range members {
		if m := &members[i]; line.Cross(m.at) > line.Cross(left.at) {
			left = m
		} else if line.Cross(m.at) < line.Cross(right.at) {
			right = m
		}
	}
	// A centre short of the target is in the open when the target lines a wood.
	short := func(by length) point {
		return foe.centre.Towards(firer.at, min(by, foe.centre.Dist(firer.at)/2)).Snap(inch / 2)
	}
	best, most := victim.at, -1
	for _, centre := range [...]point{short(2 * inch), victim.at, short(9 * inch / 2)} {
		if !s.serves(centre, firer, victim) {
			continue
		}
		eye, seeing := s.zoneEye(centre), 0
		for _, end := range [...]*model{left, right} {
			seeing += int(bit(end == firer || s.sight(end.eye(), eye) != blocked))
		}
		if seeing > most {
			best, most = centre, seeing
		}
		if most == 2 {
			break
		}
	}
	return best
}

// serves reports whether a Fire Zone holds a victim, and has a centre that the firer sees.
func (s *state) serves(centre point, firer, victim *model) bool {
	return s.table.Contains(centre) && inZone(victim, centre) && s.sight(firer.eye(), s.zoneEye(centre)) != blocked
}

// sighting returns a model that can attack an enemy unit and a model that it can
// attack, or nils. It samples the pairs, so it may miss a narrow line of sight.
func (s *state) sighting(u, foe *unit) (firer, victim *model) {
	const samples = 6
	if !u.box.Grow(u.longest).Meets(foe.box) {
		return nil, nil
	}
	firers, victims := s.members(u), s.members(foe)
	pairs := len(firers) * len(victims)
	for n, stride := 0, pairs/samples+1; n < pairs; n += stride {
		firer, victim = &firers[(n+n/len(firers))%len(firers)], &victims[n/len(firers)]
		if s.attacks(firer, victim) {
			return firer, victim
		}
	}
	// It is mostly a wing that sees, or is seen, round the edge of terrain.
	if pairs >= samples {
		wings := ends(victims, foe.centre)
		for _, firer := range ends(firers, u.centre) {
			for _, victim := range wings {
				if s.attacks(firer, victim) {
					return firer, victim
				}
			}
		}
	}
	// One long weapon among short ones must not fall between the samples.
	for i := range firers {
		if firer = &firers[i]; firer.card != firers[len(firers)/2].card {
			if victim = nearest(victims, firer.at); s.attacks(firer, victim) {
				return firer, victim
			}
		}
	}
	return nil, nil
}

// attacks reports whether a model can fire at another to some end: to suppress it, or with dice that could harm it.
func (s *state) attacks(firer, victim *model) bool {
	highest := 0
	for k, w := range firer.weapons {
		if w.bears(firer, victim) && s.mayFire(firer, k) {
			r := w.diceOf(firer)
			highest = max(highest, r.sides+r.bonus)
		}
	}
	if highest == 0 || !s.takesPart(firer) {
		return false
	}
	seen := s.sight(firer.eye(), victim.eye())
	toHit, _ := s.scores(victim, firer.at, seen)
	return seen != blocked && (highest >= toHit || !victim.armoured)
}

// dents reports whether a unit has Close Combat dice that could harm an enemy unit from where it comes.
func (s *state) dents(u, foe *unit) bool {
	members := s.members(u)
	for i := range members {
		m := &members[i]
		if toHit, _ := s.scores(nearest(s.members(foe), m.at), m.at, plain); m.melee.count > 0 && m.melee.chance(toHit) > 0 {
			return true
		}
	}
	return false
}

// intruder returns a third unit with a model in a Fire Zone, a friendly one if there is any, or nil.
func (s *state) intruder(u, foe *unit, centre point) (found *unit) {
	for i := range s.units {
		other := &s.units[i]
		if other != u && other != foe && other.present() && other.box.Grow(zoneRadius).Contains(centre) &&
			inZone(nearest(s.members(other), centre), centre) && (found == nil || other.side == u.side) {
			found = other
		}
	}
	return found
}

// offerZone offers a Fire Zone, and again with another weapon where a model would not choose its best.
func (s *state) offerZone(u, foe *unit, centre point) {
	a := action{verb: doShoot, unit: int16(u.id), target: ref{unit: int16(foe.id)}, at: centre}
	if len(s.menu) >= mostShots || slices.ContainsFunc(s.menu, func(b action) bool { return b.at == centre }) {
		return
	}
	s.offer(a)
	members := s.members(u)
	for i := range members {
		m := &members[i]
		if w := m.favourite[bit(s.armoured(foe))]; w != nil && w != m.weapons[0] && s.mayFire(m, 0) && len(s.menu) < mostShots {
			a.with = w
			s.offer(a)
			return
		}
	}
}
