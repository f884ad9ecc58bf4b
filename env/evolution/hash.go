package evolution

// A hasher mixes words, each by a multiplication and a shift.
type hasher uint64

func (h *hasher) add(word uint64) {
	mixed := (uint64(*h) ^ word) * 0x9e3779b97f4a7c15
	*h = hasher(mixed ^ mixed>>29)
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

func packPoint(p point) uint64 { return uint64(uint16(p.X)) | uint64(uint16(p.Y))<<16 }

func (s *state) Hash() uint64 {
	h := hasher(1)
	h.add(uint64(s.phase) | uint64(s.seat+1)<<4 | uint64(s.side)<<6 | uint64(s.opener)<<7 |
		bit(s.charging)<<8 | bit(s.commanded[0])<<9 | bit(s.commanded[1])<<10 | bit(s.again)<<11 |
		uint64(s.turn)<<16 | uint64(s.active+1)<<32)
	for i := range s.units {
		u := &s.units[i]
		h.add(uint64(u.alive) | uint64(u.leader+1)<<10 | uint64(u.carrier.unit)<<20 | uint64(u.carrier.number)<<30 |
			uint64(u.place)<<40 | uint64(u.actions)<<42 | uint64(u.pinned)<<44 | uint64(u.missed)<<46 |
			bit(u.reacted)<<48 | bit(u.provoked)<<49 | bit(u.alighted)<<50)
		members := s.members(u)
		for j := range members {
			m := &members[j]
			h.add(packPoint(m.at) | uint64(m.facing)<<32 | uint64(m.number)<<41 ^ uint64(m.spent)<<47 |
				uint64(m.left)<<55 | uint64(m.astray)<<60 | bit(m.ready)<<62 | bit(m.charged)<<63)
		}
	}
	if s.volley.waiting {
		s.volley.hash(&h)
	}
	return uint64(h)
}
