package battle

// A foe is an enemy on the map, as one unit has to reckon with it on any square.
type foe struct {
	*unit
	// prospect is the unit's gain on the foe, from as far as chase after a move.
	prospect float32
	chase    int
	// gain and volley are the foe's attack on the unit, from as far as reach, or radius after a move.
	gain          float32
	volley        volley
	reach, radius int
	// added is how much that gain exceeds the foe's best on the unit's friends, and
	// sure its best on those that cannot move away. fresh is all of it if it has no other target.
	added, sure, fresh float32
	// zone is nil until it is needed.
	zone *board
}

// A subject tells apart the units of one menu, deployed or not.
type subject struct {
	card *card
	id   unitID
}

// foesOf lists a unit's foes, once for all the entries that are about it.
func (s *state) foesOf(u *unit, outlooks []outlook) []foe {
	w := s.work
	if w.subject == (subject{u.card, u.id}) {
		return w.foes
	}
	w.subject, w.foes = subject{u.card, u.id}, w.foes[:0]
	for i := range s.units {
		e, o := &s.units[i], &outlooks[i]
		if e.seat == u.seat || e.place != onMap {
			continue
		}
		w.foes = append(w.foes, foe{unit: e, prospect: s.gain(u, e), chase: u.Speed + u.reachOn(e.card)})
		if e.crew() == 0 || s.harm(e, u) == 0 {
			continue
		}
		f, other := &w.foes[len(w.foes)-1], o.prospect
		if o.quarry == u.id {
			other = o.second
		}
		f.gain, f.volley, f.reach = s.gain(e, u), s.volley(e, u), e.reachOn(u.card)
		f.radius, f.added, f.sure = f.reach+e.stride(), max(f.gain-other, 0), max(f.gain-o.sitting, 0)
		if o.targets == 0 || o.targets == 1 && u.at != nowhere && s.threatens(e, u.card, u.at) {
			f.fresh = f.gain
		}
		if e.flies() || u.flies() {
			f.zone = &s.all
		}
	}
	return w.foes
}

// covers reports whether a foe could attack its subject on a square, at a distance.
func (s *state) covers(f *foe, q square, distance int) bool {
	if distance > f.radius || f.gain == 0 {
		return false
	}
	if f.zone == nil {
		f.zone = s.zone(f.unit)
	}
	return f.zone.has(q)
}
