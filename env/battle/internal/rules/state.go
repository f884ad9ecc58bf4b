// Package rules is the rules of the grid battle, with a file for each chapter.
// Comments and refusals cite the rule numbers of docs/rules/battle.md.
// Only integers decide a rule, and nothing here knows of agents or of the page.
package rules

import (
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/hash"
	"github.com/sandtable/sandtable/env/kit/phrase"
)

// A phase is a stretch of the game with its own orders.
type phase uint8

const (
	Buying phase = iota
	RollingForTurn
	ChoosingTurn
	RollingForStart
	ChoosingStart
	Deploying
	// Arriving and the next two make a turn: reserves arrive, troops enter and
	// leave, units move and attack. An order of a later one closes the earlier.
	Arriving
	Boarding
	Acting
	Over
)

// A Place is where a deployed unit is.
type Place uint8

const (
	OnMap Place = iota
	Aboard
	// Circling is where a flyby aircraft waits.
	Circling
	Disabled
)

// The things that a unit does once in a turn.
const (
	moved uint8 = 1 << iota
	attacked
	// Transferred marks a troop that has entered or left.
	Transferred
)

// A UnitID counts the units of both sides in the order of their deployment, so
// that it says nothing of those still to come. Players count from 1.
type UnitID int16

const NoUnit UnitID = -1

// A Unit is a deployed card.
type Unit struct {
	*Card
	ID   UnitID
	Seat int8
	// At is the unit's square, while it is on the map.
	At Square
	// Berth is the square around which troops enter and leave a flyby aircraft
	// that has seats (B9). Any other unit's is Nowhere.
	Berth Square
	Place Place
	// Done holds what it has done this turn: moved, attacked and Transferred.
	Done uint8
	// FreeAttacksMade counts the flights that it has fired at this turn.
	FreeAttacksMade uint8
	// Riders counts the troops aboard.
	Riders  int8
	Carrier UnitID
	HP      int16
}

func (u *Unit) Side() env.Seat { return env.Seat(u.Seat) }

// Label names a unit without its side.
func (u *Unit) Label() string { return fmt.Sprintf("%s %d", u.Name, u.ID+1) }

func (u *Unit) String() string { return phrase.SideNames[u.Seat] + " " + u.Label() }

// A Side is what a seat has apart from its deployed units.
type Side struct {
	// Reserve counts, by card, what is bought and not yet deployed. It is the game's only secret.
	Reserve [MaxCards]uint8
	// Fielded counts, by card, what has been deployed.
	Fielded [MaxCards]uint8
	// Unseen has a bit for each card that may be in reserve, for all that the other side knows.
	Unseen uint32
	Start  Square
	// Ready is set once the side has finished deploying.
	Ready bool
	// Hidden is set while Hide has erased the reserve.
	Hidden bool
}

// progress is the part of a state that is copied by assignment.
type progress struct {
	Sides [2]Side
	Phase phase
	Round int
	// ToPlay decides next, and First begins each round.
	ToPlay, First env.Seat
	// winner and reason are set once the game is over.
	winner env.Seat
	reason string
}

// A State is a position.
type State struct {
	*Field
	progress
	Units []Unit
}

func newState(f *Field) *State {
	return &State{Field: f, Units: make([]Unit, 0, f.MostUnits())}
}

func (s *State) Seat() env.Seat { return s.ToPlay }

func (s *State) Result() env.Result { return env.Win(s.winner, s.reason) }

func (s *State) Play(action string, dice env.Dice, log *env.Log) error {
	o, err := s.Read(action)
	if err == nil {
		s.Resolve(o, dice, log)
	}
	return err
}

// CopyFrom makes the state a copy of another, in its own memory.
func (s *State) CopyFrom(from *State) {
	s.Field, s.progress = from.Field, from.progress
	s.Units = append(slices.Grow(s.Units[:0], from.MostUnits()), from.Units...)
}

func (s *State) Hash() uint64 {
	h := s.fingerprint
	h.Add(uint64(s.Phase) | uint64(uint8(s.ToPlay))<<8 | uint64(uint8(s.First))<<16 | uint64(s.Round)<<24)
	for seat := range s.Sides {
		d := &s.Sides[seat]
		h.Add(uint64(d.Unseen) | d.Start.bits()<<32 | hash.Bit(d.Ready)<<48)
		if env.Seat(seat) == s.ToPlay && d.Unseen != 0 {
			for _, n := range d.Reserve[:len(s.Armies[seat].Units)] {
				h.Add(uint64(n))
			}
		}
	}
	for i := range s.Units {
		u := &s.Units[i]
		h.Add(u.Stop().bits() | uint64(u.HP)<<16 | uint64(u.FreeAttacksMade)<<28 | uint64(uint16(u.Carrier))<<32 |
			uint64(u.Index)<<48 | uint64(u.Seat)<<54 | uint64(u.Place)<<56 | uint64(u.Done)<<60)
	}
	return uint64(h)
}

func (q Square) bits() uint64 { return uint64(uint8(q.X)) | uint64(uint8(q.Y))<<8 }
