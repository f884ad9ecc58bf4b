package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
)

// The reasons for which a game ends.
const (
	ByMorale = "morale"
	ByPoints = "victory points"
)

// moraleValue returns what so many points are worth in Army Morale (C8).
func (o *Options) moraleValue(points int) int { return CeilDiv(points, o.PointsPerMorale) }

// Rally sheds Blast markers, rallies the Broken and makes repairs (C7).
func (s *State) Rally() {
	for d := range s.Detachments {
		det := &s.Detachments[d]
		if det.Status != Fielded {
			continue
		}
		s.shed(&det.Blast, s.detachmentID, d)
		if units, _ := s.Survivors(d); det.Is(Broken) && int(det.Blast) < units && s.leads(d) {
			det.Flags &^= Broken
			if s.Log != nil {
				s.tell("rallied", "%s rallies", s.Rosters[d].ID)
			}
		}
		if s.Rosters[d].Class == Engine {
			s.repair(d)
		}
	}
	for m := range s.Markers {
		if s.Markers[m].Up {
			s.shed(&s.Markers[m].Blast, MarkerID, m)
		}
	}
}

// shed takes D6-1 off the Blast markers, if there are any, of a detachment or a marker.
func (s *State) shed(blast *int16, name func(int) string, index int) {
	if *blast == 0 {
		return
	}
	*blast = max(*blast-int16(s.d6("shed")-1), 0)
	if s.Log != nil {
		s.tell("rally", "%s has %s left", name(index), BlastMarkers(int(*blast)))
	}
}

func (s *State) changeMorale(seat env.Seat, by int, cause string) {
	s.Morale[seat] += by
	if s.Log != nil {
		s.tell("morale", "%s's morale %+d for %s: %d", RoleNames[seat], by, cause, s.Morale[seat])
	}
}

// BlastOn adds up the Blast markers on a seat's detachments, which leaves out those on hidden markers.
func (s *State) BlastOn(seat env.Seat) (total int) {
	for _, d := range s.Detachments[s.Sides[seat].First:s.Sides[seat].End] {
		total += int(d.Blast)
	}
	return total
}

// CheckMorale makes the changes that come at the end of the Rally phase (C8, C9).
func (s *State) CheckMorale() {
	for seat := range env.Seat(2) {
		if blast := s.BlastOn(seat); blast > 0 {
			s.changeMorale(seat, -blast, "Blast markers")
		}
	}
	for i := range s.Objectives {
		switch o := &s.Objectives[i]; {
		case !o.Kind.Held() || s.Controller(o) != o.Owner:
		case o.Kind == TakeAndHold:
			s.changeMorale(o.Owner, s.roll(3, "take and hold"), o.Kind.String())
		default:
			s.changeMorale(o.Owner, 1, o.Kind.String())
		}
	}
}

// Decide reports whether the game is over at the end of a Rally phase, and if so sets its result (Z10, Z11).
func (s *State) Decide() bool {
	attackerFell, defenderFell := s.Morale[Attacker] <= 0, s.Morale[Defender] <= 0
	if attackerFell != defenderFell {
		loser := cond.If(attackerFell, Attacker, Defender)
		s.Outcome = env.Win(loser.Other(), ByMorale)
		if s.Log != nil {
			s.tell("end", "The %s's morale has collapsed", RoleNames[loser])
		}
		return true
	}
	if !attackerFell && s.Turn < s.Turns {
		return false
	}
	points := s.VictoryPoints()
	s.Outcome = env.Win(env.Higher(points), ByPoints)
	if s.Log != nil {
		s.tell("end", "Victory points: Attacker %d, Defender %d", points[Attacker], points[Defender])
	}
	return true
}
