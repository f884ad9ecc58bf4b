package blitzkrieg

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

// none stands for no unit, detachment or marker.
const none = -1

// A place is where a unit is.
type place uint8

const (
	// away is in Reserves, under a marker or, for a flyer, at its base.
	away place = iota
	// entering is at an entry point, about to move on.
	entering
	aboard
	standing
	flying
	lost
)

var placeNames = []string{"away", "entering", "aboard", "standing", "flying", "lost"}

type unitFlags uint16

const (
	outOfCommand unitFlags = 1 << iota
	immobilised
	// These last for a turn.
	fired
	mined
	poppedUp
	// These last for a move.
	stopped
	stirred
	offRoad
	turned
	reversed
	// loading and unloading are carriers that have paid to do so where they stand.
	loading
	unloading

	turnFlags = fired | mined | poppedUp
	moveFlags = stopped | stirred | offRoad | turned | reversed | loading | unloading
)

type unit struct {
	// at is the carrier's position for a passenger, and the entry point for a unit that is entering.
	at point
	// spent is how much of this move it has used.
	spent   length
	facing  table.Angle
	carrier int16
	flags   unitFlags
	place   place
	// capacity is the Damage Capacity that is left.
	capacity, shields int8
	// shelter is that of the ground under it.
	shelter int8
	// ready is the first turn in which a flyer can fly.
	ready int8
}

func (u *unit) is(f unitFlags) bool { return u.flags&f != 0 }

// A status is how far a detachment has come into the game.
type status uint8

const (
	// unseen is hidden or in Reserves: only the Defender knows which.
	unseen status = iota
	inReserve
	// due is about to be deployed, or given an entry point.
	due
	fielded
	wipedOut
	// absent is a bunker that the Attacker has not chosen.
	absent
)

var statusNames = []string{"unseen", "reserves", "due", "in play", "wiped out", "absent"}

type detachmentFlags uint16

const (
	broken detachmentFlags = 1 << iota
	halved
	// seasoned has made its first move.
	seasoned
	mustRetreat
	// These last for a turn.
	ordered
	// stalled failed its test for Overwatch.
	stalled
	// done has made its move, shot or fought in this stage, and tested has passed its test to move.
	done
	tested
	// targeted has been shot at by the detachment that is shooting.
	targeted
)

type detachment struct {
	// bounds holds at least its units on the table. It only speeds up searches.
	bounds table.Box
	blast  int16
	hq     int16
	// lair is the game's one secret: the marker that an unseen detachment is under, or noLair or unplaced.
	lair   int16
	flags  detachmentFlags
	status status
	order  order
}

func (d *detachment) is(f detachmentFlags) bool { return d.flags&f != 0 }

// counters is the part of a state that has a fixed size.
type counters struct {
	stage stage
	ask   question
	// seat decides next. Inside a stage it is the turn of mover, and first moved first in the phase.
	seat, mover, first env.Seat
	// actor is the detachment or marker that the menu is about, and active the detachment that has begun to move or shoot.
	actor, active int
	turn          int
	front         front
	morale        [2]int
	// favoured has three counters in the cup, which holds these for each seat (C2).
	favoured env.Seat
	cup      [2]int
	// passed says who has passed: for good when giving orders, for the moment when shooting.
	passed [2]bool
	// offered says that the Defender is to be offered a reveal.
	offered bool
	// drawn is the kind of the Attacker's next objective, if that was drawn at random.
	drawn objectiveKind
	// anchor is the Attacker's first entry point, if there are entries, and flanked counts those far from it.
	anchor           point
	entries, flanked int
	// muffled is how many Blast markers the active detachment has yet to take off its fire.
	muffled int
	hand    hand
	sortie  sortie
	// trap is the dummy whose trap is to be chosen.
	trap int
	intelligence
	result env.Result
}

type state struct {
	*field
	counters
	units       []unit
	detachments []detachment
	markers     []marker
	objectives  []objective
	works       []work

	// menu is empty until it is asked for.
	menu []entry
	workspace
}

// A workspace is memory that a state keeps to itself, and never copies.
type workspace struct {
	// dice and log are those of the step in progress, and rolls its dice since the last event.
	dice  env.Dice
	log   *env.Log
	rolls []string
	dealt []int8
	survey
}

func newState(f *field) *state {
	s := &state{field: f, units: make([]unit, len(f.cards)), detachments: make([]detachment, len(f.rosters))}
	s.counters = counters{seat: defender, actor: none, active: none, trap: none, morale: [2]int{f.sides[0].morale, f.sides[1].morale}}
	for u, c := range f.cards {
		s.units[u] = unit{carrier: none, capacity: int8(c.capacity), shields: int8(c.shields)}
	}
	for d, r := range f.rosters {
		s.detachments[d] = detachment{bounds: nowhere, hq: int16(r.first), lair: noLair, status: inReserve}
		if r.class == bunker {
			s.detachments[d].status = absent
		} else if r.hides() {
			s.detachments[d].status = unseen
		}
	}
	return s
}

func (s *state) Seat() env.Seat { return s.seat }

func (s *state) Result() env.Result { return s.result }

func (s *state) Copy(into env.State) env.State {
	c, ok := into.(*state)
	if !ok {
		c = new(state)
	}
	c.field, c.counters, c.surveyed = s.field, s.counters, false
	c.units = append(c.units[:0], s.units...)
	c.detachments = append(c.detachments[:0], s.detachments...)
	c.markers = append(c.markers[:0], s.markers...)
	c.objectives = append(c.objectives[:0], s.objectives...)
	c.works = append(c.works[:0], s.works...)
	c.menu = append(c.menu[:0], s.menu...)
	return c
}

func (s *state) clone() *state { return s.Copy(nil).(*state) }

// forget drops all that was worked out from the position.
func (s *state) forget() { s.menu, s.surveyed = s.menu[:0], false }

func (s *state) Step(entry int, dice env.Dice, log *env.Log) {
	s.Menu()
	s.take(&s.menu[entry].action, dice, log)
}

func (s *state) Play(text string, dice env.Dice, log *env.Log) error {
	a, refusal := s.read(text)
	if refusal != nil {
		return new(*refusal)
	}
	s.take(a, dice, log)
	return nil
}

// take resolves a legal action, and plays on to the next decision.
func (s *state) take(a *action, dice env.Dice, log *env.Log) {
	s.dice, s.log = dice, log
	s.resolve(a)
	s.advance()
	s.dice, s.log, s.rolls = nil, nil, s.rolls[:0]
	s.forget()
}
