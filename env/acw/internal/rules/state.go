// Package rules is the rules of the American Civil War game, with a file for each chapter.
// Comments and refusals cite the rule numbers of docs/rules/acw.md.
// Only integers decide a rule, and nothing here knows of agents or of the page.
package rules

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/hash"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A Phase is the kind of decision that comes next.
type Phase uint8

const (
	RollingOff Phase = iota
	Choosing
	Deploying
	Summoning
	Moving
	Shooting
	TestingNerve
	Fighting
	Regrouping
	Over
)

func (p Phase) String() string {
	return [...]string{
		"roll-off", "choice", "deployment", "reserves", "move", "shoot", "nerve", "melee", "regroup", "over",
	}[p]
}

// A place is where a unit is in its passage through the game.
type place uint8

const (
	Undeployed place = iota
	InReserve
	// Summoned is a reserve that has passed its roll this turn.
	Summoned
	OnTable
	Routed
)

func (p place) String() string {
	return [...]string{"undeployed", "reserve", "summoned", "table", "routed"}[p]
}

// A status is a state that a unit has or lacks.
type status uint16

const (
	Wavering status = 1 << iota
	// WasCharged is a unit that has been charged since its own last turn.
	WasCharged
	// Arrived is a reserve that came on this turn.
	Arrived
	// risen is a zombie unit made from a routed enemy.
	risen
	// Fired is a unit that has shot or held its fire this turn, or was passed over for want of a target.
	Fired
	// TestDue is a unit damaged in this Shoot phase, whose test is still to come.
	TestDue
	// Charging and Attacked are the two parts in a combat that is still to be fought.
	Charging
	Attacked
	hindered
	// MayRegroup is a charger that has routed its target, and has yet to regroup.
	MayRegroup
	// WaitingToCharge is a charger that has its order, and waits for the other units to move.
	WaitingToCharge
	// separating is a unit of the combat just fought.
	separating
)

// statusNames names the statuses, in the order of their bits.
var statusNames = []string{
	"wavering", "was_charged", "arrived", "risen", "fired", "test_due",
	"charging", "attacked", "hindered", "may_regroup", "poised", "separating",
}

func (m status) names() []string {
	names := []string{}
	for bit, name := range statusNames {
		if m&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// None stands for no unit.
const None = -1

// A Unit is a card on the table. The dead rise in the slot of the unit that fell.
type Unit struct {
	table.Block
	Card   *Card
	Seat   env.Seat
	Damage int16
	// shotBy is the number, from 1, of the last unit whose fire has hurt it in this phase, or 0.
	shotBy   int16
	statuses status
	Place    place
	// Order is what the unit was told this turn, if it is its turn.
	Order Verb
	// StruckSide, Target and approach describe a charge: approach is how far left of the
	// middle of the struck side it began, which orders the chargers along that side.
	StruckSide table.Arc
	Target     int16
	approach   table.Length
	// Route is set while the unit is waiting to charge.
	Route route
}

func (u *Unit) Is(m status) bool { return u.statuses&m != 0 }

func (u *Unit) Fielded() bool { return u.Place == OnTable }

// AwaitsOrder reports whether a unit has a decision left in its Move phase.
func (u *Unit) AwaitsOrder() bool { return u.Place == Summoned || u.Fielded() && u.Order == NoOrder }

// Points is what the enemy scores for routing the unit.
func (u *Unit) Points() int {
	if u.Is(risen) {
		return 0
	}
	return u.Card.Points
}

// Champion returns the middle of a block's front edge.
func Champion(b table.Block) table.Point { return b.At(b.Depth/2, 0) }

// A State is a position.
type State struct {
	Field *Field
	position
	Units []Unit
	// raised lists the units that zombies have replaced, in order.
	raised []int
}

// position is the flat part of a state.
type position struct {
	Phase         Phase
	ToPlay, First env.Seat
	Turn          int
	// Actor is the unit whose choices the menu lists, or none.
	Actor int
	// chargersWait is whether any unit is waiting to charge.
	chargersWait bool
	// Taken is the points that each seat has routed.
	Taken [2]int
}

func (s *State) Seat() env.Seat {
	if s.Phase == Over {
		return env.Nobody
	}
	return s.ToPlay
}

// CopyFrom makes the state a copy of another, in its own memory.
func (s *State) CopyFrom(from *State) {
	s.Field, s.position = from.Field, from.position
	s.Units = append(s.Units[:0], from.Units...)
	s.raised = append(slices.Grow(s.raised[:0], from.Field.mostRisings()), from.raised...)
}

func (s *State) Hash() uint64 {
	h := s.Field.hash
	h.Add(uint64(s.Phase) | uint64(s.ToPlay)<<8 | uint64(s.First)<<9 | uint64(s.Turn)<<16 | uint64(s.Actor+1)<<32)
	h.Add(uint64(s.Taken[0])<<32 | uint64(s.Taken[1]))
	for i := range s.Units {
		u := &s.Units[i]
		h.Add(hash.Point(u.Centre) | uint64(u.Facing)<<32 | uint64(u.Depth)<<41 |
			uint64(u.Place)<<56 | uint64(u.Seat)<<60 | uint64(u.StruckSide)<<61)
		h.Add(uint64(u.Damage) | uint64(u.statuses)<<16 | uint64(u.Order)<<32 |
			uint64(u.Target)<<38 | uint64(uint16(u.approach))<<48)
		if r := &u.Route; u.Is(WaitingToCharge) {
			h.Add(uint64(r.Ahead) | uint64(r.onward)<<16 | uint64(r.pivot.Normal())<<32)
		}
	}
	return uint64(h)
}

// Name is what action text and the data of events call a unit, such as line3.
func (s *State) Name(i int) string { return s.Units[i].Card.kind + strconv.Itoa(i+1) }

// Label is a unit's name for people, such as "Line 3".
func (s *State) Label(i int) string {
	return fmt.Sprintf("%s %d", phrase.Title(s.Units[i].Card.kind), i+1)
}

// find returns the first unit that passes a test, or none.
func (s *State) find(test func(*Unit) bool) int {
	for i := range s.Units {
		if test(&s.Units[i]) {
			return i
		}
	}
	return None
}

// firstWith returns the first unit with a status, or None.
func (s *State) firstWith(m status) int { return s.find(func(u *Unit) bool { return u.Is(m) }) }

// NearestEnemies returns the three nearest a point, in order, with none where there are fewer.
func (s *State) NearestEnemies(p table.Point) [3]int {
	nearest := [3]int{None, None, None}
	for j := range s.Units {
		if v := &s.Units[j]; v.Seat == s.ToPlay || !v.Fielded() {
			continue
		}
		for k, next := 0, j; k < len(nearest) && next != None; k++ {
			if nearest[k] == None || p.Dist2(s.Units[next].Centre) < p.Dist2(s.Units[nearest[k]].Centre) {
				nearest[k], next = next, nearest[k]
			}
		}
	}
	return nearest
}
