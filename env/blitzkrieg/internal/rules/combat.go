package rules

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
)

var errNoFight = env.Refuse("C6", "that detachment has no fight left in this part of the phase")

// fighting reports whether a detachment can take part in a close combat, or else in a firefight.
func (s *State) fighting(d int, melee bool) bool {
	det, class := &s.Detachments[d], s.Rosters[d].Class
	// While the assault moves are made, done says only that it has moved.
	return det.Status == Fielded && (!det.Is(Done) || s.Stage == Assaulting) &&
		class != Flyer && (melee || class != Bunker)
}

// reaches reports whether a unit is in contact with one of a detachment, or else in firefight range.
func (s *State) reaches(u, d int, melee bool) bool {
	v := s.NearestOf(d, s.Units[u].At)
	switch {
	case v == None || s.Units[u].Place != Standing:
		return false
	case melee:
		return s.touches(u, s.Units[u].At, v)
	}
	return s.Units[u].At.Within(s.Units[v].At, s.FirefightRange)
}

// meets reports whether a detachment reaches an enemy one that can fight.
func (s *State) meets(d, e int, melee bool) bool {
	if s.Rosters[d].Seat == s.Rosters[e].Seat ||
		!s.Detachments[d].Bounds.Grow(s.FirefightRange).Meets(s.Detachments[e].Bounds) || !s.fighting(e, melee) {
		return false
	}
	for u := s.Rosters[d].First; u < s.Rosters[d].End; u++ {
		if s.reaches(u, e, melee) {
			return true
		}
	}
	return false
}

func (s *State) Opposed(d int, melee bool) bool {
	for e := 0; e < len(s.Rosters) && s.fighting(d, melee); e++ {
		if s.meets(d, e, melee) {
			return true
		}
	}
	return false
}

func (s *State) MustFight(d int) bool { return s.Opposed(d, s.Stage == CloseCombats) }

// A Combat is the linked detachments of one close combat or firefight (C6).
type Combat struct {
	// Melee is a close combat.
	Melee   bool
	Members []int16
}

// Link returns the combat that a detachment is in, with its members in order.
func (s *State) Link(room *UnitBuffer, d int, melee bool) Combat {
	c := Combat{Melee: melee, Members: append(room[:0], int16(d))}
	for i := 0; i < len(c.Members); i++ {
		for e := range s.Rosters {
			if s.meets(int(c.Members[i]), e, c.Melee) && !slices.Contains(c.Members, int16(e)) {
				c.Members = append(c.Members, int16(e))
			}
		}
	}
	slices.Sort(c.Members)
	return c
}

// Confronts reports whether a unit touches an enemy in the combat, or else is in firefight range of one.
func (s *State) Confronts(u int, c Combat, melee bool) bool {
	for _, e := range c.Members {
		if s.Rosters[e].Seat != s.SeatOf(u) && s.reaches(u, int(e), melee) {
			return true
		}
	}
	return false
}

// A Tally is one side's strength in a combat.
type Tally struct{ Total, Blast, Psychics int }

func (s *State) TallyOf(c Combat, seat env.Seat) (m Tally) {
	guardsBunker := slices.ContainsFunc(c.Members, func(d int16) bool {
		return s.Rosters[d].Class == Bunker
	}) && seat == Defender
	for d := range s.Rosters {
		det, r := &s.Detachments[d], &s.Rosters[d]
		member := slices.Contains(c.Members, int16(d))
		supports := c.Melee && (r.Class == Engine || guardsBunker && r.Class == Troops)
		if r.Seat != seat || !member && (!supports || r.Class == Engine && !s.freeToSupport(d)) {
			continue
		}
		total := 0
		for u := r.First; u < r.End; u++ {
			if (member || !s.Units[u].Is(supported)) && s.Confronts(u, c, false) {
				total += s.contribution(u, c, member)
				m.Psychics += cond.Int(s.Cards[u].Has(psychic))
			}
		}
		m.Total += cond.If(det.Order == March || det.Is(Broken), Half(total), total)
		m.Blast += cond.If(member, int(det.Blast), 0)
	}
	return m
}

// contribution returns what a unit in firefight range of the enemy adds to its side's total.
func (s *State) contribution(u int, c Combat, member bool) int {
	card := s.Cards[u]
	switch {
	case !c.Melee && card.Class == Engine:
		return s.firepowerInArc(u, c)
	case !c.Melee:
		return card.Firepower
	case member && s.Confronts(u, c, true):
		return card.Assault * cond.If(s.duels(u) != None, 2, 1)
	case card.Class == Engine:
		return Half(int(s.Units[u].Capacity))
	case card.Has(closeSupport):
		return card.Firepower
	}
	return 1
}

// firepowerInArc adds up those of a war engine's weapons that have an enemy of a firefight in arc and in range (C14).
func (s *State) firepowerInArc(u int, c Combat) (total int) {
	var room UnitBuffer
	unit := &s.Units[u]
	enemies := s.standingIn(&room, s.SeatOf(u).Other(), unit.At.Around(s.FirefightRange))
	for i := range s.Cards[u].Weapons {
		w := &s.Cards[u].Weapons[i]
		if slices.ContainsFunc(enemies, func(v int16) bool {
			at := s.Units[v].At
			return at.Within(unit.At, s.FirefightRange) && w.inArc(at.Sub(unit.At), unit.Facing) &&
				slices.Contains(c.Members, int16(s.Owners[v]))
		}) {
			total += w.Firepower + w.guns
		}
	}
	return total
}

// freeToSupport reports whether war engines have no close combat of their own in this part of the phase (C14).
func (s *State) freeToSupport(d int) bool { return s.fighting(d, true) && !s.Opposed(d, true) }

// commitSupporters notes the war engines that have supported a close combat from outside it.
func (s *State) commitSupporters(c Combat) {
	for d := range s.Rosters {
		r := &s.Rosters[d]
		if r.Class != Engine || slices.Contains(c.Members, int16(d)) || !s.freeToSupport(d) {
			continue
		}
		for u := r.First; u < r.End; u++ {
			if s.Confronts(u, c, false) {
				s.Units[u].Flags |= supported
			}
		}
	}
}

func (s *State) freeSupporters() {
	for u := range s.Units {
		s.Units[u].Flags &^= supported
	}
}

// duels returns a war engine that a unit touches with a close combat weapon, or none (C14).
func (s *State) duels(u int) int {
	var room UnitBuffer
	for _, v := range s.Contacts(&room, u, s.Units[u].At) {
		if s.Cards[u].Has(closeCombatWeapon) && s.Cards[v].Class >= Engine {
			return int(v)
		}
	}
	return None
}

// Bonus returns what a side adds to its roll against another.
func (m Tally) Bonus(enemy Tally) int {
	bonus := 0
	if m.Total > enemy.Total {
		bonus = cond.If(enemy.Total == 0, 4, min(m.Total/max(enemy.Total, 1), 4))
	}
	for _, applies := range [...]bool{enemy.Blast > m.Blast, enemy.Blast >= 5, m.Psychics > enemy.Psychics} {
		bonus += cond.Int(applies)
	}
	return bonus
}

func (s *State) CombatEdge(d int) int {
	var room UnitBuffer
	return s.EdgeIn(s.Link(&room, d, s.Stage == CloseCombats), s.Rosters[d].Seat)
}

// EdgeIn returns how much more than the enemy a seat adds to its roll in a combat.
func (s *State) EdgeIn(c Combat, seat env.Seat) int {
	own, enemy := s.TallyOf(c, seat), s.TallyOf(c, seat.Other())
	return own.Bonus(enemy) - enemy.Bonus(own)
}
