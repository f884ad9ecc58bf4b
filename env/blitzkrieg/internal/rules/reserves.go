package rules

import (
	"cmp"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// rollDispositions settles which detachments start the game, and which are in Reserves (Z5, Z6).
//
// Here and for Reserves the same dice are rolled whatever the secrets are, so
// that they cannot show in the dice that come after.
func (s *State) rollDispositions() {
	for d := s.Sides[Attacker].First; d < s.Sides[Attacker].End; d++ {
		if r := &s.Rosters[d]; r.Class != Flyer && !r.reserves && r.Lifter == None && !s.Detachments[d].Is(Dropping) {
			s.Detachments[d].Status = Due
		}
	}
	var room UnitBuffer
	onGround, anyStarts, anyDeploys := room[:0], false, false
	for d := s.Sides[Defender].First; d < s.Sides[Defender].End; d++ {
		anyDeploys = anyDeploys || s.deploys(d)
	}
	for d := s.Sides[Defender].First; d < s.Sides[Defender].End; d++ {
		if s.Rosters[d].Lifter != None {
			continue
		}
		starts := s.d6("disposition") >= s.StartsOn
		if starts {
			s.keepAtHand(d)
		}
		if s.deploys(d) || !anyDeploys && s.Rosters[d].Class != Flyer {
			onGround, anyStarts = append(onGround, int16(d)), anyStarts || starts
		}
	}
	if picked := onGround[s.pick(len(onGround), "first defender")]; !anyStarts {
		s.keepAtHand(int(picked))
	}
	if s.Log != nil {
		s.tellDisposition()
	}
}

// deploys reports whether a defending detachment that starts the game does so on the table (Z6).
func (s *State) deploys(d int) bool {
	r := &s.Rosters[d]
	return r.Class != Flyer && r.Lifter == None && !r.reserves && !s.Detachments[d].Is(Dropping)
}

func (s *State) keepAtHand(d int) {
	switch det := &s.Detachments[d]; {
	case det.Status == Unseen:
		det.HiddenUnder = Unplaced
	case s.Rosters[d].Class == Flyer:
		det.Status = Fielded
	default:
		det.Status, s.Accounted = Due, true
	}
}

func (s *State) tellDisposition() {
	var hidden []string
	for d := s.Sides[Defender].First; d < s.Sides[Defender].End; d++ {
		if s.IsUnplaced(d) {
			hidden = append(hidden, s.Rosters[d].ID)
		}
	}
	s.tell("disposition", "To be hidden: %s", cmp.Or(strings.Join(hidden, " "), "none")).Only = new(Defender)
	for d := s.Sides[Defender].First; d < s.Sides[Defender].End; d++ {
		if status := s.Detachments[d].Status; status == Due || status == Fielded {
			s.tell("disposition", "%s, %s, is at hand from the start", s.Rosters[d].ID, s.Rosters[d].Name)
		}
	}
}

// ArrivalNeeds returns the roll that brings a detachment out of Reserves in a turn after the first (C10).
func (r *Roster) ArrivalNeeds(turn int) int {
	needs := [...]int{4, 4, 3, 3, 2}
	if r.Class == Flyer {
		needs = [...]int{3, 2, 2, 2, 2}
	} else if r.Pace > 30*Cm {
		needs = [...]int{3, 3, 2, 2, 2}
	}
	return needs[min(turn-2, len(needs)-1)]
}

// arrivalNeeds is ArrivalNeeds in this turn. Drop pods roll as the slowest do (C16).
func (s *State) arrivalNeeds(d int) int {
	if s.Detachments[d].Is(Dropping) {
		return new(Roster).ArrivalNeeds(s.Turn)
	}
	return s.Rosters[d].ArrivalNeeds(s.Turn)
}

// RollReserves brings on those of a seat's Reserves that pass their roll, or else the fastest (C10).
func (s *State) RollReserves(seat env.Seat) {
	if s.Turn == 1 {
		return
	}
	var room UnitBuffer
	passed, rolled := room[:0], 0
	for d := s.Sides[seat].First; d < s.Sides[seat].End; d++ {
		if s.rollsToArrive(d) {
			rolled++
			if s.d6("reserves") >= s.arrivalNeeds(d) && s.inReserves(d) {
				passed = append(passed, int16(d))
			}
		}
	}
	if rolled == 0 {
		return
	}
	if s.Log != nil {
		s.tell("reserves", "The %s rolls for Reserves",
			RoleNames[seat]).Only = cond.If(seat == Defender, new(Defender), nil)
	}
	// Every number up to 10 divides the sides of this die, which breaks ties among the fastest.
	const tieBreaker = 2520
	tie := s.pick(cond.If(rolled > 1, tieBreaker, 1), "fastest")
	s.Rolls = s.Rolls[:0]
	if len(passed) == 0 {
		passed = s.fastestReserves(&room, seat)
		if len(passed) > 0 {
			passed = passed[tie%len(passed):][:1]
		}
	}
	s.Exhausted = s.Exhausted || seat == Defender && len(passed) == 0
	for _, d := range passed {
		if det := &s.Detachments[d]; det.Status == Fielded {
			det.Flags |= reinforced
		} else {
			det.Status = cond.If(s.Rosters[d].Class == Flyer, Fielded, Due)
		}
		if s.Log != nil {
			s.tell("arrival", "%s, %s, arrives", s.Rosters[d].ID, s.Rosters[d].Name)
		}
	}
}

// rollsToArrive reports whether a detachment is in Reserves, or may be. Cargo is only once its flyers are lost (C13).
func (s *State) rollsToArrive(d int) bool {
	if s.Rosters[d].Lifter != None {
		return s.stranded(d)
	}
	return s.Detachments[d].Status <= InReserve
}

// inReserves reports whether a detachment really is, which may be a secret.
func (s *State) inReserves(d int) bool {
	return s.rollsToArrive(d) && s.Detachments[d].HiddenUnder == NoMarker
}

func (s *State) fastestReserves(room *UnitBuffer, seat env.Seat) []int16 {
	fastest, best := room[:0], table.Length(0)
	for d := s.Sides[seat].First; d < s.Sides[seat].End; d++ {
		pace := cond.If(s.Rosters[d].Class == Flyer, table.MaxLength, s.Rosters[d].Pace)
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

// Entrance returns the edges by which a seat's detachments come on (Z8, Z9).
func (s *State) Entrance(seat env.Seat) Stretch {
	return cond.If(seat == Attacker, s.Front.Stretch(), ^s.Front.Stretch())
}

func (s *State) IsDue(d int) bool {
	return s.Detachments[d].Status == Due || s.Detachments[d].Is(reinforced)
}

var (
	errNotDue    = env.Refuse("C10", "that detachment is not waiting for an entry point")
	errOwnEdge   = env.Refuse("Z9", "the Attacker enters at a point on the Attacker's edge")
	errOtherEdge = env.Refuse("Z8", "the Defender's Reserves enter at a point on any edge but the Attacker's")
	errNoFlanker = env.Refuse("Z9", "no flanking detachment is left, so the point must be near the first")
)

func (s *State) checkEntry(a *Action) *env.Refusal {
	switch {
	case !s.IsDue(int(a.Who)):
		return errNotDue
	case s.Detachments[a.Who].Is(Dropping):
		return unless(s.Table.Contains(a.At), errOffTable)
	case !s.IsOn(s.Entrance(s.ToPlay), a.At):
		return cond.If(s.ToPlay == Attacker, errOwnEdge, errOtherEdge)
	}
	return unless(!s.flanks(a.At) || s.flanked < s.Flankers, errNoFlanker)
}

// flanks reports whether an entry point is only for a flanking detachment (Z9).
func (s *State) flanks(at table.Point) bool {
	return s.Stage == MarkingEntries && s.Entries > 0 && !at.Within(s.Anchor, s.EntrySpread)
}

// Enter has a detachment wait at its entry point, with its infantry aboard its carriers unless they come afoot.
func (s *State) Enter(a *Action) {
	if s.flanks(a.At) {
		s.flanked++
	}
	if s.Stage == MarkingEntries {
		s.Anchor = cond.If(s.Entries == 0, a.At, s.Anchor)
		s.Entries++
	}
	r := &s.Rosters[a.Who]
	s.Detachments[a.Who].Status = Fielded
	s.Detachments[a.Who].Flags &^= reinforced
	inwards := table.Bearing(a.At, s.Table.Grow(-Near).Clamp(a.At))
	for u := r.First; u < r.End; u++ {
		if unit := &s.Units[u]; unit.Place == Away {
			unit.At, unit.Place, unit.Facing = a.At, Entering, inwards
		}
	}
	for u := r.First; u < r.End && a.Modifiers&afoot == 0; u++ {
		if carrier := s.carrierFor(u, int(a.Who)); carrier != None && s.Units[u].Place == Entering {
			s.Board(u, carrier)
		}
	}
}
