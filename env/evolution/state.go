package evolution

import (
	"slices"
	"sync/atomic"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

// A battle is all that stays the same through a game. Every copy of a state shares it.
type battle struct {
	options
	ground
	table      table.Box
	objectives []point
	turns      int
	armies     [2]*army
	// zones are where the seats deploy (E3).
	zones [2]table.Box
	// leash is each side's command distance (E20, W1).
	leash [2]length
	// breakAt is the number of models at which each side is shattered (E21).
	breakAt [2]int
	// split is the index of seat 1's first unit.
	split int
	// worth turns points into the scale of features: a quarter of a mean unit is 1.
	worth float32
	// key tells its estimates from those of other battles, as a state may be reused for any.
	key hasher
}

// battles counts those made so far, for their keys.
var battles atomic.Uint64

// A model is one living miniature.
type model struct {
	*card
	at     point
	facing table.Angle
	// unit is its unit's index, and number its place on the unit's list, from 1.
	unit, number int16
	// left is the Hits that it has left.
	left int8
	// astray is how many actions it has still to lose for being out of command (E20).
	astray int8
	// spent has a bit for each Slow weapon that it has fired this turn.
	spent uint8
	ready bool
	// charged is set from its charge move until the close combat.
	charged bool
}

// A ref names a model for good, although its index changes as others die.
type ref struct {
	unit, number int16
}

func (m *model) ref() ref { return ref{m.unit, m.number} }

func (m *model) base() table.Circle { return table.Circle{Centre: m.at, Radius: m.radius} }

// A place is where a unit is.
type place uint8

const (
	undeployed place = iota
	onTable
	aboard
	destroyed
)

// A unit is a unit as it stands.
type unit struct {
	*muster
	id   int
	side env.Seat
	// Its living models are state.models[first:first+alive].
	first, alive int
	// leader is an index among its living models, or -1.
	leader int
	// centre is the mean of its models' places, and box holds their bases.
	centre point
	box    table.Box
	// carrier is the model that it is aboard.
	carrier ref
	place   place
	// actions is how many it has left this game turn, lost ones included.
	actions int8
	// pinned is how many actions it has still to lose to suppression (E14), and
	// missed how many it has so lost this game turn (W2).
	pinned, missed int8
	// reacted is set once it has made this turn's reaction, and provoked while it is to be asked (E17).
	reacted, provoked bool
	// alighted is set for the game turn in which it leaves a transport. Only the menu heeds it.
	alighted bool
}

func (u *unit) present() bool { return u.place == onTable }

// A phase is the kind of decision that comes next.
type phase uint8

const (
	rollingOff phase = iota
	choosingOrder
	deploying
	acting
	reacting
	placing
	striking
	naming
	over
)

// progress is the part of a position that is neither models nor units.
type progress struct {
	phase phase
	// seat decides next; side is whose turn it is; opener deploys first.
	seat, side, opener env.Seat
	// turn is the game turn, from 1, and 0 during the set-up.
	turn int
	// active is the unit that is taking its actions, or -1.
	active int
	// charging is set from the active unit's charge move until the close combat.
	charging bool
	// commanded is set once a side has used the Command rule this game turn, and
	// again until the second of the two units starts (W4).
	commanded [2]bool
	again     bool
	// standing counts each side's living models, and lost the points of its dead.
	standing, lost [2]int
	result         env.Result
}

// A state is a position.
type state struct {
	*battle
	progress
	models []model
	units  []unit
	// volley holds the dice that wait in the phases placing and striking.
	volley volley
	// menu is empty until it is asked for.
	menu   []action
	survey survey

	// The rest is working memory, which Copy leaves behind.
	plan  []placement
	crowd []obstacle
	order []ranked
	picks []int
	notes []string
}

func (b *battle) start() *state {
	s := &state{battle: b, progress: progress{active: -1}}
	s.models = make([]model, 0, b.armies[0].models+b.armies[1].models)
	s.units = make([]unit, 0, len(b.armies[0].musters)+len(b.armies[1].musters))
	for side, army := range b.armies {
		s.standing[side] = army.models
		for _, m := range army.musters {
			u := unit{muster: m, id: len(s.units), side: env.Seat(side), first: len(s.models), alive: len(m.cards)}
			for i, c := range m.cards {
				s.models = append(s.models, model{card: c, unit: int16(u.id), number: int16(i + 1), left: int8(c.hits)})
			}
			s.units = append(s.units, u)
		}
	}
	return s
}

// members returns a unit's living models.
func (s *state) members(u *unit) []model { return s.models[u.first : u.first+u.alive] }

// force returns a side's units, living or not.
func (s *state) force(side env.Seat) []unit {
	if side == 0 {
		return s.units[:s.split]
	}
	return s.units[s.split:]
}

// find returns a living model, or nil.
func (s *state) find(r ref) *model {
	if i := s.indexOf(r); i >= 0 {
		return &s.models[s.units[r.unit].first+i]
	}
	return nil
}

// indexOf returns a model's index among its unit's living models, or -1.
func (s *state) indexOf(r ref) int {
	members := s.members(&s.units[r.unit])
	for i := range members {
		if members[i].number == r.number {
			return i
		}
	}
	return -1
}

// modelOf returns the model that action text calls by a name such as 3.2, or nil.
func (s *state) modelOf(name string) *model {
	if i := slices.IndexFunc(s.models, func(m model) bool { return m.ref().String() == name }); i >= 0 {
		return s.find(s.models[i].ref())
	}
	return nil
}

func (s *state) unitOf(m *model) *unit { return &s.units[m.unit] }

// measure brings a unit's centre and box up to date with its models.
func (s *state) measure(u *unit) {
	members := s.members(u)
	if len(members) == 0 {
		return
	}
	var sum point
	box := spot(members[0].at)
	for i := range members {
		sum, box = sum.Add(members[i].at), box.With(members[i].at)
	}
	u.centre = point{X: sum.X / length(len(members)), Y: sum.Y / length(len(members))}
	u.box = box.Grow(u.widest)
}

// within reports whether two units have bases at most a distance apart.
func (s *state) within(u, v *unit, distance length) bool {
	if !u.box.Grow(distance).Meets(v.box) {
		return false
	}
	for _, m := range s.members(u) {
		for _, n := range s.members(v) {
			if m.base().Within(n.base(), distance) {
				return true
			}
		}
	}
	return false
}

func (s *state) Seat() env.Seat { return s.seat }

func (s *state) Result() env.Result { return s.result }

func (s *state) Copy(into env.State) env.State {
	c, ok := into.(*state)
	if !ok {
		c = new(state)
	}
	c.battle, c.progress = s.battle, s.progress
	c.models = append(c.models[:0], s.models...)
	c.units = append(c.units[:0], s.units...)
	c.menu = append(c.menu[:0], s.menu...)
	c.survey.copyFrom(&s.survey)
	if c.volley.waiting = false; s.volley.waiting {
		c.volley.copyFrom(&s.volley)
	}
	return c
}
