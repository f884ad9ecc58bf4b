package battle

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/scene"
)

// A phase is a stretch of the game with its own orders.
type phase uint8

const (
	buying phase = iota
	rollingForTurn
	choosingTurn
	rollingForStart
	choosingStart
	deploying
	// A turn passes through the next three: reserves arrive, troops enter and
	// leave, units move and attack. An order of a later one closes the earlier.
	arriving
	boarding
	acting
	over
)

// A place is where a deployed unit is.
type place uint8

const (
	onMap place = iota
	aboard
	// circling is where a flyby aircraft waits.
	circling
	disabled
)

// The things that a unit does once in a turn.
const (
	moved uint8 = 1 << iota
	attacked
	// transferred marks a troop that has entered or left.
	transferred
)

// A unitID counts the units of both sides in the order of their deployment, so
// that it says nothing of those still to come. Players count from 1.
type unitID int16

const noUnit unitID = -1

// A unit is a deployed card.
type unit struct {
	*card
	id   unitID
	seat int8
	// at is the unit's square, while it is on the map.
	at    square
	place place
	// done holds what it has done this turn: moved, attacked and transferred.
	done uint8
	// riders counts the troops aboard.
	riders  int8
	carrier unitID
	hp      int16
}

func (u *unit) side() env.Seat { return env.Seat(u.seat) }

// label names a unit without its side.
func (u *unit) label() string { return fmt.Sprintf("%s %d", u.Name, u.id+1) }

func (u *unit) String() string { return scene.SideNames[u.seat] + " " + u.label() }

// A side is what a seat has apart from its deployed units.
type side struct {
	// reserve counts, by card, what is bought and not yet deployed. It is the game's only secret.
	reserve [maxCards]uint8
	// fielded counts, by card, what has been deployed.
	fielded [maxCards]uint8
	// unseen has a bit for each card that may be in reserve, for all that the other side knows.
	unseen uint32
	start  square
	// ready is set once the side has finished deploying.
	ready bool
	// hidden is set while Hide has erased the reserve.
	hidden bool
}

// progress is the part of a state that is copied by assignment.
type progress struct {
	sides [2]side
	phase phase
	round int
	// seat decides next, and first begins each round.
	seat, first env.Seat
	// winner and reason are set once the game is over.
	winner env.Seat
	reason string
}

// A state implements [env.State] and its optional interfaces.
type state struct {
	*field
	progress
	units []unit
	// menu is empty until it is asked for.
	menu []entry
	// here is where the menu's acting unit stands, and refuge the safest place that it could move to.
	here, refuge spot
	// work is this copy's own scratch memory, made on first use.
	work *workspace
}

func newState(f *field) *state {
	return &state{field: f, units: make([]unit, 0, f.mostUnits()), menu: make([]entry, 0, maxMenu)}
}

func (s *state) Seat() env.Seat { return s.seat }

func (s *state) Result() env.Result { return env.Win(s.winner, s.reason) }

func (s *state) Menu() int {
	if len(s.menu) == 0 && s.phase != over {
		s.buildMenu()
	}
	return len(s.menu)
}

func (s *state) Text(entry int) string {
	s.Menu()
	return s.text(s.menu[entry].order)
}

func (s *state) Step(entry int, dice env.Dice, log *env.Log) {
	s.Menu()
	s.resolve(s.menu[entry].order, dice, log)
}

func (s *state) Play(action string, dice env.Dice, log *env.Log) error {
	o, err := s.read(action)
	if err == nil {
		s.resolve(o, dice, log)
	}
	return err
}

func (s *state) Copy(into env.State) env.State {
	c, ok := into.(*state)
	if !ok {
		c = newState(s.field)
	}
	c.field, c.progress, c.here, c.refuge = s.field, s.progress, s.here, s.refuge
	c.units, c.menu = append(c.units[:0], s.units...), append(c.menu[:0], s.menu...)
	return c
}

func (s *state) Hash() uint64 {
	h := mix(s.fingerprint, uint64(s.phase)|uint64(uint8(s.seat))<<8|uint64(uint8(s.first))<<16|uint64(s.round)<<24)
	for seat := range s.sides {
		d := &s.sides[seat]
		word := uint64(d.unseen) | d.start.bits()<<32
		if d.ready {
			word |= 1 << 48
		}
		h = mix(h, word)
		if env.Seat(seat) == s.seat && d.unseen != 0 {
			for _, n := range d.reserve[:len(s.armies[seat].Units)] {
				h = mix(h, uint64(n))
			}
		}
	}
	for i := range s.units {
		u := &s.units[i]
		h = mix(h, u.at.bits()|uint64(u.hp)<<16|uint64(uint16(u.carrier))<<32|
			uint64(u.index)<<48|uint64(u.seat)<<54|uint64(u.place)<<56|uint64(u.done)<<60)
	}
	return h
}

func (q square) bits() uint64 { return uint64(uint8(q.x)) | uint64(uint8(q.y))<<8 }

func mix(hash, word uint64) uint64 {
	hash = (hash ^ word + 1) * 0x9e3779b97f4a7c15
	hash = (hash ^ hash>>32) * 0xd6e8feb86659fd93
	return hash ^ hash>>29
}
