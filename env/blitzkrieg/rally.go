package blitzkrieg

import "github.com/sandtable/sandtable/env"

// The reasons for which a game ends.
const (
	byMorale = "morale"
	byPoints = "victory points"
)

// moraleValue returns what so many points are worth in Army Morale (C8).
func moraleValue(points int) int { return ceilDiv(points, 50) }

// rally sheds Blast markers, rallies the Broken and makes repairs (C7).
func (s *state) rally() {
	for d := range s.detachments {
		det := &s.detachments[d]
		if det.status != fielded {
			continue
		}
		s.shed(&det.blast, s.detachmentID, d)
		if units, _ := s.survivors(d); det.is(broken) && int(det.blast) < units && s.leads(d) {
			det.flags &^= broken
			if s.log != nil {
				s.tell("rallied", "%s rallies", s.rosters[d].id)
			}
		}
		if s.rosters[d].class == engine {
			s.repair(d)
		}
	}
	for m := range s.markers {
		if s.markers[m].up {
			s.shed(&s.markers[m].blast, markerID, m)
		}
	}
}

// shed takes D6-1 off the Blast markers, if there are any, of a detachment or a marker.
func (s *state) shed(blast *int16, name func(int) string, index int) {
	if *blast == 0 {
		return
	}
	*blast = max(*blast-int16(s.d6("shed")-1), 0)
	if s.log != nil {
		s.tell("rally", "%s has %s left", name(index), blastMarkers(int(*blast)))
	}
}

func (s *state) changeMorale(seat env.Seat, by int, cause string) {
	s.morale[seat] += by
	if s.log != nil {
		s.tell("morale", "%s's morale %+d for %s: %d", roleNames[seat], by, cause, s.morale[seat])
	}
}

// blastOn adds up the Blast markers on a seat's detachments, which leaves out those on hidden markers.
func (s *state) blastOn(seat env.Seat) (total int) {
	for _, d := range s.detachments[s.sides[seat].first:s.sides[seat].end] {
		total += int(d.blast)
	}
	return total
}

// checkMorale makes the changes that come at the end of the Rally phase (C8, C9).
func (s *state) checkMorale() {
	for seat := range env.Seat(2) {
		if blast := s.blastOn(seat); blast > 0 {
			s.changeMorale(seat, -blast, "Blast markers")
		}
	}
	for i := range s.objectives {
		switch o := &s.objectives[i]; {
		case !o.kind.held() || s.controller(o) != o.owner:
		case o.kind == takeAndHold:
			s.changeMorale(o.owner, s.roll(3, "take and hold"), o.kind.String())
		default:
			s.changeMorale(o.owner, 1, o.kind.String())
		}
	}
}

// decide reports whether the game is over at the end of a Rally phase, and if so sets its result (Z10, Z11).
func (s *state) decide() bool {
	attackerFell, defenderFell := s.morale[attacker] <= 0, s.morale[defender] <= 0
	if attackerFell != defenderFell {
		loser := either(attackerFell, attacker, defender)
		s.result = env.Win(loser.Other(), byMorale)
		if s.log != nil {
			s.tell("end", "The %s's morale has collapsed", roleNames[loser])
		}
		return true
	}
	if !attackerFell && s.turn < s.turns {
		return false
	}
	points, winner := s.victoryPoints(), env.Nobody
	if points[attacker] != points[defender] {
		winner = either(points[attacker] > points[defender], attacker, defender)
	}
	s.result = env.Win(winner, byPoints)
	if s.log != nil {
		s.tell("end", "Victory points: Attacker %d, Defender %d", points[attacker], points[defender])
	}
	return true
}
