package evolution

import (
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

// A hasher mixes words, each by a multiplication and a shift.
type hasher uint64

func (h *hasher) add(word uint64) {
	mixed := (uint64(*h) ^ word) * 0x9e3779b97f4a7c15
	*h = hasher(mixed ^ mixed>>29)
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

func packPoint(p point) uint64 { return uint64(uint16(p.X)) | uint64(uint16(p.Y))<<16 }

func (s *state) Hash() uint64 {
	h := hasher(1)
	h.add(uint64(s.phase) | uint64(s.seat+1)<<4 | uint64(s.side)<<6 | uint64(s.opener)<<7 |
		bit(s.charging)<<8 | bit(s.commanded[0])<<9 | bit(s.commanded[1])<<10 | bit(s.again)<<11 |
		uint64(s.turn)<<16 | uint64(s.active+1)<<32)
	for i := range s.units {
		u := &s.units[i]
		h.add(uint64(u.alive) | uint64(u.leader+1)<<10 | uint64(u.carrier.unit)<<20 | uint64(u.carrier.number)<<30 |
			uint64(u.place)<<40 | uint64(u.actions)<<42 | uint64(u.pinned)<<44 | uint64(u.missed)<<46 |
			bit(u.reacted)<<48 | bit(u.provoked)<<49 | bit(u.alighted)<<50)
		members := s.members(u)
		for j := range members {
			m := &members[j]
			h.add(packPoint(m.at) | uint64(m.facing)<<32 | uint64(m.number)<<41 ^ uint64(m.spent)<<47 |
				uint64(m.left)<<55 | uint64(m.astray)<<60 | bit(m.ready)<<62 | bit(m.charged)<<63)
		}
	}
	if s.volley.waiting {
		s.volley.hash(&h)
	}
	return uint64(h)
}
