package blitzkrieg

import "math/bits"

// A digest is a hash in the making.
type digest uint64

func (h *digest) add(word uint64) {
	hi, lo := bits.Mul64(uint64(*h)^word^0xa0761d6478bd642f, 0x9e3779b97f4a7c15)
	*h = digest(hi ^ lo)
}

// four adds numbers of 16 bits.
func (h *digest) four(a, b, c, d int) {
	h.add(uint64(uint16(a))<<48 | uint64(uint16(b))<<32 | uint64(uint16(c))<<16 | uint64(uint16(d)))
}

func packed(flags ...bool) (set int) {
	for i, flag := range flags {
		set |= either(flag, 1<<i, 0)
	}
	return set
}

func (s *state) Hash() uint64 {
	var h digest
	s.hashCounters(&h)
	for i := range s.units {
		u := &s.units[i]
		h.four(int(u.at.X), int(u.at.Y), int(u.spent), int(u.flags))
		h.four(int(u.facing), int(u.carrier), int(u.place)<<8|int(u.capacity), int(u.shields)<<8|int(u.ready)<<2|int(u.shelter))
	}
	for i := range s.detachments {
		d := &s.detachments[i]
		h.four(int(d.blast), int(d.hq), int(d.flags), int(d.status)<<8|int(d.order))
		if s.seat == defender {
			h.add(uint64(d.lair))
		}
	}
	for _, m := range s.markers {
		h.four(int(m.at.X), int(m.at.Y), int(m.blast), int(m.tripper)<<4|packed(m.up, m.dummy, m.targeted, m.warned))
	}
	for _, o := range s.objectives {
		h.four(int(o.at.X), int(o.at.Y), int(o.kind), packed(o.achieved))
	}
	for i := range s.works {
		w := &s.works[i]
		h.four(int(w.centre.X), int(w.centre.Y), int(w.length), int(w.kind)<<6^int(w.bearing))
	}
	return uint64(h)
}

func (c *counters) hashCounters(h *digest) {
	h.four(int(c.stage)<<8|int(c.ask), int(c.seat)<<8|int(c.mover)<<2|int(c.first)<<1|int(c.favoured), c.actor, c.active)
	h.four(c.turn<<8|int(c.front)<<4|int(c.drawn), c.morale[0], c.morale[1], c.cup[0]<<8|c.cup[1])
	h.four(int(c.anchor.X), int(c.anchor.Y), c.entries<<8|c.flanked, c.muffled)
	h.four(c.trap, c.hand.dice, c.hand.victims.count, packed(c.passed[0], c.passed[1], c.offered, c.accounted, c.exhausted,
		c.sortie.flying, c.sortie.intercepted, c.sortie.arrived))
	for _, entry := range c.sortie.entries {
		h.four(int(entry.X), int(entry.Y), 0, 0)
	}
	for i := range either(c.hand.dice > 0, mostUnits, 0) {
		h.four(int(c.hand.victims.units[i]), int(c.hand.showing[i%len(c.hand.showing)]), 0, 0)
	}
}
