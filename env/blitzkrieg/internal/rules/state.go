// Package rules is the rules of Blitzkrieg, with a file for each chapter.
// Comments and refusals cite the rule numbers of docs/rules/blitzkrieg.md.
// Only integers decide a rule, and nothing here knows of agents or of the page.
package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/table"
)

// None stands for no unit, detachment or marker.
const None = -1

// A Place is where a unit is.
type Place uint8

const (
	// Away is in Reserves, under a marker or, for a flyer, at its base.
	Away Place = iota
	// Entering is at an entry point, about to move on.
	Entering
	Aboard
	Standing
	Flying
	Lost
)

var placeNames = []string{"away", "entering", "aboard", "standing", "flying", "lost"}

type UnitFlags uint16

const (
	OutOfCommand UnitFlags = 1 << iota
	Immobilised
	// These last for a turn.
	fired
	poppedUp
	// These last for a move.
	stopped
	Moved
	offRoad
	turned
	reversed
	// loading and unloading are carriers that have paid to do so where they stand.
	loading
	unloading
	// hosts is a carrier that has taken infantry of another detachment.
	hosts
	// struck has been picked for a hit in the close combat, and attacked has had its turn in the interception.
	struck
	attacked
	// supported is a war engine that has supported another detachment in this side's part of the Assault phase.
	supported

	turnFlags = fired | poppedUp
	moveFlags = stopped | Moved | offRoad | turned | reversed | loading | unloading
)

type Unit struct {
	// At is the carrier's position for a passenger, and the entry point for a unit that is entering.
	At table.Point
	// Spent is how much of this move it has used.
	Spent  table.Length
	Facing table.Angle
	// Carrier is also the flyer that a unit which is away has boarded.
	Carrier int16
	Flags   UnitFlags
	Place   Place
	// Capacity is the Damage Capacity that is left.
	Capacity, Shields int8
	// Shelter is that of the ground under it.
	Shelter int8
	// Ready is the first turn in which a flyer can fly, or a Heavy Barrage has reloaded.
	Ready int8
	// Used is the weapons that it has fired this turn, and FlakSpent the dice that it has rolled on Flak orders.
	Used      WeaponSet
	FlakSpent uint8
}

func (u *Unit) Is(f UnitFlags) bool { return u.Flags&f != 0 }

// A Status is how far a detachment has come into the game.
type Status uint8

const (
	// Unseen is hidden or in Reserves: only the Defender knows which.
	Unseen Status = iota
	InReserve
	// Due is about to be deployed, or given an entry point.
	Due
	Fielded
	WipedOut
	// Absent is a bunker that the Attacker has not chosen.
	Absent
)

var statusNames = []string{"unseen", "reserves", "due", "in play", "wiped out", "absent"}

type detachmentFlags uint16

const (
	Broken detachmentFlags = 1 << iota
	Halved
	// HasMovedBefore has made its first move.
	HasMovedBefore
	mustRetreat
	// Ordered has its orders. It and Stalled last for a turn.
	Ordered
	// Stalled failed its test for Overwatch.
	Stalled
	// Done has made its move, shot or fought in this stage, and tested has passed its test to move.
	Done
	tested
	// targeted has been shot at by the detachment that is shooting.
	targeted
	// OnFlak and Bombarding were declared in the Start phase, and mayWatch has just fired its bombardment.
	OnFlak
	Bombarding
	mayWatch
	// Dropping is to come by drop pod, and has yet to land. Landed came down in this turn, by pod or from flyers.
	Dropping
	Landed
	// inFight is in the combat that is being fought.
	inFight
	// reinforced is in play, and has units from Reserves that wait for an entry point.
	reinforced
)

type Detachment struct {
	// Bounds holds at least its units on the table. It only speeds up searches.
	Bounds table.Box
	Blast  int16
	HQ     int16
	// HiddenUnder is the game's one secret: the marker that an unseen detachment is under, or NoMarker or Unplaced.
	HiddenUnder int16
	// quarry is the flyers that these are intercepting, or none.
	quarry int16
	Flags  detachmentFlags
	Status Status
	Order  Order
}

func (d *Detachment) Is(f detachmentFlags) bool { return d.Flags&f != 0 }

// counters is the part of a state that has a fixed size.
type counters struct {
	Stage Stage
	Ask   Question
	// ToPlay decides next. Inside a stage it is the turn of Mover, and First moved first in the phase.
	// Holder drew the last counter.
	ToPlay, Mover, First, Holder env.Seat
	// Actor is the detachment or marker that the menu is about, and Active the
	// detachment that has begun to move or shoot.
	Actor, Active int
	Turn          int
	Front         Front
	Morale        [2]int
	// Favoured has three counters in the cup, which holds these for each seat (C2).
	Favoured env.Seat
	Cup      [2]int
	// passed says who has passed: for good when giving orders, for the moment when shooting.
	passed [2]bool
	// Offered says that the Defender is to be offered a reveal.
	Offered bool
	// Drawn is the kind of the Attacker's next objective, if that was drawn at random.
	Drawn ObjectiveKind
	// Anchor is the Attacker's first entry point, if there are entries, and flanked counts those far from it.
	Anchor           table.Point
	Entries, flanked int
	// blastLeft is how many Blast markers the active detachment has yet to take off its fire.
	blastLeft int
	Kept      KeptDice
	splash    splash
	Sortie    sortie
	Fight     fight
	// Trap is the dummy whose trap is to be chosen.
	Trap int
	intelligence
	Outcome env.Result
}

type State struct {
	*field
	counters
	Units       []Unit
	Detachments []Detachment
	Markers     []Marker
	Objectives  []Objective
	Works       []Work
	// Mined is the minefields that have attacked each unit in this turn.
	Mined []mineAttack

	workspace
}

// A workspace is memory that a state keeps to itself, and never copies.
type workspace struct {
	// Dice and Log are those of the step in progress, and Rolls its dice since the last event.
	Dice  env.Dice
	Log   *env.Log
	Rolls []string
	dealt []int8
}

func newState(f *field) *State {
	s := &State{field: f, Units: make([]Unit, len(f.Cards)), Detachments: make([]Detachment, len(f.Rosters))}
	s.counters = counters{
		ToPlay: Defender, Actor: None, Active: None, Trap: None, Morale: [2]int{f.Sides[0].Morale, f.Sides[1].Morale},
	}
	for u, c := range f.Cards {
		s.Units[u] = Unit{Carrier: None, Capacity: int8(c.Capacity), Shields: int8(c.Shields)}
	}
	for d, r := range f.Rosters {
		s.Detachments[d] = Detachment{
			Bounds: nowhere, HQ: int16(r.First), HiddenUnder: NoMarker, quarry: None, Status: InReserve,
		}
		if r.Class == Bunker {
			s.Detachments[d].Status = Absent
		} else if r.hides() {
			s.Detachments[d].Status = Unseen
		}
	}
	return s
}

func (s *State) Seat() env.Seat { return s.ToPlay }

func (s *State) Result() env.Result { return s.Outcome }

// CopyFrom makes the state a copy of another, in its own memory.
func (s *State) CopyFrom(from *State) {
	s.field, s.counters = from.field, from.counters
	s.Units = append(s.Units[:0], from.Units...)
	s.Detachments = append(s.Detachments[:0], from.Detachments...)
	s.Markers = append(s.Markers[:0], from.Markers...)
	s.Objectives = append(s.Objectives[:0], from.Objectives...)
	s.Works = append(s.Works[:0], from.Works...)
	s.Mined = append(s.Mined[:0], from.Mined...)
}

func (s *State) Clone() *State {
	c := new(State)
	c.CopyFrom(s)
	return c
}

func (s *State) Play(text string, dice env.Dice, log *env.Log) error {
	a, refusal := s.Read(text)
	if refusal != nil {
		return new(*refusal)
	}
	s.Take(a, dice, log)
	return nil
}

// Take resolves a legal action, and plays on to the next decision.
func (s *State) Take(a *Action, dice env.Dice, log *env.Log) {
	s.Dice, s.Log = dice, log
	s.Resolve(a)
	s.Advance()
	s.Dice, s.Log, s.Rolls = nil, nil, s.Rolls[:0]
}
