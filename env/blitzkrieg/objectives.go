package blitzkrieg

import "github.com/sandtable/sandtable/env"

type objectiveKind uint8

const (
	// forgone is an objective for which there was no room.
	forgone objectiveKind = iota
	takeAndHold
	captureIt
	destroyBunker
	cleanse
)

// objectiveNames starts at takeAndHold.
var objectiveNames = []string{"hold", "capture", "bunker", "cleanse"}

func (k objectiveKind) String() string {
	return [...]string{"forgone", "Take & Hold", "Capture", "Bunker", "Cleanse"}[k]
}

// held reports whether an objective is one that is controlled, and not achieved once.
func (k objectiveKind) held() bool { return k == takeAndHold || k == cleanse }

type objective struct {
	at    point
	owner env.Seat
	kind  objectiveKind
	// achieved has been removed from the table.
	achieved bool
	// bunker is the detachment that stands for a Bunker.
	bunker int16
}

func (o *objective) live() bool { return o.kind != forgone && !o.achieved }

func (s *state) objectivesOf(seat env.Seat) (n int) {
	for i := range s.objectives {
		if s.objectives[i].owner == seat {
			n++
		}
	}
	return n
}

// asksForObjective has the sides place their objectives in turn, the Attacker first (Z4).
func (s *state) asksForObjective() bool {
	a, d := s.objectivesOf(attacker), s.objectivesOf(defender)
	attackerHasMore, defenderHasMore := a < s.sides[attacker].objectives, d < s.sides[defender].objectives
	if attackerHasMore && (a <= d || !defenderHasMore) {
		return s.asks(attacker, askObjective, none)
	}
	return defenderHasMore && s.asks(defender, askObjective, none)
}

var (
	errKind        = refuse("Z3", "the Attacker's objectives are hold, capture and bunker, and the Defender's are cleanse")
	errDrawn       = refuse("Z3", "the objective is of the kind that was drawn")
	errWrongHalf   = refuse("Z4", "an objective goes in the Defender's half of the table, and in the Defender's zone")
	errNearEdge    = refuse("C9", "an objective keeps 15 cm from the edges by which its side does not enter")
	errNoCapture   = refuse("C9", "no unit touches a Capture objective")
	errNearAnother = refuse("C9", "an objective keeps 15 cm from its side's others")
)

func (s *state) checkObjective(a *action) *env.Refusal {
	kind := a.kind()
	switch {
	case (kind == cleanse) != (s.seat == defender):
		return errKind
	case s.drawn != forgone && (a.verb == doDraw || kind != s.drawn):
		return errDrawn
	case a.verb == doDraw:
		return nil
	}
	return s.checkObjectiveSite(a.at)
}

func (s *state) checkObjectiveSite(at point) *env.Refusal {
	if !s.inDefendersHalf(at) || !s.inZone(at) {
		return errWrongHalf
	}
	if s.nearestOn(^s.entrance(s.seat), at).Dist2(at) < near.Squared() {
		return errNearEdge
	}
	for i := range s.objectives {
		if o := &s.objectives[i]; o.owner == s.seat && o.live() && o.at.Dist2(at) < near.Squared() {
			return errNearAnother
		}
	}
	return nil
}

// drawObjective picks the kind of the Attacker's next objective at random (Z3).
func (s *state) drawObjective() {
	s.drawn = objectiveKind(s.roll(3, "objective"))
	if s.log != nil {
		s.tell("objective", "The Attacker draws %v", s.drawn)
	}
}

func (s *state) placeObjective(kind objectiveKind, at point) {
	o := objective{at: at, owner: s.seat, kind: kind}
	if kind == destroyBunker {
		d := s.sides[defender].end + s.objectivesOf(attacker)
		o.bunker, s.detachments[d].status = int16(d), fielded
		s.put(s.rosters[d].first, at)
		s.units[s.rosters[d].first].flags |= immobilised
	}
	s.objectives, s.drawn = append(s.objectives, o), forgone
}

// controller returns the side with the nearest unit within 15 cm of an objective, or [env.Nobody] (C9).
func (s *state) controller(o *objective) env.Seat {
	a, d := s.nearest(attacker, o.at, near), s.nearest(defender, o.at, near)
	switch {
	case a != none && (d == none || s.units[a].at.Dist2(o.at) < s.units[d].at.Dist2(o.at)):
		return attacker
	case d != none && (a == none || s.units[d].at.Dist2(o.at) < s.units[a].at.Dist2(o.at)):
		return defender
	}
	return env.Nobody
}

// captured returns a Capture objective that one of the Attacker's units touches, or none.
func (s *state) captured() int {
	for i := range s.objectives {
		if o := &s.objectives[i]; o.kind == captureIt && o.live() && s.touched(o) {
			return i
		}
	}
	return none
}

// captureRadius is that of a Capture objective's base.
const captureRadius = smallBase

func (s *state) touched(o *objective) bool {
	var room crowd
	for _, u := range s.standingIn(&room, attacker, around(o.at, largeBase+captureRadius)) {
		if s.units[u].at.Within(o.at, s.cards[u].radius+captureRadius) {
			return true
		}
	}
	return false
}

func (s *state) capture(raises bool) {
	s.objectives[s.captured()].achieved = true
	n := s.d6("capture")
	s.changeMorale(either(raises, attacker, defender), either(raises, n, -n), "the captured objective")
}

func (s *state) bunkerFalls(d int) {
	for i := range s.objectives {
		if o := &s.objectives[i]; o.kind == destroyBunker && int(o.bunker) == d {
			o.achieved = true
		}
	}
	s.changeMorale(defender, -s.d6("bunker"), "the bunker")
}

// victoryPoints returns each seat's, as things stand (Z11).
func (s *state) victoryPoints() (points [2]int) {
	for i := range s.objectives {
		switch o := &s.objectives[i]; {
		case o.kind.held():
			if seat := s.controller(o); seat != env.Nobody {
				points[seat] += 2
			}
		case o.achieved:
			points[attacker]++
		case o.live():
			points[defender]++
		}
	}
	return points
}
