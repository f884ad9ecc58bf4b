package rules

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/table"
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
	Centre table.Point `json:"centre,omitzero"`
	Facing table.Angle `json:"facing,omitempty"`
}

type keptCharge struct {
	Target   int16        `json:"target"`
	Side     string       `json:"side"`
	Approach table.Length `json:"approach"`
	// The rest is the route of a charger that has yet to move.
	Ahead  table.Length `json:"ahead,omitempty"`
	Pivot  table.Angle  `json:"pivot,omitempty"`
	Onward table.Length `json:"onward,omitempty"`
	Formed keptStand    `json:"formed,omitzero"`
}

func (s *State) Position() (json.RawMessage, error) {
	p := keptPosition{Version: positionVersion, Phase: s.Phase.String(), Seat: s.ToPlay, First: s.First, Turn: s.Turn}
	for i := range s.Units {
		u := &s.Units[i]
		k := keptUnit{
			Place: u.Place.String(), keptStand: keepStand(u.Block), Damage: u.Damage, Order: u.Order.String(),
			States: u.statuses.names(), ShotBy: u.shotBy,
		}
		if r := u.Route; u.Is(Charging) {
			k.Charge = &keptCharge{
				Target: u.Target + 1, Side: u.StruckSide.String(), Approach: u.approach,
				Ahead: r.Ahead, Pivot: r.pivot, Onward: r.onward, Formed: keepStand(r.Formed),
			}
		}
		p.Units = append(p.Units, k)
	}
	for _, i := range s.raised {
		p.Risen = append(p.Risen, i+1)
	}
	return json.Marshal(p)
}

func keepStand(b table.Block) keptStand { return keptStand{b.Centre, b.Facing} }

func (s *State) Restore(text json.RawMessage) error {
	var p keptPosition
	if err := env.ReadPosition(text, positionVersion, &p); err != nil {
		return err
	}
	r := s.Field.start()
	if err := r.restore(&p); err != nil {
		return fmt.Errorf("the position is damaged: %w", err)
	}
	r.Settle(nil)
	s.CopyFrom(r)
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
func (s *State) restore(p *keptPosition) error {
	phase, known := byName(p.Phase, Over)
	switch {
	case !known:
		return fmt.Errorf("there is no phase %.40q", p.Phase)
	case p.Seat|p.First != 0 && p.Seat|p.First != 1:
		return errors.New("a seat is 0 or 1")
	case p.Turn < 0 || p.Turn > s.Field.Turns || (p.Turn == 0) != (phase <= Deploying):
		return fmt.Errorf("the game has no %v phase in turn %d", phase, p.Turn)
	case len(p.Units) != len(s.Units):
		return fmt.Errorf("it has %d units, and the scenario %d", len(p.Units), len(s.Units))
	}
	s.Phase, s.ToPlay, s.First, s.Turn = phase, p.Seat, p.First, p.Turn
	for _, number := range p.Risen {
		if s.Turn == 0 || number < 1 || number > len(s.Units) || len(s.raised) == s.Field.mostRisings() ||
			s.Field.Armies[s.Units[number-1].Seat.Other()].Allegiance != Zombie {
			return fmt.Errorf("unit %d cannot have risen", number)
		}
		u := &s.Units[number-1]
		s.rout(number-1, nil)
		u.Seat, u.Card, u.statuses, s.raised = u.Seat.Other(), risenCard(u.Card), risen, append(s.raised, number-1)
	}
	for i := range s.Units {
		if err := s.restoreUnit(&s.Units[i], &p.Units[i]); err != nil {
			return fmt.Errorf("%s: %w", s.Name(i), err)
		}
	}
	for i := range s.Units {
		if err := s.checkUnit(i); err != nil {
			return fmt.Errorf("%s: %w", s.Name(i), err)
		}
	}
	return nil
}

func (s *State) restoreUnit(u *Unit, k *keptUnit) error {
	var knownPlace, knownOrder, stands bool
	u.Place, knownPlace = byName(k.Place, Routed)
	u.Order, knownOrder = byName(k.Order, Charge)
	u.Block, stands = s.restoreStand(u.Card, k.keptStand)
	u.Damage, u.shotBy = k.Damage, k.ShotBy
	wasRisen := u.Is(risen)
	for _, name := range k.States {
		bit := slices.Index(statusNames, name)
		if bit < 0 {
			return fmt.Errorf("there is no state %.40q", name)
		}
		u.statuses |= 1 << bit
	}
	switch {
	case !knownPlace || !knownOrder:
		return fmt.Errorf("there is no place %.40q, or no order %.40q", k.Place, k.Order)
	case !stands:
		return ErrOffTable
	case u.Damage < 0 || u.Damage > mostDamage || u.shotBy < 0 || int(u.shotBy) > len(s.Units):
		return errors.New("its damage is impossible")
	case wasRisen != u.Is(risen) || u.Is(Charging) != (k.Charge != nil):
		return errStates
	case u.Place == Routed:
		s.Taken[u.Seat.Other()] += u.Points()
	}
	if k.Charge == nil {
		return nil
	}
	return s.restoreCharge(u, k.Charge)
}

var errStates = errors.New("its states do not fit the rest of the position")

// restoreStand also reports whether the centre is on the table.
func (s *State) restoreStand(c *Card, k keptStand) (table.Block, bool) {
	return c.Block(k.Centre, k.Facing), s.Field.Table.Contains(k.Centre)
}

func (s *State) restoreCharge(u *Unit, k *keptCharge) error {
	side, known := byName(k.Side, table.Right)
	formed, stands := s.restoreStand(u.Card, k.Formed)
	far := s.Field.Table.Max.X + s.Field.Table.Max.Y
	if !known || !stands || k.Target < 1 || int(k.Target) > len(s.Units) || k.Pivot != ClampPivot(k.Pivot) ||
		min(k.Ahead, k.Onward) < 0 || max(k.Ahead, k.Onward, k.Approach, -k.Approach) > far {
		return errors.New("its charge is impossible")
	}
	u.Target, u.StruckSide, u.approach = k.Target-1, side, k.Approach
	if u.Is(WaitingToCharge) {
		u.Route = route{Ahead: k.Ahead, onward: k.Onward, pivot: k.Pivot, Formed: formed}
		s.chargersWait = true
	}
	return nil
}

// checkUnit holds a restored unit to what the rules take for granted.
func (s *State) checkUnit(i int) error {
	// Slanted blocks in contact cut into each other a little.
	const rounding = 3 * table.Slack
	u := &s.Units[i]
	own, target := u.Seat == s.ToPlay, &s.Units[u.Target]
	for _, rule := range [...]struct{ applies, holds bool }{
		{!u.Fielded(), !u.Is(^(risen | Fired))},
		{u.Place == Undeployed, s.Turn == 0},
		{u.Place == Summoned, own && s.Phase == Moving},
		{u.Is(Charging), own && s.Phase >= Moving && s.Phase < Over && target.Is(Attacked)},
		{u.Is(WaitingToCharge) || u.Is(Charging) && s.Phase == Moving, u.Is(WaitingToCharge) &&
			u.Order == Charge && u.Is(Charging) && s.Phase == Moving},
		{u.Is(Attacked), !own && s.find(func(v *Unit) bool { return v.Charges(i) }) != None},
		{u.Is(TestDue), !own && (s.Phase == Shooting || s.Phase == TestingNerve)},
		{u.Is(MayRegroup), own && s.Phase == Regrouping},
	} {
		if rule.applies && !rule.holds {
			return errStates
		}
	}
	if u.Is(WaitingToCharge) && s.overlapsUnit(u.Route.Formed.Grow(-rounding),
		func(j int) bool { return !s.Units[j].Is(WaitingToCharge) }) {
		return ErrOverlap
	}
	if u.Fielded() {
		if why := s.checkFooting(i, u.Grow(-rounding)); why != nil {
			return why
		}
	}
	return nil
}
