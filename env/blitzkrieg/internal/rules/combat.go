package rules

import (
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/phrase"
)

var errNoFight = env.Refuse("C6", "that detachment has no fight left in this part of the phase")

// fighting reports whether a detachment can take part in a close combat, or else in a firefight.
func (s *State) fighting(d int, melee bool) bool {
	det, class := &s.Detachments[d], s.Rosters[d].Class
	// While the assault moves are made, done says only that it has moved.
	return det.Status == Fielded && (!det.Is(Done) || s.Stage == Assaulting) &&
		class != Flyer && (melee || class != Bunker)
}

// reaches reports whether a unit is in contact with one of a detachment, or else within 15 cm.
func (s *State) reaches(u, d int, melee bool) bool {
	v := s.NearestOf(d, s.Units[u].At)
	switch {
	case v == None || s.Units[u].Place != Standing:
		return false
	case melee:
		return s.touches(u, s.Units[u].At, v)
	}
	return s.Units[u].At.Within(s.Units[v].At, Near)
}

// meets reports whether a detachment reaches an enemy one that can fight.
func (s *State) meets(d, e int, melee bool) bool {
	if s.Rosters[d].Seat == s.Rosters[e].Seat ||
		!s.Detachments[d].Bounds.Grow(Near).Meets(s.Detachments[e].Bounds) || !s.fighting(e, melee) {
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

// Confronts reports whether a unit touches an enemy in the combat, or else is within 15 cm of one.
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
		if r.Seat != seat || !member && !supports {
			continue
		}
		total := 0
		for u := r.First; u < r.End; u++ {
			if s.Confronts(u, c, false) {
				total += s.contribution(u, c, member)
				m.Psychics += cond.Int(s.Cards[u].Has(psychic))
			}
		}
		m.Total += cond.If(det.Order == March || det.Is(Broken), Half(total), total)
		m.Blast += cond.If(member, int(det.Blast), 0)
	}
	return m
}

// contribution returns what a unit within 15 cm of the enemy adds to its side's total.
func (s *State) contribution(u int, c Combat, member bool) int {
	card := s.Cards[u]
	switch {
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

// fight resolves the close combat or firefight that a detachment is in.
func (s *State) fight(d int) {
	var room UnitBuffer
	c := s.Link(&room, d, s.Stage == CloseCombats)
	margin := s.rollCombat(c)
	for ; margin == 0; margin = s.rollCombat(c) {
		for _, member := range c.Members {
			s.blast(int(member), 1)
		}
	}
	loser := cond.If(margin > 0, Defender, Attacker)
	if c.Melee {
		s.strikeBlows(c, loser, max(margin, -margin))
	} else {
		s.loseFirefight(c, loser)
	}
	for _, member := range c.Members {
		s.Detachments[member].Flags |= Done
		if s.Rosters[member].Seat == loser {
			s.Rout(int(member))
		}
	}
}

// rollCombat rolls for both sides, and returns the Attacker's margin.
func (s *State) rollCombat(c Combat) int {
	a, d := s.TallyOf(c, Attacker), s.TallyOf(c, Defender)
	scoreA, scoreD := s.d6("Attacker's combat")+a.Bonus(d), s.d6("Defender's combat")+d.Bonus(a)
	if s.Log != nil {
		var ids [2][]string
		for _, member := range c.Members {
			ids[s.Rosters[member].Seat] = append(ids[s.Rosters[member].Seat], s.Rosters[member].ID)
		}
		s.tell(cond.If(c.Melee, "close combat", "firefight"),
			"%s: %s (total %d, +%d) scores %d, %s (total %d, +%d) scores %d",
			cond.If(c.Melee, "Close combat", "Firefight"),
			strings.Join(ids[Attacker], " "), a.Total, a.Bonus(d), scoreA,
			strings.Join(ids[Defender], " "), d.Total, d.Bonus(a), scoreD)
	}
	return scoreA - scoreD
}

// KillsOn returns the roll that kills in a close combat won by a margin.
func KillsOn(margin int, won bool) int {
	return cond.If(won, [...]int{4, 3, 3, 2, 2}, [...]int{4, 4, 5, 5, 6})[min(margin, 5)-1]
}

// strikeBlows deals out the Blast markers and the hits of a close combat. Both sides strike at once.
func (s *State) strikeBlows(c Combat, loser env.Seat, margin int) {
	var rooms [3]UnitBuffer
	engaged, felled := [2][]int16{rooms[0][:0], rooms[1][:0]}, rooms[2][:0]
	var dice [2]int
	for _, d := range c.Members {
		r := &s.Rosters[d]
		before := len(engaged[r.Seat])
		// The foot of the chain of command falls first.
		for u := r.End - 1; u >= r.First; u-- {
			if !s.Confronts(u, c, true) {
				continue
			}
			engaged[r.Seat] = append(engaged[r.Seat], int16(u))
			dice[r.Seat] += Half(int(s.Units[u].Capacity))
			if v := s.duels(u); v != None && r.Seat != loser {
				felled = append(felled, int16(v))
			}
		}
		if r.Seat == loser {
			s.blast(int(d), min(margin, len(engaged[r.Seat])-before))
		}
	}
	hits := s.rollBlows(dice, loser, margin)
	for seat := range env.Seat(2) {
		struck, strikers := engaged[seat], engaged[seat.Other()]
		for i := range hits[seat.Other()] {
			s.Hit(int(struck[i%len(struck)]), Bare, s.Owners[strikers[i%len(strikers)]])
		}
	}
	for _, v := range felled {
		if s.Units[v].Place != Lost {
			s.catastrophe(int(v), s.Owners[engaged[loser.Other()][0]])
		}
	}
}

// rollBlows rolls each seat's dice in a close combat, and returns its hits.
func (s *State) rollBlows(dice [2]int, loser env.Seat, margin int) (hits [2]int) {
	for seat := range env.Seat(2) {
		needs := KillsOn(margin, seat != loser)
		hits[seat] = s.rollHits(dice[seat], needs, "close combat hit")
		if s.Log != nil {
			s.tell("blows", "The %s scores %s on %d+", RoleNames[seat], phrase.Count(hits[seat], "hit"), needs)
		}
	}
	return hits
}

// loseFirefight gives each detachment that lost a firefight a Blast marker, and
// a hit on its unit nearest to the winners.
func (s *State) loseFirefight(c Combat, loser env.Seat) {
	for _, d := range c.Members {
		r := &s.Rosters[d]
		victim, by, least := None, None, int64(0)
		for u := r.First; u < r.End && r.Seat == loser; u++ {
			for _, e := range c.Members {
				if s.Rosters[e].Seat == loser || s.Units[u].Place != Standing {
					continue
				}
				v := s.NearestOf(int(e), s.Units[u].At)
				if apart := s.Units[u].At.Dist2(s.Units[v].At); victim == None || apart < least {
					victim, by, least = u, int(e), apart
				}
			}
		}
		if victim != None {
			s.blast(int(d), 1)
			s.Hit(victim, Shot, by)
		}
	}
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
