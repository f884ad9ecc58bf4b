package blitzkrieg

import (
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
)

var errNoFight = refuse("C6", "that detachment has no fight left in this part of the phase")

// fighting reports whether a detachment can take part in a close combat, or else in a firefight.
func (s *state) fighting(d int, melee bool) bool {
	det, class := &s.detachments[d], s.rosters[d].class
	// While the assault moves are made, done says only that it has moved.
	return det.status == fielded && (!det.is(done) || s.stage == assaulting) && class != flyer && (melee || class != bunker)
}

// reaches reports whether a unit is in contact with one of a detachment, or else within 15 cm.
func (s *state) reaches(u, d int, melee bool) bool {
	v := s.nearestOf(d, s.units[u].at)
	switch {
	case v == none || s.units[u].place != standing:
		return false
	case melee:
		return s.touches(u, s.units[u].at, v)
	}
	return s.units[u].at.Within(s.units[v].at, near)
}

// meets reports whether a detachment reaches an enemy one that can fight.
func (s *state) meets(d, e int, melee bool) bool {
	if s.rosters[d].seat == s.rosters[e].seat || !s.detachments[d].bounds.Grow(near).Meets(s.detachments[e].bounds) || !s.fighting(e, melee) {
		return false
	}
	for u := s.rosters[d].first; u < s.rosters[d].end; u++ {
		if s.reaches(u, e, melee) {
			return true
		}
	}
	return false
}

func (s *state) opposed(d int, melee bool) bool {
	for e := 0; e < len(s.rosters) && s.fighting(d, melee); e++ {
		if s.meets(d, e, melee) {
			return true
		}
	}
	return false
}

func (s *state) mustFight(d int) bool { return s.opposed(d, s.stage == closeCombats) }

// A combat is the linked detachments of one close combat or firefight (C6).
type combat struct {
	// melee is a close combat.
	melee   bool
	members []int16
}

// link returns the combat that a detachment is in, with its members in order.
func (s *state) link(room *crowd, d int, melee bool) combat {
	c := combat{melee: melee, members: append(room[:0], int16(d))}
	for i := 0; i < len(c.members); i++ {
		for e := range s.rosters {
			if s.meets(int(c.members[i]), e, c.melee) && !slices.Contains(c.members, int16(e)) {
				c.members = append(c.members, int16(e))
			}
		}
	}
	slices.Sort(c.members)
	return c
}

// confronts reports whether a unit touches an enemy in the combat, or else is within 15 cm of one.
func (s *state) confronts(u int, c combat, melee bool) bool {
	for _, e := range c.members {
		if s.rosters[e].seat != s.seatOf(u) && s.reaches(u, int(e), melee) {
			return true
		}
	}
	return false
}

// A tally is one side's strength in a combat.
type tally struct{ total, blast, psychics int }

func (s *state) tallyOf(c combat, seat env.Seat) (m tally) {
	guardsBunker := slices.ContainsFunc(c.members, func(d int16) bool { return s.rosters[d].class == bunker }) && seat == defender
	for d := range s.rosters {
		det, r := &s.detachments[d], &s.rosters[d]
		member := slices.Contains(c.members, int16(d))
		supports := c.melee && (r.class == engine || guardsBunker && r.class == troops)
		if r.seat != seat || !member && !supports {
			continue
		}
		total := 0
		for u := r.first; u < r.end; u++ {
			if s.confronts(u, c, false) {
				total += s.contribution(u, c, member)
				m.psychics += either(s.cards[u].has(psychic), 1, 0)
			}
		}
		m.total += either(det.order == march || det.is(broken), half(total), total)
		m.blast += either(member, int(det.blast), 0)
	}
	return m
}

// contribution returns what a unit within 15 cm of the enemy adds to its side's total.
func (s *state) contribution(u int, c combat, member bool) int {
	card := s.cards[u]
	switch {
	case !c.melee:
		return card.firepower
	case member && s.confronts(u, c, true):
		return card.assault * either(s.duels(u) != none, 2, 1)
	case card.class == engine:
		return half(int(s.units[u].capacity))
	case card.has(closeSupport):
		return card.firepower
	}
	return 1
}

// duels returns a war engine that a unit touches with a close combat weapon, or none (C14).
func (s *state) duels(u int) int {
	var room crowd
	for _, v := range s.contacts(&room, u, s.units[u].at) {
		if s.cards[u].has(closeCombatWeapon) && s.cards[v].class >= engine {
			return int(v)
		}
	}
	return none
}

// bonus returns what a side adds to its roll against another.
func (m tally) bonus(enemy tally) int {
	bonus := 0
	if m.total > enemy.total {
		bonus = either(enemy.total == 0, 4, min(m.total/max(enemy.total, 1), 4))
	}
	for _, applies := range [...]bool{enemy.blast > m.blast, enemy.blast >= 5, m.psychics > enemy.psychics} {
		bonus += either(applies, 1, 0)
	}
	return bonus
}

// fight resolves the close combat or firefight that a detachment is in.
func (s *state) fight(d int) {
	var room crowd
	c := s.link(&room, d, s.stage == closeCombats)
	margin := s.rollCombat(c)
	for ; margin == 0; margin = s.rollCombat(c) {
		for _, member := range c.members {
			s.blast(int(member), 1)
		}
	}
	loser := either(margin > 0, defender, attacker)
	if c.melee {
		s.strikeBlows(c, loser, max(margin, -margin))
	} else {
		s.loseFirefight(c, loser)
	}
	for _, member := range c.members {
		s.detachments[member].flags |= done
		if s.rosters[member].seat == loser {
			s.rout(int(member))
		}
	}
}

// rollCombat rolls for both sides, and returns the Attacker's margin.
func (s *state) rollCombat(c combat) int {
	a, d := s.tallyOf(c, attacker), s.tallyOf(c, defender)
	scoreA, scoreD := s.d6("Attacker's combat")+a.bonus(d), s.d6("Defender's combat")+d.bonus(a)
	if s.log != nil {
		var ids [2][]string
		for _, member := range c.members {
			ids[s.rosters[member].seat] = append(ids[s.rosters[member].seat], s.rosters[member].id)
		}
		s.tell(either(c.melee, "close combat", "firefight"), "%s: %s (total %d, +%d) scores %d, %s (total %d, +%d) scores %d",
			either(c.melee, "Close combat", "Firefight"),
			strings.Join(ids[attacker], " "), a.total, a.bonus(d), scoreA, strings.Join(ids[defender], " "), d.total, d.bonus(a), scoreD)
	}
	return scoreA - scoreD
}

// killsOn returns the roll that kills in a close combat won by a margin.
func killsOn(margin int, won bool) int {
	return either(won, [...]int{4, 3, 3, 2, 2}, [...]int{4, 4, 5, 5, 6})[min(margin, 5)-1]
}

// strikeBlows deals out the Blast markers and the hits of a close combat. Both sides strike at once.
func (s *state) strikeBlows(c combat, loser env.Seat, margin int) {
	var rooms [3]crowd
	engaged, felled := [2][]int16{rooms[0][:0], rooms[1][:0]}, rooms[2][:0]
	var dice [2]int
	for _, d := range c.members {
		r := &s.rosters[d]
		before := len(engaged[r.seat])
		// The foot of the chain of command falls first.
		for u := r.end - 1; u >= r.first; u-- {
			if !s.confronts(u, c, true) {
				continue
			}
			engaged[r.seat] = append(engaged[r.seat], int16(u))
			dice[r.seat] += half(int(s.units[u].capacity))
			if v := s.duels(u); v != none && r.seat != loser {
				felled = append(felled, int16(v))
			}
		}
		if r.seat == loser {
			s.blast(int(d), min(margin, len(engaged[r.seat])-before))
		}
	}
	hits := s.rollBlows(dice, loser, margin)
	for seat := range env.Seat(2) {
		struck, strikers := engaged[seat], engaged[seat.Other()]
		for i := range hits[seat.Other()] {
			s.hit(int(struck[i%len(struck)]), bare, s.owners[strikers[i%len(strikers)]])
		}
	}
	for _, v := range felled {
		if s.units[v].place != lost {
			s.catastrophe(int(v), s.owners[engaged[loser.Other()][0]])
		}
	}
}

// rollBlows rolls each seat's dice in a close combat, and returns its hits.
func (s *state) rollBlows(dice [2]int, loser env.Seat, margin int) (hits [2]int) {
	for seat := range env.Seat(2) {
		needs := killsOn(margin, seat != loser)
		hits[seat] = s.rollHits(dice[seat], needs, "close combat hit")
		if s.log != nil {
			s.tell("blows", "The %s scores %s on %d+", roleNames[seat], phrase.Count(hits[seat], "hit"), needs)
		}
	}
	return hits
}

// loseFirefight gives each detachment that lost a firefight a Blast marker, and a hit on its unit nearest to the winners.
func (s *state) loseFirefight(c combat, loser env.Seat) {
	for _, d := range c.members {
		r := &s.rosters[d]
		victim, by, least := none, none, int64(0)
		for u := r.first; u < r.end && r.seat == loser; u++ {
			for _, e := range c.members {
				if s.rosters[e].seat == loser || s.units[u].place != standing {
					continue
				}
				v := s.nearestOf(int(e), s.units[u].at)
				if apart := s.units[u].at.Dist2(s.units[v].at); victim == none || apart < least {
					victim, by, least = u, int(e), apart
				}
			}
		}
		if victim != none {
			s.blast(int(d), 1)
			s.hit(victim, shot, by)
		}
	}
}
