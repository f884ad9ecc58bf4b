package acw

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/scene"
	"github.com/sandtable/sandtable/env/internal/table"
)

// A phase is the kind of decision that comes next.
type phase uint8

const (
	rollingOff phase = iota
	choosing
	deploying
	summoning
	moving
	shooting
	testingNerve
	fighting
	regrouping
	over
)

func (p phase) String() string {
	return [...]string{"roll-off", "choice", "deployment", "reserves", "move", "shoot", "nerve", "melee", "regroup", "over"}[p]
}

// A place is where a unit is in its passage through the game.
type place uint8

const (
	undeployed place = iota
	inReserve
	// summoned is a reserve that has passed its roll this turn.
	summoned
	onTable
	routed
)

func (p place) String() string {
	return [...]string{"undeployed", "reserve", "summoned", "table", "routed"}[p]
}

// A mark is a state that a unit has or lacks.
type mark uint16

const (
	wavering mark = 1 << iota
	// mauled is a unit that has been charged since its own last turn.
	mauled
	// arrived is a reserve that came on this turn.
	arrived
	// risen is a zombie unit made from a routed enemy.
	risen
	// fired is a unit that has shot or held its fire this turn, or was passed over for want of a target.
	fired
	// shaken is a unit damaged in this Shoot phase, whose test is still to come.
	shaken
	// charging and attacked are the two parts in a combat that is still to be fought.
	charging
	attacked
	hindered
	// victorious is a charger that has routed its target, and has yet to regroup.
	victorious
	// poised is a charger that has its order, and waits for the other units to move.
	poised
	// separating is a unit of the combat just fought.
	separating
)

// markNames names the marks, in the order of their bits.
var markNames = []string{
	"wavering", "was_charged", "arrived", "risen", "fired", "test_due", "charging", "attacked", "hindered", "may_regroup", "poised", "separating",
}

func (m mark) names() []string {
	names := []string{}
	for bit, name := range markNames {
		if m&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// none stands for no unit.
const none = -1

// A unit is a card on the table. The dead rise in the slot of the unit that fell.
type unit struct {
	table.Block
	card   *card
	seat   env.Seat
	damage int16
	// shotBy is the number, from 1, of the last unit whose fire has hurt it in this phase, or 0.
	shotBy int16
	marks  mark
	place  place
	// order is what the unit was told this turn, if it is its turn.
	order verb
	// target, side and approach describe a charge: approach is how far left of the
	// middle of the struck side it began, which orders the chargers along that side.
	side     table.Arc
	target   int16
	approach table.Length
	// route is set while the unit is poised.
	route route
}

func (u *unit) is(m mark) bool { return u.marks&m != 0 }

func (u *unit) fielded() bool { return u.place == onTable }

// awaitsOrder reports whether a unit has a decision left in its Move phase.
func (u *unit) awaitsOrder() bool { return u.place == summoned || u.fielded() && u.order == noOrder }

// points is what the enemy scores for routing the unit.
func (u *unit) points() int {
	if u.is(risen) {
		return 0
	}
	return u.card.points
}

// champion returns the middle of a block's front edge.
func champion(b table.Block) table.Point { return b.At(b.Depth/2, 0) }

// state implements [env.State].
type state struct {
	field *field
	position
	units []unit
	// raised lists the units that zombies have replaced, in order.
	raised []int

	// menu is empty until it is asked for.
	menu []action
	// figures is scratch memory for estimates, and is never copied.
	figures []figure
}

// position is the flat part of a state.
type position struct {
	phase       phase
	seat, first env.Seat
	turn        int
	// actor is the unit whose choices the menu lists, or none.
	actor int
	// chargersWait is whether any unit is poised.
	chargersWait bool
	// taken is the points that each seat has routed.
	taken [2]int
}

func (s *state) Seat() env.Seat {
	if s.phase == over {
		return env.Nobody
	}
	return s.seat
}

func (s *state) Copy(into env.State) env.State {
	c, ok := into.(*state)
	if !ok {
		c = &state{menu: make([]action, 0, maxMenu)}
	}
	c.field, c.position = s.field, s.position
	c.units = append(c.units[:0], s.units...)
	c.raised = append(slices.Grow(c.raised[:0], mostRisings*len(s.units)), s.raised...)
	c.menu = append(c.menu[:0], s.menu...)
	return c
}

func (s *state) Hash() uint64 {
	h := mix(s.field.hash, uint64(s.phase)|uint64(s.seat)<<8|uint64(s.first)<<9|uint64(s.turn)<<16|uint64(s.actor+1)<<32)
	h = mix(h, uint64(s.taken[0])<<32|uint64(s.taken[1]))
	for i := range s.units {
		u := &s.units[i]
		h = mix(h, packed(u.Centre)|uint64(u.Facing)<<32|uint64(u.Depth)<<41|uint64(u.place)<<56|uint64(u.seat)<<60|uint64(u.side)<<61)
		h = mix(h, uint64(u.damage)|uint64(u.marks)<<16|uint64(u.order)<<32|uint64(u.target)<<38|uint64(uint16(u.approach))<<48)
		if r := &u.route; u.is(poised) {
			h = mix(h, uint64(r.ahead)|uint64(r.onward)<<16|uint64(r.pivot.Normal())<<32)
		}
	}
	return h
}

// packed returns a point on the table in 32 bits.
func packed(p table.Point) uint64 { return uint64(p.X) | uint64(p.Y)<<16 }

func mix(h, word uint64) uint64 {
	h = (h ^ word) * 0x9e3779b97f4a7c15
	return h ^ h>>29
}

// name is what action text and the data of events call a unit, such as line3.
func (s *state) name(i int) string { return s.units[i].card.kind + strconv.Itoa(i+1) }

// called is a unit's name for people, such as "Line 3".
func (s *state) called(i int) string {
	return fmt.Sprintf("%s %d", scene.Title(s.units[i].card.kind), i+1)
}

// find returns the first unit that passes a test, or none.
func (s *state) find(test func(*unit) bool) int {
	for i := range s.units {
		if test(&s.units[i]) {
			return i
		}
	}
	return none
}

// marked returns the first unit with a mark, or none.
func (s *state) marked(m mark) int { return s.find(func(u *unit) bool { return u.is(m) }) }
