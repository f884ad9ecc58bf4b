package acw

// The stored form of a position. Every later release must read it.

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/saved"
	"github.com/sandtable/sandtable/env/internal/scene"
	"github.com/sandtable/sandtable/env/internal/table"
)

const positionVersion = 1

// A keptPosition numbers units from 1, as action text does. The score follows from the units.
type keptPosition struct {
	Version int        `json:"version"`
	Phase   string     `json:"phase"`
	Seat    env.Seat   `json:"seat"`
	First   env.Seat   `json:"first"`
	Turn    int        `json:"turn"`
	Units   []keptUnit `json:"units"`
	// Risen lists the units that zombies have replaced, in order.
	Risen []int `json:"risen,omitempty"`
}

type keptUnit struct {
	Place string `json:"place"`
	keptStand
	Damage int16       `json:"damage,omitempty"`
	Order  string      `json:"order,omitempty"`
	States []string    `json:"states,omitempty"`
	ShotBy int16       `json:"shot_by,omitempty"`
	Charge *keptCharge `json:"charge,omitempty"`
}

type keptStand struct {
	Centre scene.Point `json:"centre,omitzero"`
	Facing table.Angle `json:"facing,omitempty"`
}

type keptCharge struct {
	Target   int16   `json:"target"`
	Side     string  `json:"side"`
	Approach float64 `json:"approach"`
	// The rest is the route of a charger that has yet to move.
	Ahead  float64     `json:"ahead,omitempty"`
	Pivot  table.Angle `json:"pivot,omitempty"`
	Onward float64     `json:"onward,omitempty"`
	Formed keptStand   `json:"formed,omitzero"`
}

func (s *state) Position() (json.RawMessage, error) {
	p := keptPosition{Version: positionVersion, Phase: s.phase.String(), Seat: s.seat, First: s.first, Turn: s.turn}
	for i := range s.units {
		u := &s.units[i]
		k := keptUnit{
			Place: u.place.String(), keptStand: keepStand(u.Block), Damage: u.damage, Order: u.order.String(),
			States: u.marks.names(), ShotBy: u.shotBy,
		}
		if r := u.route; u.is(charging) {
			k.Charge = &keptCharge{
				Target: u.target + 1, Side: u.side.String(), Approach: scene.Span(u.approach),
				Ahead: scene.Span(r.ahead), Pivot: r.pivot, Onward: scene.Span(r.onward), Formed: keepStand(r.formed),
			}
		}
		p.Units = append(p.Units, k)
	}
	for _, i := range s.raised {
		p.Risen = append(p.Risen, i+1)
	}
	return json.Marshal(p)
}

func keepStand(b table.Block) keptStand { return keptStand{scene.At(b.Centre), b.Facing} }

func (s *state) Restore(text json.RawMessage) error {
	var p keptPosition
	if err := saved.Read(text, positionVersion, &p); err != nil {
		return err
	}
	r := s.field.start()
	if err := r.restore(&p); err != nil {
		return fmt.Errorf("the position is damaged: %w", err)
	}
	r.settle(nil)
	r.Copy(s)
	return nil
}

// byName finds the value, up to the last, that prints as a name.
func byName[T interface {
	~uint8
	fmt.Stringer
}](name string, last T) (T, bool) {
	for value := range last + 1 {
		if value.String() == name {
			return value, true
		}
	}
	return 0, false
}

// restore fills in a state that is at its start.
func (s *state) restore(p *keptPosition) error {
	phase, known := byName(p.Phase, over)
	switch {
	case !known:
		return fmt.Errorf("there is no phase %.40q", p.Phase)
	case p.Seat|p.First != 0 && p.Seat|p.First != 1:
		return errors.New("a seat is 0 or 1")
	case p.Turn < 0 || p.Turn > s.field.turns || (p.Turn == 0) != (phase <= deploying):
		return fmt.Errorf("the game has no %v phase in turn %d", phase, p.Turn)
	case len(p.Units) != len(s.units):
		return fmt.Errorf("it has %d units, and the scenario %d", len(p.Units), len(s.units))
	}
	s.phase, s.seat, s.first, s.turn = phase, p.Seat, p.First, p.Turn
	for _, number := range p.Risen {
		if s.turn == 0 || number < 1 || number > len(s.units) || risenCard(s.units[number-1].card) == nil {
			return fmt.Errorf("unit %d cannot have risen", number)
		}
		u := &s.units[number-1]
		s.rout(number-1, nil)
		u.seat, u.card, u.marks, s.raised = u.seat.Other(), risenCard(u.card), risen, append(s.raised, number-1)
	}
	for i := range s.units {
		if err := s.restoreUnit(&s.units[i], &p.Units[i]); err != nil {
			return fmt.Errorf("%s: %w", s.name(i), err)
		}
	}
	for i := range s.units {
		if err := s.checkUnit(i); err != nil {
			return fmt.Errorf("%s: %w", s.name(i), err)
		}
	}
	return nil
}

func (s *state) restoreUnit(u *unit, k *keptUnit) error {
	var knownPlace, knownOrder, stands bool
	u.place, knownPlace = byName(k.Place, routed)
	u.order, knownOrder = byName(k.Order, charge)
	u.Block, stands = s.restoreStand(u.card, k.keptStand)
	u.damage, u.shotBy = k.Damage, k.ShotBy
	wasRisen := u.is(risen)
	for _, name := range k.States {
		bit := slices.Index(markNames, name)
		if bit < 0 {
			return fmt.Errorf("there is no state %.40q", name)
		}
		u.marks |= 1 << bit
	}
	switch {
	case !knownPlace || !knownOrder:
		return fmt.Errorf("there is no place %.40q, or no order %.40q", k.Place, k.Order)
	case !stands:
		return errOffTable
	case u.damage < 0 || u.damage > mostDamage || u.shotBy < 0 || int(u.shotBy) > len(s.units):
		return errors.New("its damage is impossible")
	case wasRisen != u.is(risen) || u.is(charging) != (k.Charge != nil):
		return errStates
	case u.place == routed:
		s.taken[u.seat.Other()] += u.points()
	}
	if k.Charge == nil {
		return nil
	}
	return s.restoreCharge(u, k.Charge)
}

var errStates = errors.New("its states do not fit the rest of the position")

// restoreStand also reports whether the centre is on the table.
func (s *state) restoreStand(c *card, k keptStand) (table.Block, bool) {
	size := scene.At(s.field.bounds.Max)
	centre := table.Point{X: table.FromInches(k.Centre[0]), Y: table.FromInches(k.Centre[1])}
	return c.block(centre, k.Facing), min(k.Centre[0], k.Centre[1], size[0]-k.Centre[0], size[1]-k.Centre[1]) >= 0
}

func (s *state) restoreCharge(u *unit, k *keptCharge) error {
	side, known := byName(k.Side, table.Right)
	formed, stands := s.restoreStand(u.card, k.Formed)
	far := scene.Span(s.field.bounds.Max.X + s.field.bounds.Max.Y)
	if !known || !stands || k.Target < 1 || int(k.Target) > len(s.units) || k.Pivot != clampPivot(k.Pivot) ||
		min(k.Ahead, k.Onward) < 0 || max(k.Ahead, k.Onward, k.Approach, -k.Approach) > far {
		return errors.New("its charge is impossible")
	}
	u.target, u.side, u.approach = k.Target-1, side, table.FromInches(k.Approach)
	if u.is(poised) {
		u.route = route{ahead: table.FromInches(k.Ahead), onward: table.FromInches(k.Onward), pivot: k.Pivot, formed: formed}
		s.chargersWait = true
	}
	return nil
}

// checkUnit holds a restored unit to what the rules take for granted.
func (s *state) checkUnit(i int) error {
	// Slanted blocks in contact cut into each other a little.
	const rounding = 3 * table.Slack
	u := &s.units[i]
	own, target := u.seat == s.seat, &s.units[u.target]
	for _, rule := range [...]struct{ applies, holds bool }{
		{!u.fielded(), !u.is(^(risen | fired))},
		{u.place == undeployed, s.turn == 0},
		{u.place == summoned, own && s.phase == moving},
		{u.is(charging), own && s.phase >= moving && s.phase < over && target.is(attacked)},
		{u.is(poised) || u.is(charging) && s.phase == moving, u.is(poised) && u.order == charge && u.is(charging) && s.phase == moving},
		{u.is(attacked), !own && s.find(func(v *unit) bool { return v.charges(i) }) != none},
		{u.is(shaken), !own && (s.phase == shooting || s.phase == testingNerve)},
		{u.is(victorious), own && s.phase == regrouping},
	} {
		if rule.applies && !rule.holds {
			return errStates
		}
	}
	if u.is(poised) && s.overlapsUnit(u.route.formed.Grow(-rounding), func(j int) bool { return !s.units[j].is(poised) }) {
		return errOverlap
	}
	if u.fielded() {
		if why := s.checkFooting(i, u.Grow(-rounding)); why != nil {
			return why
		}
	}
	return nil
}
