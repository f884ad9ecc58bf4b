// Package rules is the rules of Blitzkrieg, with a file for each chapter.
// Comments and refusals cite the rule numbers of docs/blitzkrieg.md.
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
	mined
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

	turnFlags = fired | mined | poppedUp
	moveFlags = stopped | Moved | offRoad | turned | reversed | loading | unloading
)

type Unit struct {
	// At is the carrier's position for a passenger, and the entry point for a unit that is entering.
	At table.Point
	// Spent is how much of this move it has used.
	Spent   table.Length
	Facing  table.Angle
	Carrier int16
	Flags   UnitFlags
	Place   Place
	// Capacity is the Damage Capacity that is left.
	Capacity, Shields int8
	// Shelter is that of the ground under it.
	Shelter int8
	// Ready is the first turn in which a flyer can fly.
	Ready int8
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
	// These last for a turn.
	ordered
	// Stalled failed its test for Overwatch.
	Stalled
	// Done has made its move, shot or fought in this stage, and tested has passed its test to move.
	Done
	tested
	// targeted has been shot at by the detachment that is shooting.
	targeted
)

type Detachment struct {
	// Bounds holds at least its units on the table. It only speeds up searches.
	Bounds table.Box
	Blast  int16
	HQ     int16
	// HiddenUnder is the game's one secret: the marker that an unseen detachment is under, or NoMarker or unplaced.
	HiddenUnder int16
	Flags       detachmentFlags
	Status      Status
	Order       Order
}

func (d *Detachment) Is(f detachmentFlags) bool { return d.Flags&f != 0 }

// counters is the part of a state that has a fixed size.
type counters struct {
	Stage Stage
	Ask   Question
	// ToPlay decides next. Inside a stage it is the turn of mover, and first moved first in the phase.
	ToPlay, Mover, First env.Seat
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
	Sortie    sortie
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

	workspace
}

// A workspace is memory that a state keeps to itself, and never copies.
type workspace struct {
	// Dice and log are those of the step in progress, and rolls its dice since the last event.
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
		s.Detachments[d] = Detachment{Bounds: nowhere, HQ: int16(r.First), HiddenUnder: NoMarker, Status: InReserve}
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
