package rules

import (
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/hash"
)

func (s *State) Hash() uint64 {
	var h hash.Sum
	s.hashCounters(&h)
	for i := range s.Units {
		u := &s.Units[i]
		h.Four(int(u.At.X), int(u.At.Y), int(u.Spent), int(u.Flags))
		h.Four(int(u.Facing), int(u.Carrier), int(u.Place)<<8|int(u.Capacity),
			int(u.Shields)<<8|int(u.Ready)<<2|int(u.Shelter))
		if u.Used != 0 || u.FlakSpent != 0 {
			h.Four(int(u.Used), int(u.FlakSpent), 0, 0)
		}
	}
	for i := range s.Detachments {
		d := &s.Detachments[i]
		h.Four(int(d.Blast), int(d.HQ), int(d.Flags), int(d.Status)<<8|int(d.Order))
		if d.quarry != None {
			h.Add(uint64(d.quarry))
		}
		if s.ToPlay == Defender {
			h.Add(uint64(d.HiddenUnder))
		}
	}
	for _, m := range s.Markers {
		h.Four(int(m.At.X), int(m.At.Y), int(m.Blast), int(m.Tripper)<<4|hash.Bits(m.Up, m.Dummy, m.targeted, m.warned))
	}
	for _, o := range s.Objectives {
		h.Four(int(o.At.X), int(o.At.Y), int(o.Kind), hash.Bits(o.Achieved))
	}
	for i := range s.Works {
		w := &s.Works[i]
		h.Four(int(w.Centre.X), int(w.Centre.Y), int(w.Length), int(w.Kind)<<6^int(w.bearing))
	}
	// The order of the mines' attacks means nothing.
	var mines uint64
	for _, m := range s.Mined {
		var one hash.Sum
		one.Four(int(m.unit), int(m.work), 1, 0)
		mines += uint64(one)
	}
	h.Add(mines)
	return uint64(h)
}

func (c *counters) hashCounters(h *hash.Sum) {
	h.Four(int(c.Stage)<<8|int(c.Ask),
		int(c.ToPlay)<<8|int(c.Holder)<<3|int(c.Mover)<<2|int(c.First)<<1|int(c.Favoured), c.Actor, c.Active)
	h.Four(c.Turn<<8|int(c.Front)<<4|int(c.Drawn), c.Morale[0], c.Morale[1], c.Cup[0]<<8|c.Cup[1])
	h.Four(int(c.Anchor.X), int(c.Anchor.Y), c.Entries<<8|c.flanked, c.blastLeft)
	h.Four(c.Trap, c.Kept.Dice, c.Kept.Victims.Count,
		hash.Bits(c.passed[0], c.passed[1], c.Offered, c.Accounted, c.Exhausted,
			c.Sortie.flying, c.Sortie.intercepted, c.Sortie.arrived))
	h.Four(c.Sortie.latest, c.Sortie.lastGunner, int(c.Fight.loser),
		hash.Bits(c.Sortie.dogfight, c.Sortie.unloads, c.Sortie.dropping, c.Sortie.pastFlak,
			c.Fight.on, c.Fight.decided, c.Fight.mayReroll[0], c.Fight.mayReroll[1]))
	if c.Fight.on {
		h.Four(c.Fight.Dice[0], c.Fight.Dice[1], c.Fight.hits[0], c.Fight.hits[1])
	}
	if p := &c.splash; p.salvo > 0 {
		h.Four(int(p.at.X), int(p.at.Y), p.salvo, p.unmodified)
		h.Four(p.next, p.target, 0, 0)
	}
	for _, entry := range c.Sortie.Entries {
		h.Four(int(entry.X), int(entry.Y), 0, 0)
	}
	for i := range cond.If(c.Kept.Dice > 0, MostUnits, 0) {
		h.Four(int(c.Kept.Victims.Units[i]), int(c.Kept.Showing[i%len(c.Kept.Showing)]), 0, 0)
	}
}
