// Package rules is the rules of Battlefield Evolution and World at War, with a file for each chapter.
// Comments and refusals cite the rule numbers of docs/rules/evolution.md and docs/rules/world-at-war.md.
// Only integers decide a rule, and nothing here knows of agents or of the page.
package rules

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/hash"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// A field is all that stays the same through a game. Every copy of a state shares it.
type field struct {
	options
	distances
	terrain.Ground
	Objectives []table.Point
	Turns      int
	Armies     [2]*army
	// Zones are where the seats deploy (E3), and whole is all the table.
	Zones    terrain.Zones
	whole    terrain.Zone
	hasRoads bool
	// tall lists the units with models that may block sight (E8).
	tall []int
	// CommandDistance is each side's command distance (E20, W1).
	CommandDistance [2]table.Length
	// BreakAt is the number of models at which each side is shattered (E21).
	BreakAt [2]int
	// Split is the index of seat 1's first unit.
	Split int
}

// A Model is one living miniature.
type Model struct {
	*Card
	At     table.Point
	Facing table.Angle
	// unit is its unit's index, and Number its place on the unit's list, from 1.
	unit, Number int16
	// Left is the Hits that it has left.
	Left int8
	// OutOfCommand is how many actions it has still to lose for being out of command (E20).
	OutOfCommand int8
	// spent has a bit for each Slow weapon that it has fired this turn.
	spent uint8
	Ready bool
	// charged is set from its charge move until the close combat.
	charged bool
}

// A Ref names a model for good, although its index changes as others die.
type Ref struct {
	Unit, Number int16
}

func (m *Model) Ref() Ref { return Ref{m.unit, m.Number} }

func (m *Model) Base() table.Circle { return table.Circle{Centre: m.At, Radius: m.Radius} }

// A place is where a unit is.
type place uint8

const (
	Undeployed place = iota
	OnTable
	Aboard
	Destroyed
)

// A Unit is a unit as it stands.
type Unit struct {
	*listing
	ID   int
	Side env.Seat
	// Its living models are State.Models[First:First+Alive].
	First, Alive int
	// Leader is an index among its living models, or -1.
	Leader int
	// Centre is the mean of its models' places, and Box holds their bases.
	Centre table.Point
	Box    table.Box
	// Carrier is the model that it is aboard.
	Carrier Ref
	Place   place
	// Actions is how many it has left this game turn, lost ones included.
	Actions int8
	// Suppressed is how many actions it has still to lose to suppression (E14), and
	// missed how many it has so lost this game turn (W2).
	Suppressed, missed int8
	// Reacted is set once it has made this turn's reaction, and Provoked while it is to be asked (E17).
	Reacted, Provoked bool
	// Dismounted is set for the game turn in which it leaves a transport. Only the menu heeds it.
	Dismounted bool
	// fell is set for the rest of the game turn in which it is destroyed (W2).
	fell bool
}

func (u *Unit) Present() bool { return u.Place == OnTable }

// A Phase is the kind of decision that comes next.
type Phase uint8

const (
	RollingOff Phase = iota
	ChoosingOrder
	Deploying
	Acting
	Reacting
	Placing
	Striking
	Naming
	Over
)

// progress is the part of a position that is neither models nor units.
type progress struct {
	Phase Phase
	// ToPlay decides next; Side is whose turn it is; Opener deploys first.
	ToPlay, Side, Opener env.Seat
	// Turn is the game turn, from 1, and 0 during the set-up.
	Turn int
	// Active is the unit that is taking its actions, or -1.
	Active int
	// charging is set from the active unit's charge move until the close combat.
	charging bool
	// commanded is set once a side has used the Command rule this game turn, and
	// again until the second of the two units starts (W4).
	commanded [2]bool
	again     bool
	// Living counts each side's living models, and Lost the points of its dead.
	Living, Lost [2]int
	outcome      env.Result
}

// A State is a position.
type State struct {
	*field
	progress
	Models []Model
	Units  []Unit
	// Volley holds the dice that wait in the phases placing and striking.
	Volley Volley

	// The rest is working memory, which copies leave behind.
	Plan      []Placement
	obstacles []obstacle
	order     []ranked

	notes []string
}

func (b *field) Start() *State {
	s := &State{field: b, progress: progress{Active: -1}}
	s.Models = make([]Model, 0, b.Armies[0].Models+b.Armies[1].Models)
	s.Units = make([]Unit, 0, len(b.Armies[0].listings)+len(b.Armies[1].listings))
	for side, army := range b.Armies {
		s.Living[side] = army.Models
		for _, m := range army.listings {
			u := Unit{listing: m, ID: len(s.Units), Side: env.Seat(side), First: len(s.Models), Alive: len(m.Cards)}
			for i, c := range m.Cards {
				s.Models = append(s.Models, Model{Card: c, unit: int16(u.ID), Number: int16(i + 1), Left: int8(c.Hits)})
			}
			s.Units = append(s.Units, u)
		}
	}
	return s
}

// Members returns a unit's living models.
func (s *State) Members(u *Unit) []Model { return s.Models[u.First : u.First+u.Alive] }

// Force returns a side's units, living or not.
func (s *State) Force(side env.Seat) []Unit {
	if side == 0 {
		return s.Units[:s.Split]
	}
	return s.Units[s.Split:]
}

// Find returns a living model, or nil.
func (s *State) Find(r Ref) *Model {
	if i := s.indexOf(r); i >= 0 {
		return &s.Models[s.Units[r.Unit].First+i]
	}
	return nil
}

// indexOf returns a model's index among its unit's living models, or -1.
func (s *State) indexOf(r Ref) int {
	members := s.Members(&s.Units[r.Unit])
	for i := range members {
		if members[i].Number == r.Number {
			return i
		}
	}
	return -1
}

// ModelOf returns the model that action text calls by a name such as 3.2, or nil.
func (s *State) ModelOf(name string) *Model {
	if i := slices.IndexFunc(s.Models, func(m Model) bool { return m.Ref().String() == name }); i >= 0 {
		return s.Find(s.Models[i].Ref())
	}
	return nil
}

func (s *State) UnitOf(m *Model) *Unit { return &s.Units[m.unit] }

// Measure brings a unit's centre and box up to date with its models.
func (s *State) Measure(u *Unit) {
	members := s.Members(u)
	if len(members) == 0 {
		return
	}
	var sum table.Point
	box := members[0].At.Around(0)
	for i := range members {
		sum, box = sum.Add(members[i].At), box.With(members[i].At)
	}
	u.Centre = table.Point{X: sum.X / table.Length(len(members)), Y: sum.Y / table.Length(len(members))}
	u.Box = box.Grow(u.Widest)
}

// Within reports whether two units have bases at most a distance apart.
func (s *State) Within(u, v *Unit, distance table.Length) bool {
	if !u.Box.Grow(distance).Meets(v.Box) {
		return false
	}
	for _, m := range s.Members(u) {
		for _, n := range s.Members(v) {
			if m.Base().Within(n.Base(), distance) {
				return true
			}
		}
	}
	return false
}

func (s *State) Seat() env.Seat { return s.ToPlay }

func (s *State) Result() env.Result { return s.outcome }

// CopyFrom makes the state a copy of another, in its own memory.
func (s *State) CopyFrom(from *State) {
	s.field, s.progress = from.field, from.progress
	s.Models = append(s.Models[:0], from.Models...)
	s.Units = append(s.Units[:0], from.Units...)
	s.Volley.Waiting = false
	if from.Volley.Waiting {
		s.Volley.CopyFrom(&from.Volley)
	}
}

func (s *State) Clone() *State {
	c := new(State)
	c.CopyFrom(s)
	return c
}

func (s *State) Hash() uint64 {
	var h hash.Sum
	h.Add(uint64(s.Phase) | uint64(s.ToPlay+1)<<4 | uint64(s.Side)<<6 | uint64(s.Opener)<<7 |
		hash.Bit(s.charging)<<8 | hash.Bit(s.commanded[0])<<9 | hash.Bit(s.commanded[1])<<10 | hash.Bit(s.again)<<11 |
		uint64(s.Turn)<<16 | uint64(s.Active+1)<<32)
	for i := range s.Units {
		u := &s.Units[i]
		h.Add(uint64(u.Alive) | uint64(u.Leader+1)<<10 | uint64(u.Carrier.Unit)<<20 | uint64(u.Carrier.Number)<<30 |
			uint64(u.Place)<<40 | uint64(u.Actions)<<42 | uint64(u.Suppressed)<<44 | uint64(u.missed)<<46 |
			hash.Bit(u.Reacted)<<48 | hash.Bit(u.Provoked)<<49 | hash.Bit(u.Dismounted)<<50 | hash.Bit(u.fell)<<51)
		members := s.Members(u)
		for j := range members {
			m := &members[j]
			h.Add(hash.Point(m.At) | uint64(m.Facing)<<32 | uint64(m.Number)<<41 ^ uint64(m.spent)<<47 |
				uint64(m.Left)<<55 | uint64(m.OutOfCommand)<<60 | hash.Bit(m.Ready)<<62 | hash.Bit(m.charged)<<63)
		}
	}
	if s.Volley.Waiting {
		s.Volley.hash(&h)
	}
	return uint64(h)
}
