package ai

import (
	"slices"

	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// offerShots offers Fire Zones on an enemy unit: one that holds it all; if that
// takes in another unit, one shifted to leave that out; and one for its leader.
func (s *State) offerShots(u, foe *rules.Unit) {
	if len(s.Entries) >= mostShots {
		return
	}
	firer, victim := s.sighting(u, foe)
	if firer == nil {
		return
	}
	centre := s.zoneOn(u, foe, firer, victim)
	s.offerZone(u, foe, centre)
	if other := s.intruder(u, foe, centre); other != nil {
		shifted := foe.Centre.Towards(other.Centre, -s.ZoneRadius*2/3).Snap(table.Inch / 2)
		if s.serves(shifted, firer, victim) {
			s.offerZone(u, foe, shifted)
		}
	}
	if foe.Leader >= 0 && foe.Alive > 2 {
		// A zone that just takes in the leader, from the side that the others leave open, puts most of the dice there.
		leader := &s.Members(foe)[foe.Leader]
		away := leader.At.Towards(foe.Centre, -s.ZoneRadius-leader.Radius+table.Inch/5).Snap(table.Inch / 10)
		if s.serves(away, firer, leader) && s.attacks(firer, leader) {
			s.offerZone(u, foe, away)
		}
	}
}

// zoneOn returns the centre of a Fire Zone that serves a firer and a victim, and
// that as much of the firer's unit as can be sees: its two ends stand for all of it.
func (s *State) zoneOn(u, foe *rules.Unit, firer, victim *rules.Model) table.Point {
	members, line := s.Members(u), foe.Centre.Sub(u.Centre)
	left, right := firer, firer
	for i := range members {
		if m := &members[i]; line.Cross(m.At) > line.Cross(left.At) {
			left = m
		} else if line.Cross(m.At) < line.Cross(right.At) {
			right = m
		}
	}
	// A centre short of the target is in the open when the target lines a wood.
	short := func(by table.Length) table.Point {
		return foe.Centre.Towards(firer.At, min(by, foe.Centre.Dist(firer.At)/2)).Snap(table.Inch / 2)
	}
	best, most := victim.At, -1
	for _, centre := range [...]table.Point{short(s.ZoneRadius / 3), victim.At, short(s.ZoneRadius * 3 / 4)} {
		if !s.serves(centre, firer, victim) {
			continue
		}
		eye, seeing := s.ZoneEye(centre), 0
		for _, end := range [...]*rules.Model{left, right} {
			seeing += cond.Int(end == firer || s.Sight(end.Eye(), eye) != rules.Blocked)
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
func (s *State) serves(centre table.Point, firer, victim *rules.Model) bool {
	return s.Table.Contains(centre) && s.InZone(victim, centre) &&
		s.Sight(firer.Eye(), s.ZoneEye(centre)) != rules.Blocked
}

// sighting returns a model that can attack an enemy unit and a model that it can
// attack, or nils. It samples the pairs, so it may miss a narrow line of sight.
func (s *State) sighting(u, foe *rules.Unit) (firer, victim *rules.Model) {
	const samples = 6
	if !u.Box.Grow(u.Longest).Meets(foe.Box) {
		return nil, nil
	}
	firers, victims := s.Members(u), s.Members(foe)
	pairs := len(firers) * len(victims)
	for n, stride := 0, pairs/samples+1; n < pairs; n += stride {
		firer, victim = &firers[(n+n/len(firers))%len(firers)], &victims[n/len(firers)]
		if s.attacks(firer, victim) {
			return firer, victim
		}
	}
	// It is mostly a wing that sees, or is seen, round the edge of terrain.
	if pairs >= samples {
		wings := ends(victims, foe.Centre)
		for _, firer := range ends(firers, u.Centre) {
			for _, victim := range wings {
				if s.attacks(firer, victim) {
					return firer, victim
				}
			}
		}
	}
	// One long weapon among short ones must not fall between the samples.
	for i := range firers {
		firer = &firers[i]
		if firer.Card != firers[len(firers)/2].Card {
			victim = rules.Nearest(victims, firer.At)
			if s.attacks(firer, victim) {
				return firer, victim
			}
		}
	}
	return nil, nil
}

// attacks reports whether a model can fire at another to some end: to suppress it, or with dice that could harm it.
func (s *State) attacks(firer, victim *rules.Model) bool {
	highest := 0
	for k, w := range firer.Weapons {
		if w.Bears(firer, victim) && s.MayFire(firer, k) {
			r := w.DiceOf(firer)
			highest = max(highest, r.Sides+r.Bonus)
		}
	}
	if highest == 0 || !s.TakesPart(firer) {
		return false
	}
	seen := s.Sight(firer.Eye(), victim.Eye())
	toHit, _ := s.Scores(victim, firer.At, seen)
	return seen != rules.Blocked && (highest >= toHit || !s.Immune(s.UnitOf(victim)))
}

// canHarmInMelee reports whether a unit has Close Combat dice that could harm an enemy unit from where it comes.
func (s *State) canHarmInMelee(u, foe *rules.Unit) bool {
	members := s.Members(u)
	for i := range members {
		m := &members[i]
		toHit, _ := s.Scores(rules.Nearest(s.Members(foe), m.At), m.At, rules.Plain)
		if m.Melee.Count > 0 && dieChance(m.Melee, toHit) > 0 {
			return true
		}
	}
	return false
}

// intruder returns a third unit with a model in a Fire Zone, a friendly one if there is any, or nil.
func (s *State) intruder(u, foe *rules.Unit, centre table.Point) (found *rules.Unit) {
	for i := range s.Units {
		other := &s.Units[i]
		if other != u && other != foe && other.Present() && other.Box.Grow(s.ZoneRadius).Contains(centre) &&
			s.InZone(rules.Nearest(s.Members(other), centre), centre) && (found == nil || other.Side == u.Side) {
			found = other
		}
	}
	return found
}

// offerZone offers a Fire Zone, and again with another weapon where a model would not choose its best.
func (s *State) offerZone(u, foe *rules.Unit, centre table.Point) {
	a := rules.Action{Verb: rules.DoShoot, Unit: int16(u.ID), Target: rules.Ref{Unit: int16(foe.ID)}, At: centre}
	if len(s.Entries) >= mostShots || slices.ContainsFunc(s.Entries, func(b MenuEntry) bool { return b.At == centre }) {
		return
	}
	s.offer(a)
	members := s.Members(u)
	for i := range members {
		m := &members[i]
		if w := s.favouritesOf(m)[cond.Int(foe.Armoured())]; w != nil &&
			w != m.Weapons[0] && s.MayFire(m, 0) && len(s.Entries) < mostShots {
			a.With = w
			s.offer(a)
			return
		}
	}
}
