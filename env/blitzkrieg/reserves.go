package blitzkrieg

import (
	"cmp"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

// rollDispositions settles which detachments start the game, and which are in Reserves (Z5, Z6).
//
// Here and for Reserves the same dice are rolled whatever the secrets are, so
// that they cannot show in the dice that come after.
func (s *state) rollDispositions() {
	for d := s.sides[attacker].first; d < s.sides[attacker].end; d++ {
		if r := &s.rosters[d]; r.class != flyer && !r.reserves {
			s.detachments[d].status = due
		}
	}
	var room crowd
	onGround, anyStarts := room[:0], false
	for d := s.sides[defender].first; d < s.sides[defender].end; d++ {
		starts := s.d6("disposition") == 6
		if starts {
			s.keepAtHand(d)
		}
		if s.rosters[d].class != flyer {
			onGround, anyStarts = append(onGround, int16(d)), anyStarts || starts
		}
	}
	if picked := onGround[s.pick(len(onGround), "first defender")]; !anyStarts {
		s.keepAtHand(int(picked))
	}
	if s.log != nil {
		s.tellDisposition()
	}
}

func (s *state) keepAtHand(d int) {
	switch det := &s.detachments[d]; {
	case s.rosters[d].hides():
		det.lair = unplaced
	case s.rosters[d].class == flyer:
		det.status = fielded
	default:
		det.status, s.accounted = due, true
	}
}

func (s *state) tellDisposition() {
	var hidden []string
	for d := s.sides[defender].first; d < s.sides[defender].end; d++ {
		if s.isUnplaced(d) {
			hidden = append(hidden, s.rosters[d].id)
		}
	}
	s.tell("disposition", "To be hidden: %s", cmp.Or(strings.Join(hidden, " "), "none")).Only = new(defender)
	for d := s.sides[defender].first; d < s.sides[defender].end; d++ {
		if status := s.detachments[d].status; status == due || status == fielded {
			s.tell("disposition", "%s, %s, is at hand from the start", s.rosters[d].id, s.rosters[d].name)
		}
	}
}

// arrivalNeeds returns the roll that brings a detachment out of Reserves in a turn after the first (C10).
func (r *roster) arrivalNeeds(turn int) int {
	needs := [...]int{4, 4, 3, 3, 2}
	if r.class == flyer {
		needs = [...]int{3, 2, 2, 2, 2}
	} else if r.pace > 30*cm {
		needs = [...]int{3, 3, 2, 2, 2}
	}
	return needs[min(turn-2, len(needs)-1)]
}

// rollReserves brings on those of a seat's Reserves that pass their roll, or else the fastest (C10).
func (s *state) rollReserves(seat env.Seat) {
	if s.turn == 1 {
		return
	}
	var room crowd
	passed, rolled := room[:0], 0
	for d := s.sides[seat].first; d < s.sides[seat].end; d++ {
		if s.detachments[d].status <= inReserve {
			rolled++
			if s.d6("reserves") >= s.rosters[d].arrivalNeeds(s.turn) && s.inReserves(d) {
				passed = append(passed, int16(d))
			}
		}
	}
	if rolled == 0 {
		return
	}
	if s.log != nil {
		s.tell("reserves", "The %s rolls for Reserves", roleNames[seat]).Only = either(seat == defender, new(defender), nil)
	}
	// Every number up to 10 divides the sides of this die, which breaks ties among the fastest.
	const tieBreaker = 2520
	tie := s.pick(either(rolled > 1, tieBreaker, 1), "fastest")
	s.rolls = s.rolls[:0]
	if len(passed) == 0 {
		if passed = s.fastestReserves(&room, seat); len(passed) > 0 {
			passed = passed[tie%len(passed):][:1]
		}
	}
	s.exhausted = s.exhausted || seat == defender && len(passed) == 0
	for _, d := range passed {
		s.detachments[d].status = either(s.rosters[d].class == flyer, fielded, due)
		if s.log != nil {
			s.tell("arrival", "%s, %s, arrives", s.rosters[d].id, s.rosters[d].name)
		}
	}
}

// inReserves reports whether a detachment really is, which may be a secret.
func (s *state) inReserves(d int) bool {
	return s.detachments[d].status <= inReserve && s.detachments[d].lair == noLair
}

func (s *state) fastestReserves(room *crowd, seat env.Seat) []int16 {
	fastest, best := room[:0], length(0)
	for d := s.sides[seat].first; d < s.sides[seat].end; d++ {
		pace := either(s.rosters[d].class == flyer, table.MaxLength, s.rosters[d].pace)
		if !s.inReserves(d) || pace < best {
			continue
		}
		if pace > best {
			fastest, best = fastest[:0], pace
		}
		fastest = append(fastest, int16(d))
	}
	return fastest
}

// entrance returns the edges by which a seat's detachments come on (Z8, Z9).
func (s *state) entrance(seat env.Seat) stretch {
	return either(seat == attacker, s.front.stretch(), ^s.front.stretch())
}

func (s *state) isDue(d int) bool { return s.detachments[d].status == due }

var (
	errNotDue    = refuse("C10", "that detachment is not waiting for an entry point")
	errOwnEdge   = refuse("Z9", "the Attacker enters at a point on the Attacker's edge")
	errOtherEdge = refuse("Z8", "the Defender's Reserves enter at a point on any edge but the Attacker's")
	errNoFlanker = refuse("Z9", "no flanking detachment is left, so the point must be within 15 cm of the first")
)

func (s *state) checkEntry(a *action) *env.Refusal {
	switch {
	case !s.isDue(int(a.who)):
		return errNotDue
	case !s.isOn(s.entrance(s.seat), a.at):
		return either(s.seat == attacker, errOwnEdge, errOtherEdge)
	}
	return unless(!s.flanks(a.at) || s.flanked < s.flankers, errNoFlanker)
}

// flanks reports whether an entry point is only for a flanking detachment (Z9).
func (s *state) flanks(at point) bool {
	return s.stage == markingEntries && s.entries > 0 && !at.Within(s.anchor, near)
}

// enter has a detachment wait at its entry point, with its infantry aboard its carriers unless they come afoot.
func (s *state) enter(a *action) {
	if s.flanks(a.at) {
		s.flanked++
	}
	if s.stage == markingEntries {
		s.anchor = either(s.entries == 0, a.at, s.anchor)
		s.entries++
	}
	r := &s.rosters[a.who]
	s.detachments[a.who].status = fielded
	inwards := table.Bearing(a.at, s.table().Grow(-near).Clamp(a.at))
	for u := r.first; u < r.end; u++ {
		s.units[u].at, s.units[u].place, s.units[u].facing = a.at, entering, inwards
	}
	for u := r.first; u < r.end && a.style&afoot == 0; u++ {
		if carrier := s.carrierFor(u); carrier != none {
			s.board(u, carrier)
		}
	}
}
