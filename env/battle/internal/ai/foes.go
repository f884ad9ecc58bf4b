package ai

import "github.com/sandtable/sandtable/env/battle/internal/rules"

// A foe is an enemy on the map, as one unit has to reckon with it on any square.
type foe struct {
	*rules.Unit
	// prospect is the unit's gain on the foe, from as far as chase after a move.
	prospect float32
	chase    int
	// gain and damage are the foe's attack on the unit, from as far as reach, or radius after a move.
	gain          float32
	damage        DamageEstimate
	reach, radius int
	// added is how much that gain exceeds the foe's best on the unit's friends, and
	// sure its best on those that cannot move away. fresh is all of it if it has no other target.
	added, sure, fresh float32
	// zone is nil until it is needed.
	zone *rules.Board
}

// A subject tells apart the units of one menu, deployed or not.
type subject struct {
	card *rules.Card
	id   rules.UnitID
}

// foesOf lists a unit's foes, once for all the entries that are about it.
func (s *State) foesOf(u *rules.Unit, summaries []summary) []foe {
	w := s.work
	if w.subject == (subject{u.Card, u.ID}) {
		return w.foes
	}
	w.subject, w.foes = subject{u.Card, u.ID}, w.foes[:0]
	for i := range s.Units {
		e, o := &s.Units[i], &summaries[i]
		if e.Seat == u.Seat || e.Place != rules.OnMap {
			continue
		}
		w.foes = append(w.foes, foe{Unit: e, prospect: s.gain(u, e), chase: u.Speed + reachOn(u.Card, e.Card)})
		if e.Crew() == rules.NoCrew || s.harm(e, u) == 0 {
			continue
		}
		f, other := &w.foes[len(w.foes)-1], o.prospect
		if o.quarry == u.ID {
			other = o.second
		}
		f.gain, f.damage, f.reach = s.gain(e, u), s.damageOf(e, u), reachOn(e.Card, u.Card)
		f.radius, f.added, f.sure = f.reach+strideOf(e), max(f.gain-other, 0), max(f.gain-o.sitting, 0)
		if o.targets == 0 || o.targets == 1 && u.At != rules.Nowhere && s.threatens(e, u.Card, u.At) {
			f.fresh = f.gain
		}
		if e.Flies() || u.Flies() {
			f.zone = &s.All
		}
	}
	return w.foes
}

// covers reports whether a foe could attack its subject on a square, at a distance.
func (s *State) covers(f *foe, q rules.Square, distance int) bool {
	if distance > f.radius || f.gain == 0 {
		return false
	}
	if f.zone == nil {
		f.zone = s.zone(f.Unit)
	}
	return f.zone.Has(q)
}
