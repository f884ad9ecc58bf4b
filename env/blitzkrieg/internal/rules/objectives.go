package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

type ObjectiveKind uint8

const (
	// Forgone is an objective for which there was no room.
	Forgone ObjectiveKind = iota
	TakeAndHold
	CaptureIt
	DestroyBunker
	Cleanse
)

// ObjectiveNames starts at TakeAndHold.
var ObjectiveNames = []string{"hold", "capture", "bunker", "cleanse"}

func (k ObjectiveKind) String() string {
	return [...]string{"forgone", "Take & Hold", "Capture", "Bunker", "Cleanse"}[k]
}

// Held reports whether an objective is one that is controlled, and not achieved once.
func (k ObjectiveKind) Held() bool { return k == TakeAndHold || k == Cleanse }

type Objective struct {
	At    table.Point
	Owner env.Seat
	Kind  ObjectiveKind
	// Achieved has been removed from the table.
	Achieved bool
	// bunker is the detachment that stands for a Bunker.
	bunker int16
}

func (o *Objective) Live() bool { return o.Kind != Forgone && !o.Achieved }

func (s *State) ObjectivesOf(seat env.Seat) (n int) {
	for i := range s.Objectives {
		if s.Objectives[i].Owner == seat {
			n++
		}
	}
	return n
}

// asksForObjective has the sides place their objectives in turn, the Attacker first (Z4).
func (s *State) asksForObjective() bool {
	a, d := s.ObjectivesOf(Attacker), s.ObjectivesOf(Defender)
	attackerHasMore, defenderHasMore := a < s.Sides[Attacker].Objectives, d < s.Sides[Defender].Objectives
	if attackerHasMore && (a <= d || !defenderHasMore) {
		return s.asks(Attacker, AskObjective, None)
	}
	return defenderHasMore && s.asks(Defender, AskObjective, None)
}

var (
	errKind = env.Refuse("Z3",
		"the Attacker's objectives are hold, capture and bunker, and the Defender's are cleanse")
	errDrawn     = env.Refuse("Z3", "the objective is of the kind that was drawn")
	errWrongHalf = env.Refuse("Z4",
		"an objective goes in the Defender's half of the table, and in the Defender's zone")
	errNearEdge    = env.Refuse("C9", "an objective keeps 15 cm from the edges by which its side does not enter")
	errNoCapture   = env.Refuse("C9", "no unit touches a Capture objective")
	errNearAnother = env.Refuse("C9", "an objective keeps 15 cm from its side's others")
)

func (s *State) checkObjective(a *Action) *env.Refusal {
	kind := a.Kind()
	switch {
	case (kind == Cleanse) != (s.ToPlay == Defender):
		return errKind
	case s.Drawn != Forgone && (a.Verb == DoDraw || kind != s.Drawn):
		return errDrawn
	case a.Verb == DoDraw:
		return nil
	}
	return s.checkObjectiveSite(a.At)
}

func (s *State) checkObjectiveSite(at table.Point) *env.Refusal {
	if !s.InDefendersHalf(at) || !s.InZone(at) {
		return errWrongHalf
	}
	if s.NearestOn(^s.Entrance(s.ToPlay), at).Dist2(at) < Near.Squared() {
		return errNearEdge
	}
	for i := range s.Objectives {
		if o := &s.Objectives[i]; o.Owner == s.ToPlay && o.Live() && o.At.Dist2(at) < Near.Squared() {
			return errNearAnother
		}
	}
	return nil
}

// drawObjective picks the kind of the Attacker's next objective at random (Z3).
func (s *State) drawObjective() {
	s.Drawn = ObjectiveKind(s.roll(3, "objective"))
	if s.Log != nil {
		s.tell("objective", "The Attacker draws %v", s.Drawn)
	}
}

func (s *State) PlaceObjective(kind ObjectiveKind, at table.Point) {
	o := Objective{At: at, Owner: s.ToPlay, Kind: kind}
	if kind == DestroyBunker {
		d := s.Sides[Defender].End + s.ObjectivesOf(Attacker)
		o.bunker, s.Detachments[d].Status = int16(d), Fielded
		s.Put(s.Rosters[d].First, at)
		s.Units[s.Rosters[d].First].Flags |= Immobilised
	}
	s.Objectives, s.Drawn = append(s.Objectives, o), Forgone
}

// Controller returns the side with the nearest unit in range of an objective, or [env.Nobody] (C9).
func (s *State) Controller(o *Objective) env.Seat {
	a, d := s.Nearest(Attacker, o.At, s.ObjectiveRange), s.Nearest(Defender, o.At, s.ObjectiveRange)
	switch {
	case a != None && (d == None || s.Units[a].At.Dist2(o.At) < s.Units[d].At.Dist2(o.At)):
		return Attacker
	case d != None && (a == None || s.Units[d].At.Dist2(o.At) < s.Units[a].At.Dist2(o.At)):
		return Defender
	}
	return env.Nobody
}

// Captured returns a Capture objective that one of the Attacker's units touches, or none.
func (s *State) Captured() int {
	for i := range s.Objectives {
		if o := &s.Objectives[i]; o.Kind == CaptureIt && o.Live() && s.Touched(o) {
			return i
		}
	}
	return None
}

// CaptureRadius is that of a Capture objective's base.
const CaptureRadius = SmallBase

func (s *State) Touched(o *Objective) bool {
	var room UnitBuffer
	for _, u := range s.standingIn(&room, Attacker, o.At.Around(LargeBase+CaptureRadius)) {
		if s.Units[u].At.Within(o.At, s.Cards[u].Radius+CaptureRadius) {
			return true
		}
	}
	return false
}

func (s *State) capture(raises bool) {
	s.Objectives[s.Captured()].Achieved = true
	n := s.d6("capture")
	s.changeMorale(cond.If(raises, Attacker, Defender), cond.If(raises, n, -n), "the captured objective")
}

func (s *State) bunkerFalls(d int) {
	for i := range s.Objectives {
		if o := &s.Objectives[i]; o.Kind == DestroyBunker && int(o.bunker) == d {
			o.Achieved = true
		}
	}
	s.changeMorale(Defender, -s.d6("bunker"), "the bunker")
}

// VictoryPoints returns each seat's, as things stand (Z11).
func (s *State) VictoryPoints() (points [2]int) {
	for i := range s.Objectives {
		switch o := &s.Objectives[i]; {
		case o.Kind.Held():
			if seat := s.Controller(o); seat != env.Nobody {
				points[seat] += 2
			}
		case o.Achieved:
			points[Attacker]++
		case o.Live():
			points[Defender]++
		}
	}
	return points
}
