package rules

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/phrase"
)

// positionVersion 1 has no berths and no free attacks, and is otherwise the same.
const positionVersion = 2

// A keptPosition names cards, units and squares as action text does.
type keptPosition struct {
	Version int         `json:"version"`
	Phase   string      `json:"phase"`
	Round   int         `json:"round"`
	Seat    env.Seat    `json:"seat"`
	First   env.Seat    `json:"first"`
	Winner  env.Seat    `json:"winner,omitempty"`
	Reason  string      `json:"reason,omitempty"`
	Sides   [2]keptSide `json:"sides"`
	// Units is in the order of their numbers.
	Units []keptUnit `json:"units,omitempty"`
}

type keptSide struct {
	Start   string         `json:"start,omitempty"`
	Ready   bool           `json:"ready,omitempty"`
	Reserve map[string]int `json:"reserve,omitempty"`
	MayHold []string       `json:"may_hold,omitempty"`
}

// A keptUnit is on its square or aboard a carrier, unless it is disabled or a flyby aircraft.
type keptUnit struct {
	Seat        env.Seat `json:"seat"`
	Card        string   `json:"card"`
	HitPoints   int16    `json:"hp"`
	Square      string   `json:"square,omitempty"`
	Berth       string   `json:"berth,omitempty"`
	Aboard      UnitID   `json:"aboard,omitempty"`
	Moved       bool     `json:"moved,omitempty"`
	Attacked    bool     `json:"attacked,omitempty"`
	Transferred bool     `json:"transferred,omitempty"`
	FreeAttacks uint8    `json:"free_attacks,omitempty"`
}

var keptPhases = []string{
	Buying: "buying", RollingForTurn: "rolling for the first turn", ChoosingTurn: "choosing the first turn",
	RollingForStart: "rolling for starting squares", ChoosingStart: "choosing a starting square",
	Deploying: "deploying", Arriving: "arriving", Boarding: "boarding", Acting: "acting", Over: "over",
}

func (s *State) Position() (json.RawMessage, error) {
	p := keptPosition{
		Version: positionVersion, Phase: keptPhases[s.Phase], Round: s.Round,
		Seat: s.ToPlay, First: s.First, Winner: s.winner, Reason: s.reason,
	}
	for seat := range env.Seat(len(s.Sides)) {
		if s.Sides[seat].Hidden {
			return nil, errors.New("a seat's view lacks the other's purchases, and cannot be stored")
		}
		v := s.sideView(seat)
		p.Sides[seat] = keptSide{Start: v.Start, Ready: v.Ready, Reserve: v.Reserve, MayHold: v.MayHold}
	}
	for _, u := range s.Units {
		p.Units = append(p.Units, keptUnit{
			Seat: u.Side(), Card: u.Name, HitPoints: u.HP, Square: nameIfAny(u.At), Aboard: u.Carrier + 1,
			Moved: u.Done&moved != 0, Attacked: u.Done&attacked != 0, Transferred: u.Done&Transferred != 0,
			Berth: nameIfAny(u.Berth), FreeAttacks: u.FreeAttacksMade,
		})
	}
	return json.Marshal(p)
}

func (s *State) Restore(position json.RawMessage) error {
	var p keptPosition
	if err := env.ReadPosition(position, positionVersion, &p); err != nil {
		return err
	}
	t := newState(s.Field)
	if err := t.restoreProgress(&p); err != nil {
		return err
	}
	for seat := range env.Seat(len(t.Sides)) {
		if err := t.restoreSide(seat, &p.Sides[seat]); err != nil {
			return fmt.Errorf("%s: %w", phrase.SideNames[seat], err)
		}
	}
	for i := range p.Units {
		if err := t.restoreUnit(&p.Units[i]); err != nil {
			return fmt.Errorf("unit %d: %w", i+1, err)
		}
	}
	if err := t.restoreRiders(p.Units); err != nil {
		return err
	}
	*s = *t
	return nil
}

func isSeat(seat env.Seat) bool { return seat == 0 || seat == 1 }

func (s *State) restoreProgress(p *keptPosition) error {
	index := slices.Index(keptPhases, p.Phase)
	// A seat is known, or else it is nobody.
	fits := func(seat env.Seat, known bool) bool { return known && isSeat(seat) || !known && seat == env.Nobody }
	switch now := phase(index); {
	case index < 0:
		return fmt.Errorf("there is no phase %q", p.Phase)
	case !fits(p.Seat, now != Over) || !fits(p.First, now > ChoosingTurn) || !fits(p.Winner, p.Winner != env.Nobody):
		return fmt.Errorf("the seats do not fit the phase %q", p.Phase)
	case p.Round < 0 || p.Round > s.Rounds || now != Over && (p.Round == 0) != (now <= Deploying):
		return fmt.Errorf("the phase %q has no round %d", p.Phase, p.Round)
	case now < Deploying && len(p.Units) > 0:
		return errors.New("there are units before the deployment")
	case p.Sides[0].Start != "" && p.Sides[0].Start == p.Sides[1].Start:
		return errors.New("both sides start on one square")
	}
	s.progress = progress{
		Phase: phase(index), Round: p.Round, ToPlay: p.Seat, First: p.First, winner: p.Winner, reason: p.Reason,
	}
	return nil
}

func (s *State) cardNamed(seat env.Seat, name string) (*Card, error) {
	i := slices.Index(s.Armies[seat].cardNames(), name)
	if i < 0 {
		return nil, fmt.Errorf("the price list has no %q", name)
	}
	return &s.Armies[seat].Units[i], nil
}

// rebuy counts one more of a card in a seat's reserve or among what it has fielded, if B1 allows it.
func (s *State) rebuy(seat env.Seat, c *Card, counts *[MaxCards]uint8) error {
	if !s.Sides[seat].CanBuy(c, s.Money(seat)) {
		return fmt.Errorf("the side cannot have bought so many of %s", c.Name)
	}
	counts[c.Index]++
	return nil
}

func (s *State) restoreSide(seat env.Seat, k *keptSide) error {
	d := &s.Sides[seat]
	d.Start, d.Ready = Nowhere, k.Ready
	mayHaveStart := s.Phase > ChoosingStart || s.Phase == ChoosingStart && seat != s.ToPlay
	i := slices.IndexFunc(s.Terrain.Starts, func(q Square) bool { return q.String() == k.Start })
	if i >= 0 && mayHaveStart {
		d.Start = s.Terrain.Starts[i]
	} else if k.Start != "" || s.Phase > ChoosingStart {
		return fmt.Errorf("it cannot start at %q", k.Start)
	}
	for _, name := range k.MayHold {
		c, err := s.cardNamed(seat, name)
		if err != nil {
			return err
		}
		d.Unseen |= 1 << c.Index
	}
	if s.Phase == Buying && d.Unseen != 1<<len(s.Armies[seat].Units)-1 {
		return errors.New("it may hold any card until the buying is over")
	}
	for _, name := range slices.Sorted(maps.Keys(k.Reserve)) {
		c, err := s.cardNamed(seat, name)
		if k.Reserve[name] < 1 || !slices.Contains(k.MayHold, name) {
			err = fmt.Errorf("it cannot hold %d of %q", k.Reserve[name], name)
		}
		for n := 0; err == nil && n < k.Reserve[name]; n++ {
			err = s.rebuy(seat, c, &d.Reserve)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *State) restoreUnit(k *keptUnit) error {
	if !isSeat(k.Seat) {
		return errors.New("a seat is 0 or 1")
	}
	c, err := s.cardNamed(k.Seat, k.Card)
	if err != nil {
		return err
	}
	u := Unit{
		Card: c, ID: UnitID(len(s.Units)), Seat: int8(k.Seat), At: Nowhere, Berth: Nowhere, Carrier: NoUnit,
		HP: k.HitPoints, FreeAttacksMade: k.FreeAttacks,
	}
	for deed, done := range [...]bool{moved: k.Moved, attacked: k.Attacked, Transferred: k.Transferred} {
		if done {
			u.Done |= uint8(deed)
		}
	}
	if err := s.restorePlace(&u, k); err != nil {
		return err
	}
	s.Units = append(s.Units, u)
	return s.rebuy(k.Seat, c, &s.Sides[k.Seat].Fielded)
}

// restorePlace puts a unit where it was kept, if all that was kept of it can be so.
func (s *State) restorePlace(u *Unit, k *keptUnit) (err error) {
	c, placed := u.Card, k.Square != "" || k.Aboard != 0
	switch {
	case u.HP < 0 || int(u.HP) > c.HitPoints:
		return fmt.Errorf("%s cannot have %d hit points", c.Name, u.HP)
	case placed != (u.HP > 0 && c.Kind != Flyby) || k.Square != "" && k.Aboard != 0:
		return errors.New("it has no place, or one that it cannot have")
	case c.Kind == Flyby && k.Moved != k.Attacked:
		return errors.New("a flight is both its move and its attack")
	case (k.Berth != "") != (u.HP > 0 && c.Kind == Flyby && c.Seats > 0):
		return errors.New("a flyby aircraft with seats has a berth, and no other unit has")
	case k.FreeAttacks > c.FreeAttacks:
		return fmt.Errorf("%s cannot have made %s", c.Name, phrase.Count(int(k.FreeAttacks), "free attack"))
	case u.HP == 0:
		u.Place = Disabled
	case c.Kind == Flyby:
		u.Place = Circling
		if k.Berth != "" {
			u.Berth, err = s.readSquare(k.Berth)
		}
	case k.Aboard != 0:
		u.Place = Aboard
	default:
		u.At, err = s.readSquare(k.Square)
		if err == nil {
			err = s.checkVacant(c, u.At)
		}
	}
	return err
}

func (s *State) restoreRiders(kept []keptUnit) error {
	for i, k := range kept {
		if u := &s.Units[i]; u.Place == Aboard {
			if k.Aboard < 1 || int(k.Aboard) > len(s.Units) || u.Kind != Infantry ||
				s.Units[k.Aboard-1].Seat != u.Seat || !s.Units[k.Aboard-1].HasSeat() {
				return fmt.Errorf("%v cannot be aboard unit %d", u, k.Aboard)
			}
			u.mount(&s.Units[k.Aboard-1])
		}
	}
	return nil
}
